//! Saved files, in IndexedDB.
//!
//! Schema 1: the store `sources` maps a text's fingerprint to a [`Record`]. A write touches only its own records, and
//! equal keys mean equal text, so two tabs cannot undo each other's work.

use js_sys::Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

use super::database::Database;
use super::{files, snapshots};
use crate::present::Notice;
use crate::state::{Action, Saved, SourceAction, Visit};
use crate::web::dispatch::Dispatch;
use crate::web::wire::Snapshot;

const SOURCES: Database = Database {
    name: "relsift",
    schema: 1,
    store: "sources",
};

#[derive(Serialize, Deserialize)]
struct Record {
    key: String,
    name: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    bytes: Blob,
    #[serde(default)]
    vouched: bool,
}

/// An unavailable store matters, and is reported, only once there is something to save.
pub async fn restore(dispatch: Dispatch, visit: Visit) {
    let records = records().await;
    let snapshots = snapshots::all().await;
    let saved = |record: &Record| Saved {
        key: record.key.clone(),
        name: record.name.clone(),
        bytes: files::bytes(record.bytes.clone()),
        vouched: record.vouched,
        snapshot: snapshots::find(&snapshots, &record.key, &record.name).map(files::bytes),
    };
    dispatch.emit(SourceAction::Restored {
        saved: records.iter().map(saved).collect(),
        visit,
    });
    // A record may hold only a handle to a file on disk. It gets the bytes while they can still be had.
    for record in records
        .iter()
        .filter(|record| record.bytes.is_instance_of::<File>())
    {
        put(&[saved(record)]).await;
    }
    drop_orphans(snapshots.into_iter().map(|own| own.key).collect(), &records).await;
}

pub async fn save(dispatch: Dispatch, files: Vec<Saved>) {
    // Snapshots give way to the files themselves.
    let is_saved = put(&files).await.is_some()
        || (snapshots::delete_all().await && put(&files).await.is_some());
    if !is_saved {
        dispatch.emit(Action::Notify(Notice::NotSaved));
    }
    list(dispatch).await;
}

pub async fn forget(dispatch: Dispatch, keys: Vec<String>) {
    if SOURCES.delete(keys.clone()).await.is_none() {
        dispatch.emit(Action::Notify(Notice::NotForgotten));
    }
    snapshots::delete(keys).await;
    list(dispatch).await;
}

/// Its file may have been forgotten meanwhile, here or in another tab.
pub async fn save_snapshot(snapshot: Snapshot) {
    let key = snapshot.key.clone();
    snapshots::put(snapshot).await;
    drop_orphans(vec![key], &records().await).await;
}

/// A snapshot holds its file's text, so it must not outlive the file.
async fn drop_orphans(mut keys: Vec<String>, records: &[Record]) {
    keys.retain(|key| records.iter().all(|record| record.key != *key));
    snapshots::delete(keys).await;
}

pub async fn list(dispatch: Dispatch) {
    let records = records().await;
    dispatch.emit(SourceAction::Listed(
        records.into_iter().map(|record| record.key).collect(),
    ));
}

async fn records() -> Vec<Record> {
    SOURCES.records().await
}

async fn put(files: &[Saved]) -> Option<()> {
    let mut records = Vec::new();
    for file in files {
        let record = Record {
            key: file.key.clone(),
            name: file.name.clone(),
            bytes: copy(files::blob(&file.bytes)?).await?,
            vouched: file.vouched,
        };
        records.push((
            file.key.clone(),
            serde_wasm_bindgen::to_value(&record).ok()?,
        ));
    }
    SOURCES.put(records).await
}

/// A chosen file is a handle, which dies when the file changes on disk.
async fn copy(file: Blob) -> Option<Blob> {
    let buffer = JsFuture::from(file.array_buffer()).await.ok()?;
    Blob::new_with_buffer_source_sequence(&Array::of1(&buffer)).ok()
}
