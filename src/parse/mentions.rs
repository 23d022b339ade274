//! Labels that a note gives itself in passing: that it needs action, its advisories, its components and SIGs.

use std::sync::LazyLock;

use super::kubernetes::{advisory, components, sigs};
use super::sieve::Sieve;
use crate::model::{Marks, Note, tail};

const MOST_ADVISORY_IDS: usize = 200;
const ADVISORY_OPENINGS: [&str; 2] = ["cve-", "ghsa-"];
const REQUIRED: &str = "required";
/// Ways of marking a note as breaking, as opposed to using the word in passing.
const BREAKING_MARKS: [&str; 12] = [
    "[breaking]",
    "(breaking)",
    "[breaking change]",
    "(breaking change)",
    "(breaking-change)",
    "breaking change:",
    "is a breaking change",
    "this breaking change",
    "contains breaking change",
    "(semver-major)",
    "contains backwards-incompatible",
    "contains backward-incompatible",
];

static SIEVE: LazyLock<Sieve> = LazyLock::new(|| {
    let general = BREAKING_MARKS.into_iter().chain(ADVISORY_OPENINGS).chain([REQUIRED]);
    Sieve::of(general.chain(components::spellings()).chain([sigs::COURTESY]))
});

/// `folded` is the note's text in searchable form.
pub fn read(folded: &str, kubernetes_format: bool, note: &mut Note) {
    SIEVE.sift(folded, &mut |before, rest| {
        if asks_for_action(before, rest) || marks_as_breaking(before, rest) {
            note.marks |= Marks::ACTION_REQUIRED;
        }
        add_advisory_id(rest, &mut note.cves);
        if kubernetes_format {
            components::add_mention(before, rest, &mut note.components);
            sigs::add_courtesy(rest, &mut note.sigs);
        }
    });
}

/// A link may name an advisory in its address alone.
pub fn read_address(url: &str, note: &mut Note) {
    if url.contains("/GHSA-") || url.contains("CVE-") {
        SIEVE.sift(&url.to_lowercase(), &mut |_, rest| add_advisory_id(rest, &mut note.cves));
    }
}

fn asks_for_action(before: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix(REQUIRED) else { return false };
    before.strip_suffix([' ', '_', '-']).and_then(|before| before.strip_suffix("action")).is_some_and(|before| {
        let is_negated =
            tail(before, 24).split([' ', '(', '[']).rev().take(4).any(|word| matches!(word, "no" | "not" | "without"));
        let is_denied = [": none", ": no.", ": n/a"].iter().any(|answer| after.starts_with(answer));
        !before.ends_with(char::is_alphabetic) && !is_negated && !is_denied
    })
}

fn marks_as_breaking(before: &str, rest: &str) -> bool {
    BREAKING_MARKS.iter().any(|mark| rest.starts_with(mark)) && !before.ends_with('-') && !before.ends_with("no ")
}

fn add_advisory_id(rest: &str, ids: &mut Vec<String>) {
    if ADVISORY_OPENINGS.iter().any(|opening| rest.starts_with(opening))
        && let Some(id) = advisory::id_at(rest).filter(|id| ids.len() < MOST_ADVISORY_IDS && !ids.contains(id))
    {
        ids.push(id);
    }
}
