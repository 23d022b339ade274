//! The public interface: load changelogs, then export what a query matches.

use crate::engine::{Added, Shelf};
use crate::export::{self, Export, Format};
use crate::model::Nature;
use crate::parse::Admission;

/// A set of loaded changelogs.
#[derive(Default)]
pub struct Changelogs {
    shelf: Shelf,
}

/// Why a file or a query was refused. Its text is a sentence for the user.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Changelogs {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads markdown, plain text or Kubernetes' release-notes JSON, and returns warnings about it.
    ///
    /// `name` labels the source, and gives the version of notes that name none. Loading a text again changes nothing.
    ///
    /// # Errors
    ///
    /// If the text is empty, is no release notes (a PDF, a manifest, a key, source code) or passes a size limit. What is loaded stays.
    pub fn add(&mut self, name: &str, text: impl Into<String>) -> Result<Vec<String>, Error> {
        match self.shelf.read(0, name, text.into(), Admission::NotesOnly) {
            Ok(Added::New(source)) => {
                let doubt = (source.nature == Nature::Doubtful).then_some("may not be release notes");
                let warnings = source.warnings.iter().map(String::as_str).chain(doubt);
                Ok(warnings.map(|warning| format!("{name} {warning}.")).collect())
            }
            Ok(Added::Duplicate(_)) => Ok(Vec::new()),
            Err(refusal) => Err(Error(format!("{name} {refusal}."))),
        }
    }

    /// Writes the changes that match `query`.
    ///
    /// # Errors
    ///
    /// If the query is too long, or asks for an upgrade that has no answer, such as a downgrade.
    pub fn export(&self, query: &str, format: Format) -> Result<Export, Error> {
        export::export(self.shelf.catalog(), query, format, &[]).map_err(Error)
    }
}
