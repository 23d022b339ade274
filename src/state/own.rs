//! The user's own files. They are handed to the worker, and are never saved, linked or sent.

use super::action::Batch;
use super::data::{Own, State};
use super::effect::Effect;
use super::source::{Bytes, Origin};
use super::{history, saving, sorting, unread};
use crate::engine::{Exporting, Mishap, Request};
use crate::limits;
use crate::link::{SAMPLE, View};
use crate::model::{InputKind, Refusal};
use crate::present::{ExportOptions, Format, Notice};
use crate::query::Query;
use crate::upgrade::patch::Decisions;

/// One message to the worker; small enough to show progress.
const FILES_A_BATCH: usize = 250;

/// Notes and lock files among them are read as such, but are not saved unasked.
pub fn sort_and_add(state: &mut State, Batch { files, notices }: Batch) {
    let (misplaced, files): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|(path, _)| sorting::is_misplaced(path));
    for (name, bytes) in misplaced {
        history::close_dialog(state);
        state.add_source(name, Origin::Pasted, Some(bytes));
    }
    add(state, Batch { files, notices });
}

pub fn add(state: &mut State, Batch { files, notices }: Batch) {
    state.is_dragging = false;
    notices
        .into_iter()
        .for_each(|notice| pass_over(state, notice));
    // A file past the limit for one file is never read, and so takes no room.
    let sizes = state
        .own
        .files
        .iter()
        .chain(&files)
        .map(|(_, bytes)| bytes.size);
    let bytes: u64 = sizes
        .filter(|&size| size <= limits::FILE_BYTES)
        .map(|size| size as u64)
        .sum();
    if state.own.files.len() + files.len() > limits::OWN_FILES || bytes > limits::OWN_BYTES as u64 {
        return pass_over(
            state,
            Notice::Refused {
                name: "This choice of files".into(),
                refusal: Refusal::NoRoomForOwn,
            },
        );
    }
    let (files, oversized): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|(_, bytes)| bytes.size <= limits::FILE_BYTES);
    for (name, _) in oversized {
        pass_over(
            state,
            Notice::Refused {
                name,
                refusal: Refusal::TooLarge,
            },
        );
    }
    if files.is_empty() {
        return;
    }
    history::close_dialog(state);
    if state.own.has_sample {
        remove_sample(state);
    }
    state.own.may_prefill = true;
    state.own.files.extend(files);
    let query = if unload_sample_notes(state) {
        String::new()
    } else {
        state.link.query.clone()
    };
    state.link.view = View::Upgrade;
    history::search(state, query);
}

/// Real files checked against made-up notes would give a made-up answer. Says whether the sample was loaded.
pub fn unload_sample_notes(state: &mut State) -> bool {
    let sample = state
        .sources
        .iter()
        .filter(|source| matches!(&source.origin, Origin::Address(address) if address == SAMPLE));
    let loads: Vec<_> = sample.map(|source| source.id).collect();
    if !loads.is_empty() {
        saving::remove(state, &loads);
    }
    !loads.is_empty()
}

/// Asks for the step after the version that the files run, once, unless the user has asked for an upgrade already.
pub fn prefill(state: &mut State) {
    if state.is_busy() || !std::mem::take(&mut state.own.may_prefill) {
        return;
    }
    if let Some(query) = state.overview.pickers.suggested.clone()
        && !Query::parse(&state.link.query).asks_for_upgrade()
    {
        history::search(state, query);
    }
}

fn pass_over(state: &mut State, notice: Notice) {
    state
        .own
        .unread
        .extend(unread::of_notice(&notice, InputKind::OwnFile));
    state.notify(notice);
}

/// Takes a file that was given as notes and has proved to be configuration or code.
pub fn adopt(state: &mut State, file: (String, Bytes)) {
    add(
        state,
        Batch {
            files: vec![file],
            notices: Vec::new(),
        },
    );
}

pub fn clear(state: &mut State) {
    state.own = Own {
        is_reading: state.own.is_reading,
        ..Default::default()
    };
    state.effects.push(Effect::Ask(Request::ClearOwn));
    state.revision += 1;
}

pub fn add_sample(state: &mut State) {
    state.own.has_sample = true;
    state.own.is_reading = true;
    state.effects.push(Effect::Ask(Request::LoadSampleCluster));
}

fn remove_sample(state: &mut State) {
    let kept = (
        std::mem::take(&mut state.own.files),
        std::mem::take(&mut state.own.unread),
    );
    clear(state);
    (state.own.files, state.own.unread) = kept;
}

/// The safe edits, and those of the ticked findings.
pub fn ask_for_patch(state: &mut State) {
    let options = ExportOptions {
        decisions: Decisions::Ticked(state.ticks.to_vec()),
        ..ExportOptions::new(Format::Patch)
    };
    state.effects.push(Effect::Ask(Request::Export(Exporting {
        query: state.link.query.clone(),
        options,
        with_findings: true,
    })));
}

pub fn send_next(state: &mut State) {
    let own = &mut state.own;
    let files: Vec<_> = own
        .files
        .iter()
        .skip(own.sent)
        .take(if own.is_reading { 0 } else { FILES_A_BATCH })
        .cloned()
        .collect();
    if !files.is_empty() {
        own.sent += files.len();
        own.is_reading = true;
        state.effects.push(Effect::ReadOwn(files));
    }
}

pub fn on_loaded(state: &mut State, mishaps: Vec<(String, Mishap)>) {
    state.own.is_reading = false;
    state.own.mishaps.extend(mishaps);
    // Each new view checks all the files, so there is one only when the last has come.
    if !state.own.is_loading() {
        state.revision += 1;
        report_mishaps(state);
    }
}

fn report_mishaps(state: &mut State) {
    let all = std::mem::take(&mut state.own.mishaps);
    for mishap in [Mishap::Skipped, Mishap::Replaced, Mishap::Numbered] {
        let alike = all.iter().filter(|(_, own)| *own == mishap);
        let names: Vec<String> = alike.map(|(path, _)| path.clone()).collect();
        state.notify(match mishap {
            _ if names.is_empty() => continue,
            Mishap::Skipped => Notice::OwnFilesSkipped { names },
            Mishap::Replaced => Notice::OwnFilesReplaced { names },
            Mishap::Numbered => Notice::OwnFilesNumbered { names },
        });
    }
}

pub fn send_again(state: &mut State) {
    state.own.sent = 0;
    state.own.is_reading = false;
    if state.own.has_sample {
        add_sample(state);
    }
}
