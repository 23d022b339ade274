//! When a saved file is read from a snapshot of its parsed notes, and when one is taken. The text can always stand in.

use super::data::State;
use super::effect::Effect;
use super::slot::{Slot, Snapshot, Status};
use crate::model::LoadId;

/// A smaller file is parsed in about the time that it takes to fetch a snapshot.
const SMALLEST_FILE_BYTES: usize = 50_000;

/// A snapshot is tried once, so a worker that it stops is followed by one that gets the text.
pub fn restore(slot: &mut Slot) -> Option<Effect> {
    let Snapshot::Found(snapshot) = slot.snapshot.clone() else {
        return None;
    };
    slot.snapshot = Snapshot::Settled;
    Some(Effect::Restore {
        load: slot.id,
        snapshot,
    })
}

pub fn on_unreadable(state: &mut State, load: LoadId) {
    if let Some(slot) = state.slot(load) {
        slot.snapshot = Snapshot::Missing;
        slot.status = Status::Waiting;
    }
}

/// Only of files that the store holds, and only once the user has their list.
pub fn take_missing(state: &mut State) {
    if state.is_busy() {
        return;
    }
    while let Some(at) = state
        .slots
        .iter()
        .position(|slot| wants_snapshot(state, slot))
    {
        let slot = &mut state.slots[at];
        slot.snapshot = Snapshot::Settled;
        state
            .effects
            .extend(slot.origin.key().map(|key| Effect::TakeSnapshot {
                load: slot.id,
                key: key.into(),
                name: slot.name.clone(),
            }));
    }
}

fn wants_snapshot(state: &State, slot: &Slot) -> bool {
    slot.snapshot == Snapshot::Missing
        && slot.is_in_worker()
        && slot.size() >= SMALLEST_FILE_BYTES
        && state.is_stored(slot)
}
