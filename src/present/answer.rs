//! A query's answer, from which the page's view and every export are drawn.

use std::cell::OnceCell;

use super::advice::{Advice, Shortcut};
use super::section::Section;
use super::summary::Summary;
use super::{notes, plan, presence, warnings};
use crate::catalog::Catalog;
use crate::query::{Field, Matches};
use crate::upgrade::{Gaps, Presence, Report};

pub struct Answer<'a> {
    pub catalog: &'a Catalog,
    pub matches: Matches,
    /// Made when first asked for: the list of notes needs none.
    report: OnceCell<Option<Report>>,
}

impl<'a> Answer<'a> {
    pub fn of(catalog: &'a Catalog, query: &str) -> Self {
        Self {
            catalog,
            matches: Matches::of(catalog, query),
            report: OnceCell::new(),
        }
    }

    /// An export of a query that was not applied would pass for its answer.
    pub fn exportable(self) -> Result<Self, Advice> {
        match self.matches.refusal() {
            Some(hint) => Err(Advice::of(hint, &self.matches.query)),
            None => Ok(self),
        }
    }

    pub fn report(&self) -> Option<&Report> {
        let report = || {
            self.matches
                .path
                .as_ref()
                .map(|path| Report::of(self.catalog, &self.matches, path))
        };
        self.report.get_or_init(report).as_ref()
    }

    pub fn summary(&self) -> Option<Summary> {
        self.report()
            .map(|report| Summary::of(self.catalog, report))
    }

    pub fn note_sections(&self) -> Vec<Section> {
        notes::sections(self.catalog, &self.matches)
    }

    /// `None` unless the query asks for an upgrade.
    pub fn plan_sections(&self) -> Option<Vec<Section>> {
        self.report().map(plan::sections)
    }

    pub fn advice(&self) -> Vec<Advice> {
        self.matches
            .hints
            .iter()
            .map(|hint| Advice::of(hint, &self.matches.query))
            .chain(self.stray_records())
            .collect()
    }

    /// The direct answers to a query that asks whether a release has a change.
    pub fn presence(&self) -> Vec<String> {
        Presence::of(self.catalog, &self.matches)
            .map(|found| presence::sentences(self.catalog, &found))
            .unwrap_or_default()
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
        if !gaps.is_complete() {
            Advice::plain("What this upgrade brings is not known.")
        } else if self.catalog.changes.is_empty() && self.catalog.extract().is_none() {
            Advice::plain("The loaded sources hold no notes.")
        } else {
            Advice::no_match(self.matches.ways_out())
        }
    }

    pub fn why_no_plan(&self) -> Advice {
        Advice::plain("Choose the version that you run and the one that you want.")
    }
}
