//! Sorts sources into projects, and merges the releases that several sources describe.

use std::cmp::Reverse;

use foldhash::HashMap;
use index_vec::{IndexVec, index_vec};

use super::ancestry::Ancestry;
use super::contents::{Catalog, Member};
use super::project::Project;
use super::release::CatalogRelease;
use super::stock_words::is_distinctive;

use crate::model::{Entry, LocalReleaseId, Order, ProjectId, Release, ReleaseId, Source, SourceId};

/// One source's account of a release.
struct Account<'a> {
    project: ProjectId,
    source: SourceId,
    local: LocalReleaseId,
    release: &'a Release,
}

type MergedIds = IndexVec<SourceId, IndexVec<LocalReleaseId, ReleaseId>>;

/// Fills in the catalog's projects and releases, and returns the place of every entry.
pub fn arrange(catalog: &mut Catalog) -> Vec<Member> {
    let named_by = naming_sources(catalog);
    let mut register = Register::default();
    let main_projects: IndexVec<SourceId, ProjectId> = named_by
        .iter()
        .map(|&source| register.project(catalog, source, None))
        .collect();
    let mut accounts = Vec::new();
    for (source, contents) in catalog.sources.iter_enumerated() {
        for (local, release) in contents.releases.iter_enumerated() {
            let project = register.project(catalog, named_by[source], release.package.as_deref());
            accounts.push(Account {
                project,
                source,
                local,
                release,
            });
        }
    }
    let (releases, merged_ids) = merge(catalog, accounts);
    catalog.releases = releases;
    catalog.projects = register.projects;
    give_releases_to_projects(catalog);
    members(catalog, &main_projects, &merged_ids)
}

/// For each source, the one that says which project it describes. That is itself, but a series' file without a single
/// link belongs with the files named like it, if those are all one project's.
fn naming_sources(catalog: &Catalog) -> IndexVec<SourceId, SourceId> {
    let mut linked: HashMap<&str, Option<SourceId>> = HashMap::default();
    for (id, source) in catalog.sources.iter_enumerated() {
        if source.one_series && source.repository.is_some() {
            let first = linked.entry(stem(source)).or_insert(Some(id));
            first.take_if(|first| catalog.sources[*first].project.key != source.project.key);
        }
    }
    let sibling = |source: &Source| {
        let is_unlinked_series = source.one_series && source.repository.is_none();
        linked
            .get(stem(source))
            .copied()
            .flatten()
            .filter(|_| is_unlinked_series)
    };
    catalog
        .sources
        .iter_enumerated()
        .map(|(id, source)| sibling(source).unwrap_or(id))
        .collect()
}

fn stem(source: &Source) -> &str {
    source
        .name
        .split(|c: char| c.is_ascii_digit())
        .next()
        .unwrap_or_default()
}

fn merge(
    catalog: &Catalog,
    mut accounts: Vec<Account<'_>>,
) -> (IndexVec<ReleaseId, CatalogRelease>, MergedIds) {
    accounts.order_by_key(|account| (account.project, Reverse(&account.release.version)));
    let mut releases: IndexVec<ReleaseId, CatalogRelease> = IndexVec::new();
    let mut merged_ids: MergedIds = catalog
        .sources
        .iter()
        .map(|source| index_vec![ReleaseId::new(0); source.releases.len()])
        .collect();
    for same in
        accounts.chunk_by(|a, b| a.project == b.project && a.release.version == b.release.version)
    {
        let id = releases.push(CatalogRelease::new(
            same[0].release,
            same[0].project,
            same[0].source,
        ));
        for account in same {
            releases[id].merge(account.release, catalog.sources[account.source].medium);
            merged_ids[account.source][account.local] = id;
        }
    }
    (releases, merged_ids)
}

