//! The app: one state, one reducer. The modules beside it hold the parts that load, fetch, save and ask the worker.

mod downloads;
mod exchange;
mod listeners;
mod saving;
mod sources;
pub mod state;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, window};
use yew::prelude::*;

use self::exchange::Exchange;
use self::state::{Action, Dispatch, Errand, Slot, SourceAction, State, Status};
use super::browser::client::WorkerEvent;
use super::browser::store::Saved;
use super::browser::{dom, files, location, store, ticks};
use super::components;
use crate::engine::Response;
use crate::link::View;
use crate::query::Query;

const PROGRESS_INTERVAL_MS: f64 = 250.0;

pub struct App {
    state: State,
    exchange: Exchange,
    dispatch: Dispatch,
    last_id: u32,
    /// Whether the current history entry was made by typing that is still going on.
    is_typing: bool,
    /// For earlier queries, the row that was at the top, so that Back returns to it.
    places: Vec<(String, usize)>,
    /// Files that were read and are not saved yet.
    unsaved: Vec<Saved>,
    drawn_at: f64,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let dispatch = context.link().callback(std::convert::identity);
        let state = State { ticks: Rc::new(ticks::all()), ..State::default() };
        let exchange = Exchange::start(&dispatch);
        let restored = dispatch.clone();
        wasm_bindgen_futures::spawn_local(async move {
            restored.emit(SourceAction::Restored(store::all().await.ok()).into())
        });
        dispatch.emit(Action::Navigated);
        dispatch
            .emit(SourceAction::AddFiles(files::from_list(dom::file_input().and_then(|input| input.files()))).into());
        Self {
            state,
            exchange,
            _listeners: listeners::attach(&dispatch),
            dispatch,
            last_id: 0,
            is_typing: false,
            places: Vec::new(),
            unsaved: Vec::new(),
            drawn_at: 0.0,
        }
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let is_progress = matches!(action, Action::Worker(WorkerEvent::Answer(Response::Loaded(_, Ok(_)))));
        let is_invisible = matches!(action, Action::Want(_));
        self.reduce(action);
        self.pump();
        // Drawing and saving compete with the worker for the processor, so both wait while it reads.
        let (now, is_loading) = (js_sys::Date::now(), self.state.slots.iter().any(Slot::is_loading));
        if !self.state.slots.iter().any(|slot| matches!(slot.status, Status::Waiting | Status::Reading)) {
            self.save();
        }
        let can_wait = is_progress && is_loading && now - self.drawn_at < PROGRESS_INTERVAL_MS;
        let draws = !is_invisible && !can_wait;
        self.drawn_at = if draws { now } else { self.drawn_at };
        draws
    }

    fn view(&self, _: &Context<Self>) -> Html {
        components::page(&self.state, &self.dispatch)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let State { link, overview, .. } = &self.state;
        dom::by_id("landing").map(|landing| landing.toggle_attribute_with_force("hidden", self.state.has_sources()));
        let view = match (&overview.plan, link.view) {
            _ if !self.state.has_sources() => String::new(),
            (Some(plan), _) => format!("Upgrade {} · ", plan.title),
            (None, View::Upgrade) => "Upgrade · ".into(),
            (None, View::Notes) if link.query.trim().is_empty() => "Notes · ".into(),
            (None, View::Notes) => format!("{} · Notes · ", link.query.trim()),
        };
        document().set_title(&(view + "relsift"));
    }
}

impl App {
    fn reduce(&mut self, action: Action) {
        let state = &mut self.state;
        match action {
            Action::Typed(query, caret) => {
                state.link.query = query;
                self.exchange.caret = Some(caret);
                let starts_burst = !std::mem::replace(&mut self.is_typing, true);
                self.write_address(starts_burst);
            }
            Action::StoppedTyping => self.stop_typing(),
            Action::Search(query) => self.search(query),
            Action::ToggleValue(field, value) => self.edit_query(&|query| query.toggled(field, &value)),
            Action::SetValue(field, value) => self.edit_query(&|query| {
                query.with(field, (!value.is_empty()).then(|| value.clone()).into_iter().collect())
            }),
            Action::ShowView(view) if view != state.link.view => {
                state.link.view = view;
                self.search(self.state.link.query.clone());
            }
            Action::ShowView(_) => {}
            Action::Toggle(key) => match state.toggled.iter().position(|own| *own == key) {
                Some(at) => drop(state.toggled.swap_remove(at)),
                None => state.toggled.push(key),
            },
            Action::SearchFacet(field, text) => {
                state.facet_searches.retain(|(own, _)| *own != field);
                state.facet_searches.push((field, text));
            }
            Action::ToggleFilters => {
                state.shows_filters ^= true;
                window().scroll_to_with_x_and_y(0.0, 0.0);
            }
            Action::Want(rows) => self.exchange.wanted = rows,
            Action::SetErrand(errand) => {
                state.dialog.take_if(|_| errand == Some(Errand::Print));
                state.errand = errand;
            }
            Action::Tick(ids, ticked) => self.tick(ids, ticked),
            Action::TicksChanged => state.ticks = Rc::new(ticks::all()),
            Action::Show(dialog) => {
                state.dialog = dialog;
                self.fill_dialog();
            }
            Action::Dragging(is_dragging) => state.is_dragging = is_dragging,
            Action::Dismiss(problems) => state.notices.retain(|notice| notice.is_problem != problems),
            Action::Notify(notice) => state.notify(notice.text, notice.is_problem),
            Action::Navigated => {
                self.stop_typing();
                self.open(location::current());
                let place = self.places.iter().rfind(|(query, _)| *query == self.state.link.query);
                self.exchange.start_at = place.map(|(_, row)| *row).filter(|&row| row > 0);
            }
            Action::Source(action) => self.reduce_source(action),
            Action::Worker(event) => self.on_worker(event),
        }
    }

    fn edit_query(&mut self, edit: &dyn Fn(Query) -> Query) {
        self.search(edit(Query::parse(&self.state.link.query)).to_string());
    }

    fn search(&mut self, query: String) {
        let top = dom::first_below_header(&dom::all(".rows > *")).map_or(0, |at| self.state.window.first + at);
        self.places.push((std::mem::replace(&mut self.state.link.query, query), top));
        self.state.dialog = None;
        self.stop_typing();
        self.write_address(true);
    }

    fn stop_typing(&mut self) {
        (self.is_typing, self.exchange.caret, self.state.completions) = (false, None, Rc::default());
    }

    fn tick(&mut self, ids: Vec<String>, ticked: bool) {
        if !ticks::set(&ids, ticked) {
            self.state.notify(
                "This browser would not store the tick, so it lasts only until you leave the page.".into(),
                true,
            );
        }
        let all = Rc::make_mut(&mut self.state.ticks);
        all.retain(|id| !ids.contains(id));
        all.extend(ids.into_iter().filter(|_| ticked));
    }

    fn write_address(&self, new_entry: bool) {
        let own_keys = self
            .state
            .slots
            .iter()
            .filter_map(|slot| if let state::Origin::Own(key) = &slot.origin { key.as_deref() } else { None });
        location::write(&self.state.link, &own_keys.collect::<Vec<_>>().join(" "), new_entry);
    }
}
