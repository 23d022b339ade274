//! The summary and the sections of a dependency update.

use super::assessment::Assessment;
use super::numbers::{counted, grouped};
use super::package::PackageRow;
use super::section::{Item, Section, group};
use super::summary::{Figure, Summary, Tone};
use crate::upgrade::{Consulted, NotesFound, Outcome, Placed, Review, Reviewed, Topic};

/// One package's long list must not push the others out of a pull request's comment.
const NOTES_A_PACKAGE: usize = 20;

pub fn sections(review: &Review) -> Vec<Section> {
    let rows = |fits: fn(&Reviewed) -> bool| {
        review
            .shown()
            .filter(move |package| fits(package))
            .map(|package| Item::Package(Box::new(PackageRow::of(package))))
    };
    let direct = Section::major(
        "direct",
        if knows_direct(review) {
            "Direct updates"
        } else {
            "Updates"
        },
    )
    .with_items(rows(|package| {
        package.update.is_moved() && package.update.may_be_direct()
    }));
    let transitive =
        Section::major("transitive", "Transitive updates").with_items(rows(|package| {
            package.update.is_moved() && !package.update.may_be_direct()
        }));
    let others = Section::major("unmoved", "Added and removed")
        .with_items(rows(|package| !package.update.is_moved()));
    let is_alone = direct.items.is_empty();
    let lists = |sections: Vec<Section>| {
        sections
            .into_iter()
            .filter(|section| !section.items.is_empty())
    };
    let closed = lists(vec![
        transitive.closed_if(!is_alone),
        others.closed_if(!is_alone),
    ]);
    findings(review)
        .into_iter()
        .chain(naming(review))
        .chain(lists(vec![direct]))
        .chain(security(review))
        .chain(tasks(review))
        .chain(to_read(review))
        .chain(closed)
        .collect()
}

fn knows_direct(review: &Review) -> bool {
    review
        .packages
        .iter()
        .all(|package| package.update.is_direct.is_some())
}

fn of_package(prefix: &str, package: &Reviewed) -> Section {
    let row = PackageRow::of(package);
    let mut section = Section::minor(format!("{prefix} {} {}", row.name, row.movement), row.name);
    section.heading.subtitle = row.movement;
    section
}

fn findings(review: &Review) -> Vec<Section> {
    let parts = review.shown().map(|package| {
        of_package("mine", package).with_items(
            package
                .findings()
                .map(|finding| Item::Finding(Box::new(finding.clone()))),
        )
    });
    group(Section::major("mine", "Touches your files"), parts)
}

fn naming(review: &Review) -> Vec<Section> {
    let parts = review
        .shown()
        .map(|package| first_notes("naming", package, &package.naming));
    group(
        Section::major("naming", "Other notes that name your code"),
        parts,
    )
}

fn to_read(review: &Review) -> Vec<Section> {
    let parts = review
        .shown()
        .filter(|package| package.update.may_be_direct())
        .map(|package| first_notes("read", package, &package.to_read));
    group(
        Section::major(
            "read",
            "Removals, renames and deprecations in major updates",
        ),
        parts,
    )
}

fn first_notes(prefix: &str, package: &Reviewed, notes: &[Placed]) -> Section {
    let section = of_package(prefix, package)
        .with_changes(&notes[..notes.len().min(NOTES_A_PACKAGE)])
        .with_count(notes.len());
    if notes.len() <= NOTES_A_PACKAGE {
        return section;
    }
    section.with_remark(format!(
        "These are the first {NOTES_A_PACKAGE}. The query project:{} shows the rest.",
        package.project
    ))
}

fn security(review: &Review) -> Vec<Section> {
    let part =
        |package: &Reviewed| {
            let to = package.update.target()?;
            let from = package.update.start().unwrap_or(to.clone());
            Some(
                of_package("security", package).with_items(package.verdicts().map(|verdict| {
                    Item::Advisory(Box::new(Assessment::of(verdict, [&from, &to])))
                })),
            )
        };
    group(
        Section::major("security", "Security"),
        review.shown().filter_map(part),
    )
}

fn tasks(review: &Review) -> Vec<Section> {
    let (direct, transitive): (Vec<&Reviewed>, Vec<&Reviewed>) = review
        .shown()
        .partition(|package| package.update.may_be_direct());
    let parts = direct.into_iter().chain(transitive).map(|package| {
        of_package("act", package)
            .with_changes(&Vec::from_iter(package.tasks().copied()))
            .closed_if(!package.update.may_be_direct())
    });
    group(Section::major("act", "Breaking notes"), parts)
}

