//! A user's own files, and the names that were found in them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// It may hold secrets, so it can be neither serialised nor printed.
pub struct OwnFile {
    pub path: Arc<str>,
    pub text: String,
}

/// What a name is to the file that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Usage {
    Api,
    Flag,
    Gate,
    Plugin,
    Field,
    Metric,
    Label,
    Identifier,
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

/// Links store these types by their field names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// How many files were read.
    pub checked: usize,
    pub spots: Vec<Spot>,
}

/// All uses of one thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    /// As the notes spell it, so it is never a file's own text.
    pub name: String,
    pub usage: Usage,
    /// The program of a flag, the kind of an object or field, or the package of an identifier.
    pub owner: Option<String>,
    pub places: Vec<Place>,
    /// A hash of the files that the places are in, which tells one cluster's finding from another's.
    #[serde(default)]
    pub files: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
    /// From 1, in UTF-16 units as SARIF counts them.
    #[serde(skip)]
    pub columns: std::ops::Range<usize>,
    /// Whether a template writes it only for some versions.
    pub is_guarded: bool,
    /// For the screen alone.
    #[serde(skip)]
    pub quote: Quote,
}

/// A name with some of its line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    pub before: String,
    pub name: String,
    pub after: String,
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
