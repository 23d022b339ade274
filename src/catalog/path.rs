//! The releases and changes between two versions of one project.

use super::contents::Catalog;
use super::release::CatalogRelease;
use crate::model::{ChangeId, IdSet, ProjectId, ReleaseId, Version};

/// Why there is no path to report on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NotAVersion { typed: String },
    NoReleases,
    Downgrade { from: Version, to: Version },
    MixedProjects { titles: Vec<String> },
}

pub struct Path {
    pub project: ProjectId,
    pub from: Version,
    pub to: Version,
    /// Whether other projects could have been meant.
    pub chose_project: bool,
    /// Releases that the start contains.
    pub had: IdSet<ReleaseId>,
    /// Releases that the target contains.
    pub contained: IdSet<ReleaseId>,
    /// Releases that the target contains and the start does not.
    pub gained: IdSet<ReleaseId>,
    /// The changes that the target has and the start lacks.
    pub brings: IdSet<ChangeId>,
}

impl Path {
    /// The path for versions as they were typed. `allowed` holds the projects that could be meant.
    pub fn find(
        catalog: &Catalog,
        from: &str,
        to: Option<&str>,
        allowed: &IdSet<ProjectId>,
    ) -> Result<Self, Obstacle> {
        let from = parse(catalog, from)?;
        let to = to.map(|to| parse(catalog, to)).transpose()?;
        let (candidates, others): (Vec<ProjectId>, Vec<ProjectId>) = allowed
            .iter()
            .partition(|&project| !catalog.releases_of_project(project).is_empty());
        // A project with built-in facts needs no notes. It is meant if no notes have either version.
        let ends = [Some(&from), to.as_ref()];
        let knows_start = |project: &ProjectId| {
            catalog.projects[*project]
                .profile
                .is_some_and(|profile| profile.facts_reach().major == from.series().major)
        };
        let by_facts = others.into_iter().find(knows_start).filter(|_| {
            candidates
                .iter()
                .all(|&project| ends_in(catalog, project, ends) == 0)
        });
        let project = by_facts.map_or_else(|| choose_project(catalog, &candidates, ends), Ok)?;
        let releases = catalog.releases_of_project(project);

        // A short start is the series' first release and a short target its newest: the reading that hides least.
        let from = releases
            .iter()
            .find(|release| release.version == from)
            .map_or(from, |release| release.version.clone());
        let to = match to {
            Some(to) => newest(releases, |version| to.covers(version)).unwrap_or(to),
            None => newest(releases, |version| *version >= from)
                .or_else(|| newest_by_facts(catalog, by_facts?).filter(|newest| *newest > from))
                .unwrap_or_else(|| from.clone()),
        };
        // "1.27" is the whole series, also where no release of it is loaded.
        let to = if to.covers(&from) && to < from {
            from.clone()
        } else {
            to
        };
        if to < from {
            return Err(Obstacle::Downgrade { from, to });
        }
        Ok(Self {
            chose_project: candidates.len() + usize::from(by_facts.is_some()) > 1,
            ..Self::between(catalog, project, from, to)
        })
    }

    pub fn between(catalog: &Catalog, project: ProjectId, from: Version, to: Version) -> Self {
        let had = IdSet::of(
            catalog.releases.len(),
            catalog.releases_inside(project, &from),
        );
        let contained = IdSet::of(
            catalog.releases.len(),
            catalog.releases_inside(project, &to),
        );
        let gained = contained.clone().without(&had);
        let brings = catalog
            .changes_in(&gained)
            .without(&catalog.changes_in(&had));
        Self {
            project,
            from,
            to,
            chose_project: false,
            had,
            contained,
            gained,
            brings,
        }
    }

    /// The release in which the path first meets a change: a final one if there is any.
    pub fn arrival(&self, catalog: &Catalog, change: ChangeId) -> Option<ReleaseId> {
        catalog.first_release(change, |release| self.gained.contains(release))
    }

    /// Changes that releases on the path list, but that the start has through a backport.
    pub fn already_had(&self, catalog: &Catalog) -> IdSet<ChangeId> {
        let mut listed = catalog.changes_in(&self.gained);
        listed.keep_only(&catalog.changes_in(&self.had));
        listed
    }

    /// Changes on the branches that the upgrade leaves or passes, which the target lacks.
    pub fn left_behind(&self, catalog: &Catalog) -> IdSet<ChangeId> {
        let passed = self.from.series()..self.to.series();
        let releases = catalog.projects[self.project].release_ids();
        let branches = IdSet::of(
            catalog.releases.len(),
            releases.filter(|&release| passed.contains(&catalog.version(release).series())),
        );
        let in_target = catalog.changes_in(&self.contained);
        // Each branch words its fix for a CVE in its own way, so the id says more than the words.
        let cves = &catalog.facets.cves;
        let named_in_target = cves.counts(&in_target);
        let is_fixed_in_target = |change: &ChangeId| {
            !cves.of(*change).is_empty()
                && cves.of(*change).iter().all(|&id| named_in_target[id] > 0)
        };
        let lacking = catalog.changes_in(&branches).without(&in_target);
        IdSet::of(
            catalog.changes.len(),
            lacking.iter().filter(|change| !is_fixed_in_target(change)),
        )
    }
}

fn parse(catalog: &Catalog, typed: &str) -> Result<Version, Obstacle> {
    catalog
        .version_meant(typed)
        .ok_or_else(|| Obstacle::NotAVersion {
            typed: typed.into(),
        })
}

/// A final release if any fits.
fn newest(releases: &[CatalogRelease], fits: impl Fn(&Version) -> bool) -> Option<Version> {
    let fitting = || releases.iter().filter(|release| fits(&release.version));
    let release = fitting()
        .find(|release| release.is_final() && !release.yanked)
        .or_else(|| fitting().next())?;
    Some(release.version.clone())
}

fn newest_by_facts(catalog: &Catalog, project: ProjectId) -> Option<Version> {
    Version::parse(&catalog.projects[project].profile?.facts_reach().to_string())
}

/// How many of the two versions the project's notes have.
fn ends_in(catalog: &Catalog, project: ProjectId, ends: [Option<&Version>; 2]) -> usize {
    let releases = catalog.releases_of_project(project);
    ends.iter()
        .flatten()
        .filter(|end| releases.iter().any(|release| end.covers(&release.version)))
        .count()
}

/// The one project that has most of the two ends.
fn choose_project(
    catalog: &Catalog,
    candidates: &[ProjectId],
    ends: [Option<&Version>; 2],
) -> Result<ProjectId, Obstacle> {
    let ends_in = |project: ProjectId| ends_in(catalog, project, ends);
    let most = candidates
        .iter()
        .map(|&project| ends_in(project))
        .max()
        .ok_or(Obstacle::NoReleases)?;
    let best: Vec<ProjectId> = candidates
        .iter()
        .copied()
        .filter(|&project| ends_in(project) == most)
        .collect();
    match best[..] {
        [only] => Ok(only),
        _ => Err(Obstacle::MixedProjects {
            titles: candidates
                .iter()
                .map(|&project| catalog.projects[project].title.clone())
                .collect(),
        }),
    }
}
