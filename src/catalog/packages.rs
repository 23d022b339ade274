//! Gives each updated package a project, and says what the updates bring together.

use foldhash::HashMap;

use super::contents::{Catalog, Updated};
use super::project::Project;
use crate::model::{ChangeId, IdSet, Package, ProjectId, ReleaseId, Update, Version};

/// A package takes the notes that were found for it, or a loaded project of its name, or else an empty one.
pub fn bind(catalog: &mut Catalog, updates: Vec<Update>) {
    let plain = |name: &str| name.replace('_', "-").to_lowercase();
    let mut by_name: HashMap<String, ProjectId> = HashMap::default();
    for (id, project) in catalog.projects.iter_enumerated() {
        by_name.entry(plain(project.package_name())).or_insert(id);
        by_name.insert(plain(&project.title), id);
        by_name.insert(project.key.clone(), id);
    }
    // Notes that the user gives for a package name it in their headings, or lie in a folder of its name. They come
    // before any that were found.
    for release in &catalog.releases {
        let source = &catalog.sources[release.source];
        if source.package.is_some() {
            continue;
        }
        match release
            .package
            .as_deref()
            .or(source.main_package.as_deref())
        {
            Some(name) => by_name.extend([(plain(name), release.project)]),
            None => by_name.extend(
                folder_names(&source.folder_path).map(|name| (plain(name), release.project)),
            ),
        }
    }
    for update in updates {
        let mut name = plain(update.package.unversioned_name());
        let holder = by_name
            .get(&name)
            .and_then(|&project| catalog.projects[project].package.as_ref());
        if holder.is_some_and(|package| package.ecosystem != update.package.ecosystem) {
            name = key(&update.package);
        }
        let project = *by_name.entry(name).or_insert_with(|| {
            catalog.projects.push(Project::named(
                key(&update.package),
                update.package.name.clone(),
            ))
        });
        catalog.projects[project].package = Some(update.package.clone());
        catalog.projects[project].title = update.package.unversioned_name().into();
        catalog.projects[project]
            .locked
            .extend(update.start().into_iter().chain(update.target()));
        catalog.updates.push(Updated { update, project });
    }
}

/// "notes/@scope/name" may be meant for a package called "name", "@scope/name" or "notes/@scope/name".
fn folder_names(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |rest| Some(rest.split_once('/')?.1))
        .filter(|name| !name.is_empty())
}

pub fn key(package: &Package) -> String {
    format!(
        "{} {}",
        package.ecosystem.name(),
        package.unversioned_name()
    )
}

impl Catalog {
    /// The releases that `to` contains and `from` does not.
    pub fn releases_between(
        &self,
        project: ProjectId,
        from: &Version,
        to: &Version,
    ) -> impl Iterator<Item = ReleaseId> {
        let ancestry = &self.projects[project].ancestry;
        self.releases_inside(project, to)
            .filter(move |&release| !ancestry.contains(from, self.version(release)))
    }

    /// A locked version exists, so notes that start before it lack nothing by not listing it.
    pub fn reaches_back_to(&self, project: ProjectId, locked: &Version) -> bool {
        self.releases_of_project(project)
            .last()
            .is_some_and(|oldest| oldest.version <= *locked)
    }

    /// The releases that the updates gain, and the changes that are new in them.
    pub fn updates_bring(&self) -> (IdSet<ReleaseId>, IdSet<ChangeId>) {
        let mut gained = IdSet::empty(self.releases.len());
        let mut had = gained.clone();
        for Updated { update, project } in &self.updates {
            if let Some((from, to)) = update.upgrade() {
                gained.extend(self.releases_between(*project, &from, &to));
                had.extend(self.releases_inside(*project, &from));
            }
        }
        let brings = self
            .changes_in(&gained)
            .without(&self.changes_in(&had.without(&gained)));
        (gained, brings)
    }
}
