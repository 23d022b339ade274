//! Runs each clause of a query on a catalog.

use super::field::Field;
use super::hint::Hint;
use super::syntax::{Query, Term, Test};
use super::values;
use crate::catalog::{Catalog, Facet, Flag};
use crate::model::{ChangeId, IdSet, ProjectId, ReleaseId, StableId, ValueId, searchable};

pub const MOST_HINTS: usize = 4;
/// A smaller number is more likely a count or a port than a PR.
const LOWEST_BARE_PR: u32 = 100;

pub struct Evaluation {
    /// What each clause matches.
    pub by_clause: Vec<IdSet<ChangeId>>,
    /// The releases and the projects that the query is about.
    pub releases: IdSet<ReleaseId>,
    pub projects: IdSet<ProjectId>,
    /// What to highlight, in searchable form.
    pub needles: Vec<String>,
    pub hints: Vec<Hint>,
}

pub fn evaluate(catalog: &Catalog, query: &Query) -> Evaluation {
    let found = Evaluation {
        by_clause: Vec::new(),
        releases: IdSet::full(catalog.releases.len()),
        projects: IdSet::full(catalog.projects.len()),
        needles: Vec::new(),
        hints: Vec::new(),
    };
    let mut evaluator = Evaluator {
        catalog,
        found,
        has_dates: false,
    };
    let by_clause = query
        .clauses
        .iter()
        .map(|clause| evaluator.clause(clause))
        .collect();
    evaluator.hint_at_undated_releases();
    Evaluation {
        by_clause,
        ..evaluator.found
    }
}

struct Evaluator<'a> {
    catalog: &'a Catalog,
    found: Evaluation,
    has_dates: bool,
}

