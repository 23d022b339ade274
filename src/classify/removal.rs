//! The words by which a note says that something is removed. Whole notes and single names are both judged by them.

use std::sync::LazyLock;

/// They open a clause: "Remove the flag".
pub const VERBS: &[&str] = &[
    "remove ",
    "removed ",
    "removes ",
    "removing ",
    "drop ",
    "dropped ",
    "drops ",
];

/// They follow their subject: "The flag was removed".
pub const PREDICATES: &[&str] = &[
    "been removed",
    "is removed",
    "are removed",
    "was removed",
    "were removed",
    "now removed",
    "also removed",
    "been completely removed",
    "now completely removed",
    "been fully removed",
    "been dropped",
    "no longer served",
    "no longer supported",
    "no longer available",
    "no longer supports",
];

/// They end one name, though the note as a whole may be about something else.
const ENDINGS_OF_A_NAME: &[&str] = &[
    "removed",
    "removal",
    "remove:",
    "drop:",
    "dropped",
    "no longer serve",
    "no longer support",
    "no longer accept",
    "no longer recogni",
    "no longer exist",
    "no longer export",
    "no longer be specified",
    "no longer be set",
    "renamed",
    "rename ",
    "renames ",
    "replaced by",
    "replaced with",
];

/// Those that give a name its fate. A predicate's own "removed" is among them, so that the verb's place is found.
pub static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let predicates = PREDICATES
        .iter()
        .filter(|phrase| phrase.starts_with("no longer"));
    VERBS
        .iter()
        .chain(predicates)
        .chain(ENDINGS_OF_A_NAME)
        .copied()
        .collect()
});
