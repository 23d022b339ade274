//! The worker: one engine, one message at a time.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::wire::{BUILD, FromWorker, ToWorker};
use crate::engine::{Engine, Request, Response, Settings};

const WARM_UP_ROUNDS: u32 = 80;

pub fn start() {
    let (mut engine, is_idle) = (Engine::default(), Rc::new(Cell::new(true)));
    warm_up(is_idle.clone(), WARM_UP_ROUNDS);
    let listener = EventListener::new(&scope(), "message", move |event| {
        is_idle.set(false);
        let response = match ToWorker::from_message(&event.unchecked_ref::<MessageEvent>().data()) {
            Some(ToWorker::File(id, name, blob)) => engine.load(id, &name, blob.size() as usize, || read(&blob)),
            Some(ToWorker::Ask(request)) => engine.answer(request),
            None => Response::Done,
        };
        send(&FromWorker::Answer(response));
    });
    listener.forget();
    send(&FromWorker::Ready(BUILD.into()));
}

/// Browsers compile a function at its first call, and optimise it once it is hot. Reading the sample while the user
/// is still finding their files moves both out of the wait for the first rows.
fn warm_up(is_idle: Rc<Cell<bool>>, rounds: u32) {
    let round = move || {
        if is_idle.get() && rounds > 0 {
            let mut scratch = Engine::default();
            scratch.answer(Request::LoadSample(0));
            let view = scratch.answer(Request::View(Settings::default(), (0, 2)));
            FromWorker::Answer(view).to_message();
            warm_up(is_idle, rounds - 1);
        }
    };
    Timeout::new(0, round).forget();
}

/// The browser decodes as the command does: UTF-8, unless a byte order mark says UTF-16.
fn read(blob: &Blob) -> Result<String, String> {
    let text = FileReaderSync::new().and_then(|reader| reader.read_as_text_with_encoding(blob, "utf-8"));
    text.map_err(|_| "cannot be read; it may be a folder, or have moved or changed since it was chosen".into())
}

/// A message that cannot be sent looks to the page like a silent worker, which it restarts.
fn send(message: &FromWorker) {
    scope().post_message(&message.to_message()).ok();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
