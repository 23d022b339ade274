//! What its author should know about a query.

use super::field::Field;
use crate::catalog::Obstacle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    TooLong,
    /// `from:` or `to:` was negated or joined by OR.
    MisplacedEnd,
    TargetWithoutStart,
    NoOwnFiles,
    NoPath(Obstacle),
    NotADate {
        typed: String,
    },
    UndatedReleases {
        count: usize,
    },
    /// `shows_prefix` says that the values which start that way stand in for it.
    UnknownValue {
        field: Field,
        typed: String,
        shows_prefix: bool,
        nearest: Vec<String>,
    },
    /// A word that was searched as text, and looks like this field misspelled.
    UnknownField {
        typed: String,
        nearest: Field,
    },
}

impl Hint {
    /// Whether a part of the query means something other than its author thinks.
    pub fn is_mistake(&self) -> bool {
        !matches!(self, Self::UndatedReleases { .. })
    }
}
