//! What an upgrade does to each advisory.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::placed::{Placed, Role, Unlisted};
use crate::catalog::{Catalog, Flag, Path};
use crate::model::{Advisory, ChangeId, Exposure, IdSet, ReleaseId, Version};

/// Most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    /// The start has the fix or never had the fault; the target is affected.
    Reopened,
    Open,
    Unknown,
    Fixed,
}

impl Outcome {
    pub fn is_open(self) -> bool {
        self <= Self::Open
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub change: ChangeId,
    pub id: String,
    pub title: String,
    pub severity: Option<String>,
    pub score: u32,
    pub components: Vec<String>,
    pub outcome: Outcome,
    /// False where the advisory leaves it open.
    pub is_start_affected: bool,
    pub fix: Fix,
    /// A line of affected versions that could not be read.
    pub unreadable: Option<String>,
}

/// The fixed release that matters most to this upgrade.
#[derive(Clone, Debug, Serialize)]
pub enum Fix {
    /// The first on the target's branch or, for a fault that the upgrade ends, the start's.
    OnBranch(Version),
    /// The target's branch has none; this is the next after it.
    Later(Version),
    Unlisted,
}

#[derive(Debug, Serialize)]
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
}

impl Security {
    pub fn of(mut verdicts: Vec<Verdict>, unlisted: &mut Unlisted<'_>) -> Self {
        let (catalog, project) = (unlisted.catalog, unlisted.path.project);
        verdicts
            .sort_by_key(|verdict| (verdict.outcome, Reverse(verdict.score), verdict.id.clone()));
        verdicts
            .iter()
            .for_each(|verdict| unlisted.changes.remove(verdict.change));
        let mentions = unlisted.take_flagged(Flag::Security, Role::Plain);
        let releases = catalog.releases_of_project(project);
        let newest = releases
            .iter()
            .find(|release| !release.version.is_unreleased())
            .or(releases.first());
        Self {
            unassessed_ids: unassessed_ids(catalog, &mentions, &verdicts),
            has_advisories: catalog
                .extract()
                .is_some_and(|extract| extract.had_advisories)
                || advisories(catalog, unlisted.path).next().is_some(),
            files_end_at: newest.map(|release| release.version.clone()),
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
    let assessed = verdicts
        .iter()
        .filter_map(|verdict| cves.find(&verdict.id.to_ascii_lowercase()));
    named.without(&IdSet::of(cves.values.len(), assessed)).len()
}

fn advisories<'a>(
    catalog: &'a Catalog,
    path: &Path,
) -> impl Iterator<Item = (ChangeId, &'a Advisory)> {
    let own = catalog
        .changes
        .indices()
        .filter(|&change| catalog.project_of(change) == path.project);
    own.filter_map(|change| Some((change, catalog.advisory(change)?)))
}

/// The advisories that touch either end of the path.
pub fn verdicts(catalog: &Catalog, path: &Path) -> Vec<Verdict> {
    // That no range names an unseen release does not clear it.
    let has_target = path
        .contained
        .iter()
        .any(|release| *catalog.version(release) == path.to);
    let verdicts = advisories(catalog, path)
        .filter_map(|(change, advisory)| judge(catalog, path, change, advisory.clone()));
    verdicts
        .filter(|verdict| has_target || verdict.outcome != Outcome::Fixed)
        .collect()
}

fn judge(
    catalog: &Catalog,
    path: &Path,
    change: ChangeId,
    mut advisory: Advisory,
) -> Option<Verdict> {
    // Without a list of fixed versions, the releases that announce the advisory are the fixed ones.
    let announcing: Vec<ReleaseId> = catalog
        .releases_of(change)
        .filter(|_| advisory.fixed.is_empty())
        .collect();
    advisory.fixed.extend(
        announcing
            .iter()
            .map(|&release| catalog.version(release).clone()),
    );
    let exposure = |version: &Version, contained: &IdSet<ReleaseId>| {
        let has_fix = announcing
            .iter()
            .any(|&release| contained.contains(release));
        if has_fix {
            Exposure::Safe
        } else {
            advisory.exposure(version)
        }
    };
    let start = exposure(&path.from, &path.had);
    let outcome = match (start, exposure(&path.to, &path.contained)) {
        (Exposure::Safe, Exposure::Safe) => return None,
        (Exposure::Safe, Exposure::Affected) => Outcome::Reopened,
        (_, Exposure::Affected) => Outcome::Open,
        (_, Exposure::Unknown) => Outcome::Unknown,
        (_, Exposure::Safe) if path.from == path.to => return None,
        (_, Exposure::Safe) => Outcome::Fixed,
    };
    Some(Verdict {
        change,
        outcome,
        is_start_affected: start == Exposure::Affected,
        fix: fix(&advisory, path, outcome),
        score: advisory.score(),
        unreadable: advisory.unreadable.into_iter().next(),
        id: advisory.id,
        title: advisory.title,
        severity: advisory.severity,
        components: advisory.components,
    })
}

fn fix(advisory: &Advisory, path: &Path, outcome: Outcome) -> Fix {
    if let Some(fix) = advisory.fix_on(path.to.series()) {
        Fix::OnBranch(fix.clone())
    } else if outcome == Outcome::Fixed {
        advisory
            .fix_on(path.from.series())
            .cloned()
            .map_or(Fix::Unlisted, Fix::OnBranch)
    } else {
        advisory
            .fixed
            .iter()
            .filter(|fixed| **fixed > path.to)
            .min()
            .cloned()
            .map_or(Fix::Unlisted, Fix::Later)
    }
}
