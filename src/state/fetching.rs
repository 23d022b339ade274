//! Searches that the worker plans and the page carries out.

use super::data::State;
use super::effect::{Effect, Entry};
use super::history;
use super::slot::{Origin, Status};
use crate::engine::{Fetching, Request};
use crate::locate::{Ask, Reply, Wish};
use crate::model::{FetchError, LoadId};
use crate::present::Notice;

/// A wish that has been tried before is tried again in its place.
pub fn allow(state: &mut State, wish: Wish) {
    let name = match &wish {
        Wish::Advisories { .. } => "Advisories from OSV",
        Wish::MissingNotes { .. } | Wish::Repository { .. } | Wish::PointedReleases { .. } => {
            "Release notes"
        }
        Wish::Updates { .. } => "Notes and advisories of packages",
    };
    let origin = Origin::Search(wish);
    match state.slots.iter_mut().find(|slot| slot.origin == origin) {
        Some(slot) => slot.status = Status::Waiting,
        None => drop(state.add_slot(name.into(), origin, None)),
    }
    state
        .notices
        .retain(|notice| *notice != Notice::SearchNotKept);
    history::write(state, Entry::Same);
}

/// A name that was left out after the first try is not asked about again.
pub fn retry(state: &mut State, load: LoadId, token: &str) {
    if let Some(at) = state.slots.iter().position(|slot| slot.id == load)
        && let Origin::Search(Wish::Updates { packages }) = &state.slots[at].origin
    {
        state.slots[at].origin = Origin::Search(Wish::Updates {
            packages: state.allowed_packages(packages),
        });
    }
    if !token.is_empty() {
        state.token = token.into();
    }
    state
        .slot(load)
        .into_iter()
        .for_each(|slot| slot.status = Status::Waiting);
}

pub fn on_reply(state: &mut State, ask: Ask, outcome: Result<Reply, FetchError>) {
    state
        .effects
        .push(Effect::Ask(Request::Replied { ask, outcome }));
}

pub fn on_progress(
    state: &mut State,
    Fetching {
        asks,
        loads,
        has_found_more,
    }: Fetching,
) {
    for ask in asks {
        let token =
            Some(state.token.clone()).filter(|token| ask.takes_token() && !token.is_empty());
        state.effects.push(Effect::Send { ask, token });
    }
    for (load, progress, loaded) in loads {
        if let Some(slot) = state.slot(load) {
            slot.failures = progress.failures;
            slot.status = loaded.map_or(
                Status::Searching {
                    done: progress.done,
                    total: progress.total,
                },
                Status::Ready,
            );
        }
    }
    state.revision += usize::from(has_found_more);
}
