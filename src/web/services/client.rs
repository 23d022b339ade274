//! The page's end of the worker. A worker can die without a word, so silence counts as death too.
//!
//! A visit starts with the small worker for notes. When that one hands over, the full worker gets its state and the
//! messages that it left unanswered, and the rest of the page notices only a wait.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MessageEvent, Worker, WorkerOptions};

use super::store;
use crate::engine::{Request, Response};
use crate::limits;
use crate::state::{Action, WorkerEvent};
use crate::web::dispatch::Dispatch;
use crate::web::wire::{BUILD, FromWorker, Packed, ToWorker};

const PATIENCE_MS: u32 = 4_000;
/// Far slower than the slowest input on a slow phone.
const BYTES_PER_MS: usize = 1_000;
/// How much a link's content may grow when it is unpacked.
const LINK_GROWTH: usize = 8;

#[derive(Clone, Copy)]
pub enum WorkerKind {
    ForNotes,
    Full,
}

pub struct Client(Rc<RefCell<Line>>);

struct Line {
    this: Weak<RefCell<Line>>,
    kind: WorkerKind,
    worker: Option<Running>,
    /// Until the worker is ready, they have not been posted either.
    unanswered: VecDeque<JsValue>,
    /// How many of the first of those belong to a handover. The page has had their answers before.
    repeated: usize,
    /// How much text the worker was given, which bounds how long an answer can take.
    bytes: usize,
    dispatch: Dispatch,
}

struct Running {
    worker: Worker,
    is_ready: bool,
    watchdog: Option<Timeout>,
    _listeners: [EventListener; 2],
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Client {
    pub fn start(kind: WorkerKind, dispatch: &Dispatch) -> Self {
        let line = Rc::new_cyclic(|this| {
            RefCell::new(Line {
                this: this.clone(),
                kind,
                worker: None,
                unanswered: VecDeque::new(),
                repeated: 0,
                bytes: 0,
                dispatch: dispatch.clone(),
            })
        });
        line.borrow_mut().start_worker();
        Self(line)
    }

    /// The new worker is of the same kind as the last, and holds nothing.
    pub fn restart(&mut self, dispatch: &Dispatch) {
        let kind = self.0.borrow().kind;
        *self = Self::start(kind, dispatch);
    }

    pub fn fetch_again(&self) {
        self.0.borrow_mut().start_worker();
    }

    pub fn ask(&self, request: Request) {
        let bytes = if let Request::LoadLink { data, .. } = &request {
            data.len() * LINK_GROWTH
        } else {
            0
        };
        self.send(&ToWorker::Ask(Packed(request)), bytes);
    }

    /// `bytes` is how much text the message brings.
    pub fn send(&self, message: &ToWorker, bytes: usize) {
        let mut line = self.0.borrow_mut();
        line.bytes = line.bytes.saturating_add(bytes).min(limits::TOTAL_BYTES);
        line.unanswered.push_back(encoded(message));
        let last = line.unanswered.len() - 1;
        line.post_from(last);
    }

    pub fn stop(&mut self) {
        self.0.borrow_mut().worker = None;
    }
}

impl Line {
    fn start_worker(&mut self) {
        let options = WorkerOptions::new();
        options.set_name(match self.kind {
            WorkerKind::ForNotes => "notes_worker",
            WorkerKind::Full => "worker",
        });
        let listen = |worker: &Worker, event_name: &'static str| {
            let (line, dispatch) = (self.this.clone(), self.dispatch.clone());
            EventListener::new(worker, event_name, move |event| {
                if let Some(event) = line
                    .upgrade()
                    .and_then(|line| line.borrow_mut().receive(event))
                {
                    dispatch.emit(Action::Worker(event));
                }
            })
        };
        let worker =
            Worker::new_with_options(&format!("./start-worker.js?v={BUILD}"), &options).ok();
        self.worker = worker.map(|worker| Running {
            _listeners: ["message", "error"].map(|event_name| listen(&worker, event_name)),
            worker,
            is_ready: false,
            watchdog: None,
        });
        if self.worker.is_none() {
            self.dispatch.emit(Action::Worker(WorkerEvent::NotStarted));
        }
    }

    fn receive(&mut self, event: &Event) -> Option<WorkerEvent> {
        match event
            .dyn_ref::<MessageEvent>()
            .and_then(|event| serde_wasm_bindgen::from_value(event.data()).ok())
        {
            Some(FromWorker::Ready(build)) if build == BUILD => {
                self.worker.as_mut()?.is_ready = true;
                self.post_from(0);
                Some(WorkerEvent::Ready)
            }
            Some(FromWorker::Ready(_)) => Some(WorkerEvent::Mismatch),
            Some(FromWorker::Answer(Packed(response))) => self.answered(response),
            Some(FromWorker::Snapshot(snapshot)) => {
                spawn_local(store::save_snapshot(snapshot));
                self.answered(Response::Done)
            }
            Some(FromWorker::Handover(messages)) => {
                self.repeated = messages.len();
                self.unanswered = messages
                    .iter()
                    .map(encoded)
                    .chain(self.unanswered.drain(..))
                    .collect();
                self.kind = WorkerKind::Full;
                self.start_worker();
                self.worker.as_ref().map(|_| WorkerEvent::Fetching)
            }
            None if self.worker.as_ref()?.is_ready => Some(WorkerEvent::Died),
            None => {
                self.worker = None;
                Some(WorkerEvent::NotStarted)
            }
        }
    }

    fn answered(&mut self, response: Response) -> Option<WorkerEvent> {
        let is_news = self.repeated == 0 || matches!(response, Response::UnreadableSnapshot(_));
        self.repeated = self.repeated.saturating_sub(1);
        self.unanswered.pop_front();
        self.watch();
        is_news.then(|| WorkerEvent::Answer(response.into()))
    }

    /// Posts the unanswered messages from this position on, if the worker is ready.
    fn post_from(&mut self, first: usize) {
        if let Some(running) = self.worker.as_ref().filter(|running| running.is_ready) {
            for message in self.unanswered.range(first..) {
                running.worker.post_message(message).ok();
            }
            self.watch();
        }
    }

    fn watch(&mut self) {
        let dispatch = self.dispatch.clone();
        let patience = PATIENCE_MS + u32::try_from(self.bytes / BYTES_PER_MS).unwrap_or_default();
        let give_up = move || dispatch.emit(Action::Worker(WorkerEvent::Died));
        if let Some(running) = &mut self.worker {
            running.watchdog =
                (!self.unanswered.is_empty()).then(|| Timeout::new(patience, give_up));
        }
    }
}

fn encoded(message: &ToWorker) -> JsValue {
    serde_wasm_bindgen::to_value(message).unwrap_or_default()
}
