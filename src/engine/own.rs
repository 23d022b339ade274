//! Takes an own file from the page, where a path does not always say which file it is.

use super::library::Library;
use super::protocol::Mishap;
use crate::import;
use crate::model::{Cause, Refusal};

/// `bytes` is `None` if it could not be read.
pub fn add(
    library: &mut Library,
    path: String,
    bytes: Option<Vec<u8>>,
) -> Option<(String, Mishap)> {
    let mut read = bytes
        .ok_or(Refusal::Unreadable.into())
        .and_then(|bytes| import::read_own(&path, bytes));
    let is_taken = |path: &str| library.is_own_path_taken(path, read.as_ref().ok());
    let (path, mishap) = if !is_taken(&path) {
        (path, None)
    } else if path.contains('/') {
        (path, Some(Mishap::Replaced))
    } else {
        // A browser gives a chosen file's name alone, and many folders have a "values.yaml".
        let free = (2..)
            .map(|number| numbered(&path, number))
            .find(|path| !is_taken(path));
        (free.unwrap_or(path), Some(Mishap::Numbered))
    };
    if let Ok(file) = &mut read {
        file.path = path.as_str().into();
    }
    match library.put_own(&path, read) {
        Err(Cause::Refused(_)) => Some((path, Mishap::Skipped)),
        _ => mishap.map(|mishap| (path, mishap)),
    }
}

fn numbered(name: &str, number: usize) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem} ({number}){extension}")
}
