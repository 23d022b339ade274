//! Sends the worker whatever the state now calls for.

use super::action::ListCommand;
use super::data::{Question, State, Worker};
use super::dialog::Dialog;
use super::effect::Effect;
use super::source::{Origin, PageSource, Status};
use super::{own, snapshots, unread};
use crate::engine::{Exporting, FileLoad, Request, Settings, Sharing, Toggle};
use crate::import::Admission;
use crate::link::{Link, SAMPLE};
use crate::locate::Lookup;
use crate::present::ExportOptions;

/// Enough to keep the worker busy, and little enough that a query never waits long behind it.
const BYTES_IN_FLIGHT: usize = 10_000_000;
const USUAL_FIRST_SCREEN: usize = 12;

pub fn ask(state: &mut State) {
    if state.worker == Worker::Stopped {
        return;
    }
    unread::tell_worker(state);
    let mut in_flight: usize = state
        .sources
        .iter()
        .filter(|source| source.status == Status::Reading)
        .map(PageSource::size)
        .sum();
    while in_flight < BYTES_IN_FLIGHT
        && let Some(source) = state
            .sources
            .iter_mut()
            .find(|source| source.status == Status::Waiting)
    {
        in_flight = in_flight.saturating_add(source.size());
        source.status = Status::Reading;
        let load = snapshots::restore(source).unwrap_or_else(|| load_effect(source, &state.link));
        state.effects.push(load);
        state.revision += 1;
        // The first file is shown while the others are read.
        if state.overview.total == 0 {
            ask_for_rows(state, true);
        }
    }
    ask_for_rows(
        state,
        state
            .sources
            .iter()
            .all(|source| source.status != Status::Waiting),
    );
    own::send_next(state);
    ask_for_dialog(state);
    snapshots::take_missing(state);
}

fn load_effect(source: &PageSource, link: &Link) -> Effect {
    let admission = match source.origin {
        Origin::Saved { .. } => Admission::Anything,
        Origin::Given | Origin::Pasted | Origin::Private => Admission::NotesOrLock,
        _ => Admission::NotesOnly,
    };
    match (&source.bytes, &source.origin) {
        (Some(bytes), _) => Effect::Read {
            file: FileLoad {
                load: source.id,
                name: source.name.clone(),
                admission,
            },
            bytes: bytes.clone(),
        },
        (None, Origin::Search(lookup)) => Effect::Ask(Request::Fetch {
            load: source.id,
            lookup: lookup.clone(),
        }),
        (None, Origin::SampleUpdate) => Effect::Ask(Request::LoadSampleUpdate(source.id)),
        (None, Origin::Address(address)) if address != SAMPLE => Effect::Ask(Request::Fetch {
            load: source.id,
            lookup: Lookup::Repository {
                address: source.name.clone(),
                query: link.query.clone(),
            },
        }),
        (None, Origin::Link) => Effect::Ask(Request::LoadLink {
            load: source.id,
            data: link.data.clone().unwrap_or_default(),
        }),
        (None, _) => Effect::Ask(Request::LoadSample(source.id)),
    }
}

/// `may_refresh` says that a change of the sources is reason enough.
fn ask_for_rows(state: &mut State, may_refresh: bool) {
    let is_stale = state.shown.revision != state.revision;
    if state.worker != Worker::Idle || !(state.has_sources() || is_stale) {
        return;
    }
    if is_other_list(&state.shown.settings, &settings(state)) || state.wanted_rows.is_empty() {
        state.wanted_rows = 0..state.first_screen.unwrap_or(USUAL_FIRST_SCREEN);
        // A section that was closed for another query could hide this one's only match.
        state
            .toggled
            .retain(|toggle| !matches!(toggle, Toggle::Section(_)));
    }
    let question = Question {
        settings: settings(state),
        rows: state.wanted_rows.clone(),
        revision: state.revision,
    };
    let has_scrolled = question.rows != state.shown.rows;
    if question.settings != state.shown.settings || (is_stale && (may_refresh || has_scrolled)) {
        let query = question.settings.query.clone();
        state.effects.push(Effect::Ask(Request::View {
            settings: question.settings.clone(),
            rows: question.rows.clone(),
        }));
        state.effects.extend(
            state
                .caret
                .take()
                .map(|caret| Effect::Ask(Request::Complete { query, caret })),
        );
    } else if has_scrolled {
        state
            .effects
            .push(Effect::Ask(Request::Rows(question.rows.clone())));
    } else {
        return;
    }
    state.worker = Worker::Answering(question);
}

pub fn is_other_list(a: &Settings, b: &Settings) -> bool {
    a.query.trim() != b.query.trim() || a.view != b.view
}

fn settings(state: &State) -> Settings {
    Settings {
        query: state.link.query.clone(),
        view: state.link.view,
        toggled: state.toggled.clone(),
        facet_searches: state.facet_searches.clone(),
        opens_every_section: state.is_printing(),
        hides_findings: state.list_command
            == Some(ListCommand::Print {
                with_findings: false,
            }),
    }
}

/// A link or an export of a part of the sources would pass for the whole, so a dialog waits for them all.
fn ask_for_dialog(state: &mut State) {
    let Some(request) = dialog_request(state).filter(|_| !state.is_loading()) else {
        return;
    };
    let asked = (request.clone(), state.revision);
    if state.dialog_request.as_ref() != Some(&asked) {
        if state
            .dialog_request
            .as_ref()
            .is_some_and(|(_, revision)| *revision != state.revision)
        {
            state.dialog_answer = None;
        }
        state.dialog_request = Some(asked);
        state.effects.push(Effect::Ask(request));
    }
}

fn dialog_request(state: &State) -> Option<Request> {
    Some(match state.dialog.as_ref()? {
        Dialog::Share(asked) => {
            let local = || {
                state
                    .sources
                    .iter()
                    .filter(|source| !matches!(source.origin, Origin::Address(_)))
            };
            let vouched =
                local().filter(|source| state.saved_as(source).is_some_and(|saved| saved.vouched));
            Request::Share(Sharing {
                local: local().map(|source| source.id).collect(),
                vouched: vouched.map(|source| source.id).collect(),
                ..asked.clone()
            })
        }
        Dialog::Export {
            query,
            format,
            with_findings,
        } => {
            let options = ExportOptions {
                ticks: state.ticks.to_vec(),
                ..ExportOptions::new(*format)
            };
            Request::Export(Exporting {
                query: query.clone(),
                options,
                with_findings: *with_findings,
            })
        }
        Dialog::Lines(change) => Request::Lines(*change),
        Dialog::History(name) => Request::History(name.clone()),
        Dialog::Own | Dialog::Sources | Dialog::Form(_) | Dialog::Help => return None,
    })
}