pub fn summary(review: &Review) -> Summary {
    let moved = review
        .packages
        .iter()
        .filter(|package| package.update.is_moved())
        .count();
    Summary {
        title: "dependency update".into(),
        headline: headline(review),
        figures: figures(review),
        warnings: Vec::from_iter(review.has_unlike_locks.then(|| "The two lock files have few packages in common, so they may be of different projects.".into())),
caveats: caveats(review), coverage: format!("{} moved, and {} added or removed. The workspace’s own packages are left out. The query project:NAME shows all of a package’s notes.",
            counted(moved, "package"),
            grouped(review.packages.len() - moved)
        ),
        ..Summary::default()
    }
}

fn headline(review: &Review) -> String {
    let count =
        |fits: fn(&Reviewed) -> bool| review.direct().filter(|package| fits(package)).count();
    let fixing = count(|package| package.count(Outcome::Fixed) > 0);
    let clauses = [
        (count(|package| package.update.is_major()), "major"),
        (
            count(|package| package.tasks().next().is_some()),
            "with breaking notes",
        ),
        (
            fixing,
            if fixing == 1 {
                "fixes advisories"
            } else {
                "fix advisories"
            },
        ),
        (
            count(|package| matches!(package.notes(), NotesFound::Partial { .. })),
            "with partial notes",
        ),
        (
            count(|package| package.notes() == NotesFound::None),
            "without notes",
        ),
    ];
    let clauses: Vec<String> = clauses
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(*count)))
        .collect();
    let updates = counted(
        review.direct().count(),
        if knows_direct(review) {
            "direct update"
        } else {
            "update"
        },
    );
    match (review.packages.is_empty(), clauses.is_empty()) {
        (true, _) if !review.coverage.suffices_for(Topic::Notes) => {
            "No package differs in what was read.".into()
        }
        (false, _) if review.shown().next().is_none() => {
            format!("No update matches. In all, {updates}.")
        }
        (true, _) => "No package differs.".into(),
        (false, true) => format!("{updates}."),
        (false, false) => format!("{updates}: {}.", clauses.join(", ")),
    }
}

fn figures(review: &Review) -> Vec<Figure> {
    let total = |topic: Topic, count: fn(&Reviewed) -> usize| {
        review
            .coverage
            .total(topic, review.shown().map(count).sum())
    };
    let figures = [
        Figure::new(
            total(Topic::Findings, Reviewed::touched_count),
            ("thing", "of yours"),
            Tone::Danger,
            "mine",
        ),
        Figure::new(
            total(Topic::Tasks, |package| package.tasks().count()),
            ("breaking note", ""),
            Tone::Action,
            "act",
        ),
        Figure::new(
            total(Topic::Advisories, Reviewed::open_count),
            ("advisory", "open"),
            Tone::Danger,
            "security",
        ),
        Figure::new(
            total(Topic::Advisories, |package| package.count(Outcome::Fixed)),
            ("advisory", "fixed"),
            Tone::Good,
            "security",
        ),
    ];
    figures
        .into_iter()
        .filter(|figure| figure.count > 0)
        .collect()
}

fn caveats(review: &Review) -> Vec<String> {
    let narrowed = "This report is narrowed by the query. What it leaves out may still affect you.";
    let flat = "This kind of lock file does not say which packages are direct.";
    let caveats = [
        review.coverage.is_narrowed.then(|| narrowed.into()),
        (!knows_direct(review)).then(|| flat.into()),
        reach_of_advisories(review),
review.checked.map(|checked| format!("Checked {} against the code that the notes name. Notes that name none cannot be matched, nor can packages without notes.", counted(checked, "file"))),
];
    caveats.into_iter().flatten().collect()
}

fn reach_of_advisories(review: &Review) -> Option<String> {
    let staying = review
        .packages
        .iter()
        .filter(|package| package.update.to.is_some());
    let unchecked = staying
        .clone()
        .filter(|package| package.consulted() == Consulted::Nothing)
        .count();
    staying.clone().next()?;
    Some(match review.coverage.advisories {
        Consulted::Everything => {
            "Advisories are from OSV, for the packages that changed only.".into()
        }
        Consulted::GivenRecords => {
            "Advisories are from the records that you loaded; OSV may have more.".into()
        }
        Consulted::Nothing => format!(
            "Advisories were not checked for {}.",
            counted(unchecked, "update")
        ),
    })
}
