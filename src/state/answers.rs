//! Takes in the worker's answers, and recovers when it stops.

use std::rc::Rc;

use super::action::{ListCommand, WorkerEvent};
use super::data::{State, Window, Worker, WorkerCode};
use super::effect::Effect;
use super::source::Status;
use super::{asking, fetching, history, loading, own, snapshots};
use crate::engine::{Response, Rows};
use crate::model::Refusal;
use crate::present::{Format, Notice, Row};

/// Restarts in a row, with no view between them, before the page stops trying.
const MOST_RESTARTS: u8 = 3;

pub fn update(state: &mut State, event: WorkerEvent) {
    match event {
        WorkerEvent::Ready => {
            state.worker_code = WorkerCode::Present;
            state.effects.push(Effect::PrepareForOffline);
        }
        WorkerEvent::Answer(response) => on_answer(state, *response),
        WorkerEvent::Mismatch => give_up(state, Notice::Outdated),
        WorkerEvent::Fetching => state.worker_code = WorkerCode::Fetching,
        WorkerEvent::NotStarted => {
            state.worker_code = WorkerCode::NotFetched;
            // A dialog would hide the message, and wait for ever.
            history::close_dialog(state);
        }
        WorkerEvent::Retry => {
            state.worker_code = WorkerCode::Fetching;
            state.effects.push(Effect::FetchWorker);
        }
        WorkerEvent::Died if state.restarts >= MOST_RESTARTS => {
            give_up(state, Notice::WorkerKeepsStopping)
        }
        WorkerEvent::Died => restart(state),
    }
}

fn on_answer(state: &mut State, response: Response) {
    match response {
        Response::Loaded { load, result } => loading::on_loaded(state, load, result),
        Response::UnreadableSnapshot(load) => snapshots::on_unreadable(state, load),
        Response::View { overview, rows } => {
            state.overview = overview.into();
            state.restarts = 0;
            show_rows(state, rows);
            own::prefill(state);
        }
        Response::Rows(rows) => show_rows(state, rows),
        Response::Suggestions { query, suggestions } => {
            if state.is_typing() && query == state.link.query && *state.suggestions != suggestions {
                state.suggestions = suggestions.into();
            }
        }
        Response::Fetching(progress) => fetching::on_progress(state, progress),
        Response::OwnLoaded(mishaps) => own::on_loaded(state, mishaps),
        Response::Export { asked, text } if asked.options.format == Format::Patch => {
            state.effects.extend(text.ok().map(|text| Effect::SaveAs {
                name: "relsift.patch",
                text,
            }));
        }
        Response::Done => {}
        for_dialog => state.dialog_answer = Some(for_dialog.into()),
    }
}

fn show_rows(state: &mut State, Rows { first, rows }: Rows) {
    let Worker::Answering(question) = std::mem::take(&mut state.worker) else {
        return;
    };
    if asking::is_other_list(&state.shown.settings, &question.settings) && !state.shows_filters {
        state.effects.push(Effect::ScrollToTop);
        state.list_command = None;
    }
    state.shown = question;
    // After a reload, the row to return to exists only once all the sources are there.
    if !state.is_busy()
        && let Some(row) = state.start_row.take()
    {
        state.list_command = Some(ListCommand::JumpTo(row));
    }
    // A row that is still the same one is not drawn again.
    let reuse = |row: Row| {
        state
            .window
            .rows
            .iter()
            .find(|old| ***old == row)
            .cloned()
            .unwrap_or_else(|| Rc::new(row))
    };
    state.window = Rc::new(Window {
        first,
        rows: rows.into_iter().map(reuse).collect(),
    });
}

fn restart(state: &mut State) {
    state.effects.push(Effect::RestartWorker);
    state.worker = Worker::Idle;
    state.restarts += 1;
    state.revision += 1;
    // The worker reads in order, so the first unread source is the one that it died on.
    if let Some(suspect) = state
        .sources
        .iter_mut()
        .find(|source| source.status == Status::Reading)
        && std::mem::replace(&mut suspect.has_stopped_worker, true)
    {
        let load = suspect.id;
        loading::on_loaded(state, load, Err(Refusal::StopsWorker));
    }
    for source in state
        .sources
        .iter_mut()
        .filter(|source| source.is_in_worker())
    {
        source.status = Status::Waiting;
    }
    own::send_again(state);
    state.unread.clear();
    state.notify(Notice::WorkerRestarted);
}

fn give_up(state: &mut State, notice: Notice) {
    state.effects.push(Effect::StopWorker);
    state.worker = Worker::Stopped;
    state.notices = vec![notice];
}
