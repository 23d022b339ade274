//! What a query matches in a catalog.

use super::evaluate::{MOST_HINTS, evaluate};
use super::field::Field;
use super::hint::Hint;
use super::syntax::Query;
use super::values;
use crate::catalog::{Catalog, Facet, Path};
use crate::limits;
use crate::model::{ChangeId, IdSet, ProjectId, ReleaseId, ValueId};

pub struct Matches {
    pub query: Query,
    pub hits: IdSet<ChangeId>,
    /// The hits if `from:` and `to:` were not there.
    pub filtered: IdSet<ChangeId>,
    /// The releases that the query is about; a change is listed under one of these if it can be.
    pub releases: IdSet<ReleaseId>,
    /// The projects that the query leaves open.
    pub projects: IdSet<ProjectId>,
    /// What to highlight, in searchable form.
    pub needles: Vec<String>,
    pub hints: Vec<Hint>,
    pub path: Option<Path>,
    /// The changes that the clauses choose from.
    candidates: IdSet<ChangeId>,
    by_clause: Vec<IdSet<ChangeId>>,
}

/// A clause without which a query that has no hits would have some.
pub struct WayOut {
    pub dropped: Query,
    pub remaining: Query,
    pub hits: usize,
}

impl Matches {
    pub fn of(catalog: &Catalog, text: &str) -> Self {
        let is_too_long = text.chars().count() > limits::QUERY_CHARS;
        let query = if is_too_long {
            Query::default()
        } else {
            Query::parse(text)
        };
        let mut found = evaluate(catalog, &query);
        found.hints.extend(is_too_long.then_some(Hint::TooLong));
        let path = find_path(catalog, &query, &found.projects).unwrap_or_else(|hint| {
            found.hints.push(hint);
            None
        });
        let everything = if query.value(Field::Id).is_some() {
            IdSet::full(catalog.changes.len())
        } else {
            catalog.listed()
        };
        let (releases, candidates) = match &path {
            Some(path) => (path.gained.clone(), path.brings.clone()),
            None if catalog.has_locks => catalog.updates_bring(),
            None => (IdSet::full(catalog.releases.len()), everything.clone()),
        };
        found.releases.keep_only(&releases);
        Self {
            hits: passing(&candidates, found.by_clause.iter()),
            filtered: passing(&everything, found.by_clause.iter()),
            query,
            releases: found.releases,
            projects: found.projects,
            needles: found.needles,
            hints: found.hints,
            path,
            candidates,
            by_clause: found.by_clause,
        }
    }

    /// Why the query has no answer at all.
    pub fn refusal(&self) -> Option<&Hint> {
        self.hints
            .iter()
            .find(|hint| matches!(hint, Hint::TooLong | Hint::NoPath(_)))
    }

    /// The changes that a facet counts: what would match if its own ticks were taken off.
    pub fn base_for(&self, field: Field) -> IdSet<ChangeId> {
        self.query
            .facet_clause(field)
            .map_or_else(|| self.hits.clone(), |clause| self.hits_without(clause))
    }

    /// The facet's values that the query ticks, each with how it is typed there, such as `bug` for `fix`.
    pub fn ticked(&self, catalog: &Catalog, field: Field, facet: &Facet) -> Vec<(ValueId, &str)> {
        let mut ticked = Vec::new();
        for typed in self.query.values(field) {
            ticked.extend(
                values::select(catalog, field, facet, typed)
                    .iter()
                    .map(|id| (id, typed.as_str())),
            );
        }
        ticked
    }

    pub fn ways_out(&self) -> Vec<WayOut> {
        let ways = self
            .query
            .clauses
            .iter()
            .enumerate()
            .map(|(at, clause)| WayOut {
                dropped: Query {
                    clauses: vec![clause.clone()],
                },
                remaining: self.query.without_clause(at),
                hits: self.hits_without(at).len(),
            });
        ways.filter(|way| way.hits > 0).take(MOST_HINTS).collect()
    }

    fn hits_without(&self, clause: usize) -> IdSet<ChangeId> {
        passing(
            &self.candidates,
            self.by_clause[..clause]
                .iter()
                .chain(&self.by_clause[clause + 1..]),
        )
    }
}

fn find_path(
    catalog: &Catalog,
    query: &Query,
    projects: &IdSet<ProjectId>,
) -> Result<Option<Path>, Hint> {
    match (query.value(Field::From), query.value(Field::To)) {
        (Some(from), to) => Path::find(catalog, from, to, projects)
            .map(Some)
            .map_err(Hint::NoPath),
        (None, Some(_)) => Err(Hint::TargetWithoutStart),
        (None, None) => Ok(query
            .value(Field::Project)
            .and_then(|_| path_of_update(catalog, projects))),
    }
}

/// One package that has notes opens into its own upgrade.
fn path_of_update(catalog: &Catalog, projects: &IdSet<ProjectId>) -> Option<Path> {
    let project = projects.iter().next().filter(|&project| {
        projects.len() == 1 && !catalog.releases_of_project(project).is_empty()
    })?;
    let own = catalog
        .updates
        .iter()
        .filter(|updated| updated.project == project);
    let (_, (from, to)) = own
        .filter_map(|updated| Some((updated.update.is_direct, updated.update.upgrade()?)))
        .max()?;
    Some(Path::between(catalog, project, from, to))
}

fn passing<'a>(
    candidates: &IdSet<ChangeId>,
    clauses: impl Iterator<Item = &'a IdSet<ChangeId>>,
) -> IdSet<ChangeId> {
    let mut passing = candidates.clone();
    clauses.for_each(|clause| passing.keep_only(clause));
    passing
}
