//! For each way of slicing the changes, which values each change has.

use foldhash::HashMap;
use index_vec::{IndexVec, index_vec};

use crate::model::{ChangeId, IdSet, Order, ValueId, searchable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    ActionRequired,
    Security,
    KnownIssue,
    /// In a patch release and on at least one other branch.
    Backport,
    /// In pre-releases only.
    Prerelease,
    /// It touches the user's own files.
    Mine,
}

impl Flag {
    /// In the order of the variants.
    pub const NAMES: [&str; 6] = [
        "action-required",
        "security",
        "known-issue",
        "backport",
        "prerelease",
        "mine",
    ];
}

impl From<Flag> for ValueId {
    fn from(flag: Flag) -> Self {
        Self::new(flag as usize)
    }
}

#[derive(Default)]
pub struct Facets {
    pub flags: Facet,
    pub kinds: Facet,
    pub sigs: Facet,
    pub components: Facet,
    pub authors: Facet,
    pub cves: Facet,
    /// Parallel to the catalog's sources.
    pub files: Facet,
    /// Parallel to its projects.
    pub projects: Facet,
    /// Parallel to its releases.
    pub releases: Facet,
    /// Like `releases`, but with one value for a version that several projects have.
    pub versions: Facet,
    pub series: Facet,
}

pub struct Value {
    pub name: String,
    pub searchable: String,
    /// The last change that was given this value.
    last_holder: Option<ChangeId>,
}

#[derive(Default)]
pub struct Facet {
    pub values: IndexVec<ValueId, Value>,
    /// Each change's values, one change after another.
    held: Vec<ValueId>,
    /// Where each change's values end in `held`.
    ends: IndexVec<ChangeId, usize>,
    by_searchable: HashMap<String, ValueId>,
}

impl Facet {
    pub fn of(&self, change: ChangeId) -> &[ValueId] {
        let start = change
            .index()
            .checked_sub(1)
            .map_or(0, |before| self.ends[before]);
        &self.held[start..self.ends[change]]
    }

    pub fn names(&self, change: ChangeId) -> impl Iterator<Item = &str> {
        self.of(change)
            .iter()
            .map(|&id| self.values[id].name.as_str())
    }

    pub fn sorted_names(&self, change: ChangeId) -> Vec<&str> {
        let mut names: Vec<&str> = self.names(change).collect();
        names.order();
        names
    }

    pub fn find(&self, searchable: &str) -> Option<ValueId> {
        self.by_searchable.get(searchable).copied()
    }

    /// `holds` gets each value in searchable form.
    pub fn values_where(&self, holds: impl Fn(&str) -> bool) -> IdSet<ValueId> {
        IdSet::of(
            self.values.len(),
            self.values
                .indices()
                .filter(|&id| holds(&self.values[id].searchable)),
        )
    }

    /// The changes that have any of these values.
    pub fn having(&self, values: &IdSet<ValueId>) -> IdSet<ChangeId> {
        let has_any = |change: &ChangeId| self.of(*change).iter().any(|&id| values.contains(id));
        IdSet::of(self.ends.len(), self.ends.indices().filter(has_any))
    }

    /// How many of these changes have each value.
    pub fn counts(&self, changes: &IdSet<ChangeId>) -> IndexVec<ValueId, usize> {
        let mut counts = index_vec![0; self.values.len()];
        for change in changes.iter() {
            self.of(change).iter().for_each(|&id| counts[id] += 1);
        }
        counts
    }

    /// A facet whose ids are the positions of `names`, even if two are spelled alike.
    pub(super) fn parallel_to(names: impl Iterator<Item = impl Into<String>>) -> Self {
        let mut facet = Self::default();
        for name in names.map(Into::into) {
            facet.push(searchable::form(&name), name);
        }
        facet
    }

    pub(super) fn intern(&mut self, name: &str) -> ValueId {
        let searchable = searchable::form(name);
        self.find(&searchable)
            .unwrap_or_else(|| self.push(searchable, name.into()))
    }

    /// Gives the change that is being built a value, once.
    pub(super) fn add(&mut self, id: ValueId) {
        let change = self.ends.next_idx();
        if self.values[id].last_holder.replace(change) != Some(change) {
            self.held.push(id);
        }
    }

    pub(super) fn end_change(&mut self) {
        self.ends.push(self.held.len());
    }

    fn push(&mut self, searchable: String, name: String) -> ValueId {
        self.by_searchable
            .entry(searchable.clone())
            .or_insert(self.values.next_idx());
        self.values.push(Value {
            name,
            searchable,
            last_holder: None,
        })
    }
}
