//! What an importer is given, and what it gives.

use serde::{Deserialize, Serialize};

use crate::model::{Database, Lock, Looked, Sought, Source, Unread, Update, UsedNames};

pub enum Input {
    Notes(Box<Source>),
    Advisories(Database),
    /// The sender's findings, which only a link carries.
    Findings(UsedNames),
    Lock(Lock),
    /// The sender's updates, which only a link carries.
    Updates(Vec<Update>),
    Looked(Sought, Looked),
    /// What the sender had not read, which only a link carries.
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
    /// Its line ends and spaces are normalised.
    pub text: String,
    pub admission: Admission,
}
