//! The edits that facets, labels, the chart and the pickers make to a query.

use super::field::Field;
use super::syntax::{Query, Term, Test};

impl Query {
    /// The clause that a facet's ticks stand for: the first that is only this field, not negated.
    pub fn facet_clause(&self, field: Field) -> Option<usize> {
        self.clauses.iter().position(
            |clause| matches!(&clause[..], [Term { negated: false, test: Test::Field(own, _) }] if *own == field),
        )
    }

    pub fn values(&self, field: Field) -> &[String] {
        match self.facet_clause(field).map(|at| &self.clauses[at][0].test) {
            Some(Test::Field(_, values)) => values,
            _ => &[],
        }
    }

    pub fn value(&self, field: Field) -> Option<&str> {
        self.values(field).first().map(String::as_str)
    }

    pub fn has(&self, field: Field, value: &str) -> bool {
        self.values(field)
            .iter()
            .any(|own| own.eq_ignore_ascii_case(value))
    }

    /// Sets the field to these values. An empty list removes the field.
    pub fn with(mut self, field: Field, values: Vec<String>) -> Self {
        let at = self
            .facet_clause(field)
            .inspect(|&at| drop(self.clauses.remove(at)))
            .unwrap_or(self.clauses.len());
        if !values.is_empty() {
            self.clauses.insert(
                at,
                vec![Term {
                    negated: false,
                    test: Test::Field(field, values),
                }],
            );
        }
        self
    }

    pub fn toggled(self, field: Field, value: &str) -> Self {
        let others = self
            .values(field)
            .iter()
            .filter(|own| !own.eq_ignore_ascii_case(value))
            .cloned();
        let values = others
            .chain((!self.has(field, value)).then(|| value.into()))
            .collect();
        self.with(field, values)
    }

    /// With only those of its matches that have this value.
    pub fn narrowed(mut self, field: Field, value: &str) -> Self {
        if self.has(field, value) {
            return self.with(field, vec![value.into()]);
        }
        let clause = vec![Term {
            negated: false,
            test: Test::Field(field, vec![value.into()]),
        }];
        self.clauses
            .extend((!self.clauses.contains(&clause)).then_some(clause));
        self
    }

    pub fn with_phrase(mut self, phrase: &str) -> Self {
        self.clauses.push(vec![Term {
            negated: false,
            test: Test::Text(phrase.into()),
        }]);
        self
    }

    /// Every value that a term asks a field to have.
    pub fn asked_values(&self) -> Vec<String> {
        let terms = self.clauses.iter().flatten().filter(|term| !term.negated);
        let values = terms.flat_map(|term| {
            if let Test::Field(_, values) = &term.test {
                &values[..]
            } else {
                &[]
            }
        });
        values.map(|value| value.to_lowercase()).collect()
    }

    /// Returns the query without the clauses that rest on the user's own files.
    pub fn without_mine(&self) -> Self {
        let is_mine = |term: &Term| matches!(&term.test, Test::Field(Field::Is, values) if values.iter().any(|value| value.eq_ignore_ascii_case("mine")));
        Self {
            clauses: self
                .clauses
                .iter()
                .filter(|clause| !clause.iter().any(is_mine))
                .cloned()
                .collect(),
        }
    }

    pub fn asks_for_upgrade(&self) -> bool {
        self.value(Field::From).is_some()
    }

    /// Whether it does more than say which upgrade is meant.
    pub fn has_filters(&self) -> bool {
        self.whole_upgrade() != *self
    }

    /// With only the terms that say which upgrade is meant.
    pub fn whole_upgrade(&self) -> Self {
        let names_upgrade = |term: &Term| {
            matches!(
                term.test,
                Test::Field(Field::From | Field::To | Field::Project, _)
            )
        };
        Self {
            clauses: self
                .clauses
                .iter()
                .filter(|clause| clause.iter().all(names_upgrade))
                .cloned()
                .collect(),
        }
    }

    /// Whether this asks for the same upgrade as `other`, with at least its filters.
    pub fn is_within(&self, other: &Self) -> bool {
        let has_same_ends = [Field::From, Field::To]
            .iter()
            .all(|&end| self.value(end) == other.value(end));
        other.clauses.is_empty()
            || (has_same_ends
                && other
                    .clauses
                    .iter()
                    .all(|clause| self.clauses.contains(clause)))
    }

    pub fn without_clause(&self, at: usize) -> Self {
        let mut query = self.clone();
        query.clauses.remove(at);
        query
    }

    /// Replaces one value of a field with another spelling, wherever it stands.
    pub fn respelled(&self, field: Field, old: &str, new: &str) -> Self {
        let mut query = self.clone();
        for term in query.clauses.iter_mut().flatten() {
            if let Test::Field(own, values) = &mut term.test
                && *own == field
            {
                values
                    .iter_mut()
                    .filter(|value| *value == old)
                    .for_each(|value| *value = new.into());
            }
        }
        query
    }
}
