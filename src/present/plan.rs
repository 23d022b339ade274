//! The sections of an upgrade's report: what to do first, what it means for security, then everything else.

use super::assessment::Assessment;

use super::numbers::counted;
use super::section::{Item, Section, group};
use crate::model::{Kind, Standing};
use crate::upgrade::{Dependencies, KindGroup, NameCount, Outcome, Report, Role, Step, Topic};

const NAMES_A_ROW: usize = 400;
/// A longer list of dependencies starts closed.
const FEW_DEPENDENCIES: usize = 20;

/// In the order in which they are shown.
const PARTS: &[fn(&Report) -> Vec<Section>] = &[
    findings,
    tasks,
    security,
    breakage,
    names,
    dependencies,
    rest,
    off_path,
];

/// The others are made of notes alone.
const PARTS_WITHOUT_NOTES: usize = 3;

pub fn sections(report: &Report) -> Vec<Section> {
    let mut sections: Vec<Section> = PARTS
        .iter()
        .take(if report.gaps.has_no_notes {
            PARTS_WITHOUT_NOTES
        } else {
            PARTS.len()
        })
        .flat_map(|part| part(report))
        .collect();
    for section in &mut sections {
        let topic = if section.heading.key.starts_with("mine") {
            Topic::Findings
        } else {
            Topic::Notes
        };
        section.heading.at_least = !report.coverage.suffices_for(topic);
    }
    sections
}

fn findings(report: &Report) -> Vec<Section> {
    let part = |standing: Standing, key: &str, title: &str| {
        let fitting = report
            .findings()
            .filter(|finding| finding.impact.standing == standing);
        Section::minor(format!("mine {key}"), title)
            .with_items(fitting.map(|finding| Item::Finding(Box::new(finding.clone()))))
    };
    let parts = [
        part(Standing::Breaks, "breaks", "Stops working"),
        part(Standing::MayBreak, "may", "May stop working").with_remark("No source fixes the version in which these go, and the target is among those that it can be."),
        part(Standing::LastWritten, "written", "Last written in a removed version"),
        part(Standing::Deprecated, "deprecated", "Deprecated"),
        part(Standing::Changes, "changes", "Changes"),
        part(Standing::Guarded, "guarded", "Behind a version check").with_remark("Your templates do not write these for the target."),
        part(Standing::AlreadyGone, "gone", &format!("Already gone in {}", report.from)),
    ];
    group(Section::major("mine", "Touches your files"), parts)
}

fn tasks(report: &Report) -> Vec<Section> {
    if report.gaps.has_no_notes {
        return Vec::new();
    }
    let unused = Section::minor("act unused", "About things that your files do not use")
        .with_changes(&report.unused_tasks)
        .closed_if(true);
    let worded = Section::minor(
        "act worded",
        "Not marked, but they name a step before upgrading",
    )
    .with_changes(&report.worded_tasks);
    let parts = report
        .steps
        .iter()
        .map(step)
        .chain([worded, unused])
        .chain(report.reading_list.iter().map(of_kind));
    group(
        Section::major("act", "Act before you upgrade").with_remark(task_remark(report)),
        parts,
    )
}

fn step(step: &Step) -> Section {
    let name = step
        .series
        .map(|series| series.to_string())
        .unwrap_or_default();
    Section::minor(format!("act {name}"), format!("Step to {name}")).with_changes(&step.tasks)
}

fn task_remark(report: &Report) -> String {
    let found = match report.task_count() == 0 {
        false => "Unmarked notes can break an upgrade too, so read the removals as well.",
        true if !report.coverage.suffices_for(Topic::Notes) => {
            "Not known: the releases that are not loaded may need action."
        }
        true if report.coverage.is_narrowed => {
            "None of the notes that match is marked as needing action."
        }
        true if report.is_major => "Nothing is marked, but a major version may break anything.",
        true => "No note on this path is marked as needing action.",
    };
    let without_labels: Vec<String> = report
        .gaps
        .without_labels
        .iter()
        .map(ToString::to_string)
        .collect();
    if without_labels.is_empty() {
        return found.into();
    }
    format!(
        "{found} This list can be incomplete: the publisher’s JSON marks more, and is not loaded for {}.",
        without_labels.join(", ")
    )
}

fn security(report: &Report) -> Vec<Section> {
    let security = &report.security;
    let assessed = |fits: fn(Outcome) -> bool| {
        let fitting = security
            .verdicts
            .iter()
            .filter(move |verdict| fits(verdict.outcome));
        fitting.map(|verdict| {
            Item::Advisory(Box::new(Assessment::of(
                verdict,
                [&report.from, &report.to],
            )))
        })
    };
    let parts = [
        Section::minor("open", format!("Affecting {}", report.to)).with_items(assessed(Outcome::is_open)),
        Section::minor("unknown", "Could not be assessed").with_items(assessed(|outcome| outcome == Outcome::Unknown)),
        Section::minor("notices", "Notices").with_items(assessed(|outcome| outcome == Outcome::Notice)),
Section::minor("fixed", "Fixed by this upgrade").with_items(assessed(|outcome| outcome == Outcome::Fixed)),
        Section::minor("mentions", "Named in ordinary notes")
            .with_changes(&security.mentions)
            .with_remark("The upgrade brings these changes. They give no affected versions, so they are not assessed."),
    ];
    let remark = match (security.has_advisories, security.verdicts.is_empty()) {
        (false, _) if report.gaps.has_no_notes => "",
        (false, _) => {
            "The loaded files hold no advisory with affected versions, so nothing is assessed."
        }
        (true, false) => &closing(report),
        (true, true)
            if report.coverage.knows(Topic::Advisories) && report.gaps.unknown_ends.is_empty() =>
        {
            "OSV lists no advisory that affects either version."
        }
        (true, true) if !report.coverage.suffices_for(Topic::Notes) => {
            "Not known: the releases that are not loaded may hold advisories."
        }
        (true, true) if report.coverage.is_narrowed => {
            "None of the advisories that match affects either version."
        }
        (true, true) => "No advisory in the loaded files affects either version.",
    };
    group(
        Section::major("security", "Security").with_remark(remark),
        parts,
    )
}

