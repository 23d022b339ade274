//! The feature gates and flags that an upgrade's notes name, and the history of any such name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::placed::{Placed, Role};
use crate::catalog::Catalog;
use crate::known::platform;
use crate::model::{ChangeId, IdSet, Order, ReleaseId, searchable};
use crate::richtext;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameCount {
    pub text: String,
    /// How many changes name it.
    pub count: usize,
}

/// In alphabetical order.
pub fn named_in(catalog: &Catalog, changes: &IdSet<ChangeId>, has_facts: bool) -> Vec<NameCount> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (source, entry) in changes.iter().map(|change| catalog.wording(change)) {
        if platform::could_name_gate_or_flag(source.searchable(entry)) {
            let plain = richtext::plain(source.markdown(entry));
            for name in BTreeSet::from_iter(platform::gates_and_flags(&plain, has_facts)) {
                *counts.entry(name).or_default() += 1;
            }
        }
    }
    counts
        .into_iter()
        .map(|(text, count)| NameCount { text, count })
        .collect()
}

/// The changes that use `name` as a whole word, oldest first, each at the release that brought it.
pub fn history(catalog: &Catalog, name: &str) -> Vec<Placed> {
    let needle = searchable::form(name.trim());
    if needle.is_empty() {
        return Vec::new();
    }
    let found = catalog.search(&needle);
    let naming = found.iter().filter(|&change| {
        catalog
            .entries(change)
            .any(|(source, entry)| has_whole_word(source.searchable(entry), &needle))
    });
    let mut history: Vec<Placed> = naming
        .map(|change| Placed {
            change,
            release: main_line_release(catalog, change),
            role: Role::Plain,
        })
        .collect();
    history.order_by_key(|placed| {
        let earliest_on_line = catalog
            .releases_of(placed.change)
            .filter(|&release| !catalog.version(release).is_patch())
            .max();
        (
            placed.release.is_none(),
            catalog.project_of(placed.change),
            Reverse(placed.release),
            Reverse(earliest_on_line),
        )
    });
    history
}

/// A backport to an old branch came after the releases between, so a patch counts only where there is nothing else.
fn main_line_release(catalog: &Catalog, change: ChangeId) -> Option<ReleaseId> {
    let on_line = catalog.first_release(change, |release| !catalog.version(release).is_patch());
    on_line.or_else(|| catalog.releases_of(change).min())
}

fn has_whole_word(text: &str, word: &str) -> bool {
    let continues =
        |c: char| c.is_alphanumeric() || c == '_' || (c == '-' && word.starts_with("--"));
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(continues) && !text[at + word.len()..].starts_with(continues)
    })
}
