//! Text to a typed [`Input`], or to a typed refusal. The importer is chosen by content, since people rename files.
//!
//! A new format is a variant of [`Input`] if it is a new kind of thing, a reader beside `notes`, and a row of `IMPORTERS`.

mod bot_body;
mod changelog;
mod content_kind;
mod github;
mod identity;
mod input;
mod intake;
mod json;
mod labels;
mod locks;
mod notes;
pub mod osv;
mod own;
mod respell;

pub use input::{Admission, Input};
pub use notes::restore_note;
#[cfg(any(feature = "cli", feature = "web"))]
pub use own::TOOL_FOLDERS;
#[cfg(feature = "cli")]
pub use own::encode as encode_own;
pub use own::read as read_own;

use self::input::File;
use crate::model::{ContentKind, JsonFault, Lock, Refusal};

struct Importer {
    recognises: fn(&File<'_>) -> bool,
    read: fn(File<'_>) -> Result<Input, Refusal>,
}

/// The first that recognises a file reads it. What none recognises is tried as a changelog.
const IMPORTERS: &[Importer] = &[
    Importer {
        recognises: labels::recognises,
        read: labels::read,
    },
    Importer {
        recognises: locks::recognises,
        read: locks::read,
    },
    Importer {
        recognises: github::recognises,
        read: github::read,
    },
    Importer {
        recognises: osv::recognises,
        read: osv::read,
    },
    Importer {
        recognises: json::recognises,
        read: refuse_json,
    },
];

/// `name` may be a file name, a path or an address.
pub fn read(name: &str, text: String, admission: Admission) -> Result<Input, Refusal> {
    let file = File {
        name,
        text: intake::normalise(text)?,
        admission,
    };
    match IMPORTERS
        .iter()
        .find(|importer| (importer.recognises)(&file))
    {
        Some(importer) => (importer.read)(file),
        None => changelog::read(file),
    }
}

/// The same as [`read`] for a changelog with releases, but it calls no other importer. `None` for any other file.
pub fn read_changelog(
    name: &str,
    text: String,
    admission: Admission,
) -> Result<Option<Input>, Refusal> {
    let file = File {
        name,
        text: intake::normalise(text)?,
        admission,
    };
    if json::recognises(&file) || locks::is_unsupported(&file) {
        return Ok(None);
    }
    let is_changelog = |input: &Input| matches!(input, Input::Notes(source) if source.content_kind == ContentKind::Notes && !source.releases.is_empty());
    Ok(changelog::read(file).ok().filter(is_changelog))
}

fn refuse_json(file: File<'_>) -> Result<Input, Refusal> {
    json::parse::<serde::de::IgnoredAny>(&file.text)?;
    Err(Refusal::Json(JsonFault::UnknownKind))
}

pub fn read_lock(name: &str, text: String) -> Result<Lock, Refusal> {
    locks::read_lock(name, &intake::normalise(text)?)
}
