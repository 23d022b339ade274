//! The one way in which the state changes.

use std::rc::Rc;

use super::action::{Action, ListCommand, OwnAction, SourceAction, Tour};
use super::data::{History, State};
use super::effect::{Effect, HistoryEntry, Place};
use super::source::Origin;
use super::{answers, asking, history, loading, opening, own, saving};
use crate::link::{Link, SAMPLE, View};
use crate::present::Notice;
use crate::query::{Field, Query};

const SAMPLE_UPGRADE: &str = "from:1.24.9 to:1.25";

pub fn update(state: &mut State, action: Action) -> Vec<Effect> {
    apply(state, action);
    asking::ask(state);
    saving::flush(state);
    std::mem::take(&mut state.effects)
}

fn apply(state: &mut State, action: Action) {
    match action {
        Action::Typed { query, caret } => history::type_query(state, query, caret),
        Action::StoppedTyping => history::stop_typing(state),
        Action::Search(query) => history::search(state, query),
        Action::ToggleValue(field, value) => {
            edit_query(state, |query| query.toggled(field, &value))
        }
        Action::NarrowTo(field, value) => edit_query(state, |query| query.narrowed(field, &value)),
        Action::SetValue(field, value) => {
            edit_query(state, |query| query.with(field, non_empty(value)))
        }
        Action::ChooseProject(title) => edit_query(state, |query| {
            query
                .with(Field::From, Vec::new())
                .with(Field::To, Vec::new())
                .with(Field::Project, non_empty(title))
        }),
        Action::ShowView(view) if view == state.link.view => {}
        Action::ShowView(view) => {
            history::stop_typing(state);
            state.link.view = view;
            history::search(state, state.link.query.clone());
        }
        Action::Toggle(toggle) => match state.toggled.iter().position(|own| *own == toggle) {
            Some(at) => drop(state.toggled.remove(at)),
            None => state.toggled.push(toggle),
        },
        Action::SearchFacet(field, text) => {
            state.facet_searches.retain(|(own, _)| *own != field);
            state.facet_searches.push((field, text));
        }
        Action::ToggleFilters => {
            state.shows_filters = !state.shows_filters;
            state.effects.push(Effect::ScrollToTop);
        }
        Action::Scrolled {
            wanted,
            top,
            first_screen,
        } => {
            state.first_screen = Some(first_screen);
            state.wanted_rows = wanted;
            let has_moved = std::mem::replace(&mut state.top_row, top) != top;
            if has_moved && state.history == History::Settled && state.start_row.is_none() {
                history::write(state, HistoryEntry::SameSoon);
            }
        }
        Action::CommandList(command) => command_list(state, command),

        Action::Tick { ids, ticked } => saving::tick(state, ids, ticked),
        Action::ClearTicks => saving::clear_ticks(state),
        Action::TicksRead(ticks) => state.ticks = Rc::new(ticks),

        Action::Open(dialog) => history::open_dialog(state, dialog),
        Action::Close => history::close_dialog(state),
        Action::Drafted(text) => state.draft = text,
        Action::Dragging(is_dragging) => state.is_dragging = is_dragging,
        Action::Notify(notice) => state.notify(notice),
        Action::Dismiss { problems } => {
            state
                .notices
                .retain(|notice| notice.is_problem() != problems);
            state.undo.take_if(|_| !problems);
        }
        Action::Undo => saving::undo(state),
        Action::Navigated(place) => navigate(state, place),
        Action::Source(action) => loading::update(state, action),
        Action::Own(OwnAction::Add(batch)) => own::sort_and_add(state, batch),
        Action::Own(OwnAction::DownloadPatch) => own::ask_for_patch(state),
        Action::Own(OwnAction::Clear) => own::clear(state),
        Action::Tour(tour) => start_tour(state, tour),
        Action::Worker(event) => answers::update(state, event),
    }
}

fn start_tour(state: &mut State, tour: Tour) {
    match tour {
        Tour::Cluster => {
            own::unload_sample_notes(state);
            own::add_sample(state);
            state.link.view = View::Upgrade;
            history::search(state, SAMPLE_UPGRADE.into());
        }
        Tour::Update => {
            let sample = Link {
                sources: vec![SAMPLE.into()],
                ..Link::default()
            };
            loading::update(state, SourceAction::AddLink(sample));
            state.link.view = View::Upgrade;
            state.add_source("Sample lock files".into(), Origin::SampleUpdate, None);
            history::search(state, String::new());
        }
    }
}

fn edit_query(state: &mut State, edit: impl FnOnce(Query) -> Query) {
    history::search(state, edit(Query::parse(&state.link.query)).to_string());
}

fn non_empty(value: String) -> Vec<String> {
    if value.is_empty() {
        Vec::new()
    } else {
        vec![value]
    }
}

fn command_list(state: &mut State, command: Option<ListCommand>) {
    if matches!(command, Some(ListCommand::Print { .. })) {
        history::close_dialog(state);
    }
    state.list_command = command;
}

fn navigate(state: &mut State, place: Place) {
    if state.history == History::Returning {
        return history::finish_returning(state, &place.link);
    }
    state.history = History::Settled;
    state.dialog = None;
    history::stop_typing(state);
    state.entry_keys = place.saved_keys;
    state.entry_allowed = place.allowed;
    opening::open(state, place.link);
    if place.had_search
        && state
            .sources
            .iter()
            .all(|source| !matches!(source.origin, Origin::Search(_)))
    {
        state.notify(Notice::SearchNotKept);
    }
    let earlier = state
        .top_rows
        .iter()
        .rfind(|(query, _)| *query == state.link.query);
    state.start_row = earlier
        .map(|(_, row)| *row)
        .or(Some(place.top_row))
        .filter(|&row| row > 0);
}
