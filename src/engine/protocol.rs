//! What the page asks the engine, and what it gets back.

use serde::{Deserialize, Serialize};

use super::LoadId;
use crate::export::Format;
use crate::link::View;
use crate::listing::{Card, Figure, Heading};
use crate::model::Nature;
use crate::query::{Completion, Field, Fix, Hint};
use crate::upgrade::{Name, Outcome};

/// First row and one past the last.
pub type RowRange = (usize, usize);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    LoadSample(LoadId),
    /// With a link's `data`.
    LoadLink(LoadId, String),
    Remove(LoadId),
    View(Settings, RowRange),
    /// More rows of the last view.
    Rows(RowRange),
    /// A query and the caret's byte offset in it.
    Complete(String, usize),
    /// The source lines of a change.
    Lines(usize),
    /// Every change that names a gate, flag or other word.
    History(String),
    /// A query, and the ids of ticked changes.
    Export(String, Format, Vec<String>),
    Share(Sharing),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Response {
    /// A refusal completes "FILE …", except for a link, where it is a sentence.
    Loaded(LoadId, Result<Loaded, String>),
    Done,
    View(Box<Overview>, Rows),
    Rows(Rows),
    /// With the query that they complete.
    Completions(String, Vec<Completion>),
    Lines(Vec<Excerpt>),
    History(History),
    Export(Format, Result<String, String>),
    /// With the request that they answer.
    Share(Sharing, Offers),
}

/// What a link is wanted for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sharing {
    pub query: String,
    /// The loads that have no address, and so must travel in the link.
    pub local: Vec<LoadId>,
    /// Loads that may not be release notes, but that the user has said are.
    pub vouched: Vec<LoadId>,
    /// By name, the files that the user has put in or left out.
    pub chosen: Vec<(String, bool)>,
}

/// A file whose text a link could hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub is_included: bool,
    pub is_needed: bool,
    /// Whether it is, or may be, something other than release notes.
    pub is_suspect: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub query: String,
    pub view: View,
    /// Keys of sections and facet lists that the user opened or closed.
    pub toggled: Vec<String>,
    /// What is typed in each facet's own search box.
    pub facet_searches: Vec<(Field, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loaded {
    Sources(Vec<Summary>),
    /// With the name under which the same text is loaded.
    Duplicate(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub name: String,
    pub nature: Nature,
    pub fingerprint: String,
    /// "12 releases, 340 entries"
    pub contents: String,
    /// One line for each reason, with line numbers.
    pub set_aside: Vec<String>,
    /// Each completes "FILE …".
    pub warnings: Vec<String>,
    /// For an extract, the query that chose it.
    pub extract_of: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    pub total: usize,
    pub matching: usize,
    pub row_count: usize,
    pub hints: Vec<Hint>,
    /// Why there are no rows, if there are none.
    pub empty: Option<Hint>,
    pub facets: Vec<FacetList>,
    pub chart: Vec<Bar>,
    /// In the upgrade view, what the pickers offer, newest first.
    pub versions: Vec<String>,
    pub plan: Option<PlanSummary>,
    /// Addresses of the files that would close an upgrade's gaps, where they are known.
    pub missing_addresses: Vec<String>,
    /// The query with a known version in place of an unknown one.
    pub nearest_versions: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FacetList {
    pub field: Field,
    pub values: Vec<FacetValue>,
    /// How many values are not listed.
    pub more: usize,
    pub is_long: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FacetValue {
    pub value: String,
    pub count: u32,
    /// If the query ticks it, how the query spells it.
    pub ticked: Option<String>,
    /// For a series, whether its releases are listed below it.
    pub open: Option<bool>,
    pub is_nested: bool,
}

/// One release, or a run of them when there are too many to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bar {
    pub oldest: String,
    /// `None` if the bar is one release.
    pub newest: Option<String>,
    pub matches: u32,
    pub action_required: u32,
    pub security: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlanSummary {
    pub title: String,
    pub from: String,
    pub to: String,
    pub coverage: String,
    pub warnings: Vec<String>,
    pub caveats: Vec<String>,
    pub json_addresses: Vec<String>,
    /// Each with the row that it leads to.
    pub figures: Vec<(usize, Figure)>,
    /// The ids of each change on the checklist.
    pub tasks: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows {
    pub first: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Row {
    /// With whether its section is open.
    Heading(Heading, bool),
    Change(Box<Card>),
    Advisory(Box<Card>, Assessment),
    Names(Vec<Name>),
    /// A module and its net change.
    Dependency(String, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub id: String,
    pub title: String,
    pub severity: String,
    pub outcome: Outcome,
    pub explanation: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// "CHANGELOG-1.27.md, line 412 · 1.27.4"
    pub place: String,
    pub first_line: u32,
    /// Empty for an extract, which has no source text.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub total: usize,
    pub cards: Vec<Card>,
}

/// Encoded content for a link; `None` where it would be too large.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offers {
    pub files: Vec<Candidate>,
    pub whole: Option<String>,
    pub extract: Option<String>,
    pub matching: usize,
}

pub fn facet_key(field: Field) -> String {
    format!("facet {}", field.row().name)
}

pub fn series_key(series: &str) -> String {
    format!("series {series}")
}
