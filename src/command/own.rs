//! `--mine`.

use std::path::PathBuf;

use super::{files, terminal, walk};
use crate::engine::Library;
use crate::limits;
use crate::model::{Cause, InputKind, Refusal};
use crate::present;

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
