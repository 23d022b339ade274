//! An IndexedDB database with one store.

use idb::{DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, TransactionMode};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub struct Database {
    pub name: &'static str,
    pub schema: u32,
    pub store: &'static str,
}

impl Database {
    /// Those that can be read.
    pub async fn records<Record: DeserializeOwned>(&self) -> Vec<Record> {
        let values = self.values().await.unwrap_or_default();
        values
            .into_iter()
            .flat_map(serde_wasm_bindgen::from_value)
            .collect()
    }

    async fn values(&self) -> Option<Vec<JsValue>> {
        let store = self.open(TransactionMode::ReadOnly).await?;
        store.get_all(None, None).ok()?.await.ok()
    }

    pub async fn put(&self, values: Vec<(String, JsValue)>) -> Option<()> {
        let store = self.open(TransactionMode::ReadWrite).await?;
        for (key, value) in values {
            store.put(&value, Some(&key.into())).ok()?.await.ok()?;
        }
        commit(store).await
    }

    pub async fn delete(&self, keys: Vec<String>) -> Option<()> {
        let store = self.open(TransactionMode::ReadWrite).await?;
        for key in keys {
            store.delete(JsValue::from(key)).ok()?.await.ok()?;
        }
        commit(store).await
    }

    async fn open(&self, mode: TransactionMode) -> Option<ObjectStore> {
        let store = self.store;
        let mut request = Factory::new()
            .ok()?
            .open(self.name, Some(self.schema))
            .ok()?;
        request.on_upgrade_needed(move |event| {
            event
                .database()
                .and_then(|database| database.create_object_store(store, ObjectStoreParams::new()))
                .ok();
        });
        let database = request.await.ok()?;
        let transaction = database.transaction(&[store], mode);
        // The connection closes once the transaction ends, so it never blocks another tab's newer schema.
        database.close();
        transaction.ok()?.object_store(store).ok()
    }
}

/// Waits for the whole transaction, since a full disk shows only when it commits.
async fn commit(store: ObjectStore) -> Option<()> {
    store.transaction().await.ok()?.is_committed().then_some(())
}
