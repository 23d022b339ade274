//! Keeping files and ticks for the next visit, taking them away, and undoing that.

use std::rc::Rc;

use super::data::{State, Undo, Worker};
use super::effect::{Effect, HistoryEntry, Visit};
use super::source::{Origin, Saved, Status};
use super::{history, opening};
use crate::link::SAMPLE;
use crate::model::{LoadId, StableId};
use crate::present::Notice;

pub fn keep(state: &mut State, load: LoadId, vouched: bool) {
    let Some(source) = state.source(load).filter(|source| source.awaits_keeping()) else {
        return;
    };
    let (Some(summary), Some(bytes)) = (source.summaries().first(), source.bytes.clone()) else {
        return;
    };
    let saved = Saved {
        key: format!("{:016x}", summary.fingerprint),
        name: source.name.clone(),
        bytes,
        vouched,
        snapshot: None,
    };
    source.origin = Origin::Saved {
        key: saved.key.clone(),
    };
    remember(state, saved);
}

fn remember(state: &mut State, file: Saved) {
    state.saved.retain(|saved| saved.key != file.key);
    state.saved.push(file.clone());
    state.unsaved.push(file);
}

/// Writes what is waiting, unless the worker is reading files or folding their notes.
pub fn flush(state: &mut State) {
    let is_reading = state
        .sources
        .iter()
        .any(|source| matches!(source.status, Status::Waiting | Status::Reading));
    let is_folding = match &state.worker {
        Worker::Answering(question) => question.revision != state.shown.revision,
        Worker::Idle | Worker::Stopped => false,
    };
    if state.unsaved.is_empty() || is_reading || is_folding {
        return;
    }
    let files = std::mem::take(&mut state.unsaved);
    state.effects.push(Effect::Save(files));
    if state.link.names_content() {
        history::write(state, HistoryEntry::Same);
    }
}

/// Takes sources out of view. Returns those that were saved, and are now forgotten.
pub fn remove(state: &mut State, loads: &[LoadId]) -> Vec<Saved> {
    let mut keys = Vec::new();
    for source in state
        .sources
        .iter()
        .filter(|source| loads.contains(&source.id))
    {
        match &source.origin {
            Origin::Saved { key } => keys.push(key.clone()),
            Origin::Address(address) => {
                state.link.sources.retain(|own| own != address);
                state.effects.push(Effect::DropCopy {
                    url: source.name.clone(),
                });
            }
            Origin::Link => state.link.data = None,
            Origin::Given
            | Origin::Pasted
            | Origin::Search(_)
            | Origin::Private
            | Origin::SampleUpdate => {}
        }
    }
    let has_sample = state.link.sources.iter().any(|source| source == SAMPLE);
    state.drop_sources(|source| {
        loads.contains(&source.id) || (source.origin == Origin::SampleUpdate && !has_sample)
    });
    history::write(state, HistoryEntry::Same);
    state.unsaved.retain(|file| !keys.contains(&file.key));
    let forgotten: Vec<Saved> = state
        .saved
        .extract_if(.., |file| keys.contains(&file.key))
        .collect();
    if !forgotten.is_empty() {
        state.effects.push(Effect::Forget { keys });
        state.effects.extend(
            state
                .saved
                .is_empty()
                .then(|| Effect::RememberVisit(Visit::default())),
        );
    }
    forgotten
}

/// Files that are forgotten one after another come back together.
pub fn remove_with_undo(state: &mut State, loads: &[LoadId]) {
    let mut files = remove(state, loads);
    if files.is_empty() {
        return;
    }
    let earlier = state
        .undo
        .take_if(|undo| matches!(undo.notice, Notice::Forgotten { .. }));
    files.splice(..0, earlier.into_iter().flat_map(|undo| undo.files));
    let notice = Notice::Forgotten {
        names: files.iter().map(|file| file.name.clone()).collect(),
    };
    state.undo = Some(Undo {
        notice,
        files,
        ticks: Vec::new(),
        replacement: None,
    });
}

pub fn tick(state: &mut State, ids: Vec<StableId>, ticked: bool) {
    let ticks = Rc::make_mut(&mut state.ticks);
    ticks.retain(|id| !ids.contains(id));
    ticks.extend(ids.iter().filter(|_| ticked));
    state.effects.push(Effect::StoreTicks { ids, ticked });
}

/// Clears the ticks of the checklist in view.
pub fn clear_ticks(state: &mut State) {
    let tasks = state.overview.plan.iter().flat_map(|plan| &plan.tasks);
    let done: Vec<&Vec<StableId>> = tasks
        .filter(|ids| ids.iter().any(|id| state.ticks.contains(id)))
        .collect();
    let notice = Notice::TicksCleared { count: done.len() };
    let ticks: Vec<StableId> = done.into_iter().flatten().copied().collect();
    tick(state, ticks.clone(), false);
    state.undo = Some(Undo {
        notice,
        files: Vec::new(),
        ticks,
        replacement: None,
    });
}

pub fn undo(state: &mut State) {
    let Some(Undo {
        files,
        ticks,
        replacement,
        ..
    }) = state.undo.take()
    else {
        return;
    };
    remove(state, replacement.as_slice());
    files.iter().for_each(|file| remember(state, file.clone()));
    opening::show_saved(state, files);
    tick(state, ticks, true);
}
