//! A report's verdict, in one line. It is made of totals, and so claims no zero that the report does not know.

use super::numbers::counted;
use crate::catalog::Catalog;
use crate::model::{Remedy, Standing};
use crate::upgrade::{Outcome, Report, Topic, Total};

pub fn headline(catalog: &Catalog, report: &Report) -> String {
    let clauses: Vec<String> = [findings(catalog, report), tasks(report), advisories(report)]
        .into_iter()
        .flatten()
        .collect();
    clauses.join(" ")
}

/// "3 notes", or "At least 3 notes".
fn amount(total: Total, noun: &str) -> String {
    let lead = if total.is_exact() { "" } else { "At least " };
    format!("{lead}{}", counted(total.count(), noun))
}

fn findings(catalog: &Catalog, report: &Report) -> Option<String> {
    let all = report.findings.as_ref()?;
    let total = |count: usize| amount(report.coverage.total(Topic::Findings, count), "thing");
    let edits = match safely_editable(catalog, report) {
        0 => String::new(),
        1 => "; 1 has a safe edit".into(),
        count => format!("; {count} have a safe edit"),
    };
    Some(match (report.count_of(Standing::Breaks), all.len()) {
        (0, 0) if !report.coverage.knows(Topic::Findings) => {
            return report.unimported.as_deref().map(none_imports);
        }
        (0, 0) if report.coverage.is_by_facts_alone => format!(
            "{} refuses no API, flag or gate that your files use.",
            report.to.series()
        ),
        (0, 0) if report.facts_reach.is_some() => {
            "Neither the facts nor the notes name anything in your files.".into()
        }
        (0, 0) => "No note names anything in your files.".into(),
        (0, touched) => format!("{} in your files to look at.", total(touched)),
        (1, _) => format!("{} in your files stops working{edits}.", total(1)),
        (breaking, _) => format!("{} in your files stop working{edits}.", total(breaking)),
    })
}

fn safely_editable(catalog: &Catalog, report: &Report) -> usize {
    report
        .findings()
        .filter(|own| {
            own.used_name(catalog)
                .uses
                .iter()
                .any(|found| own.remedy(found) == Remedy::Safe)
        })
        .count()
}

fn tasks(report: &Report) -> Option<String> {
    let count = Some(report.task_count()).filter(|&count| count > 0)?;
    let verb = if count == 1 { "asks" } else { "ask" };
    Some(format!(
        "{} {verb} for action.",
        amount(report.coverage.total(Topic::Tasks, count), "note")
    ))
}

fn advisories(report: &Report) -> Option<String> {
    let security = &report.security;
    let count = security.count(Outcome::Open) + security.count(Outcome::Reopened);
    let open = report.coverage.total(Topic::Advisories, count);
    match count {
        0 => (open.is_exact() && !security.has_open() && report.gaps.unknown_ends.is_empty())
            .then(|| "OSV knows of no open CVE.".into()),
        1 => Some(format!("{} is open.", amount(open, "CVE"))),
        _ => Some(format!("{} are open.", amount(open, "CVE"))),
    }
}

fn none_imports(guesses: &[String]) -> String {
    if guesses.is_empty() {
        return "The notes do not name their package, so its imports could not be found.".into();
    }
    format!(
        "No file that was read imports a package called {}.",
        guesses.join(" or ")
    )
}
