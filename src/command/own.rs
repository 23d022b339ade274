//! `--mine`.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::{files, terminal};
use crate::engine::Library;
use crate::limits;
use crate::model::Refusal;
use crate::present::{self, Notice};

/// An error means that the answer would be about fewer files than were meant.
pub fn load(library: &mut Library, roots: &[PathBuf]) -> Result<(), String> {
    let mut paths = Vec::new();
    let mut bytes = 0;
    for root in roots {
        let before = paths.len();
        for path in walk(root) {
            let path = path?;
            bytes += path.metadata().map_or(0, |file| file.len());
            paths.push(path);
            if paths.len() > limits::OWN_FILES || bytes > limits::OWN_BYTES as u64 {
                return Err(present::refused(
                    &files::name_of(root),
                    &Refusal::NoRoomForOwn,
                ));
            }
        }
        if paths.len() == before {
            return Err(format!("{}: {}", files::name_of(root), Notice::EmptyFolder));
        }
    }
    let bar = terminal::progress("Reading your files", paths.len());
    let mut skipped = Vec::new();
    for path in bar.wrap_iter(paths.iter()) {
        let name = files::name_of(path);
        match library.read_own(&name, files::read_text(path)?) {
            Err(refusal) if roots.contains(path) => return Err(present::refused(&name, &refusal)),
            Err(_) => skipped.push(name),
            Ok(()) => {}
        }
    }
    bar.finish_and_clear();
    if !skipped.is_empty() {
        terminal::say(&Notice::OwnFilesSkipped { names: skipped }.to_string());
    }
    Ok(())
}

/// Hidden files count, since configuration is often kept in them.
fn walk(root: &Path) -> Box<dyn Iterator<Item = Result<PathBuf, String>>> {
    if !root.is_dir() {
        return Box::new([Ok(root.into())].into_iter());
    }
    let mut walker = WalkBuilder::new(root);
    walker
        .hidden(false)
        .require_git(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| !matches!(entry.file_name().to_str(), Some(".git" | "node_modules")));
    let paths = walker.build().map(|entry| {
        entry
            .map(|entry| entry.into_path())
            .map_err(|error| error.to_string())
    });
    Box::new(paths.filter(|path| path.as_ref().map_or(true, |path| path.is_file())))
}
