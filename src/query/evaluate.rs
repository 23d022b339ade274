//! Runs each clause of a query on a catalog.

use fixedbitset::FixedBitSet;

use super::{Field, Fix, Hint, Query, Term, Test, values};
use crate::catalog::{Catalog, Facet};
use crate::model::{counted, searchable};

pub const MOST_HINTS: usize = 4;

/// [`Matches`](super::Matches) explains the fields.
pub struct Evaluation {
    pub by_clause: Vec<FixedBitSet>,
    pub scope: FixedBitSet,
    pub projects: FixedBitSet,
    pub needles: Vec<String>,
    pub hints: Vec<Hint>,
}

pub fn evaluate(catalog: &Catalog, query: &Query, is_being_typed: bool) -> Evaluation {
    let last_term = query.clauses.last().and_then(|clause| clause.last()).filter(|_| is_being_typed);
    let (scope, projects) = (everything(catalog.releases.len()), everything(catalog.projects.len()));
    let mut evaluator =
        Evaluator { catalog, query, last_term, scope, projects, needles: Vec::new(), hints: Vec::new() };
    let by_clause = query.clauses.iter().map(|clause| evaluator.clause(clause)).collect();
    let Evaluator { scope, projects, needles, hints, .. } = evaluator;
    Evaluation { by_clause, scope, projects, needles, hints }
}

pub fn everything(length: usize) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(length);
    set.insert_range(..);
    set
}

struct Evaluator<'a> {
    catalog: &'a Catalog,
    query: &'a Query,
    /// The term that may still be being typed.
    last_term: Option<&'a Term>,
    scope: FixedBitSet,
    projects: FixedBitSet,
    needles: Vec<String>,
    hints: Vec<Hint>,
}

impl Evaluator<'_> {
    fn clause(&mut self, terms: &[Term]) -> FixedBitSet {
        let mut any = FixedBitSet::with_capacity(self.catalog.changes.len());
        for term in terms {
            let Some(mut set) = self.term(term, terms.len() == 1) else { return everything(any.len()) };
            if term.negated {
                set.toggle_range(..);
            }
            any.union_with(&set);
        }
        any
    }

    /// The changes that pass the term's test; `None` if it tests nothing.
    fn term(&mut self, term: &Term, stands_alone: bool) -> Option<FixedBitSet> {
        let catalog = self.catalog;
        let (field, typed) = match &term.test {
            Test::Text(text) => return self.text(text, term.negated),
            Test::Field(field, typed) => (*field, typed),
        };
        let selected = match field {
            Field::From | Field::To => {
                if term.negated || !stands_alone {
                    self.hint(Hint::plain(
                        "from: and to: cannot be negated or joined by OR, so that term was left out.".into(),
                    ));
                }
                return None;
            }
            Field::Pr => {
                return Some(self.citing(
                    &typed.iter().filter_map(|pr| pr.trim_start_matches('#').parse().ok()).collect::<Vec<_>>(),
                ));
            }
            Field::Id => {
                let ids: Vec<u64> = typed.iter().filter_map(|id| u64::from_str_radix(id, 16).ok()).collect();
                return Some(catalog.changes_where(&|change| catalog.ids(change).any(|id| ids.contains(&id))));
            }
            Field::Since | Field::Until => self.dated(field, &typed[0])?,
            _ => self.select(term, field, typed)?,
        };
        let narrowed = match field {
            Field::Release | Field::Since | Field::Until if stands_alone => Some(&mut self.scope),
            Field::Project if stands_alone => Some(&mut self.projects),
            _ => None,
        };
        match narrowed {
            Some(narrowed) if term.negated => narrowed.difference_with(&selected),
            Some(narrowed) => narrowed.intersect_with(&selected),
            None => {}
        }
        Some(field.facet(catalog).unwrap_or(&catalog.facets.releases).having(&selected))
    }

    fn text(&mut self, text: &str, negated: bool) -> Option<FixedBitSet> {
        let needle = Some(searchable::fold(text)).filter(|needle| !needle.trim().is_empty())?;
        let mut set = self.catalog.search(&needle);
        // PR numbers are shown beside the text, so people search for them without the "#".
        if let Some(number) = needle.parse::<u32>().ok().filter(|&number| number >= 100) {
            set.union_with(&self.citing(&[number]));
        }
        self.needles.extend((!negated).then_some(needle));
        Some(set)
    }

    fn citing(&self, numbers: &[u32]) -> FixedBitSet {
        let catalog = self.catalog;
        catalog.changes_where(&|change| {
            let mut entries = catalog.members(change).iter().map(|member| catalog.entry(member));
            entries.any(|(source, entry)| source.prs(entry).any(|(number, _)| numbers.contains(&number)))
        })
    }

    fn dated(&mut self, field: Field, typed: &str) -> Option<FixedBitSet> {
        let releases = values::dated(self.catalog, field, typed);
        let undated = self
            .catalog
            .releases
            .iter()
            .filter(|release| release.day().is_none() && !release.version.is_unreleased())
            .count();
        if releases.is_none() {
            self.hint(Hint::plain(format!(
                "“{typed}” is no date, so it was left out. Write 2024, 2024-06 or 2024-06-30."
            )));
        } else if undated > 0 {
            self.hint(Hint::plain(format!(
                "A date filter cannot match the {} without a clear date.",
                counted(undated, "release")
            )));
        }
        releases
    }

    fn select(&mut self, term: &Term, field: Field, typed: &[String]) -> Option<FixedBitSet> {
        let facet = field.facet(self.catalog)?;
        let mut selected = FixedBitSet::with_capacity(facet.values.len());
        for (at, value) in typed.iter().enumerate() {
            let mut ids = values::select(self.catalog, field, facet, value);
            // An extract lacks, by design, the values that its query left out.
            let is_extract = || self.catalog.extract().is_some_and(|extract| extract.query.contains(value.as_str()));
            if ids.is_clear() && !is_extract() {
                let is_being_typed = at + 1 == typed.len()
                    && !term.negated
                    && self.last_term.is_some_and(|last| std::ptr::eq(last, term));
                ids = if is_being_typed { values::starting_with(facet, value) } else { ids };
                self.unknown(field, facet, value, !ids.is_clear());
            }
            selected.union_with(&ids);
        }
        Some(selected)
    }

    fn unknown(&mut self, field: Field, facet: &Facet, value: &str, shows_prefix: bool) {
        if self.hints.len() >= MOST_HINTS {
            return;
        }
        let fix = |near: &str| Fix { label: near.into(), query: self.query.respelled(field, value, near).to_string() };
        let fixes: Vec<Fix> = values::nearest(facet, value).into_iter().map(fix).collect();
        let shown = if shows_prefix { "; showing those that start that way" } else { "" };
        let nearest = if fixes.is_empty() { "" } else { " Nearest:" };
        self.hint(Hint { message: format!("There is no {} “{value}”{shown}.{nearest}", field.row().noun), fixes });
    }

    fn hint(&mut self, hint: Hint) {
        if self.hints.len() < MOST_HINTS && !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }
}
