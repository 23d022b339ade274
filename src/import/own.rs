//! Decides whether one of the user's own files can be checked, and if not, whether that leaves a gap.

use super::intake;
use crate::model::{Cause, Document, OwnFile, Refusal};

/// Version history and installed packages are not the user's own work.
pub const TOOL_FOLDERS: [&str; 2] = [".git", "node_modules"];
const DOCUMENTATION: [&str; 4] = ["md", "markdown", "rst", "adoc"];
/// Binary files with these endings hold no configuration and no source code.
const ASSETS: [&str; 19] = [
    "png", "jpg", "jpeg", "gif", "ico", "webp", "avif", "pdf", "woff", "woff2", "ttf", "otf",
    "eot", "mp3", "mp4", "webm", "pyc", "mo", "ds_store",
];
/// These are empty on purpose. Any other empty file may be the output of a command that failed.
const MARKERS: [&str; 3] = ["__init__.py", "py.typed", "conftest.py"];

pub fn read(path: &str, text: String) -> Result<OwnFile, Cause> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let ending = name
        .rsplit_once('.')
        .unwrap_or_default()
        .1
        .to_ascii_lowercase();
    match intake::as_text(text) {
        Err(Refusal::Document(Document::Image)) => Err(Cause::Asset),
        Err(_) if ASSETS.contains(&ending.as_str()) => Err(Cause::Asset),
        Err(refusal) => Err(refusal.into()),
        Ok(_) if DOCUMENTATION.contains(&ending.as_str()) => Err(Cause::Documentation),
        Ok(text) if !text.trim().is_empty() => Ok(OwnFile {
            path: path.into(),
            text,
        }),
        Ok(_) if name.starts_with('.') || MARKERS.contains(&name) => Err(Cause::Asset),
        Ok(_) => Err(Refusal::Empty.into()),
    }
}
