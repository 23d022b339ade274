//! A verdict on an advisory, in words.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::model::{ChangeId, Exposure, Version};
use crate::upgrade::{Fix, Outcome, Verdict};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub change: Option<ChangeId>,
    pub id: String,
    pub aliases: Vec<String>,
    pub url: String,
    pub title: String,
    pub severity: Option<String>,
    pub components: Vec<String>,
    pub outcome: Outcome,
    /// One or two sentences on where the fix is.
    pub explanation: String,
}

impl Assessment {
    pub fn of(verdict: &Verdict, [from, to]: [&Version; 2]) -> Self {
        Self {
            change: verdict.change,
            id: verdict.id.clone(),
            aliases: verdict.aliases.clone(),
            url: url(verdict),
            title: verdict.title.clone(),
            severity: verdict.severity.clone(),
            components: verdict.components.clone(),
            outcome: verdict.outcome,
            explanation: format!("{} {}", exposure(verdict, from, to), fix(verdict, to))
                .trim_end()
                .into(),
        }
    }

    pub fn label(&self) -> &'static str {
        match self.outcome {
            Outcome::Reopened => "Reopened",
            Outcome::Open => "Still open",
            Outcome::Unknown => "Unknown",
            Outcome::Notice => "Notice",
            Outcome::Fixed => "Fixed",
        }
    }
}

fn exposure(verdict: &Verdict, from: &Version, to: &Version) -> String {
    if let Some(dispute) = &verdict.dispute {
        let name = |record: &Option<String>| {
            record
                .as_ref()
                .map_or("the changelog".into(), |id| format!("OSV’s {id}"))
        };
        return format!(
            "The sources disagree: {to} is affected according to {}, and not according to {}.",
            name(&dispute.affected),
            name(&dispute.safe)
        );
    }
    match (verdict.outcome, &verdict.unreadable) {
        (Outcome::Reopened, _) => format!("{from} is not affected, but {to} is."),
        (Outcome::Open, _) => format!("{to} is affected."),
        (Outcome::Notice, _) => format!("This is a notice about {to}, and no CVE."),
        (Outcome::Unknown, Some(line)) => {
            format!("“{line}” could not be read as versions, so check {to} yourself.")
        }
        (Outcome::Unknown, None) => format!("The advisory does not say whether {to} is affected."),
        (Outcome::Fixed, _) if verdict.start == Exposure::Affected => {
            format!("{from} is affected, and {to} is not.")
        }
        (Outcome::Fixed, _) => format!("{from} may be affected, and {to} is not."),
    }
}

fn fix(verdict: &Verdict, to: &Version) -> String {
    let branch = to.series();
    match &verdict.fix {
        Fix::OnBranch(fix) => format!("First fixed on {} in {fix}.", fix.series()),
        Fix::Later(fix) => {
            format!("No fix is listed for {branch}; the next fixed release is {fix}.")
        }
        Fix::Unlisted if !verdict.outcome.may_be_open() => String::new(),
        Fix::Unlisted => format!("No fix is listed for {branch}."),
    }
}

fn url(verdict: &Verdict) -> String {
    let id = |id: &str| {
        utf8_percent_encode(id, NON_ALPHANUMERIC)
            .to_string()
            .replace("%2D", "-")
    };
    match &verdict.record {
        Some(record) => format!("https://osv.dev/vulnerability/{}", id(record)),
        None if verdict.id.starts_with("GHSA-") => {
            format!("https://github.com/advisories/{}", id(&verdict.id))
        }
        None => format!("https://www.cve.org/CVERecord?id={}", id(&verdict.id)),
    }
}
