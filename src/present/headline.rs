//! A report's verdict, in one line.

use super::numbers::{counted, grouped};
use crate::upgrade::{Consulted, Outcome, Report, Standing};

/// It claims no zero that the report does not know.
pub fn headline(report: &Report) -> String {
    let clauses: Vec<String> = [things(report), tasks(report), advisories(report)]
        .into_iter()
        .flatten()
        .collect();
    clauses.join(" ")
}

fn at_least(is_open_ended: bool, amount: String) -> String {
    if is_open_ended {
        format!("At least {amount}")
    } else {
        amount
    }
}

fn things(report: &Report) -> Option<String> {
    let things = report.things.as_ref()?;
    let is_partial = !report.gaps.is_complete() || report.is_narrowed;
    Some(match (things.count(Standing::Breaks), things.all.len()) {
        (0, 0) if is_partial => return None,
        (0, 0) => "No note names anything in your files.".into(),
        (0, touched) => format!(
            "{} in your files to look at.",
            at_least(is_partial, counted(touched, "thing"))
        ),
        (breaking, _) => format!(
            "{} in your files {} working.",
            at_least(is_partial, counted(breaking, "thing")),
            if breaking == 1 { "stops" } else { "stop" }
        ),
    })
}

fn tasks(report: &Report) -> Option<String> {
    let count = Some(report.task_count()).filter(|&count| count > 0)?;
    Some(format!(
        "{} {} for action.",
        at_least(!report.has_all_tasks(), counted(count, "note")),
        if count == 1 { "asks" } else { "ask" }
    ))
}

fn advisories(report: &Report) -> Option<String> {
    let security = &report.security;
    let is_known = security.consulted == Consulted::Everything;
    match security.count(Outcome::Open) + security.count(Outcome::Reopened) {
        0 => (is_known && !security.has_open() && report.hidden.open_advisories == 0)
            .then(|| "OSV knows of no open CVE.".into()),
        1 => Some(format!("{} CVE is open.", at_least(!is_known, grouped(1)))),
        open => Some(format!(
            "{} CVEs are open.",
            at_least(!is_known, grouped(open))
        )),
    }
}
