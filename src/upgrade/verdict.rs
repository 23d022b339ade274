//! What an upgrade does to one flaw.

use serde::{Deserialize, Serialize};

use super::flaws::{Account, Flaw};
use crate::catalog::Catalog;
use crate::model::{ChangeId, Exposure, Version, score_of};

/// Most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    /// The start has the fix or never had the fault; the target is affected.
    Reopened,
    Open,
    Unknown,
    /// It only informs, as one that calls the target unmaintained does.
    Notice,
    Fixed,
}

impl Outcome {
    pub fn is_open(self) -> bool {
        self <= Self::Open
    }

    pub fn may_be_open(self) -> bool {
        self <= Self::Unknown
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The changelog's own advisory, if it has one.
    pub change: Option<ChangeId>,
    pub id: String,
    pub aliases: Vec<String>,
    /// The id of an OSV record.
    pub record: Option<String>,
    pub title: String,
    pub severity: Option<String>,
    pub score: u32,
    pub components: Vec<String>,
    pub outcome: Outcome,
    /// Whether the version that the upgrade leaves is affected.
    pub start: Exposure,
    pub fix: Fix,
    pub dispute: Option<Dispute>,
    /// A line of affected versions that could not be read.
    pub unreadable: Option<String>,
}

/// The fixed release that matters most to this upgrade.
#[derive(Clone, Debug)]
pub enum Fix {
    /// The first on the target's branch or, for a fault that the upgrade ends, the start's.
    OnBranch(Version),
    /// The target's branch has none; this is the next after it.
    Later(Version),
    Unlisted,
}

/// Two sources that disagree about the target. Each is a record's id, or `None` for the changelog.
#[derive(Clone, Debug)]
pub struct Dispute {
    pub affected: Option<String>,
    pub safe: Option<String>,
}

impl Verdict {
    /// `None` if the flaw touches neither version.
    pub fn of(catalog: &Catalog, flaw: &Flaw<'_>, from: &Version, to: &Version) -> Option<Self> {
        let start = flaw.exposure(catalog, from);
        let is_notice = flaw.notes().is_none() && flaw.records().all(|record| record.is_notice);
        let outcome = match (start, flaw.exposure(catalog, to)) {
            (_, Exposure::Affected) if is_notice => Outcome::Notice,
            _ if is_notice => return None,
            (Exposure::Safe, Exposure::Safe) => return None,
            (Exposure::Safe, Exposure::Affected) => Outcome::Reopened,
            (_, Exposure::Affected) => Outcome::Open,
            (_, Exposure::Unknown) => Outcome::Unknown,
            (_, Exposure::Safe) => Outcome::Fixed,
        };
        let ids = flaw.ids();
        let advisory = flaw.notes().map(|(_, advisory)| advisory);
        let mut titles = advisory
            .map(|advisory| &advisory.title)
            .into_iter()
            .chain(flaw.records().map(|record| &record.title));
        let severities = advisory
            .map(|advisory| &advisory.severity)
            .into_iter()
            .chain(flaw.records().map(|record| &record.severity));
        let severity = severities.flatten().next().cloned();
        Some(Self {
            change: flaw.notes().map(|(change, _)| change),
            id: ids.first()?.to_string(),
            aliases: ids[1..].iter().map(ToString::to_string).collect(),
            record: flaw.records().next().map(|record| record.id.clone()),
            title: titles
                .find(|title| !title.is_empty())
                .cloned()
                .unwrap_or_default(),
            score: severity.as_deref().map_or(0, score_of),
            severity,
            components: advisory
                .map(|advisory| advisory.components.clone())
                .unwrap_or_default(),
            outcome,
            start,
            fix: fix(catalog, flaw, [from, to], outcome),
            dispute: dispute(catalog, flaw, to),
            unreadable: advisory.and_then(|advisory| advisory.unreadable.first().cloned()),
        })
    }
}

fn fix(catalog: &Catalog, flaw: &Flaw<'_>, [from, to]: [&Version; 2], outcome: Outcome) -> Fix {
    let mut fixes = flaw.fixes(catalog).into_iter();
    if outcome == Outcome::Fixed {
        let on_a_branch = flaw
            .fix_on(catalog, to.series())
            .or_else(|| flaw.fix_on(catalog, from.series()));
        return on_a_branch
            .or_else(|| fixes.find(|fix| fix > from && fix <= to))
            .map_or(Fix::Unlisted, Fix::OnBranch);
    }
    match fixes.find(|fix| fix > to) {
        Some(fix) if fix.series() == to.series() => Fix::OnBranch(fix),
        later => later.map_or(Fix::Unlisted, Fix::Later),
    }
}

fn dispute(catalog: &Catalog, flaw: &Flaw<'_>, to: &Version) -> Option<Dispute> {
    let saying = |exposure: Exposure| {
        let account: &Account<'_> = flaw
            .accounts
            .iter()
            .find(|account| account.exposure(catalog, to) == exposure)?;
        Some(account.record().map(|record| record.id.clone()))
    };
    Some(Dispute {
        affected: saying(Exposure::Affected)?,
        safe: saying(Exposure::Safe)?,
    })
}
