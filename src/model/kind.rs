//! The fixed vocabulary for what a note is.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

/// In the order in which reports list them. Links store these positions, so add new kinds at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Security,
    Removal,
    Deprecation,
    ApiChange,
    Feature,
    Fix,
    Performance,
    Change,
    Documentation,
    Test,
    Dependency,
    Other,
}

impl Kind {
    pub const ALL: [Self; 12] = [
        Self::Security,
        Self::Removal,
        Self::Deprecation,
        Self::ApiChange,
        Self::Feature,
        Self::Fix,
        Self::Performance,
        Self::Change,
        Self::Documentation,
        Self::Test,
        Self::Dependency,
        Self::Other,
    ];

    /// As queries and exports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Security => "security",
            Self::Removal => "removal",
            Self::Deprecation => "deprecation",
            Self::ApiChange => "api-change",
            Self::Feature => "feature",
            Self::Fix => "fix",
            Self::Performance => "performance",
            Self::Change => "change",
            Self::Documentation => "documentation",
            Self::Test => "test",
            Self::Dependency => "dependency",
            Self::Other => "other",
        }
    }

    pub fn position(self) -> usize {
        self as usize
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kinds(u16);

impl Kinds {
    pub fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    pub fn has(self, kind: Kind) -> bool {
        self.0 & Self::from(kind).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn add(&mut self, more: impl Into<Self>) {
        self.0 |= more.into().0;
    }

    /// "Other" stands alone, for a note that has no kind besides.
    pub fn or_other(self) -> Self {
        let specific = Self(self.0 & !Self::from(Kind::Other).0);
        if specific.is_empty() {
            Kind::Other.into()
        } else {
            specific
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        Self(1 << kind.position())
    }
}

bitflags! {
    /// Facts about a note beside its kinds. Links store these bits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Marks: u8 {
        const ACTION_REQUIRED = 1;
        const KNOWN_ISSUE = 1 << 1;
        /// The note was generated from one pull request, so its number identifies the change.
        const GENERATED = 1 << 2;
        /// The publisher withheld the note; it counts only if another source has it.
        const WITHHELD = 1 << 3;
        /// The kind comes from the note's first word, not from a label.
        const KIND_INFERRED = 1 << 4;
        /// The first release took this text for a note, and later ones do not. It is in no list, and is kept so that
        /// a stored `id:` link still finds it.
        const RETIRED = 1 << 5;
        /// The note stands on its release's own line. Earlier releases did not read it, so no id may rest on it.
        const IN_HEADING = 1 << 6;
    }

    /// What a note's own sentences say, whatever its labels do.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Statements: u16 {
        const BREAKING = 1;
        const STEP_BEFORE_UPGRADE = 1 << 1;
        const NO_ACTION = 1 << 2;
        const REMOVAL = 1 << 3;
        const DEPRECATION = 1 << 4;
        /// It speaks of several breaking changes.
        const BREAKING_LIST = 1 << 5;
        /// It takes an earlier change back.
        const REVERSAL = 1 << 6;
    }
}

impl Statements {
    pub fn implied_kind(self) -> Option<Kind> {
        if self.contains(Self::REMOVAL) {
            Some(Kind::Removal)
        } else {
            self.contains(Self::DEPRECATION)
                .then_some(Kind::Deprecation)
        }
    }
}
