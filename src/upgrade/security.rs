//! What an upgrade does to each advisory.

use super::Path;
use crate::catalog::Catalog;
use crate::model::{Advisory, Exposure, Version, order_by};

/// Most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    /// The start has the fix or never had the fault; the target is affected.
    Reopened,
    Open,
    Unknown,
    Fixed,
}

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Reopened => "Reopened",
            Self::Open => "Still open",
            Self::Unknown => "Unknown",
            Self::Fixed => "Fixed",
        }
    }

    pub fn is_open(self) -> bool {
        self <= Self::Open
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub change: usize,
    pub id: String,
    pub outcome: Outcome,
    /// One or two sentences on where the fix is.
    pub explanation: String,
}

/// Whether the project's files assess anything at all. An extract knows this of the files that it came from.
pub fn has_advisories(catalog: &Catalog, path: &Path) -> bool {
    catalog.extract().is_some_and(|extract| extract.had_advisories)
        || (0..catalog.changes.len()).any(|change| {
            catalog.advisory(change).is_some() && catalog.members(change)[0].project as usize == path.project
        })
}

/// The advisories that touch either end of the path, most serious first.
pub fn verdicts(catalog: &Catalog, path: &Path) -> Vec<Verdict> {
    let own = (0..catalog.changes.len()).filter(|&change| catalog.members(change)[0].project as usize == path.project);
    let mut verdicts: Vec<Verdict> =
        own.filter_map(|change| judge(catalog, path, change, catalog.advisory(change)?)).collect();
    // That no range names an unseen release does not clear it.
    let has_target = path.contained.ones().any(|release| catalog.releases[release].version == path.to);
    verdicts.retain(|verdict| has_target || verdict.outcome != Outcome::Fixed);
    let order = order_by(verdicts.len(), &|a, b| {
        (verdicts[a].outcome, &verdicts[a].id).cmp(&(verdicts[b].outcome, &verdicts[b].id))
    });
    order.into_iter().map(|at| verdicts[at].clone()).collect()
}

fn judge(catalog: &Catalog, path: &Path, change: usize, advisory: &Advisory) -> Option<Verdict> {
    let mut advisory = advisory.clone();
    let releases = catalog.facets.releases.of(change);
    // Without a list of fixed versions, the releases that announce the advisory are the fixed ones.
    let announced_in = |set: &fixedbitset::FixedBitSet| {
        advisory.fixed.is_empty() && releases.iter().any(|&release| set.contains(release as usize))
    };
    let (start_has_fix, target_has_fix) = (announced_in(&path.had), announced_in(&path.contained));
    if advisory.fixed.is_empty() {
        advisory.fixed = releases.iter().map(|&release| catalog.release(release).version.clone()).collect();
    }
    let exposure = |version: &Version, has_fix: bool| if has_fix { Exposure::Safe } else { advisory.exposure(version) };
    let outcome = match (exposure(&path.from, start_has_fix), exposure(&path.to, target_has_fix)) {
        (Exposure::Safe, Exposure::Safe) => return None,
        (Exposure::Safe, Exposure::Affected) => Outcome::Reopened,
        (_, Exposure::Affected) => Outcome::Open,
        (_, Exposure::Unknown) => Outcome::Unknown,
        (_, Exposure::Safe) if path.from == path.to => return None,
        (_, Exposure::Safe) => Outcome::Fixed,
    };
    Some(Verdict { change, id: advisory.id.clone(), outcome, explanation: explain(&advisory, path, outcome) })
}

fn explain(advisory: &Advisory, path: &Path, outcome: Outcome) -> String {
    let Path { from, to, .. } = path;
    let branch = to.series();
    let fix = match (advisory.fix_on(branch), advisory.fixed.iter().filter(|fixed| *fixed > to).min()) {
        (Some(fix), _) => format!("First fixed on {branch} in {fix}."),
        _ if outcome == Outcome::Fixed => advisory
            .fix_on(from.series())
            .map(|fix| format!("First fixed on {} in {fix}.", from.series()))
            .unwrap_or_default(),
        (None, Some(later)) => format!("No fix is listed for {branch}; the next fixed release is {later}."),
        (None, None) => format!("No fix is listed for {branch}."),
    };
    match (outcome, advisory.unreadable.first()) {
        (Outcome::Reopened, _) => format!("{from} is not affected, but {to} is. {fix}"),
        (Outcome::Open, _) => format!("{to} is affected. {fix}"),
        (Outcome::Unknown, Some(line)) => {
            format!("“{line}” could not be read as versions, so check {to} yourself. {fix}")
        }
        (Outcome::Unknown, None) => format!("The advisory does not say whether {to} is affected. {fix}"),
        (Outcome::Fixed, _) => {
            let is = if advisory.exposure(from) == Exposure::Affected { "is" } else { "may be" };
            format!("{from} {is} affected, and {to} is not. {fix}").trim_end().into()
        }
    }
}
