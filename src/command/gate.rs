//! `--fail-on` and `--accept`.

use super::terminal;
use crate::present::{self, Answer};
use crate::upgrade::gate::{self, Concern};

/// Says why the gate fails, and returns whether it passes. An error means that the question itself cannot be asked.
pub fn passes(
    answer: &Answer<'_>,
    concerns: &[Concern],
    accepted: &[String],
) -> Result<bool, &'static str> {
    let catalog = answer.catalog;
    if concerns.is_empty() {
        return Ok(true);
    }
    if answer.matches.hints.iter().any(|hint| hint.is_mistake()) {
        return Err("--fail-on needs a query without mistakes.");
    }
    if concerns.contains(&Concern::Mine) && catalog.own.is_none() {
        return Err("--fail-on mine needs your files: add --mine PATH.");
    }
    let mut objections = match (answer.report(), answer.review()) {
        (Some(report), _) => gate::of_report(catalog, report, concerns),
        (None, Some(review)) => gate::of_review(catalog, review, concerns),
        (None, None) => {
            return Err(
                "--fail-on needs an upgrade: add from: to the query, or --before and --after.",
            );
        }
    };
    let mut unused: Vec<&String> = accepted.iter().collect();
    objections.retain(|objection| {
        let names = present::gate::names_of(catalog, objection);
        let fits = |typed: &String| names.iter().any(|name| name.eq_ignore_ascii_case(typed));
        unused.retain(|typed| !fits(typed));
        !accepted.iter().any(fits)
    });
    for typed in unused {
        terminal::say(&format!(
            "--accept {typed} names nothing that would fail the gate."
        ));
    }
    present::gate::failures(catalog, &objections)
        .iter()
        .for_each(|failure| terminal::say(failure));
    Ok(objections.is_empty())
}
