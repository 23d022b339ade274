//! Messages between the page and the worker.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use web_sys::Blob;

use crate::engine::{FileLoad, Request, Response};
use crate::model::LoadId;

/// The same in a page and a worker only if they were built together.
pub const BUILD: &str = env!("RELSIFT_BUILD");

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    /// Only the handle travels; the worker reads the bytes.
    Read(
        Packed<FileLoad>,
        #[serde(with = "serde_wasm_bindgen::preserve")] Blob,
    ),
    Ask(Packed<Request>),
    Restore(
        Packed<LoadId>,
        #[serde(with = "serde_wasm_bindgen::preserve")] Blob,
    ),
    /// The strings are the key and the name of the saved file.
    TakeSnapshot(Packed<(LoadId, String, String)>),
    /// Their paths, and a list of as many blobs.
    ReadOwn(
        Packed<Vec<String>>,
        #[serde(with = "serde_wasm_bindgen::preserve")] js_sys::Array,
    ),
}

/// Every message to the worker gets exactly one `Answer` or `Snapshot`, in order, unless a `Handover` ends them.
#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    /// With the worker's build id. Its form, `{ Ready: id }`, must never change: other builds read it.
    Ready(String),
    Answer(Packed<Response>),
    Snapshot(Snapshot),
    /// The last word of the worker for notes, when a message needs the full one. These bring that one to the same state.
    Handover(Vec<ToWorker>),
}

/// The parsed notes of a saved file. They are stored in this form, and other builds must be able to delete them.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub key: String,
    pub name: String,
    pub build: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub bytes: Blob,
}

/// Travels as one run of bytes, because building a JavaScript object for each row costs as much as the query itself.
pub struct Packed<Value>(pub Value);

impl<Value: Serialize> Serialize for Packed<Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .serialize_bytes(&postcard::to_allocvec(&self.0).map_err(serde::ser::Error::custom)?)
    }
}

impl<'de, Value: DeserializeOwned> Deserialize<'de> for Packed<Value> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: js_sys::Uint8Array = serde_wasm_bindgen::preserve::deserialize(deserializer)?;
        postcard::from_bytes(&bytes.to_vec())
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}
