//! Reads the files that the command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::terminal;
use crate::engine::Library;
use crate::import::{self, Admission};
use crate::model::LoadId;
use crate::present::{self, Notice};

/// Past any file that the library takes, even in UTF-16; stops an endless stream.
const MOST_BYTES_READ: u64 = 256_000_000;

#[derive(Default)]
pub struct Tally {
    pub read: usize,
    pub refused: usize,
}

/// A file that is refused is named, and the others are still read.
pub fn load_notes(library: &mut Library, paths: &[PathBuf]) -> Tally {
    let mut tally = Tally::default();
    for path in paths.iter().flat_map(|path| files_in(path)) {
        match path.and_then(|path| load(library, &path)) {
            Ok(()) => tally.read += 1,
            Err(message) => {
                terminal::say(&message);
                tally.refused += 1;
            }
        }
    }
    tally
}

/// The path itself, or what a folder holds apart from hidden files and those that git ignores.
pub fn files_in(path: &Path) -> Vec<Result<PathBuf, String>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let entries = WalkBuilder::new(path)
        .require_git(false)
        .sort_by_file_name(Ord::cmp)
        .build();
    let files = entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| !entry.path().is_file()));
    let files: Vec<_> = files
        .map(|entry| {
            entry
                .map(DirEntry::into_path)
                .map_err(|error| error.to_string())
        })
        .collect();
    if files.is_empty() {
        vec![Err(format!("{}: {}", name_of(path), Notice::EmptyFolder))]
    } else {
        files
    }
}

fn load(library: &mut Library, path: &Path) -> Result<(), String> {
    let name = name_of(path);
    let added = library.read(
        LoadId::new(0),
        &name,
        read_text(path)?,
        Admission::NotesOnly,
    );
    let added = added.map_err(|refusal| present::refused(&name, &refusal))?;
    added
        .warnings()
        .for_each(|warning| terminal::say(&present::warned(&name, warning)));
    Ok(())
}

pub fn load_locks(library: &mut Library, before: &Path, after: &Path) -> Result<(), String> {
    let read = |path: &Path| {
        import::read_lock(&name_of(path), read_text(path)?)
            .map_err(|refusal| present::refused(&name_of(path), &refusal))
    };
    library
        .compare(LoadId::new(0), read(before)?, read(after)?)
        .map_err(|refusal| present::refused(&name_of(after), &refusal))
}

pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        path.to_string_lossy().into()
    }
}

pub fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read_bytes(path).map_err(|error| present::unreadable(&name_of(path), &error))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    reader.take(MOST_BYTES_READ).read_to_end(&mut bytes)?;
    Ok(bytes)
}