impl Evaluator<'_> {
    fn clause(&mut self, terms: &[Term]) -> IdSet<ChangeId> {
        let mut any = IdSet::empty(self.catalog.changes.len());
        for term in terms {
            match self.term(term, terms.len() == 1) {
                Some(passing) if term.negated => any.add_all(&passing.complement()),
                Some(passing) => any.add_all(&passing),
                None => return IdSet::full(self.catalog.changes.len()),
            }
        }
        any
    }

    /// The changes that pass the term's test; `None` if it tests nothing.
    fn term(&mut self, term: &Term, stands_alone: bool) -> Option<IdSet<ChangeId>> {
        let (field, typed) = match &term.test {
            Test::Text(text) => return self.text(text, term.negated),
            Test::Field(field, typed) => (*field, typed),
        };
        let selected = match field {
            Field::From | Field::To => {
                if term.negated || !stands_alone {
                    self.hint(Hint::MisplacedEnd);
                }
                return None;
            }
            Field::Pr => return Some(self.citing(typed)),
            Field::Id => return Some(self.identified_by(typed)),
            Field::Since | Field::Until => self.dated(field, &typed[0])?.parallel(),
            _ => self.select(field, typed, term.negated)?,
        };
        if field == Field::Is && selected.contains(Flag::Mine.into()) && self.catalog.own.is_none()
        {
            self.hint(Hint::NoOwnFiles);
        }
        if stands_alone {
            self.narrow_scope(field, &selected, term.negated);
        }
        Some(
            field
                .facet(self.catalog)
                .unwrap_or(&self.catalog.facets.releases)
                .having(&selected),
        )
    }

    fn narrow_scope(&mut self, field: Field, selected: &IdSet<ValueId>, negated: bool) {
        let kept = if negated {
            selected.clone().complement()
        } else {
            selected.clone()
        };
        match field {
            Field::Release | Field::Since | Field::Until | Field::In => {
                self.found.releases.keep_only(&kept.parallel())
            }
            Field::Project => self.found.projects.keep_only(&kept.parallel()),
            _ => {}
        }
    }

    fn text(&mut self, text: &str, negated: bool) -> Option<IdSet<ChangeId>> {
        let needle = Some(searchable::form(text)).filter(|needle| !needle.trim().is_empty())?;
        let mut found = self.catalog.search(&needle);
        // PR numbers are shown beside the text, so people search for them without the "#".
        if needle
            .parse::<u32>()
            .is_ok_and(|number| number >= LOWEST_BARE_PR)
        {
            found.add_all(&self.citing(std::slice::from_ref(&needle)));
        }
        // So do people who paste a pull request's address.
        let after = ["/pull/", "/issues/", "/merge_requests/"]
            .iter()
            .find_map(|path| needle.split_once(path));
        if let Some(number) = after.and_then(|(_, rest)| rest.split(['/', '#', '?']).next()) {
            found.add_all(&self.citing(&[number.into()]));
        }
        if let Some(nearest) = values::misspelled_field(&needle).filter(|_| found.is_empty()) {
            self.hint(Hint::UnknownField {
                typed: text.into(),
                nearest,
            });
        }
        self.found.needles.extend((!negated).then_some(needle));
        Some(found)
    }

    fn citing(&self, typed: &[String]) -> IdSet<ChangeId> {
        let numbers: Vec<u32> = typed
            .iter()
            .filter_map(|pr| pr.trim_start_matches('#').parse().ok())
            .collect();
        self.catalog.changes_where(|change| {
            let mut prs = self
                .catalog
                .entries(change)
                .flat_map(|(source, entry)| source.prs(entry));
            prs.any(|(number, _)| numbers.contains(&number))
        })
    }

    fn identified_by(&self, typed: &[String]) -> IdSet<ChangeId> {
        let ids: Vec<StableId> = typed.iter().filter_map(|id| StableId::parse(id)).collect();
        self.catalog
            .changes_where(|change| self.catalog.stable_ids(change).any(|id| ids.contains(&id)))
    }

    fn dated(&mut self, field: Field, typed: &str) -> Option<IdSet<ReleaseId>> {
        let releases = values::dated(self.catalog, field, typed);
        self.has_dates |= releases.is_some();
        if releases.is_none() {
            self.hint(Hint::NotADate {
                typed: typed.into(),
            });
        }
        releases
    }

    /// It comes last, since only the projects that the whole query leaves count.
    fn hint_at_undated_releases(&mut self) {
        let undated = self.catalog.releases_where(|release| {
            self.found.projects.contains(release.project)
                && release.period().is_none()
                && !release.version.is_unreleased()
        });
        if self.has_dates && !undated.is_empty() {
            self.hint(Hint::UndatedReleases {
                count: undated.len(),
            });
        }
    }

    fn select(&mut self, field: Field, typed: &[String], negated: bool) -> Option<IdSet<ValueId>> {
        let facet = field.facet(self.catalog)?;
        let mut selected = IdSet::empty(facet.values.len());
        for value in typed {
            let named = values::select(self.catalog, field, facet, value);
            selected.add_all(&if named.is_empty() {
                self.stand_ins(field, facet, value, negated)
            } else {
                named
            });
        }
        Some(selected)
    }

    /// An unknown value may be half typed, so those that start that way stand in for it.
    fn stand_ins(
        &mut self,
        field: Field,
        facet: &Facet,
        typed: &str,
        negated: bool,
    ) -> IdSet<ValueId> {
        let start = searchable::form(typed);
        let stand_ins =
            facet.values_where(|value| !negated && field != Field::In && value.starts_with(&start));
        // An extract lacks, by design, the values that its query left out.
        let chose_extract = self
            .catalog
            .extract()
            .is_some_and(|extract| extract.query.contains(typed));
        // An advisory from a database is in the report, though no note may name it.
        let is_in_database = field == Field::Cve
            && self
                .catalog
                .projects
                .iter()
                .flat_map(|project| &project.database.records)
                .any(|record| {
                    record
                        .aliases
                        .iter()
                        .chain([&record.id])
                        .any(|id| id.eq_ignore_ascii_case(typed))
                });
        if !chose_extract && !is_in_database && self.found.hints.len() < MOST_HINTS {
            let nearest = values::nearest(facet, typed);
            self.hint(Hint::UnknownValue {
                field,
                typed: typed.into(),
                shows_prefix: !stand_ins.is_empty(),
                nearest,
            });
        }
        stand_ins
    }

    fn hint(&mut self, hint: Hint) {
        if self.found.hints.len() < MOST_HINTS && !self.found.hints.contains(&hint) {
            self.found.hints.push(hint);
        }
    }
}
