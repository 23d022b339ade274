//! Keeps the address bar and the browser's history in step with the view.

use std::rc::Rc;

use super::data::{History, State};
use super::dialog::Dialog;
use super::effect::{Effect, HistoryEntry, Place, Visit};
use super::source::{Origin, Status};
use crate::link::{Link, SAMPLE, View};
use crate::query::Query;

pub fn type_query(state: &mut State, query: String, caret: usize) {
    state.link.query = query;
    state.caret = Some(caret);
    match state.history {
        History::Typing => write(state, HistoryEntry::SameSoon),
        History::Returning => {}
        History::Settled | History::Dialog(_) => {
            state.history = History::Typing;
            write(state, HistoryEntry::New);
        }
    }
}

pub fn stop_typing(state: &mut State) {
    state.caret = None;
    state.suggestions = Rc::default();
    if state.history == History::Typing {
        state.history = History::Settled;
        write(state, HistoryEntry::Same);
    }
}

/// Goes to another query as a step that Back undoes. An open dialog closes, and gives the step its entry.
pub fn search(state: &mut State, query: String) {
    stop_typing(state);
    let earlier = std::mem::replace(&mut state.link.query, query);
    state.top_rows.push((earlier, state.top_row));
    state.dialog = None;
    if let History::Dialog(_) = state.history {
        state.history = History::Settled;
        write(state, HistoryEntry::Same);
    } else {
        write(state, HistoryEntry::New);
    }
}

pub fn open_dialog(state: &mut State, dialog: Dialog) {
    stop_typing(state);
    let is_same_kind = state
        .dialog
        .as_ref()
        .is_some_and(|open| std::mem::discriminant(open) == std::mem::discriminant(&dialog));
    if !(is_same_kind && matches!(dialog, Dialog::Share(_))) {
        state.dialog_answer = None;
        state.dialog_request = None;
    }
    // Another tab may have changed the store.
    state
        .effects
        .extend((dialog == Dialog::Sources).then_some(Effect::ListSaved));
    state.dialog = Some(dialog);
    if state.history == History::Settled {
        state.history = History::Dialog(state.link.clone());
        write(state, HistoryEntry::New);
    }
}

/// The dialog's entry stays only if something was changed in it.
pub fn close_dialog(state: &mut State) {
    state.dialog = None;
    if let History::Dialog(opened_over) = &state.history {
        let is_unchanged = *opened_over == state.link;
        state.history = if is_unchanged {
            History::Returning
        } else {
            History::Settled
        };
        state.effects.extend(is_unchanged.then_some(Effect::GoBack));
    }
}

/// Catches up on what happened while the browser went back out of a dialog's entry, to `link`.
pub fn finish_returning(state: &mut State, link: &Link) {
    state.history = History::Settled;
    write(
        state,
        if *link == state.link {
            HistoryEntry::Same
        } else {
            HistoryEntry::New
        },
    );
    if let Some(dialog) = state.dialog.clone() {
        open_dialog(state, dialog);
    }
}

pub fn write(state: &mut State, entry: HistoryEntry) {
    if state.history == History::Returning {
        return;
    }
    state.entry_keys = state
        .sources
        .iter()
        .filter_map(|source| source.origin.key().map(String::from))
        .collect();
    let allowed = state
        .sources
        .iter()
        .filter(|source| !matches!(source.status, Status::Asking { .. }));
    state.entry_allowed = allowed
        .filter_map(|source| {
            if let Origin::Address(address) = &source.origin {
                Some(address.clone())
            } else {
                None
            }
        })
        .collect();
    let had_search = state
        .sources
        .iter()
        .any(|source| matches!(source.origin, Origin::Search(_)));
    let place = Place {
        link: state.link.clone(),
        saved_keys: state.entry_keys.clone(),
        had_search,
        allowed: state.entry_allowed.clone(),
        top_row: if entry == HistoryEntry::New {
            0
        } else {
            state.top_row
        },
    };
    state.effects.push(Effect::WriteAddress { place, entry });
    let upgrade = Query::parse(&state.link.query).whole_upgrade();
    let is_own_upgrade =
        upgrade.asks_for_upgrade() && state.link.view == View::Upgrade && is_own_content(state);
    if is_own_upgrade && entry != HistoryEntry::SameSoon {
        let visit = Visit {
            query: upgrade.to_string(),
            sources: state.link.sources.clone(),
            had_search,
        };
        state.effects.push(Effect::RememberVisit(visit));
    }
}

/// Whether the view is of the user's saved files, perhaps with addresses added, and not of someone's link.
fn is_own_content(state: &State) -> bool {
    let link = &state.link;
    let adds_addresses =
        link.data.is_none() && link.needs.is_empty() && !state.entry_keys.is_empty();
    !link.names_content() || (adds_addresses && link.sources.iter().all(|source| source != SAMPLE))
}
