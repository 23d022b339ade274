//! The public interface: load changelogs, then export what a query matches.

use std::fmt;

use crate::engine::Library;
use crate::import;
use crate::model::{self, LoadId, Refusal};
use crate::present::{self, Advice, Answer, ExportOptions, Format};
use crate::upgrade::patch::Decisions;

/// A set of loaded changelogs.
#[derive(Default)]
pub struct Changelogs {
    library: Library,
}

/// The answer to a query.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The export itself, in the format asked for.
    pub text: String,
    /// How many changes matched.
    pub matches: usize,
    /// What the reader should know: unknown values in the query, releases that an upgrade needs and no file has.
    pub warnings: Vec<String>,
}

/// Why a file or a query was refused. Its text is a sentence for the user.
#[derive(Clone, Debug)]
pub struct Error(Cause);

#[derive(Clone, Debug)]
enum Cause {
    File { name: String, refusal: Refusal },
    Query(Advice),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::File { name, refusal } => f.write_str(&present::refused(name, refusal)),
            Cause::Query(advice) => advice.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl Changelogs {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads release notes as markdown, plain text or JSON, or OSV's records, and returns warnings about it.
    ///
    /// `name` labels the source, and gives the version of notes that name none. Loading a text again changes nothing.
    ///
    /// # Errors
    ///
    /// If the text is empty, is no release notes (a PDF, a manifest, a key, source code) or passes a size limit.
    /// What is loaded stays, and exports name the file as unread until it is added again.
    pub fn add(&mut self, name: &str, text: impl Into<String>) -> Result<Vec<String>, Error> {
        match self.library.read_notes(name, Ok(text.into())) {
            Ok(added) => Ok(added
                .warnings()
                .map(|warning| present::warned(name, warning))
                .collect()),
            Err(refusal) => Err(Error(Cause::File {
                name: name.into(),
                refusal,
            })),
        }
    }

    /// Loads one of your own files, such as a manifest or source code, to be checked against the notes and
    /// Kubernetes' built-in facts.
    ///
    /// Exports then name it by `path`, with line numbers but never its text. Only a patch has that.
    ///
    /// # Errors
    ///
    /// If it is not text, or passes a size limit. Exports then name it as unread, as they do an empty file.
    pub fn add_own(&mut self, path: &str, text: impl Into<String>) -> Result<(), Error> {
        match self.library.read_own(path, Ok(text.into().into_bytes())) {
            Err(model::Cause::Refused(refusal)) if refusal != Refusal::Empty => {
                Err(Error(Cause::File {
                    name: path.into(),
                    refusal,
                }))
            }
            _ => Ok(()),
        }
    }

    /// Loads the old and the new lock file of a project. Exports are then about the updates between them, with the
    /// notes that [`add`](Self::add) has loaded under each package's name, such as `serde/CHANGELOG.md`. Each call adds a
    /// pair.
    ///
    /// # Errors
    ///
    /// If either is no lock file, or they are of different ecosystems.
    pub fn add_locks(
        &mut self,
        before: impl Into<String>,
        after: impl Into<String>,
    ) -> Result<(), Error> {
        let refused = |name: &'static str| {
            move |refusal: Refusal| {
                Error(Cause::File {
                    name: name.into(),
                    refusal,
                })
            }
        };
        let before =
            import::read_lock("before", before.into()).map_err(refused("The old lock file"))?;
        let after =
            import::read_lock("after", after.into()).map_err(refused("The new lock file"))?;
        self.library
            .compare(LoadId::new(0), before, after)
            .map_err(refused("The new lock file"))
    }

    /// Writes the changes that match `query`.
    ///
    /// # Errors
    ///
    /// If the query is too long, or asks for an upgrade that has no answer, such as a downgrade.
    pub fn export(&self, query: &str, format: Format) -> Result<Export, Error> {
        self.export_with(query, &ExportOptions::new(format))
    }

    /// Like an export as [`Format::Patch`], but with the edits that need a decision too, such as dropping a flag.
    ///
    /// # Errors
    ///
    /// As for [`export`](Self::export).
    pub fn patch_all(&self, query: &str) -> Result<Export, Error> {
        self.export_with(
            query,
            &ExportOptions {
                decisions: Decisions::All,
                ..ExportOptions::new(Format::Patch)
            },
        )
    }

    fn export_with(&self, query: &str, options: &ExportOptions) -> Result<Export, Error> {
        let answer = Answer::of(self.library.catalog(), query)
            .exportable()
            .map_err(|advice| Error(Cause::Query(advice)))?;
        Ok(Export {
            text: present::export(&answer, options),
            matches: answer.matches.hits.len(),
            warnings: [
                answer.warnings(),
                present::unread_sentences(answer.unread().filter(|unread| unread.matters())),
            ]
            .concat(),
        })
    }
}
