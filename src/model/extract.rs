//! What a source says about itself when it is only a part of a file.

use serde::{Deserialize, Serialize};

/// The whole files had more than these notes; this is what is known of the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extract {
    /// The query that chose the notes.
    pub query: String,
    pub left_out: Hidden,
    /// Notes under no release.
    pub unplaced_notes: usize,
    pub had_advisories: bool,
    /// The query of an earlier extract, if this one was taken from it and asked for more than it held.
    pub exceeded: Option<String>,
}

/// The weighty parts of an upgrade that a filter takes away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hidden {
    pub tasks: usize,
    /// This counts those that could not be assessed too.
    pub open_advisories: usize,
    pub fixed_advisories: usize,
}

impl Hidden {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            tasks: self.tasks.saturating_add(other.tasks),
            open_advisories: self.open_advisories.saturating_add(other.open_advisories),
            fixed_advisories: self.fixed_advisories.saturating_add(other.fixed_advisories),
        }
    }
}
