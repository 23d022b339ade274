//! A file that the browser reads and decodes in the background, while the worker parses the ones before it.

use gloo::events::EventListener;
use js_sys::{JsString, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReader};

use crate::limits;

/// UTF-8 needs at most this many bytes for each UTF-16 unit.
const BYTES_A_UNIT: usize = 3;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &JsString, bytes: &mut [u8]) -> Progress;

    type Progress;
    #[wasm_bindgen(method, getter)]
    fn read(this: &Progress) -> usize;
    #[wasm_bindgen(method, getter)]
    fn written(this: &Progress) -> usize;
}

pub struct Reading {
    pub bytes: usize,
    /// `None` if the read could not start, or the file is past the limit.
    reader: Option<(FileReader, EventListener)>,
}

impl Reading {
    /// The browser decodes as the command does: UTF-8, unless a byte order mark says UTF-16.
    pub fn of_text(blob: &Blob, on_end: impl Fn() + 'static) -> Self {
        let bytes = blob.size() as usize;
        let reader = FileReader::new().ok().filter(|reader| {
            bytes <= limits::FILE_BYTES && reader.read_as_text_with_label(blob, "utf-8").is_ok()
        });
        Self::new(bytes, reader, on_end)
    }

    pub fn of_binary(blob: &Blob, on_end: impl Fn() + 'static) -> Self {
        let reader = FileReader::new()
            .ok()
            .filter(|reader| reader.read_as_array_buffer(blob).is_ok());
        Self::new(blob.size() as usize, reader, on_end)
    }

    fn new(bytes: usize, reader: Option<FileReader>, on_end: impl Fn() + 'static) -> Self {
        let reader = reader.map(|reader| {
            let listener = EventListener::new(&reader, "loadend", move |_| on_end());
            (reader, listener)
        });
        Self { bytes, reader }
    }

    pub fn has_ended(&self) -> bool {
        self.reader
            .as_ref()
            .is_none_or(|(reader, _)| reader.ready_state() == FileReader::DONE)
    }

    pub fn binary(self) -> Option<Vec<u8>> {
        let (reader, _) = self.reader?;
        let buffer = reader.result().ok().filter(JsValue::is_object)?;
        Some(Uint8Array::new(&buffer).to_vec())
    }

    pub fn text(self) -> Option<String> {
        let (reader, _) = self.reader?;
        copy_in(&reader.result().ok()?.dyn_into().ok()?, self.bytes)
    }
}

/// The usual conversion copies ASCII a character at a time, which takes a tenth of a whole load.
fn copy_in(text: &JsString, likely_bytes: usize) -> Option<String> {
    let units = text.length() as usize;
    [likely_bytes, units * BYTES_A_UNIT]
        .into_iter()
        .find_map(|room| {
            let mut bytes = vec![0; room];
            let progress = TextEncoder::new().encode_into(text, &mut bytes);
            bytes.truncate(progress.written());
            String::from_utf8(bytes)
                .ok()
                .filter(|_| progress.read() == units)
        })
}
