//! What OSV's records say. Links store these types by their field names.

use serde::{Deserialize, Serialize};

use super::advisory::Exposure;
use super::package::Package;
use super::version::Version;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Database {
    pub records: Vec<Record>,
    /// What the records can be trusted to cover. A request that failed has none.
    pub inquiries: Vec<Inquiry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inquiry {
    pub package: Package,
    /// The key of the project for which it was asked.
    pub project: Option<String>,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    /// Records that the user gave, which may be any part of the database.
    GivenRecords,
    Versions(Vec<Version>),
    AllVersions,
}

/// One record's account of one package.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub aliases: Vec<String>,
    pub title: String,
    pub severity: Option<String>,
    pub package: Package,
    /// The repositories that it links to, spelled as project keys.
    pub repositories: Vec<String>,
    pub spans: Vec<Span>,
    pub versions: Vec<Version>,
    /// False if it has ranges that are not in versions, or none at all.
    pub is_exhaustive: bool,
    /// Whether it only informs, as one that calls a package unmaintained does.
    #[serde(default)]
    pub is_notice: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// `None` for the very first release.
    pub introduced: Option<Version>,
    pub end: SpanEnd,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SpanEnd {
    Fixed(Version),
    LastAffected(Version),
    Open,
}

impl Database {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.inquiries.is_empty()
    }

    pub fn absorb(&mut self, other: Self) {
        self.records.extend(other.records);
        self.inquiries.extend(other.inquiries);
    }
}

impl Record {
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        [&self.id]
            .into_iter()
            .chain(&self.aliases)
            .map(String::as_str)
    }

    pub fn exposure(&self, version: &Version) -> Exposure {
        if self.versions.contains(version) || self.spans.iter().any(|span| span.contains(version)) {
            Exposure::Affected
        } else if self.is_exhaustive {
            Exposure::Safe
        } else {
            Exposure::Unknown
        }
    }

    pub fn fixes(&self) -> impl Iterator<Item = &Version> {
        self.spans.iter().filter_map(|span| match &span.end {
            SpanEnd::Fixed(version) => Some(version),
            _ => None,
        })
    }
}

impl Span {
    fn contains(&self, version: &Version) -> bool {
        self.introduced
            .as_ref()
            .is_none_or(|first| first <= version)
            && match &self.end {
                SpanEnd::Fixed(fix) => version < fix,
                SpanEnd::LastAffected(last) => version <= last,
                SpanEnd::Open => true,
            }
    }
}
