//! `--base`: every lock file that differs from a revision of the git repository around the current folder.

use std::path::Path;
use std::process::Command;

use globset::{Glob, GlobSet};

use super::{disk, files};
use crate::ecosystems;
use crate::engine::Library;
use crate::import::{self, Input};
use crate::model::{InputKind, IoFault, LoadId, Lock, Refusal, Unread};

pub fn load(library: &mut Library, revision: &str) -> Result<(), String> {
    let changed = git(&[
        "diff",
        "--name-only",
        "--no-renames",
        "--relative",
        "-z",
        "--end-of-options",
        revision,
        "--",
    ])?;
    let untracked = git(&["ls-files", "--others", "--exclude-standard", "-z"])?;
    let names = lock_names().map_err(|error| error.to_string())?;
    // With no lock file among them, the answer is still a review: one in which no package differs.
    library.add(LoadId::new(0), Input::Updates(Vec::new())).ok();
    for path in changed.split('\0').chain(untracked.split('\0')) {
        let is_unsupported = ecosystems::unsupported::refusal(path, "").is_some();
        if names.is_match(path) || is_unsupported {
            match compare(library, revision, path) {
                Ok(()) => disk::load(library, Path::new(path).parent().unwrap_or(Path::new(""))),
                Err(refusal) => library.add_unread(Unread::new(path, InputKind::Lock, refusal)),
            }
        }
    }
    Ok(())
}

fn lock_names() -> Result<GlobSet, globset::Error> {
    let formats = ecosystems::ALL
        .iter()
        .flat_map(|ecosystem| ecosystem.lock_formats);
    GlobSet::new(
        formats
            .map(|format| Glob::new(&format!("**/{}", format.file_name)))
            .collect::<Result<Vec<Glob>, _>>()?,
    )
}

/// A file that only one side has is compared with an empty one.
fn compare(library: &mut Library, revision: &str, path: &str) -> Result<(), Refusal> {
    let old = git(&["show", "--end-of-options", &format!("{revision}:./{path}")]).ok();
    let new = match files::read_text(Path::new(path)) {
        Err(Refusal::Io(IoFault::NotFound)) => None,
        text => Some(text?),
    };
    let read = |text: Option<String>| text.map(|text| import::read_lock(path, text)).transpose();
    let emptied = |lock: &Lock| Lock {
        name: lock.name.clone(),
        ecosystem: lock.ecosystem,
        packages: Vec::new(),
    };
    let (old, new) = match (read(old)?, read(new)?) {
        (Some(old), Some(new)) => (old, new),
        (None, Some(new)) => (emptied(&new), new),
        (Some(old), None) => {
            let new = emptied(&old);
            (old, new)
        }
        (None, None) => return Err(Refusal::Io(IoFault::NotFound)),
    };
    library.compare(LoadId::new(0), old, new)
}

fn git(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new("git")
        .args(arguments)
        .output()
        .map_err(|error| format!("--base needs git, which could not be run: {error}"))?;
    if output.status.success() {
        Ok(encoding_rs::UTF_8.decode(&output.stdout).0.into())
    } else {
        let message = String::from_utf8_lossy(&output.stderr);
        Err(format!(
            "git said: {}",
            message.lines().next().unwrap_or_default()
        ))
    }
}
