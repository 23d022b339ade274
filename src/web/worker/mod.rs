//! The worker: one engine, which answers messages in the order in which they came.

mod reading;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use self::reading::Reading;
use super::wire::{BUILD, FromWorker, Packed, Snapshot, ToWorker};
use crate::engine::{Engine, FileLoad, Request, Response, Settings};
use crate::model::LoadId;

const WARM_UP_ROUNDS: u32 = 80;
/// Work that the page already holds, as on a return visit, arrives within this time and goes first.
const WARM_UP_DELAY_MS: u32 = 100;

#[derive(Default)]
struct Worker {
    engine: Engine,
    jobs: VecDeque<Job>,
    has_had_work: bool,
}

enum Job {
    Load(FileLoad, Reading),
    LoadOwn(Vec<(String, Reading)>),
    Restore(LoadId, Reading),
    TakeSnapshot {
        load: LoadId,
        key: String,
        name: String,
    },
    Answer(Request),
    Unreadable,
}

pub fn start() {
    let worker = Rc::new(RefCell::new(Worker::default()));
    warm_up(worker.clone(), WARM_UP_ROUNDS, WARM_UP_DELAY_MS);
    let listener = EventListener::new(&scope(), "message", move |event| {
        let message = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data());
        let waiting = worker.clone();
        let job = message.map_or(Job::Unreadable, |message| {
            Job::start(message, move || waiting.borrow_mut().work())
        });
        let mut worker = worker.borrow_mut();
        worker.jobs.push_back(job);
        worker.work();
    });
    listener.forget();
    send(&FromWorker::Ready(BUILD.into()));
}

impl Job {
    fn start(message: ToWorker, on_read: impl Fn() + Clone + 'static) -> Self {
        match message {
            ToWorker::Read(Packed(file), blob) => {
                Self::Load(file, Reading::of_text(&blob, on_read))
            }
            ToWorker::ReadOwn(Packed(paths), blobs) => {
                let readings = blobs
                    .iter()
                    .map(|blob| Reading::of_binary(blob.unchecked_ref(), on_read.clone()));
                Self::LoadOwn(paths.into_iter().zip(readings).collect())
            }
            ToWorker::Restore(Packed(load), blob) => {
                Self::Restore(load, Reading::of_binary(&blob, on_read))
            }
            ToWorker::TakeSnapshot(Packed((load, key, name))) => {
                Self::TakeSnapshot { load, key, name }
            }
            ToWorker::Ask(Packed(request)) => Self::Answer(request),
        }
    }

    fn is_ready(&self) -> bool {
        match self {
            Self::Load(_, reading) | Self::Restore(_, reading) => reading.has_ended(),
            Self::LoadOwn(files) => files.iter().rev().all(|(_, reading)| reading.has_ended()),
            Self::TakeSnapshot { .. } | Self::Answer(_) | Self::Unreadable => true,
        }
    }

    fn run(self, engine: &mut Engine) -> FromWorker {
        let response = match self {
            Self::Load(file, reading) => engine.load(&file, reading.bytes, || reading.text()),
            Self::LoadOwn(files) => engine.load_own(
                files
                    .into_iter()
                    .map(|(path, reading)| (path, reading.binary())),
            ),
            Self::Restore(load, reading) => {
                engine.restore(load, &reading.binary().unwrap_or_default())
            }
            Self::TakeSnapshot { load, key, name } => {
                if let Some(snapshot) = snapshot(engine, load, key, name) {
                    return FromWorker::Snapshot(snapshot);
                }
                Response::Done
            }
            Self::Answer(request) => engine.answer(request),
            Self::Unreadable => Response::Done,
        };
        FromWorker::Answer(Packed(response))
    }
}

impl Worker {
    /// Does every job up to the first whose file is still being read.
    fn work(&mut self) {
        self.has_had_work = true;
        while self.jobs.front().is_some_and(Job::is_ready)
            && let Some(job) = self.jobs.pop_front()
        {
            send(&job.run(&mut self.engine));
        }
    }
}

fn snapshot(engine: &Engine, load: LoadId, key: String, name: String) -> Option<Snapshot> {
    let bytes = Uint8Array::from(engine.snapshot(load)?.as_slice());
    Some(Snapshot {
        key,
        name,
        build: BUILD.into(),
        bytes: Blob::new_with_u8_array_sequence(&Array::of1(&bytes)).ok()?,
    })
}

/// Browsers compile a function at its first call, and optimise it once it is hot. Reading the sample while the user
/// is still finding their files moves both out of the wait for the first rows.
fn warm_up(worker: Rc<RefCell<Worker>>, rounds: u32, delay_ms: u32) {
    let round = move || {
        if !worker.borrow().has_had_work && rounds > 0 {
            let mut scratch = Engine::default();
            scratch.answer(Request::LoadSample(LoadId::new(0)));
            let view = scratch.answer(Request::View {
                settings: Settings::default(),
                rows: 0..2,
            });
            serde_wasm_bindgen::to_value(&Packed(view)).ok();
            warm_up(worker, rounds - 1, 0);
        }
    };
    Timeout::new(delay_ms, round).forget();
}

/// A message that cannot be sent looks to the page like a silent worker, which it restarts.
fn send(message: &FromWorker) {
    scope()
        .post_message(&serde_wasm_bindgen::to_value(message).unwrap_or_default())
        .ok();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
