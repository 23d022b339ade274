//! `--fail-on`.

use crate::present::Answer;
use crate::upgrade::gate::{self, Concern, Objection};

/// The reasons to fail. An error means that the question itself cannot be asked.
pub fn check(answer: &Answer<'_>, concerns: &[Concern]) -> Result<Vec<&'static str>, &'static str> {
    if concerns.is_empty() {
        return Ok(Vec::new());
    }
    if answer.matches.hints.iter().any(|hint| hint.is_mistake()) {
        return Err("--fail-on needs a query without mistakes.");
    }
    if concerns.contains(&Concern::Mine) && answer.catalog.own.is_none() {
        return Err("--fail-on mine needs your files: add --mine PATH.");
    }
    let objections = match (answer.report(), answer.review()) {
        (Some(report), _) => gate::of_report(report, concerns),
        (None, Some(review)) => gate::of_review(review, concerns),
        (None, None) => {
            return Err(
                "--fail-on needs an upgrade: add from: to the query, or --before and --after.",
            );
        }
    };
    Ok(objections.into_iter().map(reason).collect())
}

fn reason(objection: Objection) -> &'static str {
    match objection {
        Objection::Found(Concern::Action) => "Failed: notes ask for action.",
        Objection::Found(Concern::Mine) => "Failed: your files are touched.",
        Objection::Found(Concern::Cve) => "Failed: CVEs are open, or could not be assessed.",
        Objection::Incomplete => "Failed: the answer is incomplete.",
        Objection::NoAdvisoryDatabase => {
            "Failed: changelogs cannot show that no CVE is open. Add --fetch, or OSV's records."
        }
    }
}
