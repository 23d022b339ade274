//! A user's own files, the names that they use, and what an upgrade does to such a name.
//!
//! Links store [`UsedNames`] by field name, so the names that serde writes never change.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::version::Series;

/// It may hold secrets, so it can be neither serialised nor printed.
pub struct OwnFile {
    pub path: Arc<str>,
    /// As the user has it, with its line ends and any byte order mark.
    pub text: String,
    pub encoding: Encoding,
}

/// How a file's text is stored, so that an edited text can be stored in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16 {
        is_big_endian: bool,
    },
    /// Any bytes that are not UTF-8. Each is read as one character, and so is written back as it was.
    SingleByte,
}

/// What a name is to the file that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum NameKind {
    Api,
    Flag,
    Gate,
    Plugin,
    Field,
    Metric,
    Label,
    Identifier,
    Volume,
    Port,
    /// A package itself, where a file imports it.
    Import,
}

/// How a file comes to have a name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Relation {
    /// The file itself sets or calls it.
    #[default]
    Uses,
    /// The file is a cluster's record of what some client last sent.
    LastWritten,
    /// The file grants access to it.
    Grants,
}

/// What a note says of a name, least serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fate {
    Mentioned,
    Replacement,
    Added,
    Changed,
    Deprecated,
    Removed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UsedNames {
    /// How many files were read.
    pub checked: usize,
    /// Whether they were checked against a platform's built-in facts.
    #[serde(default)]
    pub is_about_platform: bool,
    /// Each package that no source file imports, with the guesses at its name under which it was sought.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub unimported: BTreeMap<String, Vec<String>>,
    #[serde(rename = "spots")]
    pub names: Vec<UsedName>,
}

/// One name, with all its uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UsedName {
    #[serde(flatten)]
    pub name: Name,
    #[serde(rename = "places")]
    pub uses: Vec<Use>,
    /// A hash of the files that use it, which tells one cluster's finding from another's.
    #[serde(default)]
    pub files: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name {
    /// Only a name that a table or a note has is kept, so this is never a secret of the file's.
    #[serde(rename = "name")]
    pub text: String,
    #[serde(rename = "usage")]
    pub kind: NameKind,
    /// The program of a flag or gate, the kind of an object or field, or the package of an identifier.
    pub owner: Option<String>,
    /// What a feature gate is set to, unless a template decides it.
    #[serde(default)]
    pub value: Option<bool>,
    #[serde(default)]
    pub relation: Relation,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Use {
    pub file: Arc<str>,
    pub line: usize,
    /// Set in a link, if the sender's template does not write it for the link's target.
    pub is_guarded: bool,
    /// The client that wrote it, where a cluster's record says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub writer: Option<String>,
    /// The bytes of the name in its file.
    #[serde(skip)]
    pub range: Range<usize>,
    /// From 1, in UTF-16 units as SARIF counts them.
    #[serde(skip)]
    pub columns: Range<usize>,
    /// This is the file's own text, so only the screen shows it.
    #[serde(skip)]
    pub quote: Quote,
    #[serde(skip)]
    pub guard: Option<Guard>,
    #[serde(skip)]
    pub remedy: Remedy,
}

/// A name with some of its line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    pub before: String,
    pub name: String,
    pub after: String,
}

/// The condition under which a template writes a line.
#[derive(Clone, Debug, PartialEq)]
pub enum Guard {
    AtLeast(Series),
    /// An API version, perhaps followed by `/Kind`.
    Serves(String),
    /// It is about something other than the version.
    Unknown,
    Not(Box<Guard>),
    All(Vec<Guard>),
    Any(Vec<Guard>),
}

/// What can be done about one use, once the target refuses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Remedy {
    /// An edit that the target accepts, and that means the same.
    Safe,
    /// An edit that changes the meaning, with a sentence that says how.
    Decision(&'static str),
    /// No edit, with a sentence that says what to do instead.
    Manual(&'static str),
    #[default]
    None,
}

/// What an upgrade does to one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impact {
    pub standing: Standing,
    /// Oldest first.
    pub milestones: Vec<Milestone>,
    pub known_from: KnownFrom,
    pub replacement: Option<String>,
    /// What to do, where that takes more than naming a replacement.
    pub advice: Option<&'static str>,
    /// `None` if the uses are not to be edited.
    pub edit_time: Option<EditTime>,
}

/// Most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Breaks,
    /// It goes in one of several versions, and the target is among them.
    MayBreak,
    /// The target refuses what a client last sent.
    LastWritten,
    Deprecated,
    Changes,
    /// No template writes it for the target.
    Guarded,
    /// The start lacks it already.
    AlreadyGone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milestone {
    pub event: Event,
    /// It happens in one of the series from `earliest` to `series`. They are the same where that is known exactly.
    pub earliest: Series,
    pub series: Series,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Changed,
    DefaultBecomes(bool),
    LockedTo(bool),
    Deprecated,
    /// An outside driver takes the place of the built-in one.
    Migrated,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownFrom {
    Program,
    Reference,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditTime {
    Now,
    /// The start refuses the result, or reads it in another way.
    WithUpgrade,
}

impl Name {
    pub fn new(text: &str, kind: NameKind, owner: Option<&str>) -> Self {
        Self {
            text: text.into(),
            kind,
            owner: owner.map(String::from),
            value: None,
            relation: Relation::Uses,
        }
    }
}

impl Milestone {
    pub fn exact(event: Event, series: Series) -> Self {
        Self {
            event,
            earliest: series,
            series,
        }
    }
}

impl Guard {
    /// `None` if it rests on something other than the version. `serves` says whether the target serves an API.
    pub fn holds(&self, target: Series, serves: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
        let combine = |parts: &[Self], decisive: bool| {
            let values: Vec<Option<bool>> = parts
                .iter()
                .map(|part| part.holds(target, serves))
                .collect();
            if values.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!values.contains(&None)).then_some(!decisive)
            }
        };
        match self {
            Self::AtLeast(series) => Some(target >= *series),
            Self::Serves(api) => serves(api),
            Self::Unknown => None,
            Self::Not(inner) => inner.holds(target, serves).map(|holds| !holds),
            Self::All(parts) => combine(parts, false),
            Self::Any(parts) => combine(parts, true),
        }
    }
}

impl Fate {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mentioned => "mentioned",
            Self::Replacement => "replacement",
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Deprecated => "deprecated",
            Self::Removed => "removed",
        }
    }
}
