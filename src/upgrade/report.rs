//! An upgrade's answer.
//!
//! A new section is a field here, filled in `Report::of`, and a function in `present/plan.rs` that words it.

use super::coverage::{Coverage, Topic};
use super::dependencies::{self, NetChanges};
use super::findings::{self, Finding};
use super::gaps::Gaps;
use super::names::{self, NameCount};
use super::placed::{KindGroup, Placed, Role, Unlisted};
use super::security::{self, Consulted, Security};
use super::superseded;
use super::verdict::{Outcome, Verdict};
use crate::catalog::{Catalog, Flag, Path};
use crate::model::{
    ChangeId, Hidden, IdSet, Kind, Order, Profile, Series, Standing, Statements, Version,
};
use crate::query::Matches;

/// What to read first when a major step marks nothing as breaking.
const UNMARKED_MAJOR_KINDS: [Kind; 3] = [Kind::Removal, Kind::ApiChange, Kind::Change];
const BREAKING_KINDS: [Kind; 3] = [Kind::Removal, Kind::Deprecation, Kind::ApiChange];

#[derive(Debug)]
pub struct Report {
    pub project: String,
    pub from: Version,
    pub to: Version,
    pub is_major: bool,
    pub coverage: Coverage,
    pub is_from_extract: bool,
    pub change_count: usize,
    pub release_count: usize,
    pub gaps: Gaps,
    /// What the query's filters take away.
    pub hidden: Hidden,

    /// `None` without own files.
    pub findings: Option<Vec<Finding>>,
    /// The guesses at the package's name, if the own code imports none of them.
    pub unimported: Option<Vec<String>>,
    /// Set if the project has built-in facts: the newest series for which all of them are certain.
    pub facts_reach: Option<Series>,
    /// Marked as needing action, but about names that the own files do not use.
    pub unused_tasks: Vec<Placed>,
    /// The notes that are marked as needing action, by the series that brings them.
    pub steps: Vec<Step>,
    /// Notes that are not marked as tasks, but name a step to take before upgrading.
    pub worded_tasks: Vec<Placed>,
    /// Filled only for a major step that marks nothing.
    pub reading_list: Vec<KindGroup>,
    pub security: Security,
    pub known_issues: Vec<Placed>,
    pub breakage: Vec<KindGroup>,
    pub names: Vec<NameCount>,
    pub dependencies: Dependencies,
    pub rest: Vec<KindGroup>,
    /// A later note on the path undoes them, or makes them obsolete.
    pub superseded: Vec<Placed>,
    /// The notes that show it.
    pub superseding: Vec<ChangeId>,
    /// Listed on the path, but the start has them through a backport.
    pub already_had: Vec<Placed>,
    /// Changes on branches that the upgrade leaves or passes, and not in the target.
    pub left_behind: Vec<Placed>,
}

#[derive(Debug)]
pub struct Step {
    pub series: Option<Series>,
    pub tasks: Vec<Placed>,
}

#[derive(Debug)]
pub enum Dependencies {
    Net {
        changes: NetChanges,
        bump_count: usize,
    },
    /// Their net effect rests on notes that are not loaded.
    Single(Vec<Placed>),
}

