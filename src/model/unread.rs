//! Inputs that an answer does not rest on, each with its cause. Every report and export lists them.

use serde::{Deserialize, Serialize};

use super::diagnostic::Refusal;

/// Links store these types by their field names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    pub name: String,
    pub input: InputKind,
    pub cause: Cause,
}

/// What an input was given as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum InputKind {
    /// Release notes, or advisory records.
    Notes,
    Lock,
    OwnFile,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Refused(Refusal),
    NotFetched,
    /// Its table of contents lists releases that its text lacks.
    CutOff,
    /// It was read, apart from some text that starts on this line.
    PartlyRead {
        line: usize,
    },
    /// A lock file that is not one of the last two of its kind.
    Unpaired,
    /// A template works out the `apiVersion` of an object whose kind has lost a version.
    Templated,
    /// Source code whose imports relsift cannot follow, and which may use a package of an unknown ecosystem.
    UnknownLanguage,
    /// It holds an encoded record that does not open.
    Undecodable,
    /// A chart that `file` only points at. `command` would render it; it is made of the file's text, so no link has it.
    Chart {
        file: String,
        #[serde(skip)]
        command: String,
    },
    Documentation,
    /// A picture, a font, or a file that only marks its folder.
    Asset,
    /// A folder of version history or installed packages.
    ToolFolder,
    /// Ignore rules hide this many files in the folder.
    Ignored {
        count: usize,
    },
}

impl Unread {
    pub fn new(name: &str, input: InputKind, cause: impl Into<Cause>) -> Self {
        Self {
            name: name.into(),
            input,
            cause: cause.into(),
        }
    }

    /// Whether reading it could have changed the answer. Only such an input fails a gate.
    pub fn matters(&self) -> bool {
        !matches!(
            self.cause,
            Cause::Documentation | Cause::Asset | Cause::ToolFolder | Cause::Ignored { .. }
        )
    }

    /// Whether its name is as private as the user's own files are.
    pub fn is_private(&self) -> bool {
        self.input != InputKind::Notes || matches!(self.cause, Cause::Refused(_))
    }
}

impl From<Refusal> for Cause {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
