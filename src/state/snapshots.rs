//! When a saved file is read from a snapshot of its parsed notes, and when one is taken. The text can always stand in.

use super::data::State;
use super::effect::Effect;
use super::source::{PageSource, Snapshot, Status};
use crate::model::LoadId;

/// A smaller file is parsed in about the time that it takes to fetch a snapshot.
const SMALLEST_FILE_BYTES: usize = 50_000;

/// A snapshot is tried once, so a worker that it stops is followed by one that gets the text.
pub fn restore(source: &mut PageSource) -> Option<Effect> {
    let Snapshot::Found(snapshot) = source.snapshot.clone() else {
        return None;
    };
    source.snapshot = Snapshot::Settled;
    Some(Effect::Restore {
        load: source.id,
        snapshot,
    })
}

pub fn on_unreadable(state: &mut State, load: LoadId) {
    if let Some(source) = state.source(load) {
        source.snapshot = Snapshot::Missing;
        source.status = Status::Waiting;
    }
}

/// Only of files that the store holds, and only once the user has their list.
pub fn take_missing(state: &mut State) {
    if state.is_busy() {
        return;
    }
    while let Some(at) = state
        .sources
        .iter()
        .position(|source| wants_snapshot(state, source))
    {
        let source = &mut state.sources[at];
        source.snapshot = Snapshot::Settled;
        state
            .effects
            .extend(source.origin.key().map(|key| Effect::TakeSnapshot {
                load: source.id,
                key: key.into(),
                name: source.name.clone(),
            }));
    }
}

fn wants_snapshot(state: &State, source: &PageSource) -> bool {
    source.snapshot == Snapshot::Missing
        && source.is_in_worker()
        && source.size() >= SMALLEST_FILE_BYTES
        && state.is_stored(source)
}
