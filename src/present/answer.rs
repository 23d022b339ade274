//! A query's answer, from which the page's view and every export are drawn.

use std::cell::OnceCell;

use super::advice::{Advice, Shortcut};
use super::numbers::listed;
use super::section::Section;
use super::summary::Summary;
use super::{notes, plan, presence, review, unread, warnings};
use crate::catalog::Catalog;
use crate::model::{IdSet, InputKind, Unread, Use};
use crate::query::{Field, Matches, Query};
use crate::upgrade::patch::Decisions;
use crate::upgrade::{self, Coverage, Finding, Gaps, Presence, Report, Review, Topic};

pub struct Answer<'a> {
    pub catalog: &'a Catalog,
    pub matches: Matches,
    /// Made when first asked for: the list of notes needs none.
    report: OnceCell<Option<Report>>,
    review: OnceCell<Option<Review>>,
    shows_findings: bool,
}

impl<'a> Answer<'a> {
    pub fn of(catalog: &'a Catalog, query: &str) -> Self {
        Self {
            catalog,
            matches: Matches::of(catalog, query),
            report: OnceCell::new(),
            review: OnceCell::new(),
            shows_findings: true,
        }
    }

    /// Names, files and lines from the user's own files leave the page only if the user says so.
    pub fn with_findings(self, shows_findings: bool) -> Self {
        Self {
            shows_findings,
            ..self
        }
    }

    pub fn shows_findings(&self) -> bool {
        self.shows_findings
    }

    /// An export of a query that was not applied would pass for its answer.
    pub fn exportable(self) -> Result<Self, Advice> {
        match self.matches.refusal() {
            Some(hint) => Err(Advice::of(hint, &self.matches.query)),
            None => Ok(self),
        }
    }

    fn inputs(&self) -> Coverage {
        let is_from_filtered = self
            .catalog
            .extract()
            .is_some_and(|extract| Query::parse(&extract.query).has_filters());
        Coverage::of_inputs(
            self.catalog,
            self.matches.query.has_filters() || is_from_filtered,
            self.shows_findings,
        )
    }

    /// `None` unless the query asks for an upgrade or a review.
    pub fn coverage(&self) -> Option<Coverage> {
        self.report()
            .map(|report| report.coverage)
            .or(self.shown_review().map(|review| review.coverage))
    }

