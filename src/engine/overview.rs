//! All that a view shows around its rows.

use serde::{Deserialize, Serialize};

use crate::locate::Lookup;
use crate::model::StableId;
use crate::present::{Advice, Shortcut, Summary};
use crate::query::Field;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    pub total: usize,
    pub matching: usize,
    pub row_count: usize,
    pub advice: Vec<Advice>,
    /// Why there are no rows, if there are none.
    pub empty: Option<Advice>,
    pub facets: Vec<FacetList>,
    pub chart: Vec<Bar>,
    pub pickers: Pickers,
    pub plan: Option<Plan>,
    pub remedies: Remedies,
    /// How many own files were checked, if any.
    pub checked: Option<usize>,
    pub locks: Locks,
    /// By fingerprint, the longer names of sources that share a name.
    pub renamed: Vec<(u64, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickers {
    /// Empty if there is no choice.
    pub projects: Vec<String>,
    pub project: Option<String>,
    /// That project's versions, newest first.
    pub versions: Vec<String>,
    /// The ends that the query's versions stand for.
    pub from: Option<String>,
    pub to: Option<String>,
    /// While no upgrade is asked for, the query for the step after the version that the own files run.
    pub suggested: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub summary: Summary,
    /// The row that each of the summary's figures leads to.
    pub figure_rows: Vec<usize>,
    /// The ids of each task on the checklist.
    pub tasks: Vec<Vec<StableId>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Locks {
    #[default]
    None,
    /// A single lock file, which waits for a second of its kind.
    One(String),
    /// Each name comes with its count of packages, since their names are often the same.
    Two {
        older: (String, usize),
        newer: (String, usize),
        /// Whether the order is the one in which most versions go up. Otherwise nothing but the user has fixed it.
        is_by_versions: bool,
    },
    /// Several lock files, no two of which are of one ecosystem.
    Unlike(Vec<String>),
    FromLink,
}

/// The ways to a fuller answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remedies {
    /// Addresses of the files that would close an upgrade's gaps.
    pub missing_notes: Vec<String>,
    pub missing_labels: Vec<String>,
    pub nearest_versions: Vec<Shortcut>,
    pub offer: Option<Offer>,
}

/// Something that outside services could add, if the user allows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub lookup: Lookup,
    /// What the requests tell to whom.
    pub disclosure: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FacetList {
    pub field: Field,
    pub values: Vec<FacetValue>,
    /// How many values are not listed.
    pub more: usize,
    pub is_searchable: bool,
    pub is_expanded: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FacetValue {
    pub value: String,
    /// For a version, its projects, if several are loaded.
    pub projects: Vec<String>,
    pub count: usize,
    /// If the query ticks it, how the query spells it.
    pub ticked: Option<String>,
    /// For a series, whether its releases are listed below it.
    pub is_open: Option<bool>,
    pub is_nested: bool,
}

/// One release, or a run of them when there are too many to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bar {
    pub oldest: String,
    pub newest: String,
    pub counts: BarCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BarCounts {
    pub matches: usize,
    pub action_required: usize,
    pub security: usize,
}
