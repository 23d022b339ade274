//! What the page asks the engine, and what it gets back.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::overview::Overview;
use crate::import::Admission;
use crate::link::View;
use crate::locate::{Ask, Lookup, Progress, Reply};
use crate::model::{ChangeId, FetchError, LoadId, Refusal, Unread};
use crate::present::{Advice, Card, ExportOptions, Row, SourceSummary, Suggestion};
use crate::query::{Field, Query};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    View {
        settings: Settings,
        rows: Range<usize>,
    },
    /// More rows of the last view.
    Rows(Range<usize>),
    /// `caret` is a byte offset.
    Complete {
        query: String,
        caret: usize,
    },
    LoadSample(LoadId),
    LoadLink {
        load: LoadId,
        data: String,
    },
    Remove(LoadId),
    /// The source lines of a change.
    Lines(ChangeId),
    /// Every change that names a gate, flag or other word.
    History(String),
    Export(Exporting),
    Share(Sharing),
    /// Starts anew what the load had found before.
    Fetch {
        load: LoadId,
        lookup: Lookup,
    },
    Replied {
        ask: Ask,
        outcome: Result<Reply, FetchError>,
    },
    /// Keeps what has come.
    StopFetching(LoadId),
    ClearOwn,
    /// All the inputs that the page has not handed over, or that were refused.
    NotRead(Vec<Unread>),
    LoadSampleCluster,
    LoadSampleUpdate(LoadId),
    SwapLocks,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Response {
    View {
        overview: Box<Overview>,
        rows: Rows,
    },
    Rows(Rows),
    Suggestions {
        query: String,
        suggestions: Vec<Suggestion>,
    },
    Loaded {
        load: LoadId,
        result: Result<Loaded, Refusal>,
    },
    /// The file must be read from its text.
    UnreadableSnapshot(LoadId),
    Lines(Vec<Excerpt>),
    History(History),
    Export {
        asked: Exporting,
        text: Result<String, Advice>,
    },
    Share {
        asked: Sharing,
        offers: Offers,
    },
    Fetching(Fetching),
    /// For each batch of own files, the paths of those that were not simply added.
    OwnLoaded(Vec<(String, Mishap)>),
    Done,
}

/// What the user must be told about an own file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mishap {
    Skipped,
    /// The file took the place of an earlier one with the same path.
    Replaced,
    /// It came without a folder, and another has its name.
    Numbered,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fetching {
    /// Each must be answered with [`Request::Replied`].
    pub asks: Vec<Ask>,
    /// With what it has loaded, once it has ended.
    pub loads: Vec<(LoadId, Progress, Option<Loaded>)>,
    pub has_found_more: bool,
}

/// A file whose text travels apart from the request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileLoad {
    pub load: LoadId,
    pub name: String,
    pub admission: Admission,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loaded {
    pub sources: Vec<SourceSummary>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub query: String,
    pub view: View,
    /// What the user opened or closed.
    pub toggled: Vec<Toggle>,
    /// What is typed in each facet's own search box.
    pub facet_searches: Vec<(Field, String)>,
    /// Printing needs every section open.
    pub opens_every_section: bool,
    /// For printing without what touches the user's own files.
    pub hides_findings: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Toggle {
    /// The string is the key of the section's heading.
    Section(String),
    Facet(Field),
    Series(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows {
    pub first: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub release: Option<String>,
    pub file: String,
    pub first_line: usize,
    /// Empty for an extract, which has no source text.
    pub lines: Vec<String>,
    /// How many more lines the note has.
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub total: usize,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exporting {
    pub query: String,
    pub options: ExportOptions,
    pub with_findings: bool,
}

/// What a link is wanted for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sharing {
    pub query: String,
    /// The loads that have no address, and so must travel in the link.
    pub local: Vec<LoadId>,
    /// Loads that may not be release notes, but that the user has said are.
    pub vouched: Vec<LoadId>,
    /// By fingerprint, whether the user has put a file in or left it out.
    pub chosen: Vec<(u64, bool)>,
    pub with_findings: bool,
}

impl Sharing {
    /// Without the findings, the recipient could not apply `is:mine`.
    pub fn link_query(&self) -> String {
        let query = Query::parse(&self.query);
        let open = query.without_mine();
        if self.with_findings || open == query {
            self.query.clone()
        } else {
            open.to_string()
        }
    }
}

/// Encoded content for a link; `None` where it would be too large.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offers {
    pub files: Vec<Candidate>,
    pub whole: Option<String>,
    pub extract: Option<String>,
    /// For a link without notes: what the recipient could not fetch, if there is any.
    pub extras: Option<String>,
    pub matching: usize,
}

/// A file whose text a link could hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub fingerprint: u64,
    pub is_included: bool,
    pub is_needed: bool,
    /// Whether it is, or may be, something other than release notes.
    pub is_suspect: bool,
}
