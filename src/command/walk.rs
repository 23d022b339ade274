//! Lists the files in a folder, and accounts for every entry that it passes over.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use ignore::{DirEntry, WalkBuilder};

use crate::limits;
use crate::model::{Cause, InputKind, IoFault, Refusal, Unread};

#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub unread: Vec<Unread>,
}

/// The path itself, or what a folder holds. Links are followed. Hidden files count among own files, since
/// configuration is often kept in them.
pub fn list(root: &Path, input: InputKind) -> Listing {
    let mut listing = Listing::default();
    if !root.is_dir() {
        listing.files.push(root.into());
        return listing;
    }
    let unread = |path: &Path, cause: Cause| Unread::new(&name_of(path), input, cause);
    let mut walker = WalkBuilder::new(root);
    walker
        .hidden(input != InputKind::OwnFile)
        .follow_links(true)
        .require_git(false)
        .sort_by_file_name(Ord::cmp);
    walker.filter_entry(|entry| {
        !entry.path().parent().is_some_and(is_tool_folder) || entry.depth() <= 1
    });

    for entry in walker.build() {
        match entry {
            Ok(entry) if entry.depth() > 0 && is_tool_folder(entry.path()) => {
                listing.unread.push(unread(entry.path(), Cause::ToolFolder))
            }
            Ok(entry) if entry.path().is_dir() => {}
            Ok(entry) if entry.path().is_file() => listing.files.push(entry.into_path()),
            Ok(entry) => listing
                .unread
                .push(unread(entry.path(), Refusal::Io(IoFault::NotAFile).into())),
            Err(error) => listing
                .unread
                .extend(failure(root, error).map(|(path, refusal)| unread(&path, refusal.into()))),
        }
        // One more than the limit is enough to refuse the folder.
        if listing.files.len() > limits::OWN_FILES {
            return listing;
        }
    }
    match ignored_count(&mut walker, &listing.files) {
        0 => {}
        count => listing
            .unread
            .push(unread(&root.join(""), Cause::Ignored { count })),
    }
    if listing.files.is_empty() {
        listing
            .unread
            .push(unread(root, Refusal::EmptyFolder.into()));
    }
    listing
}

pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        path.to_string_lossy().into()
    }
}

fn is_tool_folder(path: &Path) -> bool {
    path.file_name()
        .and_then(|name| name.to_str())
        .is_some_and(|name| crate::import::TOOL_FOLDERS.contains(&name))
}

/// `None` for a link to a folder above it, whose files are read anyway.
fn failure(path: &Path, error: ignore::Error) -> Option<(PathBuf, Refusal)> {
    match error {
        ignore::Error::Loop { .. } => None,
        ignore::Error::WithPath { path, err } => failure(&path, *err),
        ignore::Error::WithDepth { err, .. } => failure(path, *err),
        ignore::Error::Io(error) => Some((path.into(), error.into())),
        _ => Some((path.into(), Refusal::Io(IoFault::Other))),
    }
}

fn ignored_count(walker: &mut WalkBuilder, listed: &[PathBuf]) -> usize {
    let listed: HashSet<&Path> = listed.iter().map(PathBuf::as_path).collect();
    let is_ignored = |entry: &DirEntry| {
        entry.file_type().is_some_and(|kind| kind.is_file())
            && !listed.contains(entry.path())
            && !is_tool_folder(entry.path())
    };
    walker
        .standard_filters(false)
        .follow_links(false)
        .build()
        .flatten()
        .filter(is_ignored)
        .count()
}
