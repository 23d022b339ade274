//! Pursues many goals, a few requests at a time. One that fails never stops the rest.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::exchange::{Ask, Failure, Replies, Reply, Stop};
use super::goal::Goal;
use crate::import::Input;
use crate::model::{FetchError, LoadId};

const MOST_IN_FLIGHT: usize = 4;

#[derive(Default)]
pub struct Search {
    queued: VecDeque<Job>,
    waiting: Vec<Job>,
    in_flight: Vec<Ask>,
    replies: Replies,
    progress: BTreeMap<LoadId, Progress>,
}

struct Job {
    load: LoadId,
    goal: Goal,
    needs: Vec<Ask>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
    /// One for each host and cause.
    pub failures: Vec<Failure>,
}

#[derive(Default)]
pub struct Advance {
    /// To be sent now.
    pub asks: Vec<Ask>,
    pub found: Vec<(LoadId, Input)>,
}

impl Search {
    /// The goals are taken in their order.
    pub fn start(&mut self, load: LoadId, goals: Vec<Goal>) {
        self.cancel(load);
        self.replies.forget_failures();
        self.progress.insert(
            load,
            Progress {
                total: goals.len(),
                ..Progress::default()
            },
        );
        self.queued.extend(goals.into_iter().map(|goal| Job {
            load,
            goal,
            needs: Vec::new(),
        }));
    }

    pub fn cancel(&mut self, load: LoadId) {
        self.queued.retain(|job| job.load != load);
        self.waiting.retain(|job| job.load != load);
        self.progress
            .entry(load)
            .and_modify(|progress| progress.total = progress.done);
    }

    pub fn receive(&mut self, ask: Ask, outcome: Result<Reply, FetchError>) {
        self.in_flight.retain(|sent| *sent != ask);
        self.replies.insert(ask, outcome);
    }

    pub fn advance(&mut self) -> Advance {
        let mut advance = Advance::default();
        for job in std::mem::take(&mut self.waiting) {
            self.run(job, &mut advance);
        }
        while self.in_flight.len() < MOST_IN_FLIGHT
            && let Some(job) = self.queued.pop_front()
        {
            self.run(job, &mut advance);
        }
        advance
    }

    /// Returns the progress of each load that is under way, or has ended since the last call.
    pub fn take_progress(&mut self) -> Vec<(LoadId, Progress)> {
        let all = self.progress.clone().into_iter().collect();
        self.progress
            .retain(|_, progress| progress.done < progress.total);
        all
    }

    fn run(&mut self, mut job: Job, advance: &mut Advance) {
        job.needs.retain(|ask| !self.replies.has(ask));
        if job.needs.is_empty() {
            let mut found = Vec::new();
            match job.goal.pursue(&self.replies, &mut found) {
                Err(Stop::Needs(asks)) => job.needs = asks,
                outcome => {
                    advance
                        .found
                        .extend(found.into_iter().map(|input| (job.load, input)));
                    return self.finish(job.load, outcome.err());
                }
            }
        }
        for ask in &job.needs {
            if self.in_flight.len() < MOST_IN_FLIGHT && !self.in_flight.contains(ask) {
                self.in_flight.push(ask.clone());
                advance.asks.push(ask.clone());
            }
        }
        self.waiting.push(job);
    }

    fn finish(&mut self, load: LoadId, stop: Option<Stop>) {
        if let Some(Stop::Failed(failure)) = &stop {
            self.replies.note_failure(failure);
        }
        let progress = self.progress.entry(load).or_default();
        progress.done += 1;
        if let Some(Stop::Failed(failure)) = stop
            && !progress
                .failures
                .iter()
                .any(|known| known.host == failure.host && known.error == failure.error)
        {
            progress.failures.push(failure);
        }
    }
}