fn give_releases_to_projects(catalog: &mut Catalog) {
    let mut start = ReleaseId::new(0);
    for releases in catalog.releases.raw.chunk_by(|a, b| a.project == b.project) {
        let has_file_per_series = releases
            .iter()
            .any(|release| catalog.sources[release.source].one_series);
        let project = &mut catalog.projects[releases[0].project];
        project.releases = start..start + releases.len();
        project.ancestry = Ancestry::of(releases, has_file_per_series);
        start += releases.len();
    }
}

fn members(
    catalog: &Catalog,
    main_projects: &IndexVec<SourceId, ProjectId>,
    merged_ids: &MergedIds,
) -> Vec<Member> {
    let mut members = Vec::with_capacity(
        catalog
            .sources
            .iter()
            .map(|source| source.entries.len())
            .sum(),
    );
    for (source, contents) in catalog.sources.iter_enumerated() {
        for (entry, note) in contents.entries.iter_enumerated() {
            let release = note.release.map(|local| merged_ids[source][local]);
            let project = release.map_or(main_projects[source], |release| {
                catalog.releases[release].project
            });
            members.push(Member {
                source,
                entry,
                project,
                release,
                owns_pr: false,
            });
        }
    }
    members
}

/// A file's folder, and a mark of the line of files in it that are copies of one another.
type Place = (Option<String>, Option<u64>);

/// The oldest note of a file's second release, if its first says too little to tell projects apart. Many begin with
/// "1.0.0, Initial release".
fn second_wording(source: &Source) -> Option<u64> {
    let mut oldest_first = source.notes().rev();
    let first = oldest_first
        .next()
        .filter(|entry| !is_distinctive(source, entry))?;
    let is_numbered = |entry: &&Entry| {
        entry
            .release
            .is_some_and(|release| !source.releases[release].version.is_unreleased())
    };
    oldest_first
        .filter(is_numbered)
        .find(|entry| entry.release != first.release)
        .map(|entry| entry.wording)
}

/// The projects met so far.
#[derive(Default)]
struct Register {
    projects: IndexVec<ProjectId, Project>,
    /// Files that only end alike are one project if they have one place.
    by_key: HashMap<(String, Option<Place>), ProjectId>,
    title_uses: HashMap<String, usize>,
    first_seconds: HashMap<(String, Option<String>), u64>,
}

impl Register {
    /// Each package of a monorepo has its own versions, and so is a project of its own.
    fn project(&mut self, catalog: &Catalog, source: SourceId, package: Option<&str>) -> ProjectId {
        let name = &catalog.sources[source].project;
        let key = package.map_or(name.key.clone(), |package| {
            format!("{} {package}", name.key)
        });
        let title = package
            .or(name.title.as_deref())
            .unwrap_or(&catalog.file_names[source]);
        let place = name
            .title
            .is_none()
            .then(|| self.place(&key, &catalog.sources[source]));
        let place = (key, place);
        let id = self.by_key.get(&place).copied().unwrap_or_else(|| {
            let id = self.add(place.0.clone(), title);
            self.projects[id].former_key = name
                .former_key
                .clone()
                .or(package.map(|_| name.key.clone()));
            self.projects[id].folder = place.1.clone().and_then(|(folder, _)| folder);
            self.by_key.insert(place, id);
            id
        });
        self.projects[id].is_configured |= catalog.sources[source].conventions.is_configured();
        self.projects[id].publishes_labels_apart |=
            catalog.sources[source].conventions.publishes_labels_apart();
        id
    }

    /// The first file with a second release shares the place of copies that have none yet.
    fn place(&mut self, key: &str, source: &Source) -> Place {
        let folder = source.folder.clone();
        let second = second_wording(source).filter(|&wording| {
            *self
                .first_seconds
                .entry((key.into(), folder.clone()))
                .or_insert(wording)
                != wording
        });
        (folder, second)
    }

    fn add(&mut self, key: String, title: &str) -> ProjectId {
        let uses = self.title_uses.entry(title.into()).or_default();
        *uses += 1;
        self.projects.push(Project::named(
            key,
            if *uses == 1 {
                title.into()
            } else {
                format!("{title} ({uses})")
            },
        ))
    }
}
