//! What one typed value selects among the values that a catalog has.

use super::field::{FIELDS, Field};
use crate::catalog::{Catalog, Facet};
use crate::model::{IdSet, Order, ReleaseId, ValueId, head, searchable};

const NEAREST_SHOWN: usize = 3;
const LONGEST_COMPARED: usize = 60;
/// Other names that people try first.
const ALIASES: [(Field, &str, &str); 9] = [
    (Field::Kind, "bug", "fix"),
    (Field::Kind, "bugfix", "fix"),
    (Field::Kind, "feat", "feature"),
    (Field::Kind, "docs", "documentation"),
    (Field::Kind, "deps", "dependency"),
    (Field::Kind, "perf", "performance"),
    (Field::Is, "breaking", "action-required"),
    (Field::Is, "urgent", "action-required"),
    (Field::Is, "pre-release", "prerelease"),
];

/// The facet's values that `typed` names.
pub fn select(catalog: &Catalog, field: Field, facet: &Facet, typed: &str) -> IdSet<ValueId> {
    let typed_form = searchable::form(typed);
    let alias = ALIASES
        .iter()
        .find(|(own, alias, _)| *own == field && *alias == typed_form);
    let name = alias.map_or(typed_form.as_str(), |(.., name)| name);
    let respelled = match field {
        Field::Release => {
            return releases(catalog, typed)
                .unwrap_or(IdSet::empty(facet.values.len()))
                .parallel();
        }
        Field::In => return catalog.releases_in_version(typed).parallel(),
        Field::Cve => format!("cve-{name}"),
        Field::Author => name.trim_start_matches('@').into(),
        _ => name.replace(' ', "-"),
    };
    match (facet.find(name).or_else(|| facet.find(&respelled)), field) {
        (None, Field::File) => facet.values_where(|file| file.contains(name)),
        (None, Field::Project) => {
            let mut named =
                facet.values_where(|project| project.split('/').any(|part| part == name));
            let packaged = catalog.projects.iter().map(|project| {
                project
                    .package
                    .as_ref()
                    .is_some_and(|package| package.name.eq_ignore_ascii_case(name))
            });
            named.extend(
                facet
                    .values
                    .indices()
                    .zip(packaged)
                    .filter(|(_, is_it)| *is_it)
                    .map(|(id, _)| id),
            );
            named
        }
        (exact, _) => IdSet::of(facet.values.len(), exact),
    }
}

/// The values that `typed` most likely meant.
pub fn nearest(facet: &Facet, typed: &str) -> Vec<String> {
    let typed = searchable::form(head(typed, LONGEST_COMPARED));
    let mut values: Vec<_> = facet.values.iter().collect();
    values.order_by_cached_key(|value| {
        let edits = strsim::osa_distance(&typed, head(&value.searchable, LONGEST_COMPARED));
        if value.searchable.contains(&typed) {
            edits.min(1)
        } else {
            edits
        }
    });
    values
        .iter()
        .take(NEAREST_SHOWN)
        .map(|value| value.name.clone())
        .collect()
}

/// The field that a word such as `form:1.2` is one slip away from.
pub fn misspelled_field(word: &str) -> Option<Field> {
    let (name, _) = word
        .split_once(':')
        .filter(|(name, value)| name.len() > 1 && !value.is_empty())?;
    FIELDS
        .iter()
        .find(|row| {
            row.field != Field::In
                && strsim::osa_distance(head(name, LONGEST_COMPARED), row.name) == 1
        })
        .map(|row| row.field)
}

/// The releases dated on the right side of a day, month or year; `None` if `typed` is no such thing.
pub fn dated(catalog: &Catalog, field: Field, typed: &str) -> Option<IdSet<ReleaseId>> {
    let bound = date_prefix(typed)?;
    // Each is cut to the other's length, so a release that is dated by its month matches any day of it.
    let is_on_right_side = |period: String| {
        let (period, bound) = (head(&period, bound.len()), head(&bound, period.len()));
        if field == Field::Since {
            period >= bound
        } else {
            period <= bound
        }
    };
    Some(catalog.releases_where(|release| release.period().is_some_and(is_on_right_side)))
}

/// Reads `2024-6` as `2024-06`. Dots and slashes separate too, as in calendar versions.
fn date_prefix(typed: &str) -> Option<String> {
    let parts: Vec<u32> = typed
        .split_terminator(['-', '.', '/'])
        .map(|part| part.parse().ok())
        .collect::<Option<_>>()?;
    match parts[..] {
        [year @ 1000..=9999] => Some(year.to_string()),
        [year @ 1000..=9999, month @ 1..=12] => Some(format!("{year}-{month:02}")),
        [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] => {
            Some(format!("{year}-{month:02}-{day:02}"))
        }
        _ => None,
    }
}

fn releases(catalog: &Catalog, typed: &str) -> Option<IdSet<ReleaseId>> {
    let (first, last) = typed.split_once("..").unwrap_or((typed, typed));
    let bound = |text: &str| {
        if text.is_empty() {
            Some(None)
        } else {
            catalog.version_meant(text.trim_end_matches(".x")).map(Some)
        }
    };
    let (first, last) = match (bound(first)?, bound(last)?) {
        (Some(first), Some(last)) if first > last && !last.covers(&first) => {
            (Some(last), Some(first))
        }
        bounds => bounds,
    };
    Some(catalog.releases_where(|release| {
        let version = &release.version;
        first
            .as_ref()
            .is_none_or(|first| first <= version || first.covers(version))
            && last
                .as_ref()
                .is_none_or(|last| version <= last || last.covers(version))
    }))
}
