//! The page's end of the worker. A worker can die without a word, so silence counts as death too.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MessageEvent, Worker};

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

pub struct Client {
    line: Rc<RefCell<Line>>,
    listeners: Vec<EventListener>,
}

struct Line {
    worker: Option<Worker>,
    /// Messages wait here until the worker is ready.
    outbox: Option<Vec<JsValue>>,
    unanswered: usize,
    /// How much text the worker was given, which bounds how long an answer can take.
    bytes: usize,
    watchdog: Option<Timeout>,
    dispatch: Dispatch,
}

impl Client {
    pub fn start(dispatch: &Dispatch) -> Self {
        let worker = Worker::new(&format!("./start-worker.js?v={BUILD}")).ok();
        let line = Line {
            worker: worker.clone(),
            outbox: Some(Vec::new()),
            unanswered: 0,
            bytes: 0,
            watchdog: None,
            dispatch: dispatch.clone(),
        };
        let line = Rc::new(RefCell::new(line));
        let listen = |worker: &Worker, name: &'static str| {
            let (line, dispatch) = (line.clone(), dispatch.clone());
            EventListener::new(worker, name, move |event| {
                let event = line.borrow_mut().receive(event);
                dispatch.emit(Action::Worker(event));
            })
        };
        let listeners = worker
            .iter()
            .flat_map(|worker| ["message", "error"].map(|name| listen(worker, name)))
            .collect();
        if worker.is_none() {
            dispatch.emit(Action::Worker(WorkerEvent::Died));
        }
        Self { line, listeners }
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
        let message = serde_wasm_bindgen::to_value(message).unwrap_or_default();
        let mut line = self.line.borrow_mut();
        line.unanswered += 1;
        line.bytes = line.bytes.saturating_add(bytes).min(limits::TOTAL_BYTES);
        match &mut line.outbox {
            Some(outbox) => outbox.push(message),
            None => line.post(&message),
        }
    }

    pub fn stop(&mut self) {
        self.listeners.clear();
        let mut line = self.line.borrow_mut();
        line.watchdog = None;
        line.worker.take().iter().for_each(Worker::terminate);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Line {
    fn receive(&mut self, event: &Event) -> WorkerEvent {
        match event
            .dyn_ref::<MessageEvent>()
            .and_then(|event| serde_wasm_bindgen::from_value(event.data()).ok())
        {
            Some(FromWorker::Ready(build)) if build == BUILD => {
                self.outbox
                    .take()
                    .iter()
                    .flatten()
                    .for_each(|message| self.post(message));
                WorkerEvent::Ready
            }
            Some(FromWorker::Ready(_)) => WorkerEvent::Mismatch,
            Some(FromWorker::Answer(Packed(response))) => self.answered(response),
            Some(FromWorker::Snapshot(snapshot)) => {
                spawn_local(store::save_snapshot(snapshot));
                self.answered(Response::Done)
            }
            None => WorkerEvent::Died,
        }
    }

    fn answered(&mut self, response: Response) -> WorkerEvent {
        self.unanswered = self.unanswered.saturating_sub(1);
        self.watch();
        WorkerEvent::Answer(response.into())
    }

    fn post(&mut self, message: &JsValue) {
        if let Some(worker) = &self.worker {
            worker.post_message(message).ok();
            self.watch();
        }
    }

    fn watch(&mut self) {
        let dispatch = self.dispatch.clone();
        let patience = PATIENCE_MS + u32::try_from(self.bytes / BYTES_PER_MS).unwrap_or_default();
        let give_up = move || dispatch.emit(Action::Worker(WorkerEvent::Died));
        self.watchdog = (self.unanswered > 0).then(|| Timeout::new(patience, give_up));
    }
}
