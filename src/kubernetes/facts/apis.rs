//! Questions about API versions and the versions of configuration files.

use std::sync::LazyLock;

use super::names::{self, Fact, Support, Table};
use crate::model::Series;

/// Later removals are only scheduled, and later APIs are not in the table.
pub const REACH: Series = Series {
    major: 1,
    minor: 37,
};
/// Its kinds moved to other groups. Every other group keeps its own.
pub const DISSOLVED_GROUP: &str = "extensions";

/// A kind, a version of it, and a field of an earlier version that this one refuses.
static REFUSED_FIELDS: LazyLock<Vec<[&str; 3]>> = LazyLock::new(|| {
    let rows = include_str!("refused-fields.tsv").lines().skip(2);
    rows.filter_map(|line| line.split('\t').collect::<Vec<_>>().try_into().ok())
        .collect()
});

pub fn group(api_version: &str) -> &str {
    api_version.split_once('/').unwrap_or_default().0
}

/// Whether some kind of this version is ever deprecated or removed.
pub fn is_eventful(api_version: &str) -> bool {
    names::rows(Table::Api, api_version)
        .chain(names::rows(Table::Config, api_version))
        .any(Fact::is_eventful)
}

pub fn has_eventful_version(kind: &str) -> bool {
    names::all(Table::Api).any(|row| row.owner == kind && row.is_eventful())
}

/// A list goes with the kind that it lists, and a configuration file's kinds all go together.
pub fn of_kind(api_version: &str, kind: &str) -> Option<&'static Fact> {
    names::row(
        Table::Api,
        kind.strip_suffix("List").unwrap_or(kind),
        api_version,
    )
    .or_else(|| names::row(Table::Config, "", api_version))
}

/// What a whole version means on a cluster at `start`. A version that has gone can come back for new kinds.
pub fn of_version(api_version: &str, start: Series) -> Option<&'static Fact> {
    let all = names::rows(Table::Api, api_version).chain(names::rows(Table::Config, api_version));
    let end = |row: &&Fact| {
        row.steps
            .last()
            .map(|step| (step.state != Support::Gone, step.series))
    };
    all.clone()
        .filter(|row| row.step_at(start).is_some())
        .max_by_key(end)
        .or_else(|| all.min_by_key(end))
}

/// The most mature version of the same kind that `target` serves, if it is more mature than this one.
pub fn successor(old: &Fact, target: Series) -> Option<&'static Fact> {
    let is_related = |row: &&Fact| {
        row.owner == old.owner
            && row.name != old.name
            && [group(row.name), DISSOLVED_GROUP].contains(&group(old.name))
    };
    let served = names::all(old.table)
        .filter(is_related)
        .filter(|row| row.is_accepted_at(target));
    let newer = served.filter(|row| {
        maturity(row.name) >= maturity(old.name)
            || old.name.contains("alpha") && !row.name.contains("alpha")
    });
    newer.max_by_key(|row| maturity(row.name))
}

/// The successor in the newest series that has any.
pub fn last_successor(old: &Fact) -> Option<&'static Fact> {
    successor(old, REACH).or_else(|| successor(old, names::OLDEST))
}

pub fn refused_fields(api_version: &str, kind: &str) -> impl Iterator<Item = &'static str> {
    REFUSED_FIELDS
        .iter()
        .filter(move |row| row[..2] == [kind, api_version])
        .map(|row| row[2])
}

/// Orders a group's versions from the most mature: `v2`, then `v2beta2`, `v2beta1`, `v2alpha1` and `v1`.
fn maturity(api_version: &str) -> (&str, bool, &str) {
    let version = api_version.rsplit('/').next().unwrap_or_default();
    let (major, stage) = version.split_at(version.find(['a', 'b']).unwrap_or(version.len()));
    (major, stage.is_empty(), stage)
}

/// The row for a resource, which is the plural of its kind in lower case.
pub fn of_resource(api_version: &str, resource: &str) -> Option<&'static Fact> {
    names::rows(Table::Api, api_version).find(|row| {
        let singular = row.owner.to_ascii_lowercase();
        matches!(
            resource.strip_prefix(singular.trim_end_matches('y')),
            Some("s" | "es" | "ies" | "ys")
        )
    })
}

/// Whether `target` serves `group/version` or `group/version/Kind`. `None` for an API that is not built in.
pub fn serves(api: &str, target: Series) -> Option<bool> {
    let (api_version, kind) = match api.rsplit_once('/') {
        Some((api_version, kind)) if api_version.contains('/') => (api_version, Some(kind)),
        _ => (api, None),
    };
    let mut rows = names::rows(Table::Api, api_version)
        .filter(|row| kind.is_none_or(|kind| row.owner == kind))
        .peekable();
    rows.peek()?;
    Some(rows.any(|row| row.is_accepted_at(target)))
}
