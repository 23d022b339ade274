//! Many sources as one: projects, their releases, and entries folded into changes.

mod ancestry;
mod facet;
mod fold;
mod projects;

use std::sync::Arc;

pub use ancestry::Ancestry;
pub use facet::{Facet, Facets, Flag};
use fixedbitset::FixedBitSet;
pub use projects::{CatalogRelease, Project};

use crate::model::{
    Advisory, Dependency, Detail, Entry, Extract, Kind, Kinds, Marks, Source, order_by, sorted, stable_hash,
};

/// An entry's place in the catalog.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub source: u32,
    pub entry: u32,
    pub project: u32,
    /// Index into the catalog's releases.
    pub release: Option<u32>,
    /// Whether its PR number identifies it: it was generated from that PR, and is the release's first to say so.
    pub owns_pr: bool,
}

#[derive(Clone, Debug)]
pub struct Change {
    members: (u32, u32),
    pub kinds: Kinds,
    pub marks: Marks,
}

#[derive(Default)]
pub struct Catalog {
    /// By name, so that the order of loading shows nowhere.
    pub sources: Vec<Arc<Source>>,
    pub projects: Vec<Project>,
    /// By project, then newest first.
    pub releases: Vec<CatalogRelease>,
    /// In the order in which the list shows them.
    pub changes: Vec<Change>,
    pub facets: Facets,
    members: Vec<Member>,
    /// By source and entry; `None` for a withheld note that no other source has.
    change_of: Vec<Vec<Option<u32>>>,
}

impl Catalog {
    pub fn new(sources: &[&Arc<Source>]) -> Self {
        let by_name = order_by(sources.len(), &|a, b| sources[a].name.cmp(&sources[b].name));
        let sources = by_name.into_iter().map(|at| Arc::clone(sources[at])).collect();
        let mut catalog = Self { sources, ..Self::default() };
        let mut members = projects::arrange(&mut catalog);
        let groups = fold::groups(&catalog, &mut members);
        catalog.gather(&members, &groups);
        catalog.facets = Facets::of(&catalog);
        catalog
    }

    /// A change's entries; the first gives its wording.
    pub fn members(&self, change: usize) -> &[Member] {
        let (start, end) = self.changes[change].members;
        &self.members[start as usize..end as usize]
    }

    pub fn entry(&self, member: &Member) -> (&Source, &Entry) {
        let source = &self.sources[member.source as usize];
        (source, &source.entries[member.entry as usize])
    }

    pub fn wording(&self, change: usize) -> (&Source, &Entry) {
        self.entry(&self.members(change)[0])
    }

    /// A change's wording in searchable form.
    pub fn searchable(&self, change: usize) -> &str {
        let (source, entry) = self.wording(change);
        source.searchable(entry)
    }

    pub fn release(&self, index: u32) -> &CatalogRelease {
        &self.releases[index as usize]
    }

    /// Of the releases that `counts` accepts, the oldest that has the change: a final one if there is any.
    pub fn first_release(&self, change: usize, counts: &dyn Fn(u32) -> bool) -> Option<u32> {
        let releases = self.facets.releases.of(change).iter().copied().filter(|&release| counts(release));
        releases.max_by_key(|&release| (self.release(release).is_final(), release))
    }

    /// Set if the notes are only the part of some files that a link holds.
    pub fn extract(&self) -> Option<&Extract> {
        self.sources.iter().find_map(|source| source.extract.as_deref())
    }

    pub fn advisory(&self, change: usize) -> Option<&Advisory> {
        match self.wording(change).1.detail.as_deref() {
            Some(Detail::Advisory(advisory)) => Some(advisory),
            _ => None,
        }
    }

    pub fn dependency(&self, change: usize) -> Option<&Dependency> {
        match self.wording(change).1.detail.as_deref() {
            Some(Detail::Dependency(dependency)) => Some(dependency),
            _ => None,
        }
    }

    pub fn has_flag(&self, change: usize, flag: Flag) -> bool {
        self.facets.flags.of(change).contains(&(flag as u32))
    }

