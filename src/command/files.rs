//! Reads the files that the command line names. Whatever cannot be read is recorded in the library, with its cause.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{terminal, walk};
use crate::engine::Library;
use crate::model::{InputKind, LoadId, Refusal, Unread, Warning};
use crate::{import, limits, present};

/// Past any file that the library takes, even in UTF-16; stops an endless stream.
const MOST_BYTES_READ: u64 = 4 * limits::FILE_BYTES as u64;

/// Returns how many files were read.
pub fn load_notes(library: &mut Library, roots: &[PathBuf]) -> usize {
    let mut read = 0;
    for root in roots {
        let listing = walk::list(root, InputKind::Notes);
        listing
            .unread
            .into_iter()
            .for_each(|unread| library.add_unread(unread));
        for path in listing.files {
            let name = walk::name_of(&path);
            let Ok(added) = library.read_notes(&name, read_text(&path)) else {
                continue;
            };
            // The others are told with the rest of what was not read.
            for warning in added
                .warnings()
                .filter(|warning| !matches!(warning, Warning::CutOff | Warning::Unread { .. }))
            {
                terminal::say(&present::warned(&name, warning));
            }
            read += 1;
        }
    }
    read
}

/// Returns whether the two could be compared.
pub fn load_locks(library: &mut Library, before: &Path, after: &Path) -> bool {
    let unread =
        |path: &Path, refusal: Refusal| Unread::new(&walk::name_of(path), InputKind::Lock, refusal);
    let read = |path: &Path| {
        read_text(path)
            .and_then(|text| import::read_lock(&walk::name_of(path), text))
            .map_err(|refusal| unread(path, refusal))
    };
    let compared = read(before).and_then(|old| {
        library
            .compare(LoadId::new(0), old, read(after)?)
            .map_err(|refusal| unread(after, refusal))
    });
    compared
        .map_err(|unread| library.add_unread(unread))
        .is_ok()
}

pub fn read_text(path: &Path) -> Result<String, Refusal> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Refusal> {
    let reader: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    if path
        .metadata()
        .is_ok_and(|file| file.len() > MOST_BYTES_READ)
    {
        return Err(Refusal::TooLarge);
    }
    let mut bytes = Vec::new();
    reader.take(MOST_BYTES_READ).read_to_end(&mut bytes)?;
    Ok(bytes)
}