impl Report {
    /// `inputs` is the coverage of what was given, which all the upgrades of one answer share.
    pub fn of(catalog: &Catalog, matches: &Matches, path: &Path, inputs: Coverage) -> Self {
        let gaps = Gaps::of(catalog, &matches.query, path);
        let is_major = path.from.is_major_step_to(&path.to);
        let facts_reach = catalog.projects[path.project]
            .profile
            .map(Profile::facts_reach);
        let is_within_facts = facts_reach.is_some_and(|reach| path.to.series() <= reach);
        let unimported = catalog.unimported_names(path.project).cloned();
        let inputs = match unimported {
            Some(_) => inputs.without_own_files(),
            None => inputs,
        };
        let coverage = inputs.of_upgrade(
            &gaps,
            is_within_facts,
            Consulted::of(catalog, path.project, [&path.from, &path.to]),
        );
        let mut hits = path.brings.clone();
        hits.keep_only(&matches.filtered);
        let (verdicts, hidden_verdicts): (Vec<Verdict>, Vec<Verdict>) =
            security::verdicts(catalog, path.project, [&path.from, &path.to])
                .into_iter()
                .partition(|verdict| {
                    verdict.record.is_some()
                        || verdict
                            .change
                            .is_some_and(|change| matches.filtered.contains(change))
                });

        let mut unlisted = Unlisted {
            catalog,
            path,
            changes: hits.clone(),
        };
        let obsolete = superseded::find(catalog, path);
        let superseded = unlisted.take(|change| {
            obsolete
                .iter()
                .find(|found| found.change == change)
                .map(|found| Role::Superseded(found.reason))
        });
        let is_unused = |change: ChangeId| {
            let names_only_others = catalog
                .own
                .as_ref()
                .is_some_and(|own| own.naming.contains(change))
                && !catalog.has_flag(change, Flag::Mine);
            facts_reach.is_some()
                && names_only_others
                && catalog.has_flag(change, Flag::ActionRequired)
        };
        let unused_tasks = unlisted
            .take(|change| (inputs.shows_findings && is_unused(change)).then_some(Role::Task));
        let steps = steps(
            catalog,
            &unlisted.take_flagged(Flag::ActionRequired, Role::Task),
        );
        let worded_tasks =
            unlisted.take(|change| names_step(catalog, change).then_some(Role::Task));
        let is_unmarked_major = is_major && coverage.knows(Topic::Notes) && steps.is_empty();
        let to_read = UNMARKED_MAJOR_KINDS
            .into_iter()
            .filter(|_| is_unmarked_major);
        let left_behind = coverage
            .has_releases()
            .then(|| superseded::without_outdated_bumps(catalog, path, &path.left_behind(catalog)));
        // The order of these fields decides which section gets a change that fits several.
        Self {
            findings: (catalog.own.is_some() && inputs.shows_findings).then(|| {
                findings::of(
                    catalog,
                    path,
                    &Vec::from_iter(obsolete.iter().map(|found| found.change)),
                    &matches.filtered,
                )
            }),
            unimported,
            facts_reach,
            unused_tasks,
            superseded,
            superseding: obsolete.iter().filter_map(|found| found.by).collect(),
            steps,
            worded_tasks,
            reading_list: to_read.map(|kind| unlisted.take_kind(kind)).collect(),
            security: Security::of(verdicts, coverage.advisories, &mut unlisted),
            known_issues: unlisted.take_flagged(Flag::KnownIssue, Role::Plain),
            breakage: BREAKING_KINDS.map(|kind| unlisted.take_kind(kind)).into(),
            names: names::named_in(
                catalog,
                &hits,
                catalog.projects[path.project]
                    .profile
                    .is_some_and(|profile| profile.known_series().contains(&path.from.series())),
            ),
            dependencies: Dependencies::of(&mut unlisted, coverage, matches),
            rest: Kind::ALL.map(|kind| unlisted.take_rest(kind)).into(),
            already_had: off_path(
                catalog,
                matches,
                path,
                &path.already_had(catalog),
                Role::Plain,
            ),
            left_behind: left_behind
                .map(|lost| off_path(catalog, matches, path, &lost, Role::Lost))
                .unwrap_or_default(),

            project: catalog.projects[path.project].title.clone(),
            from: path.from.clone(),
            to: path.to.clone(),
            is_major,
            coverage,
            is_from_extract: catalog.extract().is_some(),
            change_count: hits.len(),
            release_count: path.gained.len(),
            hidden: hidden(catalog, matches, path, &hidden_verdicts),
            gaps,
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.findings.iter().flatten()
    }

    pub fn count_of(&self, standing: Standing) -> usize {
        self.findings()
            .filter(|finding| finding.impact.standing == standing)
            .count()
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Placed> {
        self.marked_tasks().chain(&self.worded_tasks)
    }

    pub fn marked_tasks(&self) -> impl Iterator<Item = &Placed> {
        self.steps
            .iter()
            .flat_map(|step| &step.tasks)
            .chain(&self.unused_tasks)
    }

    /// Counts only the tasks that the notes themselves mark.
    pub fn task_count(&self) -> usize {
        self.marked_tasks().count()
    }

    /// The series that the upgrade jumps over, for a project that must be upgraded one series at a time.
    pub fn skipped_series(&self) -> Vec<Series> {
        let (from, to) = (self.from.series(), self.to.series());
        let is_asked =
            self.facts_reach.is_some() && from.major == to.major && !self.gaps.has_slip();
        (from.minor.saturating_add(1)..if is_asked { to.minor } else { 0 })
            .take(100)
            .map(|minor| Series { minor, ..from })
            .collect()
    }

    /// The removals among the changes that stand, whichever section lists them.
    pub fn removal_count(&self, catalog: &Catalog) -> usize {
        self.listed()
            .filter(|placed| catalog.changes[placed.change].kinds().has(Kind::Removal))
            .count()
    }

    /// Whether nothing at all speaks against an upgrade without a task. Only then is "0 to act on" said.
    pub fn is_known_harmless(&self, catalog: &Catalog) -> bool {
        let promises_nothing = self.is_major || self.to.is_calendar();
        let removes = self.removal_count(catalog) > 0;
        let has_tasks = self.findings().next().is_some() || self.tasks().next().is_some();
        self.coverage.knows(Topic::Tasks)
            && !(promises_nothing || removes || has_tasks || self.gaps.unplaced_notes > 0)
    }

    /// The changes on the path that have a row.
    pub fn listed(&self) -> impl Iterator<Item = &Placed> {
        let groups = self
            .reading_list
            .iter()
            .chain(&self.breakage)
            .chain(&self.rest)
            .flat_map(|group| &group.changes);
        self.tasks()
            .chain(&self.security.mentions)
            .chain(&self.known_issues)
            .chain(groups)
    }

    /// The changes, besides the query's hits, without which the report would differ.
    pub fn evidence(&self) -> Vec<ChangeId> {
        let off_path = self
            .already_had
            .iter()
            .chain(&self.left_behind)
            .map(|placed| placed.change);
        let mut evidence: Vec<ChangeId> = self
            .security
            .verdicts
            .iter()
            .filter_map(|verdict| verdict.change)
            .chain(off_path)
            .chain(self.superseding.iter().copied())
            .collect();
        evidence.extend(
            self.findings()
                .flat_map(|finding| &finding.notes)
                .map(|note| note.change),
        );
        if let Dependencies::Net { changes, .. } = &self.dependencies {
            evidence.extend(&changes.bumps);
        }
        evidence
    }
}

impl Dependencies {
    fn of(unlisted: &mut Unlisted<'_>, coverage: Coverage, matches: &Matches) -> Self {
        let catalog = unlisted.catalog;
        let bumps = unlisted.take(|change| catalog.dependency(change).map(|_| Role::Plain));
        if coverage.has_releases() {
            let changes = dependencies::net_changes(catalog, unlisted.path, &matches.filtered);
            Self::Net {
                changes,
                bump_count: bumps.len(),
            }
        } else {
            Self::Single(bumps)
        }
    }
}

/// `tasks` come oldest first. In each step, those that say they need no action go last.
fn steps(catalog: &Catalog, tasks: &[Placed]) -> Vec<Step> {
    let series = |task: &Placed| {
        task.release
            .map(|release| catalog.version(release).series())
    };
    let steps = tasks.chunk_by(|a, b| series(a) == series(b)).map(|tasks| {
        let mut step = Step {
            series: series(&tasks[0]),
            tasks: tasks.to_vec(),
        };
        step.tasks.order_by_key(|task| {
            catalog.changes[task.change]
                .statements
                .contains(Statements::NO_ACTION)
        });
        step
    });
    steps.collect()
}

fn names_step(catalog: &Catalog, change: ChangeId) -> bool {
    catalog.changes[change]
        .statements
        .contains(Statements::STEP_BEFORE_UPGRADE)
        && catalog.advisory(change).is_none()
}

fn off_path(
    catalog: &Catalog,
    matches: &Matches,
    path: &Path,
    changes: &IdSet<ChangeId>,
    role_if_had: Role,
) -> Vec<Placed> {
    let is_note = |change: &ChangeId| {
        matches.filtered.contains(*change) && catalog.wording(*change).1.detail.is_none()
    };
    let place = |change: ChangeId| match catalog
        .releases_of(change)
        .find(|&release| path.had.contains(release))
    {
        Some(release) => Placed {
            change,
            release: Some(release),
            role: role_if_had,
        },
        None => Placed {
            change,
            release: catalog.members(change)[0].release,
            role: Role::Plain,
        },
    };
    let mut placed: Vec<Placed> = changes.iter().filter(is_note).map(place).collect();
    placed.order_by_key(|placed| placed.role != Role::Lost);
    placed
}

fn hidden(catalog: &Catalog, matches: &Matches, path: &Path, verdicts: &[Verdict]) -> Hidden {
    let changes = path.brings.clone().without(&matches.filtered);
    let fixed_advisories = verdicts
        .iter()
        .filter(|verdict| verdict.outcome == Outcome::Fixed)
        .count();
    Hidden {
        tasks: changes
            .iter()
            .filter(|&change| catalog.has_flag(change, Flag::ActionRequired))
            .count(),
        open_advisories: verdicts.len() - fixed_advisories,
        fixed_advisories,
    }
}
