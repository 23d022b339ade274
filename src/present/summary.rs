//! The top of a report: its figures, and what they cannot say.

use serde::{Deserialize, Serialize};

use super::finding::what_was_checked;
use super::headline::headline;
use super::numbers::{counted, plural};
use super::warnings;
use crate::catalog::Catalog;
use crate::model::{Kind, Remedy, Standing};
use crate::upgrade::{Consulted, Outcome, Report, Topic, Total};

/// More would wrap; each section has its own count.
const MOST_FIGURES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    /// Empty if nothing is known that could be said in a line.
    pub headline: String,
    /// With own files, one line on what was read and what was not.
    pub extent: String,
    /// That the upgrade must be made in several steps, if so.
    pub steps: String,
    /// Whether any finding has an edit.
    pub has_edits: bool,
    pub warnings: Vec<String>,
    /// The inputs whose absence leaves a gap, and those that are passed over on purpose.
    pub unread: Vec<String>,
    pub skipped: Vec<String>,
    pub figures: Vec<Figure>,
    pub caveats: Vec<String>,
    /// What the answer rests on.
    pub coverage: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub count: usize,
    /// Whether there may be more than the loaded files show.
    pub at_least: bool,
    pub label: String,
    pub tone: Tone,
    /// The key of the section that it leads to.
    pub section: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Action,
    Danger,
    Good,
    Neutral,
}

impl Summary {
    /// All that qualifies the answer without making it incomplete.
    pub fn remarks(&self) -> impl Iterator<Item = &String> {
        let steps = Some(&self.steps).filter(|steps| !steps.is_empty());
        self.caveats.iter().chain(steps).chain(&self.skipped)
    }
    pub fn of(catalog: &Catalog, report: &Report) -> Self {
        Self {
            title: format!("{} {} → {}", report.project, report.from, report.to),
            headline: headline(catalog, report),
            steps: steps(report),
            has_edits: report.findings().any(|own| {
                own.used_name(catalog)
                    .uses
                    .iter()
                    .any(|found| matches!(own.remedy(found), Remedy::Safe | Remedy::Decision(_)))
            }),
            warnings: warnings::of_report(report),
            figures: figures(catalog, report),
            caveats: caveats(catalog, report),
            coverage: coverage(report),
            ..Self::default()
        }
    }
}

impl Figure {
    /// The label is `noun`, in the number that fits, and then `state`.
    pub fn new(total: Total, (noun, state): (&str, &str), tone: Tone, section: &str) -> Self {
        Self {
            count: total.count(),
            at_least: !total.is_exact(),
            label: format!("{} {state}", plural(total.count(), noun))
                .trim()
                .into(),
            tone,
            section: section.into(),
        }
    }
}

fn figures(catalog: &Catalog, report: &Report) -> Vec<Figure> {
    let coverage = report.coverage;
    let figure = |count: usize, noun: &str, state: &str, tone: Tone, section: &str| {
        Figure::new(
            coverage.total(Topic::Notes, count),
            (noun, state),
            tone,
            section,
        )
    };
    let security = &report.security;
    let cves = |outcome: Outcome, state: &str, tone: Tone| {
        // A changelog lists what its releases fix, but not what was found after them.
        let topic = if outcome.is_open() || coverage.knows(Topic::Advisories) {
            Topic::Advisories
        } else {
            Topic::Notes
        };
        Figure::new(
            coverage.total(topic, security.count(outcome)),
            ("CVE", state),
            tone,
            "security",
        )
    };
    let breaking = report.count_of(Standing::Breaks);
    let breaking = Some(Figure::new(
        coverage.total(Topic::Findings, breaking),
        ("thing", "of yours to fix"),
        Tone::Danger,
        "mine",
    ))
    .filter(|figure| figure.count > 0);
    let mut figures = Vec::new();
    for group in &report.reading_list {
        figures.push(figure(
            group.changes.len(),
            noun(group.kind),
            "to read",
            Tone::Action,
            group.kind.name(),
        ));
    }
    figures.extend([
        figure(
            report.worded_tasks.len(),
            "unmarked step",
            "",
            Tone::Action,
            "act worded",
        ),
        cves(Outcome::Open, "still open", Tone::Danger),
        cves(Outcome::Reopened, "reopened", Tone::Danger),
        cves(Outcome::Unknown, "unknown", Tone::Danger),
        cves(Outcome::Fixed, "fixed", Tone::Good),
        match security.unassessed_ids {
            0 => figure(
                security.mentions.len(),
                "security note",
                "",
                Tone::Neutral,
                "mentions",
            ),
            ids => figure(ids, "CVE", "named in notes", Tone::Neutral, "mentions"),
        },
    ]);
    for group in &report.breakage {
        figures.push(figure(
            group.changes.len(),
            noun(group.kind),
            "",
            Tone::Neutral,
            group.kind.name(),
        ));
    }
    figures.push(figure(
        report.known_issues.len(),
        "known issue",
        "",
        Tone::Neutral,
        "known-issue",
    ));
    figures.retain(|figure| figure.count > 0);
    breaking
        .into_iter()
        .chain(task_figure(catalog, report))
        .chain(figures)
        .take(MOST_FIGURES)
        .collect()
}

