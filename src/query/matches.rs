//! What a query matches in a catalog.

use fixedbitset::FixedBitSet;

use super::evaluate::{Evaluation, MOST_HINTS, evaluate, everything};
use super::{Field, Fix, Hint, Query, values};
use crate::catalog::{Catalog, Facet};
use crate::limits;
use crate::model::{counted, grouped};
use crate::upgrade::{Obstacle, Path};

pub struct Matches {
    pub query: Query,
    pub hits: FixedBitSet,
    /// The hits if `from:` and `to:` were not there.
    pub filtered: FixedBitSet,
    /// The releases that the query is about; a change is listed under one of these if it can be.
    pub scope: FixedBitSet,
    /// The projects that the query leaves open.
    pub projects: FixedBitSet,
    /// What to highlight, in searchable form.
    pub needles: Vec<String>,
    pub hints: Vec<Hint>,
    /// `None` without `from:`.
    pub upgrade: Option<Result<Path, Obstacle>>,
    /// Why the query was not run at all.
    pub refusal: Option<String>,
    /// What each clause matches.
    by_clause: Vec<FixedBitSet>,
}

impl Matches {
    pub fn of(catalog: &Catalog, text: &str) -> Self {
        let too_long = text.chars().count() > limits::QUERY_CHARS;
        let refusal = too_long.then(|| {
            format!(
                "The query is longer than the limit of {} characters, so it was not applied.",
                grouped(limits::QUERY_CHARS)
            )
        });
        let query = if too_long { Query::default() } else { Query::parse(text) };
        let is_being_typed = !text.ends_with([' ', ',', '"']);
        let Evaluation { by_clause, mut scope, projects, needles, mut hints } =
            evaluate(catalog, &query, is_being_typed);
        hints.extend(refusal.clone().map(Hint::plain));

        let upgrade = query.value(Field::From).map(|from| Path::find(catalog, from, query.value(Field::To), &projects));
        match &upgrade {
            Some(Ok(path)) => scope.intersect_with(&path.gained),
            Some(Err(obstacle)) => hints.push(Hint::plain(obstacle.to_string())),
            None if query.value(Field::To).is_some() => {
                hints.push(Hint::plain("Add from: with the version that you run to see an upgrade.".into()))
            }
            None => {}
        }
        let mut filtered = everything(catalog.changes.len());
        by_clause.iter().for_each(|set| filtered.intersect_with(set));
        let mut matches = Self {
            query,
            hits: FixedBitSet::new(),
            filtered,
            scope,
            projects,
            needles,
            hints,
            upgrade,
            refusal,
            by_clause,
        };
        matches.hits = matches.without(None);
        matches
    }

    pub fn path(&self) -> Option<&Path> {
        self.upgrade.as_ref()?.as_ref().ok()
    }

    /// The changes that a facet counts: what would match if its own ticks were lifted.
    pub fn base_for(&self, field: Field) -> FixedBitSet {
        self.without(self.query.facet_clause(field))
    }

    /// Ids of the facet's values that the query ticks.
    pub fn ticked(&self, catalog: &Catalog, field: Field, facet: &Facet) -> FixedBitSet {
        let mut ticked = FixedBitSet::with_capacity(facet.values.len());
        self.query
            .values(field)
            .iter()
            .for_each(|value| ticked.union_with(&values::select(catalog, field, facet, value)));
        ticked
    }

    /// The typed value that ticks one of a facet's values, such as `bug` for `fix`.
    pub fn spelling(&self, catalog: &Catalog, field: Field, facet: &Facet, id: usize) -> Option<String> {
        self.query.values(field).iter().find(|value| values::select(catalog, field, facet, value).contains(id)).cloned()
    }

    /// For a query without hits: the terms to drop, each with what that would show.
    pub fn ways_out(&self) -> Vec<Fix> {
        let fixes = (0..self.by_clause.len()).filter_map(|at| {
            let count = Some(self.without(Some(at)).count_ones(..)).filter(|&count| count > 0)?;
            let dropped = Query { clauses: vec![self.query.clauses[at].clone()] };
            Some(Fix {
                label: format!("Drop {dropped} to see {}", counted(count, "change")),
                query: self.query.without_clause(at).to_string(),
            })
        });
        fixes.take(MOST_HINTS).collect()
    }

    fn without(&self, skipped: Option<usize>) -> FixedBitSet {
        let mut set = self.path().map_or_else(|| everything(self.filtered.len()), |path| path.brings.clone());
        for (_, clause) in self.by_clause.iter().enumerate().filter(|(at, _)| Some(*at) != skipped) {
            set.intersect_with(clause);
        }
        set
    }
}
