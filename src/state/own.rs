//! The user's own files. They are handed to the worker, and are never saved, linked or sent.

use super::action::Batch;
use super::data::{Own, State};
use super::effect::Effect;
use super::{history, unread};
use crate::engine::{Mishap, Request};
use crate::limits;
use crate::model::{InputKind, Refusal};
use crate::present::Notice;

/// One message to the worker; small enough to show progress.
const FILES_A_BATCH: usize = 250;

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
    if !files.is_empty() {
        history::close_dialog(state);
    }
    if state.own.has_sample {
        remove_sample(state);
    }
    state.own.files.extend(files);
}

fn pass_over(state: &mut State, notice: Notice) {
    state
        .own
        .unread
        .extend(unread::of_notice(&notice, InputKind::OwnFile));
    state.notify(notice);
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
    let kept = (
        std::mem::take(&mut state.own.files),
        std::mem::take(&mut state.own.unread),
    );
    clear(state);
    (state.own.files, state.own.unread) = kept;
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
