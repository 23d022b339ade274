//! One release as one source describes it.

use serde::{Deserialize, Serialize};

use super::version::Version;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Date {
    /// `YYYY-MM-DD`.
    Day(String),
    /// Ambiguous (01/02/2024) or partial (June 2021): shown, never compared.
    AsTyped(String),
}

impl Date {
    pub fn day(&self) -> Option<&str> {
        match self {
            Self::Day(day) => Some(day),
            Self::AsTyped(_) => None,
        }
    }

    pub fn as_str(&self) -> &str {
        let (Self::Day(text) | Self::AsTyped(text)) = self;
        text
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Release {
    pub version: Version,
    /// In a monorepo, the package, unless it is the file's main one.
    pub package: Option<String>,
    pub date: Option<Date>,
    /// The release that these notes say they follow.
    pub since: Option<Version>,
    pub yanked: bool,
    /// Numbered, but marked as not out yet.
    pub pending: bool,
}

impl Release {
    pub fn new(version: Version) -> Self {
        Self {
            version,
            package: None,
            date: None,
            since: None,
            yanked: false,
            pending: false,
        }
    }

    pub fn is_final(&self) -> bool {
        !(self.version.is_prerelease() || self.version.is_unreleased() || self.pending)
    }

    pub fn day(&self) -> Option<&str> {
        self.date.as_ref().and_then(Date::day)
    }
}
