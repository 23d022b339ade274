//! Snapshots of saved files, in a database of their own. Losing it costs only time, so no failure is reported.

use web_sys::Blob;

use super::database::Database;
use crate::web::wire::{BUILD, Snapshot};

/// Maps the key of a saved file to a [`Snapshot`].
const SNAPSHOTS: Database = Database {
    name: "relsift-snapshots",
    schema: 1,
    store: "snapshots",
};

pub async fn all() -> Vec<Snapshot> {
    SNAPSHOTS.records().await
}

/// A file's name can say its version, so the same text under another name is parsed anew.
pub fn find(snapshots: &[Snapshot], key: &str, name: &str) -> Option<Blob> {
    let fits = |own: &&Snapshot| own.key == key && own.name == name && own.build == BUILD;
    snapshots.iter().find(fits).map(|own| own.bytes.clone())
}

pub async fn put(snapshot: Snapshot) {
    if let Ok(value) = serde_wasm_bindgen::to_value(&snapshot) {
        SNAPSHOTS.put(vec![(snapshot.key, value)]).await;
    }
}

pub async fn delete(keys: Vec<String>) {
    if !keys.is_empty() {
        SNAPSHOTS.delete(keys).await;
    }
}

/// Returns whether that made room.
pub async fn delete_all() -> bool {
    let keys: Vec<String> = all().await.into_iter().map(|own| own.key).collect();
    !keys.is_empty() && SNAPSHOTS.delete(keys).await.is_some()
}
