//! The conversation with the worker. One view is asked for at a time, so queries that went stale meanwhile never run.

use std::rc::Rc;

use gloo::utils::window;

use super::App;
use super::state::{Action, Dialog, Dispatch, Errand, Origin, Slot, Status, Window};
use crate::engine::{Admission, Request, Response, RowRange, Rows, Settings, Sharing};
use crate::link::SAMPLE;
use crate::web::browser::client::{Client, WorkerEvent};
use crate::web::browser::dom;
use crate::web::wire::ToWorker;

/// Enough to keep the worker busy, and little enough that a query never waits long behind it.
const BYTES_IN_FLIGHT: usize = 10_000_000;
const FIRST_SCREEN: RowRange = (0, 12);
/// Restarts in a row, with no view between them, before the page stops trying.
const MOST_RESTARTS: u8 = 3;

pub struct Exchange {
    client: Client,
    pub wanted: RowRange,
    /// Set while completions are wanted.
    pub caret: Option<usize>,
    /// The row to scroll to once the next view has arrived.
    pub start_at: Option<usize>,
    /// What was last asked for.
    asked: (Settings, RowRange),
    is_awaiting_rows: bool,
    /// Whether the sources have changed since a view was last asked for.
    is_stale: bool,
    /// Whether the awaited view is the first after such a change.
    is_refreshing: bool,
    /// Whether the awaited view is of another query, and so starts at the top.
    scrolls_to_top: bool,
    restarts: u8,
}

impl Exchange {
    pub fn start(dispatch: &Dispatch) -> Self {
        Self {
            client: Client::start(dispatch.reform(Action::Worker)),
            wanted: FIRST_SCREEN,
            caret: None,
            start_at: None,
            asked: Default::default(),
            is_awaiting_rows: false,
            is_stale: false,
            is_refreshing: false,
            scrolls_to_top: false,
            restarts: 0,
        }
    }

    pub fn unload(&mut self, slot: &Slot) {
        if matches!(slot.status, Status::Reading | Status::Ready(_)) {
            self.ask(Request::Remove(slot.id));
            self.is_stale = true;
        }
    }

    fn ask(&mut self, request: Request) {
        self.client.send(&ToWorker::Ask(request), 0);
    }
}

impl App {
    /// Sends whatever the state now calls for.
    pub(super) fn pump(&mut self) {
        let mut in_flight: usize =
            self.state.slots.iter().filter(|slot| matches!(slot.status, Status::Reading)).map(Slot::size).sum();
        while let Some(at) = self
            .state
            .slots
            .iter()
            .position(|slot| matches!(slot.status, Status::Waiting))
            .filter(|_| in_flight < BYTES_IN_FLIGHT)
        {
            in_flight = in_flight.saturating_add(self.state.slots[at].size());
            self.send_source(at);
            // The first file is shown while the others are read.
            if self.state.overview.total == 0 {
                self.ask_for_rows(true);
            }
        }
        let is_queued = |slot: &Slot| matches!(slot.status, Status::Waiting);
        self.ask_for_rows(!self.state.slots.iter().any(is_queued));
        self.state.is_busy =
            self.state.slots.iter().any(Slot::is_loading) || self.exchange.is_stale || self.exchange.is_refreshing;
    }

    fn send_source(&mut self, at: usize) {
        let (slot, data) = (&mut self.state.slots[at], self.state.link.data.as_deref().unwrap_or_default());
        let (message, bytes) = match (&slot.bytes, &slot.origin) {
            (Some(blob), origin) => {
                let admission =
                    if matches!(origin, Origin::Own(Some(_))) { Admission::Anything } else { Admission::NotesOnly };
                (ToWorker::File(slot.id, slot.name.clone(), admission, blob.clone()), slot.size())
            }
            (None, Origin::Address(address)) if address == SAMPLE => (ToWorker::Ask(Request::LoadSample(slot.id)), 0),
            (None, _) => (ToWorker::Ask(Request::LoadLink(slot.id, data.into())), data.len() * 8),
        };
        slot.status = Status::Reading;
        self.exchange.client.send(&message, bytes);
        self.exchange.is_stale = true;
    }

    fn ask_for_rows(&mut self, may_refresh: bool) {
        let (state, exchange) = (&self.state, &mut self.exchange);
        if exchange.is_awaiting_rows || !(state.has_sources() || exchange.is_stale) {
            return;
        }
        let settings = Settings {
            query: state.link.query.clone(),
            view: state.link.view,
            toggled: state.toggled.clone(),
            facet_searches: state.facet_searches.clone(),
        };
        let (asked, asked_rows) = &exchange.asked;
        exchange.scrolls_to_top = (asked.query.trim(), asked.view) != (settings.query.trim(), settings.view);
        if exchange.scrolls_to_top {
            exchange.wanted = FIRST_SCREEN;
        }
        let has_scrolled = exchange.wanted != *asked_rows;
        if settings != *asked || (exchange.is_stale && (may_refresh || has_scrolled)) {
            exchange.ask(Request::View(settings.clone(), exchange.wanted));
            exchange.is_refreshing = std::mem::take(&mut exchange.is_stale);
            if let Some(caret) = exchange.caret.take() {
                exchange.ask(Request::Complete(settings.query.clone(), caret));
            }
        } else if has_scrolled {
            exchange.ask(Request::Rows(exchange.wanted));
        } else {
            return;
        }
        (exchange.asked, exchange.is_awaiting_rows) = ((settings, exchange.wanted), true);
    }

