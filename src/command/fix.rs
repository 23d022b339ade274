//! `--fix`: the one place that changes a user's files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::terminal;
use crate::engine::Library;
use crate::import;
use crate::model::OwnFile;
use crate::present::{Answer, counted};
use crate::upgrade::patch::{self, Decisions};

/// Writes the edits, and gives the library the new texts, so that the report is about what is left.
pub fn apply(library: &mut Library, query: &str, decisions: &Decisions) {
    let answer = Answer::of(library.catalog(), query);
    let (mut written, mut edits) = (Vec::new(), 0);
    for patched in patch::files(answer.catalog, answer.findings(), decisions) {
        let path = &patched.file.path;
        let Some(bytes) = patched
            .text
            .map(|text| import::encode_own(&text, patched.file.encoding))
        else {
            terminal::say(&format!(
                "Left {path} as it is: the edited text did not read back as it should."
            ));
            continue;
        };
        match replace(patched.file, &bytes) {
            Ok(()) => {
                edits += patched.edit_count;
                written.push((path.to_string(), bytes));
            }
            Err(error) => terminal::say(&format!("Left {path} as it is: {error}.")),
        }
    }
    terminal::say(&format!(
        "Made {} in {}.",
        counted(edits, "edit"),
        counted(written.len(), "file")
    ));
    for (path, bytes) in written {
        library.read_own(&path, Ok(bytes)).ok();
    }
}

/// The new file is written beside the old one and then takes its name, so that no reader sees half of it.
fn replace(file: &OwnFile, bytes: &[u8]) -> io::Result<()> {
    // Behind a link, it is the file that changes, and the link stays.
    let path = Path::new(&*file.path)
        .canonicalize()
        .map_err(|_| io::Error::other("it is no file on disk"))?;
    let permissions = path.metadata()?.permissions();
    if !path.is_file() || permissions.readonly() {
        return Err(io::Error::other("it is not a file that may be written"));
    }
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    if fs::read(&path)? != import::encode_own(&file.text, file.encoding) {
        return Err(io::Error::other("it has changed since it was read"));
    }
    new.persist(&path)?;
    Ok(())
}
