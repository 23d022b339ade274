//! One note with everything read from it, before a source stores it compactly.

use serde::{Deserialize, Serialize};

use super::advisory::Advisory;
use super::ids::{GroupId, LocalReleaseId};
use super::kind::{Kinds, Marks, Statements};

#[derive(Clone, Debug, Default)]
pub struct Note {
    pub release: Option<LocalReleaseId>,
    pub lines: LineSpan,
    /// Without its bullet and its credits, and with reference links resolved.
    pub markdown: String,
    /// The section heading as the file has it.
    pub heading: String,
    pub kinds: Kinds,
    pub marks: Marks,
    pub statements: Statements,
    pub prs: Vec<Pr>,
    pub authors: Vec<String>,
    pub sigs: Vec<String>,
    pub components: Vec<String>,
    pub cves: Vec<String>,
    pub citations: Vec<Citation>,
    pub detail: Option<Detail>,
    /// Set where folding is already decided.
    pub group: Option<GroupId>,
    pub former: Option<Former>,
}

/// What a note's id was made of in the first release, where that read it otherwise. Links and ticks hold such ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Former {
    pub prs: Vec<u32>,
    pub wording: u64,
}

/// Line numbers, from 1; both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LineSpan {
    pub first: usize,
    pub last: usize,
}

impl LineSpan {
    pub fn single(line: usize) -> Self {
        Self {
            first: line,
            last: line,
        }
    }
}

/// A pull request or issue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pr {
    pub number: u32,
    /// Its address up to the number; empty if the note gives no link.
    pub address: String,
}

/// A commit or design document that a note points to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub label: String,
    pub url: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Detail {
    Advisory(Advisory),
    Dependency(Dependency),
}

/// `from` is `None` for a module that was added, `to` for one that was removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dependency {
    pub module: String,
    pub from: Option<String>,
    pub to: Option<String>,
}