    /// Asks for what the open dialog lacks.
    pub(super) fn fill_dialog(&mut self) {
        let state = &self.state;
        self.exchange.ask(match &state.dialog {
            Some(Dialog::Share(asked, _)) => {
                let local = state.slots.iter().filter(|slot| !matches!(slot.origin, Origin::Address(_)));
                let vouched = local.clone().filter(|slot| state.is_vouched(slot)).map(|slot| slot.id).collect();
                Request::Share(Sharing { local: local.map(|slot| slot.id).collect(), vouched, ..asked.clone() })
            }
            Some(Dialog::Export(format, None)) => {
                Request::Export(state.link.query.clone(), *format, state.ticks.to_vec())
            }
            Some(Dialog::Lines(change, None)) => Request::Lines(*change),
            Some(Dialog::History(name, None)) => Request::History(name.clone()),
            _ => return,
        });
    }

    pub(super) fn on_worker(&mut self, event: WorkerEvent) {
        match event {
            WorkerEvent::Ready => {
                self.exchange.client.on_ready();
                dom::prepare_for_offline();
            }
            WorkerEvent::Answer(response) => {
                self.exchange.client.on_answer();
                self.on_answer(response);
            }
            WorkerEvent::Mismatch => self.give_up(
                "relsift has been updated. Reload the page to go on; your saved files and this view are kept.",
            ),
            WorkerEvent::Died if self.exchange.restarts >= MOST_RESTARTS => {
                self.give_up("The background worker keeps stopping. Reload the page to try again.")
            }
            WorkerEvent::Died => self.restart(),
        }
    }

    fn on_answer(&mut self, response: Response) {
        let state = &mut self.state;
        match (response, &mut state.dialog) {
            (Response::Loaded(id, result), _) => self.on_loaded(id, result),
            (Response::View(overview, rows), _) => {
                state.overview = overview.into();
                (self.exchange.is_refreshing, self.exchange.restarts) = (false, 0);
                if self.exchange.scrolls_to_top && !state.shows_filters {
                    window().scroll_to_with_x_and_y(0.0, 0.0);
                    state.errand = self.exchange.start_at.take().map(Errand::JumpTo);
                }
                self.show_rows(rows);
            }
            (Response::Rows(rows), _) => self.show_rows(rows),
            (Response::Completions(query, all), _) if self.is_typing && query == state.link.query => {
                state.completions = all.into()
            }
            (Response::Share(asked, offers), Some(Dialog::Share(own, place)))
                if (&asked.query, &asked.chosen) == (&own.query, &own.chosen) =>
            {
                *place = Some((asked, offers).into())
            }
            (Response::Export(format, text), Some(Dialog::Export(own, place))) if format == *own => {
                *place = Some(text.map(Rc::from))
            }
            (Response::Lines(excerpts), Some(Dialog::Lines(_, place))) => *place = Some(excerpts),
            (Response::History(history), Some(Dialog::History(_, place))) => *place = Some(history.into()),
            _ => {}
        }
    }

    fn show_rows(&mut self, Rows { first, rows }: Rows) {
        self.state.window = Rc::new(Window { first, rows: rows.into_iter().map(Rc::new).collect() });
        self.exchange.is_awaiting_rows = false;
    }

    fn restart(&mut self) {
        self.exchange.client.stop();
        let Exchange { wanted, asked, restarts, .. } = &self.exchange;
        self.exchange = Exchange {
            wanted: *wanted,
            asked: asked.clone(),
            restarts: restarts + 1,
            is_stale: true,
            ..Exchange::start(&self.dispatch)
        };
        // The worker reads in order, so the first unread source is the one that it died on.
        let suspect = self.state.slots.iter_mut().find(|slot| matches!(slot.status, Status::Reading));
        if let Some(id) = suspect.and_then(|slot| (std::mem::replace(&mut slot.crashes, 1) > 0).then_some(slot.id)) {
            self.on_loaded(id, Err("stopped the background worker twice, so it was left out".into()));
        }
        for slot in self.state.slots.iter_mut().filter(|slot| matches!(slot.status, Status::Reading | Status::Ready(_)))
        {
            slot.status = Status::Waiting;
        }
        self.state.dialog = None;
        self.state.notify("The background worker stopped. It has been restarted with your sources.".into(), true);
    }

    fn give_up(&mut self, advice: &str) {
        self.exchange.client.stop();
        self.state.notices.clear();
        self.state.notify(advice.into(), true);
    }
}
