//! The answer for the updates between two lock files.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};
use serde::Serialize;

use super::placed::{Placed, Role};
use super::security::{self, Consulted};
use super::things::{Standing, Thing, Things};
use super::verdict::{Outcome, Verdict};
use crate::catalog::{Catalog, Flag, Path, Updated};
use crate::model::{ChangeId, IdSet, Kind, Order, ProjectId, ReleaseId, Update, Version};
use crate::query::Matches;

#[derive(Debug, Serialize)]
pub struct Review {
    /// Riskiest first.
    pub packages: Vec<Reviewed>,
    pub is_narrowed: bool,
    /// How many own files were checked, if any.
    pub checked: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Reviewed {
    pub update: Update,
    /// Its project's title.
    pub project: String,
    pub coverage: Coverage,
    pub change_count: usize,
    pub removal_count: usize,
    pub tasks: Vec<Placed>,
    pub things: Vec<Thing>,
    pub verdicts: Vec<Verdict>,
    pub consulted: Consulted,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub enum Coverage {
    Complete,
    Partial { missing: Vec<Version> },
    None,
}

impl Review {
    pub fn of(catalog: &Catalog, matches: &Matches) -> Self {
        let mut hits: IndexVec<ProjectId, Vec<ChangeId>> =
            index_vec![Vec::new(); catalog.projects.len()];
        matches
            .hits
            .iter()
            .for_each(|change| hits[catalog.project_of(change)].push(change));
        let is_narrowed = matches.query.has_filters();
        let is_named = |package: &Reviewed| {
            !matches.needles.is_empty()
                && matches
                    .needles
                    .iter()
                    .all(|needle| package.update.package.name.to_lowercase().contains(needle))
        };
        let open = catalog
            .updates
            .iter()
            .filter(|updated| matches.projects.contains(updated.project));
        let reviewed = open.map(|updated| {
            Reviewed::of(catalog, updated, &hits[updated.project], &matches.filtered)
        });
        let mut packages: Vec<Reviewed> = reviewed
            .filter(|package| !is_narrowed || package.change_count > 0 || is_named(package))
            .collect();
        packages.order_by_key(|package| Reverse(package.risk()));
        Self {
            packages,
            is_narrowed,
            checked: catalog.own.as_ref().map(|own| own.findings.checked),
        }
    }

    /// Those that have moved, and that the user's own code may call.
    pub fn direct(&self) -> impl Iterator<Item = &Reviewed> {
        self.packages
            .iter()
            .filter(|package| package.update.is_moved() && package.update.may_be_direct())
    }

    /// A transitive package that lacks notes does not count: whatever depends on it answers for it.
    pub fn is_complete(&self) -> bool {
        self.direct()
            .all(|package| package.coverage == Coverage::Complete)
    }

    /// How many of the packages that stay were not checked for advisories.
    pub fn unconsulted(&self) -> usize {
        self.packages
            .iter()
            .filter(|package| {
                package.update.to.is_some() && package.consulted == Consulted::Nothing
            })
            .count()
    }
}

impl Reviewed {
    fn of(
        catalog: &Catalog,
        Updated { update, project }: &Updated,
        hits: &[ChangeId],
        shown: &IdSet<ChangeId>,
    ) -> Self {
        let upgrade = update.upgrade();
        let gained: Vec<ReleaseId> = upgrade
            .iter()
            .flat_map(|(from, to)| catalog.releases_between(*project, from, to))
            .collect();
        let arrival = |change: ChangeId| {
            catalog.first_release(change, |release| gained.binary_search(&release).is_ok())
        };
        let changes: Vec<Placed> = hits
            .iter()
            .rev()
            .filter_map(|&change| {
                Some(Placed {
                    change,
                    release: Some(arrival(change)?),
                    role: Role::Task,
                })
            })
            .collect();
        let is_touched = changes
            .iter()
            .any(|placed| catalog.has_flag(placed.change, Flag::Mine));
        let path = upgrade
            .clone()
            .filter(|_| is_touched)
            .map(|(from, to)| Path::between(catalog, *project, from, to));
        let target = update.target();
        let start = update.start().or(target.clone());
        let ends = start
            .as_ref()
            .zip(target.as_ref())
            .map(<[&Version; 2]>::from);
        Self {
            update: update.clone(),
            project: catalog.projects[*project].title.clone(),
            coverage: upgrade.map_or(Coverage::None, |(from, to)| {
                Coverage::of(catalog, *project, &gained, [from, to])
            }),
            change_count: changes.len(),
            removal_count: changes
                .iter()
                .filter(|placed| catalog.changes[placed.change].kinds().has(Kind::Removal))
                .count(),
            tasks: changes
                .into_iter()
                .filter(|placed| catalog.has_flag(placed.change, Flag::ActionRequired))
                .collect(),
            things: path
                .and_then(|path| Things::of(catalog, &path, &[], shown))
                .map(|things| things.all)
                .unwrap_or_default(),
            verdicts: ends
                .map(|ends| security::verdicts(catalog, *project, ends))
                .unwrap_or_default(),
            consulted: ends.map_or(Consulted::Nothing, |ends| {
                Consulted::of(catalog, *project, ends)
            }),
        }
    }

    pub fn fixed_count(&self) -> usize {
        self.verdicts
            .iter()
            .filter(|verdict| verdict.outcome == Outcome::Fixed)
            .count()
    }

    pub fn open_count(&self) -> usize {
        self.verdicts.len() - self.fixed_count()
    }

    pub fn touched_count(&self) -> usize {
        self.things
            .iter()
            .filter(|thing| thing.standing <= Standing::Changes)
            .count()
    }

    fn risk(&self) -> (usize, usize, bool, bool, usize, bool) {
        let is_leap = self.update.is_major() || self.update.is_downgrade();
        (
            self.touched_count(),
            self.open_count(),
            !self.tasks.is_empty(),
            is_leap,
            self.tasks.len() + self.removal_count,
            self.coverage != Coverage::Complete,
        )
    }
}

impl Coverage {
    fn of(catalog: &Catalog, project: ProjectId, gained: &[ReleaseId], ends: [Version; 2]) -> Self {
        let stated = gained
            .iter()
            .filter_map(|&release| catalog.releases[release].since.clone());
        let mut missing: Vec<Version> = stated
            .filter(|since| !since.is_prerelease() && ends[0] < *since && *since < ends[1])
            .collect();
        let [from, to] = ends;
        missing.extend(
            (!catalog.reaches_back_to(project, &from))
                .then_some(from)
                .into_iter()
                .chain([to]),
        );
        missing.retain(|version| {
            catalog
                .releases_of_project(project)
                .iter()
                .all(|release| release.version != *version)
        });
        missing.order();
        missing.dedup();
        if gained.is_empty() {
            Self::None
        } else if missing.is_empty() {
            Self::Complete
        } else {
            Self::Partial { missing }
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial { .. } => "partial",
            Self::None => "none",
        }
    }
}
