//! The user's own files. They are handed to the worker, and are never saved, linked or sent.

use super::action::Batch;
use super::data::{Own, State};
use super::effect::Effect;
use super::history;
use crate::engine::{Mishap, Request};
use crate::limits;
use crate::model::Refusal;
use crate::present::Notice;

/// One message to the worker; small enough to show progress.
const FILES_A_BATCH: usize = 250;

pub fn add(state: &mut State, Batch { files, notices }: Batch) {
    state.is_dragging = false;
    notices.into_iter().for_each(|notice| state.notify(notice));
    let all = || state.own.files.iter().chain(&files);
    let bytes = all().fold(0, |sum: usize, (_, bytes)| sum.saturating_add(bytes.size));
    if all().count() > limits::OWN_FILES || bytes > limits::OWN_BYTES {
        return state.notify(Notice::Refused {
            name: "This choice of files".into(),
            refusal: Refusal::NoRoomForOwn,
        });
    }
    if !files.is_empty() {
        history::close_dialog(state);
    }
    if state.own.has_sample {
        remove_sample(state);
    }
    state.own.files.extend(files);
}

/// Takes the files that were refused as notes.
pub fn adopt(state: &mut State) {
    let files = std::mem::take(&mut state.own.offered);
    state.notices.retain(|notice| {
        !matches!(
            notice,
            Notice::Refused {
                refusal: Refusal::NotNotes(_),
                ..
            }
        )
    });
    add(
        state,
        Batch {
            files,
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

pub fn remove_sample(state: &mut State) {
    let files = std::mem::take(&mut state.own.files);
    clear(state);
    state.own.files = files;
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
