//! The releases and changes between two versions of one project.

use fixedbitset::FixedBitSet;

use crate::catalog::{Catalog, CatalogRelease, Project};
use crate::model::Version;

/// Why there is no path to report on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("“{0}” is not a version. Write it like 1.24.3.")]
    NotAVersion(String),
    #[error("The loaded notes name no releases, so there is no upgrade to plan.")]
    NoReleases,
    #[error("{from} to {to} is a downgrade. Swap the two to see what you would lose.")]
    Downgrade { from: String, to: String },
    #[error("Several projects are loaded ({0}), and an upgrade belongs to one. Add project:NAME to choose it.")]
    MixedProjects(String),
}

pub struct Path {
    pub project: usize,
    pub from: Version,
    pub to: Version,
    /// Whether other projects could have been meant.
    pub chose_project: bool,
    /// Releases that the start contains.
    pub had: FixedBitSet,
    /// Releases that the target contains.
    pub contained: FixedBitSet,
    /// Releases that the target contains and the start does not.
    pub gained: FixedBitSet,
    /// The changes that the target has and the start lacks.
    pub brings: FixedBitSet,
}

impl Path {
    /// `allowed` holds the projects that the query leaves open.
    pub fn find(catalog: &Catalog, from: &str, to: Option<&str>, allowed: &FixedBitSet) -> Result<Self, Obstacle> {
        let parse = |text: &str| Version::parse(text).ok_or_else(|| Obstacle::NotAVersion(text.into()));
        let (from, to) = (parse(from)?, to.map(parse).transpose()?);
        let candidates: Vec<usize> =
            allowed.ones().filter(|&project| !catalog.projects[project].releases.is_empty()).collect();
        let project = choose_project(catalog, &candidates, [Some(&from), to.as_ref()])?;
        let Project { releases, ancestry, .. } = &catalog.projects[project];
        let releases = &catalog.releases[releases.clone()];

        // A short start is the series' first release and a short target its newest: the reading that hides least.
        let from =
            releases.iter().find(|release| release.version == from).map_or(from, |release| release.version.clone());
        let newest = |fits: &dyn Fn(&CatalogRelease) -> bool| {
            let newest_final = releases.iter().find(|release| fits(release) && release.is_final() && !release.yanked);
            newest_final
                .or_else(|| releases.iter().find(|release| fits(release)))
                .map(|release| release.version.clone())
        };
        let to = match to {
            Some(to) => newest(&|release| to.covers(&release.version)).unwrap_or(to),
            None => newest(&|release| release.version >= from).unwrap_or_else(|| from.clone()),
        };
        if to < from {
            return Err(Obstacle::Downgrade { from: from.to_string(), to: to.to_string() });
        }

        let inside = |version: &Version| {
            catalog.releases_where(&|release| {
                release.project as usize == project && ancestry.contains(version, &release.version)
            })
        };
        let (had, contained) = (inside(&from), inside(&to));
        let mut gained = contained.clone();
        gained.difference_with(&had);
        let mut brings = catalog.facets.releases.having(&gained);
        brings.difference_with(&catalog.facets.releases.having(&had));
        Ok(Self { project, from, to, chose_project: candidates.len() > 1, had, contained, gained, brings })
    }

    /// The release in which the path first meets a change: a final one if there is any.
    pub fn arrival(&self, catalog: &Catalog, change: usize) -> Option<u32> {
        catalog.first_release(change, &|release| self.gained.contains(release as usize))
    }

    /// Changes that releases on the path list, but that the start has through a backport.
    pub fn already_had(&self, catalog: &Catalog) -> FixedBitSet {
        let mut set = catalog.facets.releases.having(&self.gained);
        set.difference_with(&self.brings);
        set
    }

    /// Changes on the branches that the upgrade leaves or passes, which the target lacks.
    pub fn left_behind(&self, catalog: &Catalog) -> FixedBitSet {
        let passed = self.from.series()..self.to.series();
        let branches = catalog.releases_where(&|release| {
            release.project as usize == self.project && passed.contains(&release.version.series())
        });
        let mut set = catalog.facets.releases.having(&branches);
        let in_target = catalog.facets.releases.having(&self.contained);
        set.difference_with(&in_target);
        // Each branch words its fix for a CVE in its own way, so the id says more than the words.
        let cves = &catalog.facets.cves;
        let named_in_target = cves.counts(&in_target);
        let is_fixed = |ids: &[u32]| !ids.is_empty() && ids.iter().all(|&id| named_in_target[id as usize] > 0);
        set.difference_with(&catalog.changes_where(&|change| is_fixed(cves.of(change))));
        set
    }
}

fn choose_project(catalog: &Catalog, candidates: &[usize], ends: [Option<&Version>; 2]) -> Result<usize, Obstacle> {
    let ends_in = |project: usize| {
        let releases = &catalog.releases[catalog.projects[project].releases.clone()];
        ends.iter().flatten().filter(|end| releases.iter().any(|release| end.covers(&release.version))).count()
    };
    let most = candidates.iter().map(|&project| ends_in(project)).max();
    match (
        candidates,
        &candidates.iter().copied().filter(|&project| Some(ends_in(project)) == most).collect::<Vec<_>>()[..],
    ) {
        ([], _) => Err(Obstacle::NoReleases),
        ([only], _) | (_, [only]) => Ok(*only),
        _ => {
            let titles: Vec<&str> =
                candidates.iter().take(8).map(|&project| catalog.projects[project].title.as_str()).collect();
            Err(Obstacle::MixedProjects(titles.join(", ")))
        }
    }
}
