//! Notes as a link stores them. These types are frozen: postcard stores no field names, so any change to them, even of
//! order, would be a new format with types of its own.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notes {
    Files(Vec<File>),
    Extract(Extract),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extract {
    /// These three are empty since format 2, whose attachments hold them as facts.
    pub query: String,
    pub warnings: Vec<String>,
    pub had_advisories: bool,
    pub sources: Vec<Source>,
    pub changes: Vec<Change>,
    /// For each entry, in order, its line less that of the last entry in the same release of the same source.
    pub lines: Vec<i32>,
    /// One for each PR that an entry lists, in order.
    pub numbers: Vec<u32>,
    /// One for each author that an entry counts, in order.
    pub logins: Vec<String>,
    /// One for each entry that `has_wording`, in order. Like compresses best beside like.
    pub wordings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub project_key: String,
    pub project_title: String,
    pub repository: Option<String>,
    pub is_labels: bool,
    pub one_series: bool,
    pub is_generated: bool,
    pub releases: Vec<Release>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Release {
    pub version: String,
    pub package: Option<String>,
    pub day: Option<String>,
    pub typed_date: Option<String>,
    pub since: Option<String>,
    pub yanked: bool,
    pub pending: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub kinds: u16,
    pub marks: u8,
    pub heading: String,
    pub findable: String,
    pub sigs: Vec<String>,
    pub components: Vec<String>,
    pub cves: Vec<String>,
    pub citations: Vec<(String, String)>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub source: usize,
    pub release: Option<usize>,
    pub owns_pr: bool,
    pub has_wording: bool,
    /// Each PR's address up to its number, relative to the repository if it starts with `/`.
    /// `None` here and in `authors` means the same as the entry before.
    pub prs: Option<Vec<String>>,
    pub authors: Option<usize>,
}

impl Notes {
    pub fn is_within_limits(&self) -> bool {
        match self {
            Self::Files(files) => files.len() <= limits::LINK_FILES,
            Self::Extract(extract) => {
                let entries: usize = extract
                    .changes
                    .iter()
                    .map(|change| change.entries.len())
                    .sum();
                extract.sources.len() <= limits::LINK_SOURCES && entries <= limits::LINK_ENTRIES
            }
        }
    }

    /// About how many bytes at the end are words and not numbers.
    pub fn prose_length(&self) -> usize {
        let Self::Extract(extract) = self else {
            return 0;
        };
        extract
            .logins
            .iter()
            .chain(&extract.wordings)
            .map(|text| text.len() + 1)
            .sum()
    }
}

/// By source and release, the line of the last entry there. [`Extract::lines`] counts from it.
#[derive(Default)]
pub struct LastLines(HashMap<(usize, Option<usize>), i32>);

impl LastLines {
    pub fn step_to(&mut self, entry: &Entry, line: usize) -> i32 {
        let line = i32::try_from(line).unwrap_or(0);
        line - self
            .0
            .insert((entry.source, entry.release), line)
            .unwrap_or(0)
    }

    pub fn step_by(&mut self, entry: &Entry, step: i32) -> usize {
        let line = self.0.entry((entry.source, entry.release)).or_insert(0);
        *line = line.wrapping_add(step);
        usize::try_from(*line).unwrap_or(0)
    }
}
