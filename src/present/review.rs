//! The summary and the sections of a dependency update.

use super::assessment::Assessment;
use super::numbers::{counted, grouped, plural};
use super::package::PackageRow;
use super::section::{Item, Section, group};
use super::summary::{Figure, Summary, Tone};
use crate::upgrade::{Coverage, Review, Reviewed};

pub fn sections(review: &Review) -> Vec<Section> {
    let rows = |fits: fn(&Reviewed) -> bool| {
        review
            .packages
            .iter()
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
    things(review)
        .into_iter()
        .chain(lists(vec![direct]))
        .chain(security(review))
        .chain(tasks(review))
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
    section.heading.aside = row.movement;
    section
}

fn things(review: &Review) -> Vec<Section> {
    let Some(checked) = review.checked else {
        return Vec::new();
    };
    let remark = format!(
        "Checked {} against the code that the notes name. Notes that name none cannot be matched, nor can packages without notes.",
        counted(checked, "file")
    );
    let parts = review.packages.iter().map(|package| {
        of_package("mine", package).with_items(
            package
                .things
                .iter()
                .map(|thing| Item::Thing(Box::new(thing.clone()))),
        )
    });
    group(
        Section::major("mine", "Touches your files").with_remark(remark),
        parts,
    )
}

fn security(review: &Review) -> Vec<Section> {
    let part =
        |package: &Reviewed| {
            let to = package.update.target()?;
            let from = package.update.start().unwrap_or(to.clone());
            Some(
                of_package("security", package).with_items(package.verdicts.iter().map(
                    |verdict| Item::Advisory(Box::new(Assessment::of(verdict, [&from, &to]))),
                )),
            )
        };
    group(
        Section::major("security", "Security"),
        review.packages.iter().filter_map(part),
    )
}

fn tasks(review: &Review) -> Vec<Section> {
    let (direct, transitive): (Vec<&Reviewed>, Vec<&Reviewed>) = review
        .packages
        .iter()
        .partition(|package| package.update.may_be_direct());
    let parts = direct.into_iter().chain(transitive).map(|package| {
        of_package("act", package)
            .with_changes(&package.tasks)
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
        warnings: Vec::new(),
        figures: figures(review),
        caveats: caveats(review),
        coverage: format!(
            "{} moved, and {} added or removed. The workspace’s own packages are left out.",
            counted(moved, "package"),
            grouped(review.packages.len() - moved)
        ),
    }
}

fn headline(review: &Review) -> String {
    let count =
        |fits: fn(&Reviewed) -> bool| review.direct().filter(|package| fits(package)).count();
    let fixing = count(|package| package.fixed_count() > 0);
    let clauses = [
        (count(|package| package.update.is_major()), "major"),
        (
            count(|package| !package.tasks.is_empty()),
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
            count(|package| matches!(package.coverage, Coverage::Partial { .. })),
            "with partial notes",
        ),
        (
            count(|package| package.coverage == Coverage::None),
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
        (true, _) if review.is_narrowed => "No update matches.".into(),
        (true, _) => "No package differs.".into(),
        (false, true) => format!("{updates}."),
        (false, false) => format!("{updates}: {}.", clauses.join(", ")),
    }
}

fn figures(review: &Review) -> Vec<Figure> {
    let lacks_notes = review
        .packages
        .iter()
        .any(|package| package.update.is_moved() && package.coverage != Coverage::Complete);
    let figure = |count: fn(&Reviewed) -> usize,
                  at_least: bool,
                  (noun, state): (&str, &str),
                  tone: Tone,
                  section: &str| {
        let count = review.packages.iter().map(count).sum();
        Figure {
            count,
            at_least,
            label: format!("{}{state}", plural(count, noun)),
            tone,
            section: section.into(),
        }
    };
    let lacks_advisories = review.unconsulted() > 0;
    let figures = [
        figure(
            Reviewed::touched_count,
            lacks_notes,
            ("thing", " of yours"),
            Tone::Danger,
            "mine",
        ),
        figure(
            |package| package.tasks.len(),
            lacks_notes,
            ("breaking note", ""),
            Tone::Action,
            "act",
        ),
        figure(
            Reviewed::open_count,
            lacks_advisories,
            ("advisory", " open"),
            Tone::Danger,
            "security",
        ),
        figure(
            Reviewed::fixed_count,
            lacks_advisories,
            ("advisory", " fixed"),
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
    let advisories = match review.unconsulted() {
        0 => "Advisories are from OSV, for the packages that changed only.".into(),
        count => format!(
            "Advisories were not checked for {}.",
            counted(count, "update")
        ),
    };
    let caveats = [
        review.is_narrowed.then(|| {
            "This report is narrowed by the query. What it leaves out may still affect you.".into()
        }),
        (!knows_direct(review))
            .then(|| "This kind of lock file does not say which packages are direct.".into()),
        (!review.packages.is_empty()).then_some(advisories),
    ];
    caveats.into_iter().flatten().collect()
}
