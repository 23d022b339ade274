//! What an importer is given, and what it gives.

use serde::{Deserialize, Serialize};

use crate::model::{Database, Lock, Looked, Package, Source, Unread, Update, UsedNames};

pub enum Input {
    Notes(Box<Source>),
    Advisories(Database),
    /// From a link.
    Findings(UsedNames),
    Lock(Lock),
    /// From a link.
    Updates(Vec<Update>),
    Looked(Package, Looked),
    /// From a link.
    Unread(Vec<Unread>),
}

/// Whether a file that is no release notes is taken all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admission {
    NotesOnly,
    /// The page has one door for both.
    NotesOrLock,
    /// For what a user has stored or linked, which must open as it did.
    Anything,
}

pub struct File<'a> {
    pub name: &'a str,
    /// With its line ends and spaces normalised.
    pub text: String,
    pub admission: Admission,
}
