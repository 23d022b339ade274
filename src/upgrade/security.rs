//! What an upgrade means for security, and how far that is known.

use std::cmp::Reverse;

use super::flaws::{self, Flaw};
use super::placed::{Placed, Role, Unlisted};
use super::verdict::{Outcome, Verdict};
use crate::catalog::{Catalog, Flag};
use crate::model::{Exposure, IdSet, Inquiry, Order, ProjectId, Reach, Version};

#[derive(Debug)]
pub struct Security {
    /// Worst first.
    pub verdicts: Vec<Verdict>,
    /// Notes about security that give no affected versions.
    pub mentions: Vec<Placed>,
    /// How many ids those notes name that no verdict covers.
    pub unassessed_ids: usize,
    /// Whether the project's files assess anything at all.
    pub has_advisories: bool,
    /// The newest release in the files. They hold no advisory that came after it.
    pub files_end_at: Option<Version>,
    pub closing: Option<Closing>,
}

/// How much of OSV's database an answer rests on, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Consulted {
    Nothing,
    GivenRecords,
    Everything,
}

/// The lowest release that closes all that can be closed.
#[derive(Debug)]
pub struct Closing {
    pub version: Version,
    pub closes: usize,
    pub leaves: usize,
}

impl Security {
    pub fn of(verdicts: Vec<Verdict>, consulted: Consulted, unlisted: &mut Unlisted<'_>) -> Self {
        let (catalog, path) = (unlisted.catalog, unlisted.path);
        verdicts
            .iter()
            .filter_map(|verdict| verdict.change)
            .for_each(|change| unlisted.changes.remove(change));
        let mentions = unlisted.take_flagged(Flag::Security, Role::Plain);
        let releases = catalog.releases_of_project(path.project);
        let newest = releases
            .iter()
            .find(|release| !release.version.is_unreleased())
            .or(releases.first());

        Self {
            unassessed_ids: unassessed_ids(catalog, &mentions, &verdicts),
            has_advisories: catalog
                .extract()
                .is_some_and(|extract| extract.had_advisories)
                || !catalog.projects[path.project].advisories.is_empty()
                || consulted > Consulted::Nothing
                || !verdicts.is_empty(),
            files_end_at: newest.map(|release| release.version.clone()),
            closing: closing(catalog, path.project, &path.to, &verdicts),
            verdicts,
            mentions,
        }
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.verdicts
            .iter()
            .filter(|verdict| verdict.outcome == outcome)
            .count()
    }

    pub fn has_open(&self) -> bool {
        self.verdicts
            .iter()
            .any(|verdict| verdict.outcome.may_be_open())
    }
}

impl Consulted {
    pub fn of(catalog: &Catalog, project: ProjectId, ends: [&Version; 2]) -> Self {
        let of_inquiry = |inquiry: &Inquiry| match &inquiry.reach {
            Reach::GivenRecords => Self::GivenRecords,
            Reach::Versions(asked) if !ends.iter().all(|end| asked.contains(end)) => Self::Nothing,
            Reach::Versions(_) | Reach::AllVersions => Self::Everything,
        };
        catalog.projects[project]
            .database
            .inquiries
            .iter()
            .map(of_inquiry)
            .max()
            .unwrap_or(Self::Nothing)
    }
}

/// The flaws that touch either version, worst first.
pub fn verdicts(catalog: &Catalog, project: ProjectId, [from, to]: [&Version; 2]) -> Vec<Verdict> {
    // That no range names a release does not clear it, if nothing shows that the release exists.
    let is_listed = catalog
        .releases_of_project(project)
        .iter()
        .any(|release| release.version == *to);
    let is_locked = catalog.projects[project].locked.contains(to);
    let flaws = flaws::of_project(catalog, project);
    let mut verdicts: Vec<Verdict> = flaws
        .iter()
        .filter_map(|flaw| Verdict::of(catalog, flaw, from, to))
        .collect();
    verdicts.retain(|verdict| {
        verdict.outcome != Outcome::Fixed
            || (from != to && (is_listed || (is_locked && verdict.record.is_some())))
    });
    verdicts.order_by_key(|verdict| (verdict.outcome, Reverse(verdict.score), verdict.id.clone()));
    verdicts
}

fn closing(
    catalog: &Catalog,
    project: ProjectId,
    target: &Version,
    verdicts: &[Verdict],
) -> Option<Closing> {
    let is_open = |flaw: &Flaw<'_>| {
        verdicts
            .iter()
            .any(|verdict| verdict.outcome.is_open() && flaw.ids().contains(&verdict.id.as_str()))
    };
    let open: Vec<Flaw<'_>> = flaws::of_project(catalog, project)
        .into_iter()
        .filter(is_open)
        .collect();
    let mut candidates: Vec<Version> = open
        .iter()
        .flat_map(|flaw| flaw.fixes(catalog))
        .filter(|fix| fix > target)
        .collect();
    candidates.order();
    candidates.dedup();
    let closings = candidates.into_iter().map(|version| {
        let closes = open
            .iter()
            .filter(|flaw| flaw.exposure(catalog, &version) == Exposure::Safe)
            .count();
        Closing {
            version,
            closes,
            leaves: open.len() - closes,
        }
    });
    closings.min_by_key(|closing| closing.leaves)
}

fn unassessed_ids(catalog: &Catalog, mentions: &[Placed], verdicts: &[Verdict]) -> usize {
    let cves = &catalog.facets.cves;
    let named = IdSet::of(
        cves.values.len(),
        mentions
            .iter()
            .flat_map(|placed| cves.of(placed.change))
            .copied(),
    );
    let ids = verdicts
        .iter()
        .flat_map(|verdict| verdict.aliases.iter().chain([&verdict.id]));
    let assessed = ids.filter_map(|id| cves.find(&id.to_ascii_lowercase()));
    named.without(&IdSet::of(cves.values.len(), assessed)).len()
}
