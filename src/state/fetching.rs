//! Searches that the worker plans and the page carries out.

use super::data::State;
use super::effect::{Effect, HistoryEntry};
use super::history;
use super::source::{Origin, Status};
use crate::engine::{Fetching, Request};
use crate::locate::{Ask, Failure, Lookup, Reply};
use crate::model::{FetchError, LoadId};
use crate::present::Notice;

/// A lookup that has been tried before is tried again in its place.
pub fn allow(state: &mut State, lookup: Lookup) {
    let name = match &lookup {
        Lookup::Advisories { .. } => "Advisories from OSV",
        Lookup::MissingNotes { .. }
        | Lookup::Repository { .. }
        | Lookup::PointedReleases { .. } => "Release notes",
        Lookup::Updates { .. } => "Notes and advisories of packages",
    };
    let origin = Origin::Search(lookup);
    match state
        .sources
        .iter_mut()
        .find(|source| source.origin == origin)
    {
        Some(source) => source.status = Status::Waiting,
        None => drop(state.add_source(name.into(), origin, None)),
    }
    state
        .notices
        .retain(|notice| *notice != Notice::SearchNotKept);
    history::write(state, HistoryEntry::Same);
}

/// A name that was left out after the first try is not asked about again.
pub fn retry(state: &mut State, load: LoadId, token: &str) {
    if let Some(at) = state.sources.iter().position(|source| source.id == load)
        && let Origin::Search(Lookup::Updates { packages }) = &state.sources[at].origin
    {
        state.sources[at].origin = Origin::Search(Lookup::Updates {
            packages: state.allowed_packages(packages),
        });
    }
    let was_refused = state
        .source(load)
        .is_some_and(|source| source.failures.iter().any(Failure::is_refused_token));
    if !token.is_empty() || was_refused {
        state.token = token.into();
    }
    state
        .source(load)
        .into_iter()
        .for_each(|source| source.status = Status::Waiting);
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
        if let Some(source) = state.source(load) {
            source.failures = progress.failures;
            source.status = loaded.map_or(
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