/// The one figure that may be zero.
fn task_figure(catalog: &Catalog, report: &Report) -> Option<Figure> {
    let count = report.task_count();
    (count > 0 || report.is_known_harmless(catalog)).then(|| Figure {
        count,
        at_least: !report.coverage.knows(Topic::Tasks),
        label: "to act on".into(),
        tone: if count == 0 {
            Tone::Neutral
        } else {
            Tone::Action
        },
        section: "act".into(),
    })
}

fn noun(kind: Kind) -> &'static str {
    if kind == Kind::ApiChange {
        "API change"
    } else {
        kind.name()
    }
}

fn steps(report: &Report) -> String {
    match &report.skipped_series()[..] {
        [] => String::new(),
        [only] => format!("This skips {only}. Upgrade one minor version at a time."),
        [first, .., last] => {
            format!("This skips {first} to {last}. Upgrade one minor version at a time.")
        }
    }
}

fn caveats(catalog: &Catalog, report: &Report) -> Vec<String> {
    let checked = catalog
        .own
        .as_ref()
        .filter(|_| report.findings.is_some())
        .map(|own| own.used.checked);
    let narrowed = "This report is narrowed by the rest of the query. What it leaves out may still affect you.";
    let unmarked =
        "A major version, and no note is marked as breaking: read its removals and changes.";
    let caveats = [
        report.coverage.is_narrowed.then(|| narrowed.into()),
        (!report.reading_list.is_empty()).then(|| unmarked.into()),
        checked.map(|checked| what_was_checked(checked, report)),
        reach_of_advisories(report),
    ];
    caveats.into_iter().flatten().collect()
}

/// A changelog holds no advisory that came after it, so it never shows that none is open.
fn reach_of_advisories(report: &Report) -> Option<String> {
    match report.coverage.advisories {
        Consulted::Everything => {
            return Some(
                "CVEs are from OSV and the loaded files. OSV can lag behind a new CVE.".into(),
            );
        }
        Consulted::GivenRecords => {
            return Some(
                "CVEs are from the OSV records that you loaded; OSV itself may have more.".into(),
            );
        }
        Consulted::Nothing => {}
    }
    let newest = report.security.files_end_at.as_ref()?;
    let all_fixed = report
        .security
        .verdicts
        .iter()
        .all(|verdict| !verdict.outcome.may_be_open());
    Some(if all_fixed && report.coverage.knows(Topic::Notes) {
        format!(
            "Open CVEs: None known to these files, which end at {newest}; later advisories are not in them."
        )
    } else {
        format!(
            "More CVEs may be open: these files end at {newest}, and later advisories are not in them."
        )
    })
}

fn coverage(report: &Report) -> String {
    let extent = format!(
        "{} in {}. ",
        counted(report.change_count, "change"),
        counted(report.release_count, "release")
    );
    let extent = match (
        report.coverage.suffices_for(Topic::Notes),
        report.change_count,
    ) {
        (true, 1..) => extent,
        (true, 0) if !report.coverage.is_narrowed => extent,
        (false, 1..) => format!("At least {extent}"),
        (_, 0) => String::new(),
    };
    let basis = if report.gaps.has_no_notes {
        "your files and the built-in facts"
    } else if report.is_from_extract {
        "a link’s extract"
    } else {
        "the loaded files"
    };
    format!("{extent}This answer covers {basis} only.")
}
