//! Reads the user's own files: those that `--mine` names, or the source code that `--base` implies.

use std::path::{Path, PathBuf};

use super::{files, terminal, walk};
use crate::engine::Library;
use crate::model::{Cause, InputKind, Refusal, Unread};
use crate::{ecosystems, limits, present};

/// An error means that a path on the command line itself cannot be checked.
pub fn load(library: &mut Library, roots: &[PathBuf]) -> Result<(), String> {
    let mut paths = Vec::new();
    for root in roots {
        let listing = walk::list(root, InputKind::OwnFile);
        if listing.files.is_empty() || paths.len() + listing.files.len() > limits::OWN_FILES {
            let refusal = if listing.files.is_empty() {
                Refusal::EmptyFolder
            } else {
                Refusal::NoRoomForOwn
            };
            return Err(present::refused(&walk::name_of(root), &refusal));
        }
        listing
            .unread
            .into_iter()
            .for_each(|unread| library.add_unread(unread));
        paths.extend(listing.files);
    }
    let bar = terminal::progress("Reading your files", paths.len());
    for path in bar.wrap_iter(paths.iter()) {
        let name = walk::name_of(path);
        if let Err(Cause::Refused(refusal)) = library.read_own(&name, files::read_bytes(path))
            && roots.contains(path)
            && refusal != Refusal::Empty
        {
            return Err(present::refused(&name, &refusal));
        }
    }
    bar.finish_and_clear();
    Ok(())
}

/// Reads the source code under the current folder. Nobody named its other files, so they leave no gap.
pub fn load_source(library: &mut Library) {
    let is_source = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        ecosystems::ALL
            .iter()
            .any(|ecosystem| ecosystem.endings.contains(&&*ending))
            && path.metadata().is_ok_and(|file| file.len() > 0)
    };
    let paths: Vec<PathBuf> = walk::list(Path::new("."), InputKind::OwnFile).files;
    if paths.len() > limits::OWN_FILES {
        library.add_unread(Unread::new("./", InputKind::OwnFile, Refusal::NoRoomForOwn));
    }
    // Go keeps copies of its dependencies in "vendor".
    let own = paths
        .iter()
        .filter(|path| is_source(path) && !path.iter().any(|part| part == "vendor"));
    for path in own {
        // A file that cannot be read is recorded in the library, and so is named in the answer.
        library
            .read_own(
                &walk::name_of(path.strip_prefix(".").unwrap_or(path)),
                files::read_bytes(path),
            )
            .ok();
    }
}
