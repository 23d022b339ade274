//! Whether an answer lets a pipeline pass.

use super::report::Report;
use super::review::{Review, Reviewed};
use super::security::Consulted;
use super::things::Standing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Action,
    Mine,
    Cve,
}

/// Why a pipeline must stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    Found(Concern),
    Incomplete,
    /// Changelogs alone never show that no CVE is open.
    NoAdvisoryDatabase,
}

pub fn of_report(report: &Report, concerns: &[Concern]) -> Vec<Objection> {
    let is_found = |concern: Concern| match concern {
        Concern::Action => report.task_count() > 0,
        Concern::Mine => report
            .things
            .iter()
            .flat_map(|things| &things.all)
            .any(|thing| thing.standing <= Standing::Changes),
        Concern::Cve => report.security.has_open(),
    };
    objections(
        concerns,
        is_found,
        report.gaps.is_complete(),
        report.security.consulted > Consulted::Nothing,
    )
}

pub fn of_review(review: &Review, concerns: &[Concern]) -> Vec<Objection> {
    let is_found = |concern: Concern| {
        review.packages.iter().any(|package| match concern {
            Concern::Action => !package.tasks.is_empty(),
            Concern::Mine => package.touched_count() > 0,
            Concern::Cve => package.open_count() > 0,
        })
    };
    // Advisories need no notes, and no service is asked about a private package.
    let is_complete = review.is_complete() || concerns == [Concern::Cve];
    let is_checked = |package: &Reviewed| {
        package.update.to.is_none()
            || package.update.is_private
            || package.consulted > Consulted::Nothing
    };
    objections(
        concerns,
        is_found,
        is_complete,
        review.packages.iter().all(is_checked),
    )
}

fn objections(
    concerns: &[Concern],
    is_found: impl Fn(Concern) -> bool,
    is_complete: bool,
    has_database: bool,
) -> Vec<Objection> {
    let found = concerns
        .iter()
        .copied()
        .filter(|&concern| is_found(concern))
        .map(Objection::Found);
    let lacks_database = concerns.contains(&Concern::Cve) && !has_database;
    found
        .chain((!is_complete).then_some(Objection::Incomplete))
        .chain(lacks_database.then_some(Objection::NoAdvisoryDatabase))
        .collect()
}
