//! The one account of what an answer rests on.
//!
//! A count becomes a [`Total`] only here, and a total is exact only if every input that it needs was read. Headlines,
//! figures and the exit code are made from totals, so none of them decides for itself that the answer is whole.

use super::gaps::Gaps;
use super::security::Consulted;
use crate::catalog::Catalog;
use crate::model::{InputKind, Unread};

#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    has_notes: bool,
    /// Whether the publisher's labels, which mark more notes as urgent, are loaded wherever it has any.
    has_labels: bool,
    has_own_files: bool,
    /// Whether no notes are loaded at all, and built-in facts answer for the own files instead.
    pub is_by_facts_alone: bool,
    /// False where the own files are kept out of the answer.
    pub shows_findings: bool,
    /// Whether notes or lock files were given that could not be read.
    lacks_inputs: bool,
    pub advisories: Consulted,
    /// Whether a filter has taken notes away.
    pub is_narrowed: bool,
}

/// What is counted. Each needs other inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Notes,
    Tasks,
    Findings,
    Advisories,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    count: usize,
    is_exact: bool,
}

impl Coverage {
    /// Returns the coverage of the inputs, before any upgrade is asked about.
    pub fn of_inputs(catalog: &Catalog, is_narrowed: bool, shows_findings: bool) -> Self {
        let lacks = |is_own: bool| {
            catalog.unread.iter().any(|unread: &Unread| {
                unread.matters() && (unread.input == InputKind::OwnFile) == is_own
            })
        };
        Self {
            has_notes: true,
            has_labels: true,
            has_own_files: catalog.own.as_ref().is_some_and(|own| own.used.checked > 0)
                && !lacks(true)
                && !catalog.has_unplaced_uses(),
            is_by_facts_alone: false,
            shows_findings,
            lacks_inputs: lacks(false),
            advisories: Consulted::Everything,
            is_narrowed,
        }
    }

    pub fn of_upgrade(self, gaps: &Gaps, is_within_facts: bool, advisories: Consulted) -> Self {
        Self {
            is_by_facts_alone: gaps.has_no_notes && is_within_facts,
            has_notes: gaps.are_closed(),
            has_labels: gaps.without_labels.is_empty(),
            advisories,
            ..self
        }
    }

    /// For a package that is only added: it has advisories, and no notes to lack.
    pub fn of_addition(self) -> Self {
        Self {
            has_notes: true,
            has_labels: true,
            ..self
        }
    }

    pub fn without_notes(self) -> Self {
        Self {
            has_notes: false,
            ..self
        }
    }

    pub fn without_own_files(self) -> Self {
        Self {
            has_own_files: false,
            ..self
        }
    }

    pub fn without_advisories(self) -> Self {
        Self {
            advisories: Consulted::Nothing,
            ..self
        }
    }

    /// Returns the coverage of two upgrades together.
    pub fn and(self, other: Self) -> Self {
        Self {
            has_notes: self.has_notes && other.has_notes,
            has_labels: self.has_labels && other.has_labels,
            advisories: self.advisories.min(other.advisories),
            ..self
        }
    }

    /// Whether every release that the upgrade needs is loaded. The sections that compare releases rest on this.
    pub fn has_releases(self) -> bool {
        self.has_notes
    }

    /// Whether enough was read for a gate to pass. The user's own filter and choice of records do not count against it.
    pub fn suffices_for(self, topic: Topic) -> bool {
        !self.lacks_inputs
            && match topic {
                Topic::Notes | Topic::Tasks => self.has_notes,
                Topic::Findings => (self.has_notes || self.is_by_facts_alone) && self.has_own_files,
                Topic::Advisories => self.advisories > Consulted::Nothing,
            }
    }

    pub fn total(self, topic: Topic, count: usize) -> Total {
        let has_everything = match topic {
            Topic::Notes | Topic::Findings => true,
            Topic::Tasks => self.has_labels,
            Topic::Advisories => self.advisories == Consulted::Everything,
        };
        Total {
            count,
            is_exact: self.suffices_for(topic) && has_everything && !self.is_narrowed,
        }
    }

    /// Whether finding none of these shows that there are none.
    pub fn knows(self, topic: Topic) -> bool {
        self.total(topic, 0).is_exact
    }
}

impl Total {
    pub fn count(self) -> usize {
        self.count
    }

    /// If not, there may be more than were counted.
    pub fn is_exact(self) -> bool {
        self.is_exact
    }
}