    /// The one upgrade, or those of the packages that are shown.
    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        let packages = self.shown_review().into_iter().flat_map(Review::shown);
        self.report()
            .into_iter()
            .chain(packages.filter_map(|package| package.report.as_deref()))
    }

    /// What was given and not read. The names of own files go only where findings may.
    pub fn unread(&self) -> impl Iterator<Item = &Unread> {
        self.catalog
            .unread
            .iter()
            .filter(|unread| self.shows_findings || unread.input != InputKind::OwnFile)
    }

    /// Whether everything that the answer needs was read.
    pub fn is_complete(&self) -> bool {
        let topic = if self.shows_findings && self.catalog.own.is_some() {
            Topic::Findings
        } else {
            Topic::Notes
        };
        self.coverage()
            .is_some_and(|coverage| coverage.suffices_for(topic))
    }

    pub fn report(&self) -> Option<&Report> {
        let report = || {
            self.matches
                .path
                .as_ref()
                .map(|path| Report::of(self.catalog, &self.matches, path, self.inputs()))
        };
        self.report.get_or_init(report).as_ref()
    }

    /// `None` without two lock files.
    pub fn review(&self) -> Option<&Review> {
        let review = || {
            self.catalog
                .has_locks
                .then(|| Review::of(self.catalog, &self.matches, self.inputs()))
        };
        self.review.get_or_init(review).as_ref()
    }

    /// The review, unless the query opens one upgrade.
    pub fn shown_review(&self) -> Option<&Review> {
        self.matches.path.is_none().then(|| self.review()).flatten()
    }

    /// Whether a template is certain not to write this use for the query's target.
    pub fn is_excused(&self, found: &Use) -> bool {
        self.matches.path.as_ref().map_or(found.is_guarded, |path| {
            upgrade::is_excused(found, path.to.series())
        })
    }

    /// What the upgrade touches in the own files.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.reports().flat_map(Report::findings)
    }

    pub fn summary(&self) -> Option<Summary> {
        let summary = self
            .report()
            .map(|report| Summary::of(self.catalog, report))
            .or_else(|| self.shown_review().map(review::summary))?;
        let sentences = |matters: bool| {
            unread::sentences(self.unread().filter(|unread| unread.matters() == matters))
        };
        let mut summary = summary;
        if self.catalog.own.is_some() && !self.shows_findings {
            summary
                .caveats
                .push("What touches your own files is left out of this answer.".into());
        }
        Some(Summary {
            unread: sentences(true),
            skipped: sentences(false),
            extent: self.extent(),
            ..summary
        })
    }

    /// One line on what was read and what was not. Empty without own files.
    fn extent(&self) -> String {
        let own = self.catalog.own.as_ref().filter(|_| self.shows_findings);
        own.zip(self.coverage())
            .map(|(own, coverage)| unread::extent(own.used.checked, self.unread(), coverage))
            .unwrap_or_default()
    }

    pub fn late_edits(&self, decisions: &Decisions) -> Option<String> {
        super::finding::late_edits(self.catalog, self.findings(), decisions)
    }

    pub fn note_sections(&self) -> Vec<Section> {
        notes::sections(self.catalog, &self.matches)
    }

    /// `None` unless the query asks for an upgrade.
    pub fn plan_sections(&self) -> Option<Vec<Section>> {
        self.report()
            .map(plan::sections)
            .or_else(|| self.shown_review().map(review::sections))
    }

    pub fn advice(&self) -> Vec<Advice> {
        self.matches
            .hints
            .iter()
            .map(|hint| Advice::of(hint, &self.matches.query))
            .chain(self.stray_records())
            .chain(self.stray_notes())
            .collect()
    }

    /// The direct answers to a query that asks whether a release has a change.
    pub fn presence(&self) -> Vec<String> {
        Presence::of(self.catalog, &self.matches)
            .map(|found| presence::sentences(self.catalog, &found))
            .unwrap_or_default()
    }

    fn stray_notes(&self) -> Option<Advice> {
        let catalog = self.catalog;
        if !catalog.has_locks || self.matches.query.asks_for_upgrade() {
            return None;
        }
        let updated = IdSet::of(
            catalog.projects.len(),
            catalog.updates.iter().map(|updated| updated.project),
        );
        let titles: Vec<&str> = updated
            .complement()
            .iter()
            .map(|project| catalog.projects[project].title.as_str())
            .collect();
        (!titles.is_empty()).then(|| {
            Advice::plain(format!("The notes of {} are not used, since no updated package has that name. Put a package’s notes in a folder of its name.", listed(&titles)))
        })
    }

    fn stray_records(&self) -> Option<Advice> {
        let is_any_used = self
            .catalog
            .projects
            .iter()
            .any(|project| !project.database.records.is_empty());
        let message = "The loaded advisory records name no package of a loaded project, so they are not used.";
        (self.catalog.stray_records > 0 && !is_any_used).then(|| Advice::plain(message))
    }

    /// All that makes the answer less sure, as sentences.
    pub fn warnings(&self) -> Vec<String> {
        let advice = self.advice().into_iter().map(|advice| advice.to_string());
        advice
            .chain(
                self.summary()
                    .into_iter()
                    .flat_map(|summary| summary.warnings),
            )
            .collect()
    }

    pub fn gaps(&self) -> Gaps {
        self.matches
            .path
            .as_ref()
            .map(|path| Gaps::of(self.catalog, &self.matches.query, path))
            .unwrap_or_default()
    }

    /// For the list of notes, which has no summary to say it in.
    pub fn advice_on(gaps: &Gaps) -> impl Iterator<Item = Advice> {
        warnings::of_gaps(gaps).into_iter().map(Advice::plain)
    }

    /// The query with a known version in place of an unknown one.
    pub fn nearest_versions(&self, gaps: &Gaps) -> Vec<Shortcut> {
        let mut shortcuts = Vec::new();
        for end in &gaps.unknown_ends {
            let is_start = self
                .matches
                .path
                .as_ref()
                .is_some_and(|path| path.from == end.version);
            let field = if is_start { Field::From } else { Field::To };
            shortcuts.extend(end.nearest.iter().map(|version| {
                Shortcut {
                    label: format!("{}:{version}", field.row().name),
                    query: self
                        .matches
                        .query
                        .clone()
                        .with(field, vec![version.to_string()])
                        .to_string(),
                }
            }));
        }
        shortcuts
    }

    pub fn why_no_notes(&self, gaps: &Gaps) -> Advice {
        if self.catalog.sources.is_empty() && self.catalog.own.is_some() && !self.catalog.has_locks
        {
            Advice::plain(
                "No release notes are loaded. The Upgrade view checks your files without them.",
            )
        } else if !gaps.are_closed() {
            Advice::plain("What this upgrade brings is not known.")
        } else if self.catalog.changes.is_empty() && self.catalog.extract().is_none() {
            Advice::plain("The loaded sources hold no notes.")
        } else if let Some(found) = Presence::of(self.catalog, &self.matches)
            .filter(|found| found.asked.is_ok() && !found.changes.is_empty())
        {
            presence::way_to_the_note(self.catalog, &found, &self.matches.query)
        } else {
            Advice::no_match(self.matches.ways_out())
        }
    }

    pub fn why_no_plan(&self) -> Advice {
        Advice::plain(match self.catalog.own {
            Some(_) => "Which version do you run, and which do you want? Choose them above.",
            None => "Choose the version that you run and the one that you want.",
        })
    }
}
