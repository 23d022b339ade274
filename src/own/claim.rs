//! What notes say about names, in the form in which files are checked against it.

use foldhash::HashMap;

use crate::model::{ChangeId, Fate, NameKind};
use crate::richtext::Plain;

/// What one note says about one name.
#[derive(Clone, Debug)]
pub struct Claim {
    pub change: ChangeId,
    pub name: String,
    pub kind: NameKind,
    pub fate: Fate,
    pub replacement: Option<String>,
    /// The programs, kinds or package that the note is about. Empty if it names none.
    pub owners: Vec<String>,
    pub form: Form,
}

/// How the note writes the name, which says where code can use it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Name,
    Call {
        /// Its first argument, where that is a string.
        first: Option<String>,
        /// If the note is only about one signature of a function, how many arguments that takes.
        arity: Option<usize>,
    },
    Parameter {
        /// What takes it, where the note says so.
        of: Vec<String>,
    },
    /// A path into a package, as an import writes it.
    Module,
}

/// A note, as its claims are read from it.
pub struct NoteText<'a> {
    pub change: ChangeId,
    pub plain: Plain,
    pub components: Vec<&'a str>,
    pub is_breaking: bool,
    /// What its labels say of a name that its sentences say nothing about.
    pub labelled_fate: Fate,
}

/// The claims of all notes, by the word in a file that may be a use of each.
#[derive(Default)]
pub struct Claims(HashMap<String, Vec<Claim>>);

impl Claims {
    pub fn add(&mut self, word: &str, claim: Claim) {
        self.0.entry(word.into()).or_default().push(claim);
    }

    pub fn about(&self, word: &str) -> &[Claim] {
        self.0.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn all(&self) -> impl Iterator<Item = &Claim> {
        self.0.values().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