    pub fn changes_where(&self, holds: &dyn Fn(usize) -> bool) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.changes.len());
        set.extend((0..self.changes.len()).filter(|&change| holds(change)));
        set
    }

    pub fn releases_where(&self, holds: &dyn Fn(&CatalogRelease) -> bool) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.releases.len());
        set.extend((0..self.releases.len()).filter(|&release| holds(&self.releases[release])));
        set
    }

    /// The changes with `needle`, in searchable form, in any of their wordings.
    pub fn search(&self, needle: &str) -> FixedBitSet {
        let finder = memchr::memmem::Finder::new(needle);
        let mut set = FixedBitSet::with_capacity(self.changes.len());
        for (source, change_of) in self.sources.iter().zip(&self.change_of) {
            source.search(&finder, |entry| set.extend(change_of[entry].map(|change| change as usize)));
        }
        set
    }

    /// The names by which links and ticks know a change. Any one finds it, so they survive a newer copy of a file.
    pub fn ids(&self, change: usize) -> impl Iterator<Item = u64> {
        self.members(change).iter().filter_map(|member| {
            let (source, entry) = self.entry(member);
            let seed = stable_hash(self.projects[member.project as usize].key.as_bytes(), 0);
            let seed = source.prs(entry).fold(seed, |seed, (number, _)| stable_hash(&number.to_le_bytes(), seed));
            let id = match entry.detail.as_deref() {
                Some(Detail::Advisory(advisory)) => stable_hash(advisory.id.as_bytes(), seed),
                _ if member.owns_pr => seed,
                _ if source.markdown(entry).is_empty() => return None,
                _ => {
                    let release = member.release.map_or("", |release| self.release(release).version.as_str());
                    [release, source.heading(entry)]
                        .iter()
                        .fold(seed ^ entry.wording, |seed, part| stable_hash(part.as_bytes(), seed))
                }
            };
            Some(id >> 16)
        })
    }

    /// Builds the changes from each member's group, and puts them in order.
    fn gather(&mut self, members: &[Member], groups: &[u32]) {
        let release_rank = |member: &Member| member.release.map_or(u64::from(u32::MAX >> 4), u64::from);
        // Wording comes from markdown before JSON, a final release before others, and the newest of those.
        let preference = |member: &Member| {
            let is_final = member.release.is_some_and(|release| self.release(release).is_final());
            (self.entry(member).0.origin as u64) << 30 | u64::from(!is_final) << 29 | release_rank(member)
        };
        let keys = members.iter().zip(groups).map(|(member, &group)| u64::from(group) << 32 | preference(member));
        let by_group = sorted(keys.zip(0..).collect());

        let (mut changes, mut order, mut start) = (Vec::new(), Vec::new(), 0);
        for group in by_group.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32) {
            let entries = group.iter().map(|&(_, member)| self.entry(&members[member as usize]).1);
            let (kinds, marks) = combine_labels(entries);
            let first = &members[group[0].1 as usize];
            if !marks.contains(Marks::WITHHELD) {
                let urgency =
                    if marks.contains(Marks::ACTION_REQUIRED) { 0 } else { 1 + u64::from(!kinds.has(Kind::Security)) };
                order.push((release_rank(first) << 34 | urgency << 32 | u64::from(group[0].1), changes.len() as u32));
                changes.push(Change { members: (start, start + group.len() as u32), kinds, marks });
            }
            start += group.len() as u32;
        }

        self.change_of = self.sources.iter().map(|source| vec![None; source.entries.len()]).collect();
        self.members.reserve_exact(members.len());
        for (_, unsorted) in sorted(order) {
            let (change, start) = (&changes[unsorted as usize], self.members.len() as u32);
            for &(_, member) in &by_group[change.members.0 as usize..change.members.1 as usize] {
                let member = members[member as usize];
                self.change_of[member.source as usize][member.entry as usize] = Some(self.changes.len() as u32);
                self.members.push(member);
            }
            self.changes.push(Change { members: (start, self.members.len() as u32), ..*change });
        }
    }
}

/// A change takes its labels from all its entries. A stated kind beats an inferred one, and any kind beats "other".
fn combine_labels<'a>(entries: impl Iterator<Item = &'a Entry>) -> (Kinds, Marks) {
    let (mut stated, mut inferred, mut marks, mut withheld) =
        (Kinds::default(), Kinds::default(), Marks::empty(), true);
    for entry in entries {
        if !entry.marks.contains(Marks::KIND_INFERRED) {
            stated.add(entry.kinds);
        } else if inferred.is_empty() {
            inferred = entry.kinds;
        }
        marks |= entry.marks;
        withheld &= entry.marks.contains(Marks::WITHHELD);
    }
    marks.set(Marks::WITHHELD, withheld);
    marks.set(Marks::KIND_INFERRED, stated.is_empty() && !inferred.is_empty());
    let kinds = if stated.is_empty() { inferred } else { stated };
    let specific = Kinds(kinds.0 & !Kinds::from(Kind::Other).0);
    (if specific.is_empty() { Kind::Other.into() } else { specific }, marks)
}
