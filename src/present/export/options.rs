//! What an export is asked to be.

use serde::{Deserialize, Serialize};

use crate::model::StableId;
use crate::upgrade::patch::Decisions;

/// What [`Changelogs::export`](crate::Changelogs::export) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// For a pull request or ticket; an upgrade plan if the query has `from:`.
    #[default]
    Markdown,
    /// Format 1, as `docs/json.md` describes it.
    Json,
    /// One row a change; no cell can run as a formula.
    Csv,
    /// SARIF 2.1.0, for code scanning: one result for each line of the own files that an upgrade touches.
    Sarif,
    /// The safe edits of the own files, as a unified diff for `git apply`.
    Patch,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportOptions {
    pub format: Format,
    /// The tasks that are done.
    pub ticks: Vec<StableId>,
    /// Which edits a patch holds beside the safe ones.
    pub decisions: Decisions,
}

impl ExportOptions {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            ..Self::default()
        }
    }
}
