//! Takes an own file from the page, where a path does not always say which file it is.

use super::library::Library;
use super::protocol::Mishap;
use crate::import;

/// `text` is `None` if it could not be read.
pub fn add(library: &mut Library, path: String, text: Option<String>) -> Option<(String, Mishap)> {
    let Some(mut file) = text.and_then(|text| import::read_own(&path, text).ok()) else {
        return Some((path, Mishap::Skipped));
    };
    let is_taken = |path: &str| {
        library
            .own_file(path)
            .is_some_and(|earlier| earlier.text != file.text)
    };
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
    file.path = path.as_str().into();
    match library.add_own(file) {
        Ok(()) => mishap.map(|mishap| (path, mishap)),
        Err(_) => Some((path, Mishap::Skipped)),
    }
}

fn numbered(name: &str, number: usize) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem} ({number}){extension}")
}
