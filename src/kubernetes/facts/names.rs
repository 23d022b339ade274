//! What Kubernetes' programs accept, version by version. `./run facts` writes the tables beside this file.
//!
//! A row of `names.tsv` is one name with its history, such as `1.16 accepted reference, 1.24 gone program`. Each step
//! has the version in which it was taken, the new state, and how that is known. Where no source fixes the version, a
//! step has a range: `1.26-1.29 gone program`.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::model::{KnownFrom, Series};

const NAMES: &str = include_str!("names.tsv");
pub const OLDEST: Series = Series {
    major: 1,
    minor: 16,
};

/// The newest series whose programs were asked. A test holds it to the table's first line; reading it from there would
/// bring the whole table into the worker for notes.
pub const REACH: Series = Series {
    major: 1,
    minor: 34,
};

static ROWS: LazyLock<Vec<Fact>> =
    LazyLock::new(|| NAMES.lines().skip(2).filter_map(Fact::parse).collect());

static BY_NAME: LazyLock<HashMap<&str, Vec<&Fact>>> = LazyLock::new(|| {
    let mut by_name: HashMap<&str, Vec<&Fact>> = HashMap::default();
    for row in ROWS.iter() {
        by_name.entry(row.name).or_default().push(row);
    }
    by_name
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Api,
    /// A version of a configuration file.
    Config,
    Field,
    Flag,
    Gate,
    Plugin,
    Port,
    Provider,
    Volume,
}

#[derive(Debug)]
pub struct Fact {
    pub table: Table,
    /// The program of a flag, or the kind of an API or field. Otherwise empty.
    pub owner: &'static str,
    pub name: &'static str,
    pub steps: Vec<Transition>,
}

#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub earliest: Series,
    pub series: Series,
    pub state: Support,
    pub known_from: KnownFrom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Accepted,
    Deprecated,
    /// A gate that can be set, with its default.
    Settable(bool),
    Locked(bool),
    Migrated,
    Gone,
}

pub fn rows(table: Table, name: &str) -> impl Iterator<Item = &'static Fact> + Clone + use<> {
    BY_NAME
        .get(name)
        .into_iter()
        .flatten()
        .copied()
        .filter(move |row| row.table == table)
}

pub fn row(table: Table, owner: &str, name: &str) -> Option<&'static Fact> {
    rows(table, name).find(|row| row.owner == owner)
}

pub fn all(table: Table) -> impl Iterator<Item = &'static Fact> {
    ROWS.iter().filter(move |row| row.table == table)
}

fn series(text: &str) -> Option<Series> {
    let (major, minor) = text.split_once('.')?;
    Some(Series {
        major: major.parse().ok()?,
        minor: minor.parse().ok()?,
    })
}

impl Fact {
    fn parse(line: &'static str) -> Option<Self> {
        let mut cells = line.split('\t');
        let table = match cells.next()? {
            "api" => Table::Api,
            "config" => Table::Config,
            "field" => Table::Field,
            "flag" => Table::Flag,
            "gate" => Table::Gate,
            "plugin" => Table::Plugin,
            "port" => Table::Port,
            "provider" => Table::Provider,
            "volume" => Table::Volume,
            _ => return None,
        };
        Some(Self {
            table,
            owner: cells.next()?,
            name: cells.next()?,
            steps: cells
                .next()?
                .split(", ")
                .map(Transition::parse)
                .collect::<Option<_>>()?,
        })
    }

    /// The last step that was certainly taken by this series. `None` if the name has not come yet.
    pub fn step_at(&self, series: Series) -> Option<&Transition> {
        self.steps.iter().rfind(|step| step.series <= series)
    }

    pub fn state_at(&self, series: Series) -> Option<Support> {
        self.step_at(series).map(|step| step.state)
    }

    /// A step that may or may not have been taken by this series.
    pub fn pending_at(&self, series: Series) -> Option<&Transition> {
        self.steps
            .iter()
            .find(|step| step.earliest <= series && series < step.series)
    }

    pub fn is_accepted_at(&self, series: Series) -> bool {
        self.state_at(series)
            .is_some_and(|state| state != Support::Gone)
    }

    /// Whether anything ever happens to it. Uses of other names are not worth keeping.
    pub fn is_eventful(&self) -> bool {
        self.steps
            .iter()
            .any(|step| step.state != Support::Accepted)
    }
}

impl Transition {
    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let versions = words.next()?;
        let (earliest, latest) = versions.split_once('-').unwrap_or((versions, versions));
        let state = match words.next()? {
            "accepted" => Support::Accepted,
            "deprecated" => Support::Deprecated,
            "migrated" => Support::Migrated,
            "gone" => Support::Gone,
            gate => match gate.split_once('=')? {
                ("locked", value) => Support::Locked(value == "true"),
                (_stage, default) => Support::Settable(default == "true"),
            },
        };
        let known_from = match words.next()? {
            "program" => KnownFrom::Program,
            "reference" => KnownFrom::Reference,
            _ => KnownFrom::Note,
        };
        Some(Self {
            earliest: series(earliest)?,
            series: series(latest)?,
            state,
            known_from,
        })
    }
}

impl Support {
    /// What a gate is when nothing sets it.
    pub fn default_value(self) -> Option<bool> {
        if let Self::Settable(value) | Self::Locked(value) = self {
            Some(value)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_read_and_its_steps_are_in_order() {
        assert_eq!(ROWS.len(), NAMES.lines().count() - 2);
        assert!(
            NAMES
                .lines()
                .next()
                .unwrap()
                .ends_with(&format!(" {REACH}"))
        );
        for row in ROWS.iter() {
            assert!(
                row.steps
                    .windows(2)
                    .all(|pair| pair[0].series < pair[1].earliest),
                "{row:?}"
            );
        }
    }
}
