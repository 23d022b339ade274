//! The worker: one engine, which answers messages in the order in which they came.

mod reading;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use self::reading::Reading;
use super::wire::{BUILD, FromWorker, Packed, ToWorker};
use crate::engine::{Engine, FileLoad, Request, Response, Settings};
use crate::model::LoadId;

const WARM_UP_ROUNDS: u32 = 80;

#[derive(Default)]
struct Worker {
    engine: Engine,
    jobs: VecDeque<Job>,
    has_had_work: bool,
}

enum Job {
    Load(FileLoad, Reading),
    LoadOwn(Vec<(String, Reading)>),
    Answer(Request),
    Unreadable,
}

pub fn start() {
    let worker = Rc::new(RefCell::new(Worker::default()));
    warm_up(worker.clone(), WARM_UP_ROUNDS);
    let listener = EventListener::new(&scope(), "message", move |event| {
        let start = |blob: &Blob| {
            let worker = worker.clone();
            Reading::start(blob, move || worker.borrow_mut().work())
        };
        let job = match serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data())
            .ok()
        {
            Some(ToWorker::Read(Packed(file), blob)) => Job::Load(file, start(&blob)),
            Some(ToWorker::ReadOwn(Packed(paths), blobs)) => Job::LoadOwn(
                paths
                    .into_iter()
                    .zip(blobs.iter().map(|blob| start(blob.unchecked_ref())))
                    .collect(),
            ),
            Some(ToWorker::Ask(Packed(request))) => Job::Answer(request),
            None => Job::Unreadable,
        };
        let mut worker = worker.borrow_mut();
        worker.jobs.push_back(job);
        worker.work();
    });
    listener.forget();
    send(&FromWorker::Ready(BUILD.into()));
}

impl Worker {
    /// Does every job up to the first whose file is still being read.
    fn work(&mut self) {
        self.has_had_work = true;
        while let Some(job) = self.jobs.pop_front() {
            let response = match job {
                Job::Load(_, ref reading) if !reading.has_ended() => {
                    return self.jobs.push_front(job);
                }
                Job::Load(file, reading) => {
                    self.engine.load(&file, reading.bytes, || reading.text())
                }
                Job::LoadOwn(ref files)
                    if !files.iter().rev().all(|(_, reading)| reading.has_ended()) =>
                {
                    return self.jobs.push_front(job);
                }
                Job::LoadOwn(files) => self.engine.load_own(
                    files
                        .into_iter()
                        .map(|(path, reading)| (path, reading.text())),
                ),
                Job::Answer(request) => self.engine.answer(request),
                Job::Unreadable => Response::Done,
            };
            send(&FromWorker::Answer(Packed(response)));
        }
    }
}

/// Browsers compile a function at its first call, and optimise it once it is hot. Reading the sample while the user
/// is still finding their files moves both out of the wait for the first rows.
fn warm_up(worker: Rc<RefCell<Worker>>, rounds: u32) {
    let round = move || {
        if !worker.borrow().has_had_work && rounds > 0 {
            let mut scratch = Engine::default();
            scratch.answer(Request::LoadSample(LoadId::new(0)));
            let view = scratch.answer(Request::View {
                settings: Settings::default(),
                rows: 0..2,
            });
            serde_wasm_bindgen::to_value(&Packed(view)).ok();
            warm_up(worker, rounds - 1);
        }
    };
    Timeout::new(0, round).forget();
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
