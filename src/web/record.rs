//! Plain JavaScript objects, as messages and storage hold them.

use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;

pub fn record(fields: &[(&str, &JsValue)]) -> JsValue {
    let record = Object::new();
    for &(name, value) in fields {
        Reflect::set(&record, &name.into(), value).ok();
    }
    record.into()
}

/// `undefined` if there is no such field.
pub fn field(record: &JsValue, name: &str) -> JsValue {
    Reflect::get(record, &name.into()).unwrap_or_default()
}
