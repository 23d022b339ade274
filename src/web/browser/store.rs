//! Saved files, in IndexedDB.
//!
//! Schema 1: the store `sources` maps a text's fingerprint to `{ key, name, bytes, vouched }`. A write touches only its own
//! records, and equal keys mean equal text, so two tabs cannot undo each other's work.

use gloo::utils::window;
use js_sys::Array;

use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use super::files::called_back;
use crate::web::record::{field, record};

const DATABASE: &str = "relsift";
const SCHEMA: u32 = 1;
const STORE: &str = "sources";

#[derive(Clone)]
pub struct Saved {
    pub key: String,
    pub name: String,
    /// As they were dropped.
    pub bytes: Blob,
    /// Whether the user has said that a doubtful file is release notes.
    pub vouched: bool,
}

pub async fn all() -> Result<Vec<Saved>, JsValue> {
    let records: Array = run(IdbTransactionMode::Readonly, &|store| store.get_all()).await?.unchecked_into();
    let read = |record: JsValue| {
        let [key, name, bytes] = ["key", "name", "bytes"].map(|name| field(&record, name));
        Some(Saved {
            key: key.as_string()?,
            name: name.as_string()?,
            bytes: bytes.dyn_into().ok()?,
            vouched: field(&record, "vouched").is_truthy(),
        })
    };
    records.iter().map(|record| read(record).ok_or(JsValue::NULL)).collect()
}

pub async fn put(files: &[Saved]) -> Result<JsValue, JsValue> {
    let put_one = |store: &IdbObjectStore, saved: &Saved| {
        let (key, name) = (saved.key.as_str().into(), saved.name.as_str().into());
        store.put_with_key(
            &record(&[("key", &key), ("name", &name), ("bytes", &saved.bytes), ("vouched", &saved.vouched.into())]),
            &key,
        )
    };
    run(IdbTransactionMode::Readwrite, &|store| files.iter().try_fold(store.count()?, |_, saved| put_one(store, saved)))
        .await
}

/// Removes one file, or all.
pub async fn forget(key: Option<&str>) -> Result<JsValue, JsValue> {
    run(IdbTransactionMode::Readwrite, &|store| key.map_or_else(|| store.clear(), |key| store.delete(&key.into())))
        .await
}

/// Waits for the whole transaction, since a full disk shows only when it commits.
async fn run(
    mode: IdbTransactionMode,
    act: &dyn Fn(&IdbObjectStore) -> Result<IdbRequest, JsValue>,
) -> Result<JsValue, JsValue> {
    let database = open().await?;
    let transaction = database.transaction_with_str_and_mode(STORE, mode);
    // The connection closes once the transaction ends, so it never blocks another tab's newer schema.
    database.close();
    let transaction = transaction?;
    let request = act(&transaction.object_store(STORE)?)?;
    called_back(&|done, failed| {
        transaction.set_oncomplete(Some(done));
        transaction.set_onabort(Some(failed));
    })
    .await?;
    request.result()
}

async fn open() -> Result<IdbDatabase, JsValue> {
    let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(DATABASE, SCHEMA)?;
    let created = request.clone();
    let create = Closure::<dyn Fn()>::new(move || {
        drop(created.result().map(|database| database.unchecked_into::<IdbDatabase>().create_object_store(STORE)))
    });
    request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    called_back(&|done, failed| {
        request.set_onsuccess(Some(done));
        request.set_onerror(Some(failed));
    })
    .await?;
    Ok(request.result()?.unchecked_into())
}
