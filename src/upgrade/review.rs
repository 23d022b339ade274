//! The answer for the updates between lock files: the report that each of them would get by itself, riskiest first.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::coverage::Coverage;
use super::findings::Finding;
use super::placed::Placed;
use super::report::Report;
use super::security::Consulted;
use super::verdict::{Outcome, Verdict};
use crate::catalog::{Catalog, Path, Updated};
use crate::model::{ChangeId, Kind, Order, Statements, Update, Use, Version};
use crate::query::{Field, Matches};

/// How a release's opening words call for attention.
const WARNING_WORDS: [&str; 6] = [
    "warning",
    "important",
    "caution",
    "attention",
    "note:",
    "this is a major",
];

#[derive(Debug)]
pub struct Review {
    /// All of them, whatever the query says.
    pub packages: Vec<Reviewed>,
    pub coverage: Coverage,
    /// How many own files were checked, if any were given.
    pub checked: Option<usize>,
    pub has_unlike_locks: bool,
}

#[derive(Debug)]
pub struct Reviewed {
    pub update: Update,
    /// The title of its project in the catalog.
    pub project: String,
    /// Whether the query lets it through.
    pub is_shown: bool,
    /// `None` for a package that was removed, or whose new version cannot be read.
    pub report: Option<Box<Report>>,
    pub removal_count: usize,
    /// The first import in each own file that imports the package.
    pub imports: Vec<Use>,
    /// Other notes that name something that the own files use.
    pub naming: Vec<Placed>,
    /// Under a major update: the removals, renames, deprecations and warnings that are not marked as breaking.
    pub to_read: Vec<Placed>,
    /// Whether notes are loaded for the package, for whichever versions.
    pub has_any_notes: bool,
}

/// How much of an update the notes describe.
#[derive(Debug, PartialEq, Eq)]
pub enum NotesFound<'a> {
    Complete,
    Partial { missing: &'a [Version] },
    None,
}

impl Review {
    pub fn of(catalog: &Catalog, matches: &Matches, inputs: Coverage) -> Self {
        let reviewed = catalog
            .updates
            .iter()
            .map(|updated| Reviewed::of(catalog, matches, updated, inputs));
        let mut packages: Vec<Reviewed> = reviewed.collect();
        packages.order_by_cached_key(|package| Reverse(package.risk()));
        let parts = packages.iter().map(|package| package.coverage(inputs));
        Self {
            coverage: parts.fold(inputs, Coverage::and),
            has_unlike_locks: catalog.has_unlike_locks,
            packages,
            checked: catalog
                .own
                .as_ref()
                .filter(|_| inputs.shows_findings)
                .map(|own| own.used.checked),
        }
    }

    pub fn shown(&self) -> impl Iterator<Item = &Reviewed> + Clone {
        self.packages.iter().filter(|package| package.is_shown)
    }

    /// Those that have moved, and that the user's own code may call.
    pub fn direct(&self) -> impl Iterator<Item = &Reviewed> {
        self.packages
            .iter()
            .filter(|package| package.update.is_moved() && package.update.may_be_direct())
    }
}

impl Reviewed {
    fn of(
        catalog: &Catalog,
        matches: &Matches,
        Updated { update, project }: &Updated,
        inputs: Coverage,
    ) -> Self {
        let report = update.target().map(|to| {
            let from = update.start().unwrap_or(to.clone());
            let path = Path::between(catalog, *project, from, to);
            Box::new(Report::of(catalog, matches, &path, inputs))
        });
        let name = update.package.name.to_lowercase();
        let is_named = !matches.needles.is_empty()
            && matches.needles.iter().all(|needle| name.contains(needle));
        let has_hits = report.as_ref().is_some_and(|report| {
            report.change_count > 0
                || (matches.query.value(Field::Cve).is_some()
                    && !report.security.verdicts.is_empty())
        });
        let (naming, to_read) = report.as_deref().map_or_else(Default::default, |report| {
            let naming = if inputs.shows_findings {
                naming_notes(catalog, report)
            } else {
                Vec::new()
            };
            let to_read = if update.is_major() {
                unmarked_warnings(catalog, report)
            } else {
                Vec::new()
            };
            (naming, to_read)
        });
        Self {
            naming,
            to_read,
            imports: if inputs.shows_findings {
                catalog.imports_of(*project).to_vec()
            } else {
                Vec::new()
            },
            has_any_notes: !catalog.releases_of_project(*project).is_empty()
                || catalog.projects[*project].unplaced_notes > 0,
            update: update.clone(),
            project: catalog.projects[*project].title.clone(),
            is_shown: matches.projects.contains(*project)
                && (!matches.query.has_filters() || has_hits || is_named),
            removal_count: report
                .as_ref()
                .map_or(0, |report| report.removal_count(catalog)),
            report,
        }
    }

