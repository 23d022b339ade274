//! What a catalog holds, and the questions that it answers.

use std::ops::Range;
use std::sync::Arc;

use index_vec::{IndexVec, define_index_type};
use memchr::memmem::Finder;

use super::facet::{Facets, Flag};
use super::project::Project;
use super::release::CatalogRelease;
use crate::model::{
    Advisory, ChangeId, Dependency, Detail, Entry, EntryId, Extract, IdSet, Kinds, Marks, OwnFile,
    ProjectId, ReleaseId, Source, SourceId, StableId, Statements, Unread, Update, UsedName,
    UsedNames, ValueId, Version, stable_hash,
};

use crate::own::Claim;

define_index_type! { pub struct MemberId = u32; }

pub type Members = IndexVec<MemberId, Member>;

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
    /// The kinds that its labels or its first word give it.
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

/// How each project was folded, by its key.
#[derive(Clone, Default)]
pub struct Folds(pub(super) foldhash::HashMap<String, Arc<ProjectFold>>);

/// Its ids count the project's own members.
pub(super) struct ProjectFold {
    pub sources: Vec<Arc<Source>>,
    pub entries: Vec<EntryId>,
    pub owns_pr: Vec<bool>,
    pub groups: IndexVec<MemberId, MemberId>,
}

pub struct Updated {
    pub update: Update,
    pub project: ProjectId,
}

/// The user's own files, and what was found in them.
pub struct OwnFiles {
    /// The files are sorted by path. There are none if the names came in a link.
    pub files: Vec<Arc<OwnFile>>,
    pub used: UsedNames,
    /// Each claim about a used name, with that name's position, sorted by change.
    pub claims: Vec<(Claim, usize)>,
    /// For each imported package, the position of its imports among the used names.
    pub imports: foldhash::HashMap<String, usize>,
    /// The changes that remove or deprecate something by its name, whether or not the files use it.
    pub naming: IdSet<ChangeId>,
    /// What the files only point at, or hold in a form that cannot be read.
    pub unread: Vec<Unread>,
    /// The oldest version that the files say is running.
    pub running: Option<Version>,
}

#[derive(Default)]
pub struct Catalog {
    pub sources: IndexVec<SourceId, Arc<Source>>,
    /// Unlike the sources' own names, these all differ.
    pub file_names: IndexVec<SourceId, String>,
    pub projects: IndexVec<ProjectId, Project>,
    /// The releases are sorted by project, then newest first.
    pub releases: IndexVec<ReleaseId, CatalogRelease>,
    /// In the order in which the list shows them.
    pub changes: IndexVec<ChangeId, Change>,
    pub facets: Facets,
    /// Advisory records that are about no loaded project.
    pub stray_records: usize,
    /// `None` without own files.
    pub own: Option<OwnFiles>,
    /// Between two lock files.
    pub updates: Vec<Updated>,
    /// Whether there are two to compare, even if nothing differs.
    pub has_locks: bool,
    /// Whether two lock files that were compared seem to be of different projects.
    pub has_unlike_locks: bool,
    /// The inputs that are no part of it.
    pub unread: Vec<Unread>,
    pub folds: Folds,
    /// Every report asks for it, and a review of thousands of packages has as many sources to search.
    pub(super) first_extract: Option<Arc<Source>>,
    pub(super) changes_by_release: IndexVec<ReleaseId, Vec<ChangeId>>,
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

    /// An entry on another branch, under another PR, that says the same in other words.
    pub fn reworded_backport(&self, change: ChangeId) -> Option<Member> {
        let (first, others) = self.members(change).split_first()?;
        let series = |member: &Member| member.release.map(|release| self.version(release).series());
        let same_branch = || {
            self.members(change)
                .iter()
                .filter(|member| series(member) == series(first))
        };
        let is_reworded = |other: &&Member| {
            let (source, entry) = self.entry(other);
            entry.detail.is_none()
                && !source.markdown(entry).is_empty()
                && same_branch().all(|own| self.entry(own).1.wording != entry.wording)
        };
        others.iter().find(is_reworded).copied()
    }

    pub fn project_of(&self, change: ChangeId) -> ProjectId {
        self.members(change)[0].project
    }

    pub fn version(&self, release: ReleaseId) -> &Version {
        &self.releases[release].version
    }

