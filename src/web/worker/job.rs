//! One message to a worker, from when it arrives until an engine has answered it.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::Blob;

use super::reading::Reading;
use crate::engine::{Engine, FileLoad, NotesEngine, Request, Response};
use crate::model::LoadId;
use crate::web::wire::{BUILD, FromWorker, Packed, Snapshot, ToWorker};

pub enum Job {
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

impl Job {
    pub fn start(message: ToWorker, on_read: impl Fn() + Clone + 'static) -> Self {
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

    pub fn is_ready(&self) -> bool {
        match self {
            Self::Load(_, reading) | Self::Restore(_, reading) => reading.has_ended(),
            Self::LoadOwn(files) => files.iter().rev().all(|(_, reading)| reading.has_ended()),
            Self::TakeSnapshot { .. } | Self::Answer(_) | Self::Unreadable => true,
        }
    }
}

pub trait RunsJobs: Default + 'static {
    fn run(&mut self, job: Job) -> FromWorker;
}

impl RunsJobs for Engine {
    fn run(&mut self, job: Job) -> FromWorker {
        FromWorker::Answer(Packed(match job {
            Job::Load(file, reading) => self.load(&file, reading.bytes, || reading.text()),
            Job::LoadOwn(files) => self.load_own(
                files
                    .into_iter()
                    .map(|(path, reading)| (path, reading.binary())),
            ),
            Job::Restore(load, reading) => {
                self.restore(load, &reading.binary().unwrap_or_default())
            }
            Job::TakeSnapshot { load, key, name } => {
                return snapshot(self.snapshot(load), key, name);
            }
            Job::Answer(request) => self.answer(request),
            Job::Unreadable => Response::Done,
        }))
    }
}

impl RunsJobs for NotesEngine {
    fn run(&mut self, job: Job) -> FromWorker {
        let response = match job {
            Job::Load(file, reading) => self.load(&file, reading.bytes, || reading.text()),
            Job::Restore(load, reading) => {
                Some(self.restore(load, &reading.binary().unwrap_or_default()))
            }
            Job::TakeSnapshot { load, key, name } => {
                return snapshot(self.snapshot(load), key, name);
            }
            Job::Answer(request) => self.answer(request),
            Job::LoadOwn(_) | Job::Unreadable => None,
        };
        response.map_or_else(
            || hand_over(self),
            |response| FromWorker::Answer(Packed(response)),
        )
    }
}

fn hand_over(engine: &NotesEngine) -> FromWorker {
    let handover = engine.handover();
    // An empty snapshot does not open, and the page then gives that file's text.
    let restore = |load: LoadId| {
        let snapshot = blob(&engine.snapshot(load).unwrap_or_default())?;
        Some(ToWorker::Restore(Packed(load), snapshot))
    };
    let requests = handover
        .requests
        .into_iter()
        .map(|request| ToWorker::Ask(Packed(request)));
    FromWorker::Handover(
        handover
            .loads
            .into_iter()
            .filter_map(restore)
            .chain(requests)
            .collect(),
    )
}

fn snapshot(bytes: Option<Vec<u8>>, key: String, name: String) -> FromWorker {
    match bytes.as_deref().and_then(blob) {
        Some(bytes) => FromWorker::Snapshot(Snapshot {
            key,
            name,
            build: BUILD.into(),
            bytes,
        }),
        None => FromWorker::Answer(Packed(Response::Done)),
    }
}

fn blob(bytes: &[u8]) -> Option<Blob> {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).ok()
}
