//! The npm package: a thin shell over the public Rust API.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::api;
use crate::present::Format;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// A set of loaded changelogs.
#[wasm_bindgen]
#[derive(Default)]
pub struct Changelogs(api::Changelogs);

#[wasm_bindgen]
impl Changelogs {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads release notes, GitHub's releases JSON or OSV's records, and returns warnings about them.
    pub fn add(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Result<Vec<String>, JsError> {
        Ok(self.0.add(&string(name)?, string(text)?)?)
    }

    /// Loads one of your own files, to be checked against the notes.
    #[wasm_bindgen(js_name = addOwn)]
    pub fn add_own(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] path: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Result<(), JsError> {
        Ok(self.0.add_own(&string(path)?, string(text)?)?)
    }

    /// Loads the texts of the old and the new lock file.
    #[wasm_bindgen(js_name = addLocks)]
    pub fn add_locks(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] before: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string")] after: JsValue,
    ) -> Result<(), JsError> {
        Ok(self.0.add_locks(string(before)?, string(after)?)?)
    }

    /// The JSON export, as an object.
    #[wasm_bindgen(unchecked_return_type = "Answer")]
    pub fn query(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] query: JsValue,
    ) -> Result<JsValue, JsError> {
        let answer: serde_json::Value =
            serde_json::from_str(&self.0.export(&string(query)?, Format::Json)?.text)?;
        Ok(answer.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
    }

    /// Like an export as a patch, but with the edits that need a decision too.
    #[wasm_bindgen(js_name = patchAll)]
    pub fn patch_all(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] query: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.0.patch_all(&string(query)?)?.text)
    }

    pub fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] query: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    ) -> Result<String, JsError> {
        let format = match string(format)?.as_str() {
            "markdown" => Format::Markdown,
            "json" => Format::Json,
            "csv" => Format::Csv,
            "sarif" => Format::Sarif,
            "patch" => Format::Patch,
            _ => {
                return Err(JsError::new(
                    "The format must be markdown, json, csv, sarif or patch.",
                ));
            }
        };
        Ok(self.0.export(&string(query)?, format)?.text)
    }
}

/// The usual conversion reads any other value as broken memory.
fn string(value: JsValue) -> Result<String, JsError> {
    value
        .as_string()
        .ok_or_else(|| JsError::new("Each argument must be a string."))
}
