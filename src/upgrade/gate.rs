//! Whether an answer lets a pipeline pass, and if not, which files, packages or notes stop it.

use super::coverage::Coverage;
use super::findings::Finding;
use super::report::Report;
use super::review::{NotesFound, Review, Reviewed};
use super::security::Consulted;
use super::verdict::Verdict;
use crate::catalog::Catalog;
use crate::model::{ChangeId, Exposure, InputKind, Unread};

/// What `--fail-on` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Action,
    Mine,
    Cve,
    NewCve,
}

/// One reason why a pipeline must stop.
#[derive(Clone, Copy, Debug)]
pub struct Objection<'a> {
    /// In a review, the package that it is about.
    pub package: Option<&'a str>,
    pub ground: Ground<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Ground<'a> {
    Task(ChangeId),
    Finding(&'a Finding),
    Advisory(&'a Verdict),
    Unread(&'a Unread),
    NothingChecked,
    MissingNotes,
    /// Changelogs alone never show that no CVE is open.
    NoAdvisoryDatabase,
}

pub fn of_report<'a>(
    catalog: &'a Catalog,
    report: &'a Report,
    concerns: &[Concern],
) -> Vec<Objection<'a>> {
    let lacking = lacking(report.coverage, concerns, true);
    let grounds = found(report, concerns, false).into_iter().chain(lacking);
    let objections = grounds.map(|ground| Objection {
        package: None,
        ground,
    });
    objections.chain(of_inputs(catalog, concerns)).collect()
}

pub fn of_review<'a>(
    catalog: &'a Catalog,
    review: &'a Review,
    concerns: &[Concern],
) -> Vec<Objection<'a>> {
    let inputs = Coverage::of_inputs(catalog, false, true);
    let of_package = |package: &'a Reviewed| {
        let update = &package.update;
        let found = package
            .report
            .iter()
            .flat_map(|report| found(report, concerns, update.from.is_none()));
        let mut lacking = lacking(package.coverage(inputs), concerns, false);
        lacking.retain(|ground| match ground {
            // Whatever depends on a transitive package answers for its notes.
            Ground::MissingNotes => {
                update.may_be_direct() && package.notes() != NotesFound::Complete
            }
            // No service is asked about a private package.
            _ => !update.is_private,
        });
        let grounds: Vec<Ground<'a>> = found.filter(|_| package.is_shown).chain(lacking).collect();
        grounds.into_iter().map(|ground| Objection {
            package: Some(&update.package.name),
            ground,
        })
    };
    review
        .packages
        .iter()
        .flat_map(of_package)
        .chain(of_inputs(catalog, concerns))
        .collect()
}

/// `is_added` says that the project was not there before, so that all its flaws are new.
fn found<'a>(report: &'a Report, concerns: &[Concern], is_added: bool) -> Vec<Ground<'a>> {
    let asks = |concern: Concern| concerns.contains(&concern);
    let tasks = report.marked_tasks().filter(|_| asks(Concern::Action));
    let findings = report
        .findings()
        .filter(|finding| asks(Concern::Mine) && finding.needs_attention());
    let verdicts = report.security.verdicts.iter().filter(|verdict| {
        let is_new = is_added || verdict.start == Exposure::Safe;
        verdict.outcome.may_be_open() && (asks(Concern::Cve) || (asks(Concern::NewCve) && is_new))
    });
    tasks
        .map(|task| Ground::Task(task.change))
        .chain(findings.map(Ground::Finding))
        .chain(verdicts.map(Ground::Advisory))
        .collect()
}

/// `notes_hold_advisories` is true for a project's own upgrade, whose changelog may know a flaw that OSV does not.
fn lacking(
    coverage: Coverage,
    concerns: &[Concern],
    notes_hold_advisories: bool,
) -> Vec<Ground<'static>> {
    let is_about_cves = |concern: &Concern| matches!(concern, Concern::Cve | Concern::NewCve);
    let needs_notes = concerns.iter().any(|concern| match concern {
        Concern::Action => true,
        Concern::Mine => !coverage.is_by_facts_alone,
        Concern::Cve | Concern::NewCve => notes_hold_advisories && !coverage.is_by_facts_alone,
    });
    let lacks_database =
        concerns.iter().any(is_about_cves) && coverage.advisories == Consulted::Nothing;
    let grounds = [
        (needs_notes && !coverage.has_releases()).then_some(Ground::MissingNotes),
        lacks_database.then_some(Ground::NoAdvisoryDatabase),
    ];
    grounds.into_iter().flatten().collect()
}

fn of_inputs<'a>(
    catalog: &'a Catalog,
    concerns: &[Concern],
) -> impl Iterator<Item = Objection<'a>> + use<'a> {
    let is_about_own = concerns.contains(&Concern::Mine);
    let unread = catalog.unread.iter().filter(move |unread| {
        unread.matters() && (is_about_own || unread.input != InputKind::OwnFile)
    });
    let is_empty = is_about_own && catalog.own.as_ref().is_none_or(|own| own.used.checked == 0);
    let grounds = unread
        .map(Ground::Unread)
        .chain(is_empty.then_some(Ground::NothingChecked));
    grounds.map(|ground| Objection {
        package: None,
        ground,
    })
}
