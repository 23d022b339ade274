//! A worker: one engine, which answers messages in the order in which they came.

mod job;
mod reading;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use self::job::{Job, RunsJobs};
use super::wire::{BUILD, FromWorker};
use crate::engine::{Engine, NotesEngine, Request, Settings};
use crate::model::LoadId;

const WARM_UP_ROUNDS: u32 = 80;
/// Work that the page already holds, as on a return visit, arrives within this time and goes first.
const WARM_UP_DELAY_MS: u32 = 100;

#[derive(Default)]
struct Worker<Runner> {
    engine: Runner,
    jobs: VecDeque<Job>,
    has_had_work: bool,
    has_handed_over: bool,
}

pub fn start_for_notes() {
    warm_up(start(), WARM_UP_ROUNDS, WARM_UP_DELAY_MS);
}

/// It is started for work that is waiting, so it has no time to warm up.
pub fn start_full() {
    start::<Engine>();
}

fn start<Runner: RunsJobs>() -> Rc<RefCell<Worker<Runner>>> {
    let started = Rc::new(RefCell::new(Worker::default()));
    let worker = started.clone();
    let listener = EventListener::new(&scope(), "message", move |event| {
        let message = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data());
        let waiting = worker.clone();
        let job = message.map_or(Job::Unreadable, |message| {
            Job::start(message, move || waiting.borrow_mut().work())
        });
        let mut worker = worker.borrow_mut();
        worker.jobs.push_back(job);
        worker.work();
    });
    listener.forget();
    send(&FromWorker::Ready(BUILD.into()));
    started
}

impl<Runner: RunsJobs> Worker<Runner> {
    /// Does every job up to the first whose file is still being read.
    fn work(&mut self) {
        self.has_had_work = true;
        while !self.has_handed_over
            && self.jobs.front().is_some_and(Job::is_ready)
            && let Some(job) = self.jobs.pop_front()
        {
            let reply = self.engine.run(job);
            self.has_handed_over = matches!(reply, FromWorker::Handover(_));
            send(&reply);
        }
    }
}

/// Browsers compile a function at its first call, and optimise it once it is hot. Reading the sample while the user
/// is still finding their files moves both out of the wait for the first rows.
fn warm_up(worker: Rc<RefCell<Worker<NotesEngine>>>, rounds: u32, delay_ms: u32) {
    let round = move || {
        if !worker.borrow().has_had_work && rounds > 0 {
            let mut scratch = NotesEngine::default();
            scratch.answer(Request::LoadSample(LoadId::new(0)));
            let view = scratch.run(Job::Answer(Request::View {
                settings: Settings::default(),
                rows: 0..2,
            }));
            serde_wasm_bindgen::to_value(&view).ok();
            warm_up(worker, rounds - 1, 0);
        }
    };
    Timeout::new(delay_ms, round).forget();
}

/// A message that cannot be sent looks to the page like a silent worker, which it restarts.
fn send(message: &FromWorker) {
    scope()
        .post_message(&serde_wasm_bindgen::to_value(message).unwrap_or_default())
        .ok();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
