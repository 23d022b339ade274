//! What a catalog holds, and the questions that it answers.

use std::ops::Range;
use std::sync::Arc;

use index_vec::IndexVec;
use memchr::memmem::Finder;

use super::facet::{Facets, Flag};
use super::project::Project;
use super::release::CatalogRelease;
use crate::model::{
    Advisory, ChangeId, Dependency, Detail, Entry, EntryId, Extract, IdSet, Kinds, Marks,
    ProjectId, ReleaseId, Source, SourceId, StableId, Statements, ValueId, Version, stable_hash,
};

/// An entry's place in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub source: SourceId,
    pub entry: EntryId,
    pub project: ProjectId,
    pub release: Option<ReleaseId>,
    /// Whether its PR number identifies it: it was generated from that PR, and is the release's first to say so.
    pub owns_pr: bool,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub(super) members: Range<usize>,
    /// From its labels or its first word.
    pub labelled_kinds: Kinds,
    pub marks: Marks,
    pub statements: Statements,
}

impl Change {
    pub fn kinds(&self) -> Kinds {
        let mut kinds = self.labelled_kinds;
        kinds.add(
            self.statements
                .implied_kind()
                .map(Kinds::from)
                .unwrap_or_default(),
        );
        kinds.or_other()
    }
}

#[derive(Default)]
pub struct Catalog {
    pub sources: IndexVec<SourceId, Arc<Source>>,
    /// Unlike the sources' own names, these all differ.
    pub file_names: IndexVec<SourceId, String>,
    pub projects: IndexVec<ProjectId, Project>,
    /// By project, then newest first.
    pub releases: IndexVec<ReleaseId, CatalogRelease>,
    /// In the order in which the list shows them.
    pub changes: IndexVec<ChangeId, Change>,
    pub facets: Facets,
    pub(super) members: Vec<Member>,
    /// `None` for a withheld note that no other source has.
    pub(super) change_of: IndexVec<SourceId, IndexVec<EntryId, Option<ChangeId>>>,
}

impl Catalog {
    /// A change's entries; the first gives its wording.
    pub fn members(&self, change: ChangeId) -> &[Member] {
        &self.members[self.changes[change].members.clone()]
    }

    pub fn entry(&self, member: &Member) -> (&Source, &Entry) {
        let source = &self.sources[member.source];
        (source, &source.entries[member.entry])
    }

    pub fn entries(&self, change: ChangeId) -> impl Iterator<Item = (&Source, &Entry)> {
        self.members(change).iter().map(|member| self.entry(member))
    }

    pub fn wording(&self, change: ChangeId) -> (&Source, &Entry) {
        self.entry(&self.members(change)[0])
    }

    /// A change's wording in searchable form.
    pub fn searchable(&self, change: ChangeId) -> &str {
        let (source, entry) = self.wording(change);
        source.searchable(entry)
    }

    pub fn project_of(&self, change: ChangeId) -> ProjectId {
        self.members(change)[0].project
    }

    pub fn version(&self, release: ReleaseId) -> &Version {
        &self.releases[release].version
    }

    /// Newest first.
    pub fn releases_of_project(&self, project: ProjectId) -> &[CatalogRelease] {
        &self.releases[self.projects[project].releases.clone()].raw
    }

    /// The project's releases that `version` contains.
    pub fn releases_inside(
        &self,
        project: ProjectId,
        version: &Version,
    ) -> impl Iterator<Item = ReleaseId> {
        let project = &self.projects[project];
        project
            .release_ids()
            .filter(|&release| project.ancestry.contains(version, self.version(release)))
    }

    pub fn releases_of(&self, change: ChangeId) -> impl Iterator<Item = ReleaseId> + Clone {
        self.facets
            .releases
            .of(change)
            .iter()
            .map(|value| ReleaseId::new(value.index()))
    }

    /// Of the releases that `counts` accepts, the oldest that has the change: a final one if there is any.
    pub fn first_release(
        &self,
        change: ChangeId,
        counts: impl Fn(ReleaseId) -> bool,
    ) -> Option<ReleaseId> {
        let releases = self.releases_of(change).filter(|&release| counts(release));
        releases.max_by_key(|&release| (self.releases[release].is_final(), release))
    }

    pub fn changes_in(&self, releases: &IdSet<ReleaseId>) -> IdSet<ChangeId> {
        self.facets.releases.having(&releases.parallel())
    }

    /// Set if some of the notes are only a part of their files.
    pub fn extract(&self) -> Option<&Extract> {
        self.sources
            .iter()
            .find_map(|source| source.extract.as_deref())
    }

    pub fn advisory(&self, change: ChangeId) -> Option<&Advisory> {
        match self.wording(change).1.detail.as_deref() {
            Some(Detail::Advisory(advisory)) => Some(advisory),
            _ => None,
        }
    }

    pub fn dependency(&self, change: ChangeId) -> Option<&Dependency> {
        match self.wording(change).1.detail.as_deref() {
            Some(Detail::Dependency(dependency)) => Some(dependency),
            _ => None,
        }
    }

    pub fn has_flag(&self, change: ChangeId, flag: Flag) -> bool {
        self.facets.flags.of(change).contains(&ValueId::from(flag))
    }

    pub fn changes_where(&self, holds: impl Fn(ChangeId) -> bool) -> IdSet<ChangeId> {
        IdSet::of(
            self.changes.len(),
            self.changes.indices().filter(|&change| holds(change)),
        )
    }

    pub fn releases_where(&self, holds: impl Fn(&CatalogRelease) -> bool) -> IdSet<ReleaseId> {
        IdSet::of(
            self.releases.len(),
            self.releases
                .indices()
                .filter(|&release| holds(&self.releases[release])),
        )
    }

    /// The changes with `needle`, in searchable form, in any of their wordings.
    pub fn search(&self, needle: &str) -> IdSet<ChangeId> {
        let finder = Finder::new(needle);
        let mut found = IdSet::empty(self.changes.len());
        for (source, change_of) in self.sources.iter().zip(&self.change_of) {
            found.extend(source.search(&finder).filter_map(|entry| change_of[entry]));
        }
        found
    }

    /// Any one of these finds the change, so links and ticks survive a newer copy of a file, and other folding.
    pub fn stable_ids(&self, change: ChangeId) -> impl Iterator<Item = StableId> {
        self.members(change)
            .iter()
            .filter_map(|member| self.stable_id(member))
    }

    pub(super) fn stable_id(&self, member: &Member) -> Option<StableId> {
        let (source, entry) = self.entry(member);
        let project = stable_hash(self.projects[member.project].key.as_bytes(), 0);
        let prs = source.prs(entry).fold(project, |seed, (number, _)| {
            stable_hash(&number.to_le_bytes(), seed)
        });
        let hash = match entry.detail.as_deref() {
            Some(Detail::Advisory(advisory)) => stable_hash(advisory.id.as_bytes(), prs),
            _ if member.owns_pr => prs,
            _ if source.markdown(entry).is_empty() => return None,
            _ => {
                let release = member
                    .release
                    .map_or("", |release| self.version(release).as_str());
                let placed = stable_hash(release.as_bytes(), prs ^ entry.wording);
                stable_hash(source.heading(entry).as_bytes(), placed)
            }
        };
        Some(StableId::from_hash(hash))
    }
}
