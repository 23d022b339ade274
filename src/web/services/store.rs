//! Saved files, in IndexedDB.
//!
//! Schema 1: the store `sources` maps a text's fingerprint to a [`Record`]. A write touches only its own records, and
//! equal keys mean equal text, so two tabs cannot undo each other's work.

use idb::{DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, TransactionMode};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

use super::files;
use crate::present::Notice;
use crate::state::{Action, Saved, SourceAction};
use crate::web::dispatch::Dispatch;

const DATABASE: &str = "relsift";
const SCHEMA: u32 = 1;
const STORE: &str = "sources";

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
pub async fn restore(dispatch: Dispatch, upgrade: String) {
    let records = records().await.unwrap_or_default();
    let saved = |record: &Record| Saved {
        key: record.key.clone(),
        name: record.name.clone(),
        bytes: files::bytes(record.bytes.clone()),
        vouched: record.vouched,
    };
    dispatch.emit(SourceAction::Restored {
        saved: records.iter().map(saved).collect(),
        upgrade,
    });
    // A record may hold only a handle to a file on disk. It gets the bytes while they can still be had.
    for record in records
        .iter()
        .filter(|record| record.bytes.is_instance_of::<File>())
    {
        put(vec![saved(record)]).await;
    }
}

pub async fn save(dispatch: Dispatch, files: Vec<Saved>) {
    if put(files).await.is_none() {
        dispatch.emit(Action::Notify(Notice::NotSaved));
    }
    list(dispatch).await;
}

pub async fn forget(dispatch: Dispatch, keys: Vec<String>) {
    if delete(keys).await.is_none() {
        dispatch.emit(Action::Notify(Notice::NotForgotten));
    }
    list(dispatch).await;
}

pub async fn list(dispatch: Dispatch) {
    let records = records().await.unwrap_or_default();
    dispatch.emit(SourceAction::Listed(
        records.into_iter().map(|record| record.key).collect(),
    ));
}

async fn records() -> Option<Vec<Record>> {
    let values = open(TransactionMode::ReadOnly)
        .await?
        .get_all(None, None)
        .ok()?
        .await
        .ok()?;
    Some(
        values
            .into_iter()
            .filter_map(|value| serde_wasm_bindgen::from_value(value).ok())
            .collect(),
    )
}

async fn put(files: Vec<Saved>) -> Option<()> {
    let mut records = Vec::new();
    for Saved {
        key,
        name,
        bytes,
        vouched,
    } in files
    {
        let record = Record {
            key: key.clone(),
            name,
            bytes: copy(files::blob(&bytes)?).await?,
            vouched,
        };
        records.push((
            JsValue::from(key),
            serde_wasm_bindgen::to_value(&record).ok()?,
        ));
    }
    let store = open(TransactionMode::ReadWrite).await?;
    for (key, record) in &records {
        store.put(record, Some(key)).ok()?.await.ok()?;
    }
    commit(store).await
}

async fn delete(keys: Vec<String>) -> Option<()> {
    let store = open(TransactionMode::ReadWrite).await?;
    for key in keys {
        store.delete(JsValue::from(key)).ok()?.await.ok()?;
    }
    commit(store).await
}

/// A chosen file is a handle, which dies when the file changes on disk.
async fn copy(file: Blob) -> Option<Blob> {
    let buffer = JsFuture::from(file.array_buffer()).await.ok()?;
    Blob::new_with_buffer_source_sequence(&Array::of1(&buffer)).ok()
}

/// Waits for the whole transaction, since a full disk shows only when it commits.
async fn commit(store: ObjectStore) -> Option<()> {
    store.transaction().await.ok()?.is_committed().then_some(())
}

async fn open(mode: TransactionMode) -> Option<ObjectStore> {
    let mut request = Factory::new().ok()?.open(DATABASE, Some(SCHEMA)).ok()?;
    request.on_upgrade_needed(|event| {
        event
            .database()
            .and_then(|database| database.create_object_store(STORE, ObjectStoreParams::new()))
            .ok();
    });
    let database = request.await.ok()?;
    let transaction = database.transaction(&[STORE], mode);
    // The connection closes once the transaction ends, so it never blocks another tab's newer schema.
    database.close();
    transaction.ok()?.object_store(STORE).ok()
}
