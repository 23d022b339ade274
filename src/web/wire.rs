//! Messages between the page and the worker. Values travel as one run of bytes, because building a JavaScript object
//! for each row and bar costs as much as the query itself.

use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use super::record::{field, record};
use crate::engine::{Admission, LoadId, Request, Response};

/// The same in a page and a worker only if they were built together.
pub const BUILD: &str = env!("RELSIFT_BUILD");

pub enum ToWorker {
    /// Only the handle travels; the worker reads the bytes.
    File(LoadId, String, Admission, Blob),
    Ask(Request),
}

/// Every message to the worker gets exactly one `Answer`, in order.
pub enum FromWorker {
    /// With the worker's build id. Its form, `{ Ready: id }`, must never change: other builds read it.
    Ready(String),
    Answer(Response),
}

impl ToWorker {
    pub fn to_message(&self) -> JsValue {
        match self {
            Self::File(id, name, admission, blob) => record(&[("File", &pack(&(id, name, admission))), ("blob", blob)]),
            Self::Ask(request) => record(&[("Ask", &pack(request))]),
        }
    }

    pub fn from_message(message: &JsValue) -> Option<Self> {
        match unpack(field(message, "File")) {
            Some((id, name, admission)) => {
                Some(Self::File(id, name, admission, field(message, "blob").unchecked_into()))
            }
            None => unpack(field(message, "Ask")).map(Self::Ask),
        }
    }
}

impl FromWorker {
    pub fn to_message(&self) -> JsValue {
        match self {
            Self::Ready(build) => record(&[("Ready", &build.into())]),
            Self::Answer(response) => record(&[("Answer", &pack(response))]),
        }
    }

    pub fn from_message(message: &JsValue) -> Option<Self> {
        let ready = field(message, "Ready").as_string().map(Self::Ready);
        ready.or_else(|| unpack(field(message, "Answer")).map(Self::Answer))
    }
}

/// Encoding to memory cannot fail; if it did, the other side would find nothing to unpack.
fn pack(value: &impl Serialize) -> JsValue {
    Uint8Array::from(postcard::to_allocvec(value).unwrap_or_default().as_slice()).into()
}

fn unpack<T: DeserializeOwned>(packed: JsValue) -> Option<T> {
    postcard::from_bytes(&packed.dyn_into::<Uint8Array>().ok()?.to_vec()).ok()
}
