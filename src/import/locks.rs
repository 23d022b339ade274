//! Imports lock files, in any format that an ecosystem describes.

use super::input::{Admission, File, Input};
use crate::ecosystems::{self, LockFormat};
use crate::model::{Ecosystem, Lock, Locked, Refusal, head};

/// The start of a file says what it is.
const OPENING_BYTES: usize = 20_000;

pub fn recognises(file: &File<'_>) -> bool {
    file.admission == Admission::NotesOrLock
        && (format_of(&file.text).is_some() || is_unsupported(file))
}

pub fn is_unsupported(file: &File<'_>) -> bool {
    unsupported(file.name, &file.text).is_some()
}

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    read_lock(file.name, &file.text).map(Input::Lock)
}

pub fn read_lock(name: &str, text: &str) -> Result<Lock, Refusal> {
    let (ecosystem, format) = match unsupported(name, text) {
        Some(refusal) => return Err(refusal),
        None => format_of(text).ok_or(Refusal::NotALock)?,
    };
    let packages = (format.read)(text)
        .filter(|_| !text.contains("\n<<<<<<< "))
        .ok_or(Refusal::DamagedLock)?;
    Ok(Lock {
        name: name.into(),
        ecosystem,
        packages: packages.into_iter().map(without_address).collect(),
    })
}

/// Release notes may quote a lock file, so only what stands before any block of code counts.
fn opening(text: &str) -> &str {
    head(text, OPENING_BYTES)
        .split("```")
        .next()
        .unwrap_or_default()
}

fn unsupported(name: &str, text: &str) -> Option<Refusal> {
    ecosystems::unsupported::refusal(name, opening(text))
}

fn format_of(text: &str) -> Option<(Ecosystem, &'static LockFormat)> {
    let opening = opening(text);
    let mut formats = ecosystems::ALL.iter().flat_map(|own| {
        own.lock_formats
            .iter()
            .map(|format| (own.ecosystem, format))
    });
    formats.find(|(_, format)| (format.recognises)(opening))
}

/// Some lock files have an address where the version belongs, and an address can hold a token.
fn without_address(mut locked: Locked) -> Locked {
    if locked.version.contains([':', '/', '?', '=']) {
        locked.version = "0".into();
    }
    locked
}
