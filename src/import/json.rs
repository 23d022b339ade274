//! What the importers of JSON share.

use serde::Deserialize;
use serde_json::error::Category;

use super::input::File;
use crate::model::{JsonFault, Refusal};

pub fn recognises(file: &File<'_>) -> bool {
    let mut marks = file.text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{'))
    ) || file.text.trim() == "[]"
}

/// Whether the file is JSON with each of these keys somewhere in it.
pub fn has_keys(file: &File<'_>, keys: &[&str]) -> bool {
    recognises(file)
        && keys
            .iter()
            .all(|key| file.text.contains(&format!("\"{key}\"")))
}

pub fn parse<'a, Value: Deserialize<'a>>(text: &'a str) -> Result<Value, Refusal> {
    serde_json::from_str(text).map_err(|error| refusal(&error))
}

pub fn refusal(error: &serde_json::Error) -> Refusal {
    Refusal::Json(match error.classify() {
        Category::Eof => JsonFault::CutOff,
        Category::Data => JsonFault::BadRecord { line: error.line() },
        Category::Syntax | Category::Io => JsonFault::Malformed { line: error.line() },
    })
}
