//! Positions in lists, each with a type of its own, and sets of them.

use std::marker::PhantomData;

use fixedbitset::FixedBitSet;
use index_vec::{Idx, define_index_type};

define_index_type! {
    /// One load: a file, or all that a link holds.
    pub struct LoadId = u32;
}
define_index_type! { pub struct SourceId = u32; }
define_index_type! { pub struct ProjectId = u32; }
define_index_type! {
    /// A release of the catalog. Within a project, a lower id is a newer release.
    pub struct ReleaseId = u32;
}
define_index_type! {
    /// A release among those of one source.
    pub struct LocalReleaseId = u32;
}
define_index_type! {
    /// An entry among those of one source.
    pub struct EntryId = u32;
}
define_index_type! {
    /// A string that one source stores once.
    pub struct SymbolId = u32;
}
define_index_type! { pub struct ChangeId = u32; }
define_index_type! {
    /// Entries that were folded into one change before they were loaded.
    pub struct GroupId = u32;
}
define_index_type! {
    /// A value of one facet.
    pub struct ValueId = u32;
}

/// A set of the ids below a fixed count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdSet<Id> {
    bits: FixedBitSet,
    id: PhantomData<Id>,
}

impl<Id: Idx> IdSet<Id> {
    pub fn empty(count: usize) -> Self {
        Self {
            bits: FixedBitSet::with_capacity(count),
            id: PhantomData,
        }
    }

    pub fn full(count: usize) -> Self {
        Self::empty(count).complement()
    }

    pub fn of(count: usize, ids: impl IntoIterator<Item = Id>) -> Self {
        let mut set = Self::empty(count);
        set.extend(ids);
        set
    }

    pub fn contains(&self, id: Id) -> bool {
        self.bits.contains(id.index())
    }

    pub fn insert(&mut self, id: Id) {
        self.bits.insert(id.index());
    }

    pub fn remove(&mut self, id: Id) {
        self.bits.remove(id.index());
    }

    pub fn len(&self) -> usize {
        self.bits.count_ones(..)
    }

    pub fn is_empty(&self) -> bool {
        self.bits.is_clear()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Id> {
        self.bits.ones().map(Id::from_usize)
    }

    pub fn add_all(&mut self, other: &Self) {
        self.bits.union_with(&other.bits);
    }

    pub fn keep_only(&mut self, other: &Self) {
        self.bits.intersect_with(&other.bits);
    }

    pub fn without(mut self, other: &Self) -> Self {
        self.bits.difference_with(&other.bits);
        self
    }

    pub fn complement(mut self) -> Self {
        self.bits.toggle_range(..);
        self
    }

    /// The same positions in a parallel list.
    pub fn parallel<Other: Idx>(&self) -> IdSet<Other> {
        IdSet {
            bits: self.bits.clone(),
            id: PhantomData,
        }
    }
}

impl<Id: Idx> Extend<Id> for IdSet<Id> {
    fn extend<Ids: IntoIterator<Item = Id>>(&mut self, ids: Ids) {
        self.bits.extend(ids.into_iter().map(Id::index));
    }
}