fn closing(report: &Report) -> String {
    let Some(closing) = &report.security.closing else {
        return String::new();
    };
    let left = match closing.leaves {
        0 => String::new(),
        leaves => format!(" That leaves {leaves} without a fix."),
    };
    format!(
        "{} is the lowest release that closes all that can be closed ({}).{left}",
        closing.version, closing.closes
    )
}

fn breakage(report: &Report) -> Vec<Section> {
    let known_issues = Section::minor("known-issue", "Known issues")
        .with_changes(&report.known_issues)
        .with_remark("As announced at the time. No note that they point to shows a fix, but there may be one.");
    let parts: Vec<Section> = report
        .breakage
        .iter()
        .map(of_kind)
        .chain([known_issues])
        .collect();
    if parts.iter().all(|part| part.items.is_empty()) {
        return Vec::new();
    }
    let head = Section::major(
        "breakage",
        "Removals, deprecations, API changes and known issues",
    )
    .with_remark(
        "A change stands only in the first section that it fits, so the filters may count more.",
    );
    group(head, parts)
}

fn of_kind(KindGroup { kind, changes }: &KindGroup) -> Section {
    let inferred = changes
        .iter()
        .filter(|placed| placed.role == Role::Inferred)
        .count();
    let remark = match (changes.len() - inferred, inferred) {
        (_, 0) => String::new(),
        (0, _) => "Inferred from the wording; no note is labelled so.".into(),
        (labelled, _) => {
            format!("{labelled} labelled so, and {inferred} inferred from the wording.")
        }
    };
    Section::minor(kind.name(), title(*kind))
        .with_changes(changes)
        .with_remark(remark)
}

fn names(report: &Report) -> Vec<Section> {
    let (flags, gates): (Vec<NameCount>, Vec<NameCount>) = report
        .names
        .iter()
        .cloned()
        .partition(|name| name.text.starts_with("--"));
    let part = |key: &str, title: &str, names: &[NameCount]| {
        let rows = names
            .chunks(NAMES_A_ROW)
            .map(|row| Item::Names(row.to_vec()));
        Section::minor(key, title)
            .with_items(rows)
            .with_count(names.len())
    };
    let parts = [
        part("gates", "Feature gates", &gates),
        part("flags", "Flags", &flags),
    ];
    group(Section::major("names", "Feature gates and flags"), parts)
}

fn dependencies(report: &Report) -> Vec<Section> {
    let section = Section::major("dependencies", "Dependencies");
    match &report.dependencies {
        Dependencies::Single(bumps) if !bumps.is_empty() => vec![
            section
                .with_changes(bumps)
                .with_remark("Their net effect rests on notes that are not loaded, so these are the single bumps.")
                .closed_if(true),
        ],
        Dependencies::Net { changes, bump_count } if !changes.modules.is_empty() || *bump_count > 0 => vec![
            section
                .with_items(changes.modules.iter().map(|net| Item::Dependency(Box::new(net.clone()))))
                .with_remark(format!("The net effect of {}.", counted(*bump_count, "bump")))
                .closed_if(changes.modules.len() > FEW_DEPENDENCIES),
        ],
        _ => Vec::new(),
    }
}

fn rest(report: &Report) -> Vec<Section> {
    let part = |KindGroup { kind, changes }: &KindGroup| {
        Section::minor(format!("rest {}", kind.name()), title(*kind)).with_changes(changes)
    };
    group(
        Section::major("rest", "Everything else"),
        report.rest.iter().map(part),
    )
}

fn off_path(report: &Report) -> Vec<Section> {
    let Report { from, to, .. } = report;
    let sections = [
        Section::major("superseded", "Undone or superseded on the way")
            .with_changes(&report.superseded)
            .with_remark("These are left out of the sections above."),
        Section::major("had", "Already yours through a backport")
            .with_changes(&report.already_had)
            .with_remark(format!(
                "Releases on the path list these, but {from} has them."
            )),
        Section::major("lacking", "Noted on other branches, not in the target")
            .with_changes(&report.left_behind)
            .with_remark(format!(
                "These are on branches that you leave or pass, and no note says that {to} has them."
            )),
    ];
    sections
        .into_iter()
        .filter(|section| !section.items.is_empty())
        .map(|section| section.closed_if(true))
        .collect()
}

fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Security => "Security",
        Kind::Removal => "Removals",
        Kind::Deprecation => "Deprecations",
        Kind::ApiChange => "API changes",
        Kind::Feature => "Features",
        Kind::Fix => "Fixes",
        Kind::Performance => "Performance",
        Kind::Change => "Changes",
        Kind::Documentation => "Documentation",
        Kind::Test => "Tests",
        Kind::Dependency => "Dependency notes",
        Kind::Other => "Other",
    }
}