    /// What this package adds to the coverage of the review.
    pub fn coverage(&self, inputs: Coverage) -> Coverage {
        let Some(report) = &self.report else {
            return if self.update.to.is_some() {
                inputs.without_notes().without_advisories()
            } else {
                inputs
            };
        };
        match self.notes() {
            _ if self.update.from.is_none() => report.coverage.of_addition(),
            NotesFound::None => report.coverage.without_notes(),
            _ => report.coverage,
        }
    }

    pub fn notes(&self) -> NotesFound<'_> {
        match self
            .report
            .as_ref()
            .filter(|report| report.release_count > 0)
        {
            None => NotesFound::None,
            Some(report) if report.gaps.missing.is_empty() => NotesFound::Complete,
            Some(report) => NotesFound::Partial {
                missing: &report.gaps.missing,
            },
        }
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Placed> {
        self.report.iter().flat_map(|report| report.marked_tasks())
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.report.iter().flat_map(|report| report.findings())
    }

    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.report
            .iter()
            .flat_map(|report| &report.security.verdicts)
    }

    pub fn consulted(&self) -> Consulted {
        self.report
            .as_ref()
            .map_or(Consulted::Nothing, |report| report.coverage.advisories)
    }

    pub fn change_count(&self) -> usize {
        self.report.as_ref().map_or(0, |report| report.change_count)
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.verdicts()
            .filter(|verdict| verdict.outcome == outcome)
            .count()
    }

    pub fn open_count(&self) -> usize {
        self.verdicts()
            .filter(|verdict| verdict.outcome.may_be_open())
            .count()
    }

    pub fn touched_count(&self) -> usize {
        self.findings()
            .filter(|finding| finding.needs_attention())
            .count()
    }

    fn risk(&self) -> (usize, usize, bool, bool, bool, usize, bool) {
        let is_leap = self.update.is_major() || self.update.is_downgrade();
        let tasks = self.tasks().count();
        (
            self.touched_count(),
            self.open_count(),
            !self.imports.is_empty(),
            tasks > 0,
            is_leap,
            tasks + self.removal_count,
            self.notes() != NotesFound::Complete,
        )
    }
}

/// The notes that name something in the own files, and stand neither under a finding nor among the tasks.
fn naming_notes(catalog: &Catalog, report: &Report) -> Vec<Placed> {
    let notes = report.findings().flat_map(|finding| &finding.notes);
    let explaining: HashSet<ChangeId> = notes.map(|note| note.change).collect();
    let is_naming = |placed: &Placed| {
        catalog.claims_of(placed.change).next().is_some() && !explaining.contains(&placed.change)
    };
    beside_tasks(report).filter(is_naming).collect()
}

fn unmarked_warnings(catalog: &Catalog, report: &Report) -> Vec<Placed> {
    beside_tasks(report)
        .filter(|placed| may_break(catalog, placed.change))
        .collect()
}

fn beside_tasks(report: &Report) -> impl Iterator<Item = Placed> {
    let tasks: HashSet<ChangeId> = report.marked_tasks().map(|task| task.change).collect();
    report
        .listed()
        .copied()
        .filter(move |placed| !tasks.contains(&placed.change))
}

fn may_break(catalog: &Catalog, change: ChangeId) -> bool {
    let (own, text) = (&catalog.changes[change], catalog.searchable(change));
    let opens_with = |words: &[&str]| {
        words.iter().any(|word| {
            text.trim_start_matches(|c: char| !c.is_alphabetic())
                .starts_with(word)
        })
    };
    own.kinds().has(Kind::Removal)
        || own.kinds().has(Kind::Deprecation)
        || own.statements.contains(Statements::BREAKING_LIST)
        || text.contains("renam")
        || opens_with(&WARNING_WORDS)
}

impl NotesFound<'_> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial { .. } => "partial",
            Self::None => "none",
        }
    }
}