    /// A loaded release that is spelled so or, for a vendor's build, the release that it is made from.
    pub fn version_meant(&self, typed: &str) -> Option<Version> {
        let version = Version::parse_any(typed)?;
        let loaded = || self.releases.iter().map(|release| &release.version);
        let same = loaded()
            .find(|known| known.as_str() == version.as_str())
            .or_else(|| loaded().find(|known| **known == version).map(|_| &version));
        same.cloned()
            .or_else(|| version.upstream())
            .or(Some(version))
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

    /// What the loaded release that is typed so contains. A series stands for its newest release.
    pub fn releases_in_version(&self, typed: &str) -> IdSet<ReleaseId> {
        let meant = self.version_meant(typed);
        let inside = self.projects.indices().filter_map(|project| {
            let release = self.releases_of_project(project).iter().find(|release| {
                meant
                    .as_ref()
                    .is_some_and(|meant| meant.covers(&release.version))
            })?;
            Some(self.releases_inside(project, &release.version))
        });
        IdSet::of(self.releases.len(), inside.flatten())
    }

    pub fn releases_of(&self, change: ChangeId) -> impl Iterator<Item = ReleaseId> + Clone {
        self.facets
            .releases
            .of(change)
            .iter()
            .map(|value| ReleaseId::new(value.index()))
    }

    /// Returns the oldest release that has the change and that `counts` accepts. A final release wins over a pre-release.
    pub fn first_release(
        &self,
        change: ChangeId,
        counts: impl Fn(ReleaseId) -> bool,
    ) -> Option<ReleaseId> {
        let releases = self.releases_of(change).filter(|&release| counts(release));
        releases.max_by_key(|&release| (self.releases[release].is_final(), release))
    }

    pub fn changes_in(&self, releases: &IdSet<ReleaseId>) -> IdSet<ChangeId> {
        let changes = releases
            .iter()
            .flat_map(|release| &self.changes_by_release[release]);
        IdSet::of(self.changes.len(), changes.copied())
    }

    /// Set if some of the notes are only a part of their files.
    pub fn extract(&self) -> Option<&Extract> {
        self.first_extract.as_ref()?.extract.as_deref()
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

    /// What a change says about names in the user's own files, each with its position among them.
    pub fn claims_of(&self, change: ChangeId) -> impl Iterator<Item = &(Claim, usize)> {
        let claims = self.own.as_ref().map_or(&[][..], |own| &own.claims);
        claims[claims.partition_point(|(claim, _)| claim.change < change)..]
            .iter()
            .take_while(move |(claim, _)| claim.change == change)
    }

    pub fn used_names(&self) -> &[UsedName] {
        self.own.as_ref().map_or(&[], |own| &own.used.names)
    }

    pub fn own_file(&self, path: &str) -> Option<&OwnFile> {
        let files = &self.own.as_ref()?.files;
        Some(&files[files.binary_search_by(|file| (*file.path).cmp(path)).ok()?])
    }

    pub fn has_flag(&self, change: ChangeId, flag: Flag) -> bool {
        self.facets.flags.of(change).contains(&ValueId::from(flag))
    }

    /// All changes but the retired ones.
    pub fn listed(&self) -> IdSet<ChangeId> {
        self.changes_where(|change| !self.changes[change].marks.contains(Marks::RETIRED))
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
        let members = self.members(change).iter();
        let current = members.clone().filter_map(|member| self.stable_id(member));
        let earlier = members
            .clone()
            .flat_map(|member| self.sources[member.source].earlier_ids_of(member.entry));
        current
            .chain(members.flat_map(|member| self.former_ids(member)))
            .chain(earlier)
    }

    pub(super) fn stable_id(&self, member: &Member) -> Option<StableId> {
        self.id_in_project(member, &self.projects[member.project].key)
    }

    fn id_in_project(&self, member: &Member, project_key: &str) -> Option<StableId> {
        let (source, entry) = self.entry(member);
        let prs = source.prs(entry).map(|(number, _)| number);
        self.id_of(member, project_key, prs, entry.wording)
    }

    /// The ids that earlier releases gave the entry, when they read its project or its wording otherwise.
    fn former_ids(&self, member: &Member) -> impl Iterator<Item = StableId> {
        let (_, entry) = self.entry(member);
        let project = &self.projects[member.project];
        let key = project.former_key.as_ref();
        let by_wording = entry.former.as_ref().and_then(|former| {
            self.id_of(
                member,
                key.unwrap_or(&project.key),
                former.prs.iter().copied(),
                former.wording,
            )
        });
        let by_project = key.and_then(|key| self.id_in_project(member, key));
        by_wording.into_iter().chain(by_project)
    }

    fn id_of(
        &self,
        member: &Member,
        project_key: &str,
        prs: impl Iterator<Item = u32>,
        wording: u64,
    ) -> Option<StableId> {
        let (source, entry) = self.entry(member);
        let project = stable_hash(project_key.as_bytes(), 0);
        let prs = prs.fold(project, |seed, number| {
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
                let placed = stable_hash(release.as_bytes(), prs ^ wording);
                stable_hash(source.heading(entry).as_bytes(), placed)
            }
        };
        Some(StableId::from_hash(hash))
    }
}
