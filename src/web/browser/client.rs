//! The page's end of the worker. A worker can die without a word, so silence counts as death too.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use crate::engine::Response;
use crate::web::wire::{BUILD, FromWorker, ToWorker};

const PATIENCE_MS: u32 = 4_000;
/// Far slower than the slowest input on a slow phone.
const BYTES_PER_MS: usize = 1_000;

#[derive(Clone)]
pub enum WorkerEvent {
    Ready,
    /// The worker is from another deployment than the page.
    Mismatch,
    Answer(Response),
    Died,
}

pub struct Client {
    worker: Option<Worker>,
    /// Messages wait here until the worker is ready.
    outbox: Option<Vec<JsValue>>,
    unanswered: usize,
    /// How much text the worker was given, which bounds how long an answer can take.
    bytes: usize,
    watchdog: Option<Timeout>,
    notify: Callback<WorkerEvent>,
    _listeners: Vec<EventListener>,
}

impl Client {
    pub fn start(notify: Callback<WorkerEvent>) -> Self {
        let worker = Worker::new(&format!("./start-worker.js?v={BUILD}")).ok();
        let listen = |worker: &Worker, name: &'static str| {
            let notify = notify.clone();
            EventListener::new(worker, name, move |event| {
                let message = event.dyn_ref::<MessageEvent>().and_then(|event| FromWorker::from_message(&event.data()));
                notify.emit(match message {
                    Some(FromWorker::Ready(build)) if build == BUILD => WorkerEvent::Ready,
                    Some(FromWorker::Ready(_)) => WorkerEvent::Mismatch,
                    Some(FromWorker::Answer(response)) => WorkerEvent::Answer(response),
                    None => WorkerEvent::Died,
                });
            })
        };
        let listeners =
            worker.iter().flat_map(|worker| ["message", "error"].map(|name| listen(worker, name))).collect();
        if worker.is_none() {
            notify.emit(WorkerEvent::Died);
        }
        Self {
            worker,
            outbox: Some(Vec::new()),
            unanswered: 0,
            bytes: 0,
            watchdog: None,
            notify,
            _listeners: listeners,
        }
    }

    /// `bytes` is how much text the message brings.
    pub fn send(&mut self, message: &ToWorker, bytes: usize) {
        let message = message.to_message();
        self.unanswered += 1;
        self.bytes = self.bytes.saturating_add(bytes).min(crate::limits::TOTAL_BYTES);
        match &mut self.outbox {
            Some(outbox) => outbox.push(message),
            None => self.post(&message),
        }
    }

    pub fn on_ready(&mut self) {
        self.outbox.take().iter().flatten().for_each(|message| self.post(message));
    }

    pub fn on_answer(&mut self) {
        self.unanswered = self.unanswered.saturating_sub(1);
        self.watch();
    }

    pub fn stop(&mut self) {
        self.watchdog = None;
        self.worker.take().iter().for_each(Worker::terminate);
    }

    fn post(&mut self, message: &JsValue) {
        if let Some(worker) = &self.worker {
            worker.post_message(message).ok();
            self.watch();
        }
    }

    fn watch(&mut self) {
        let (notify, patience) = (self.notify.clone(), PATIENCE_MS + (self.bytes / BYTES_PER_MS) as u32);
        self.watchdog = (self.unanswered > 0).then(|| Timeout::new(patience, move || notify.emit(WorkerEvent::Died)));
    }
}
