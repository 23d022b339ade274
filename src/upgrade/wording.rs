//! Steps, removals and deprecations that a note states only in its words.

use crate::model::Kind;
use crate::model::searchable::find_word_start;

const REMOVED: [&str; 10] = [
    "been removed",
    "is removed",
    "are removed",
    "was removed",
    "were removed",
    "now removed",
    "no longer served",
    "no longer supported",
    "no longer available",
    "no longer supports",
];
const REMOVING: [&str; 7] = ["remove ", "removed ", "removes ", "removing ", "drop ", "dropped ", "drops "];
/// What people depend on; removing "a race" or "an unused log line" breaks nobody.
const INTERFACES: [&str; 12] = [
    "--",
    "flag",
    "gate",
    "api",
    "support",
    "metric",
    "field",
    "option",
    "plugin",
    "deprecated",
    "annotation",
    "command",
];

/// Words after which "deprecated" only describes something that the note mentions.
const BEFORE_MENTION: [&str; 9] = ["the ", "of ", "on ", "with ", "for ", "keep ", "replace ", "use ", "using "];
const AFTER_MENTION: [&str; 5] = ["ion-policy", "ion policy", "ion period", "ion-guide", "ion hint"];
const BEFORE_UPGRADE: [&str; 4] =
    ["before upgrading", "prior to upgrading", "before you upgrade", "before the upgrade"];
const NO_ACTION: [&str; 3] = ["no action required", "no user action", "no action is required"];

/// `folded`, here and below, is the note in searchable form.
pub fn names_step(folded: &str) -> bool {
    folded.contains("upgrad") && BEFORE_UPGRADE.iter().any(|phrase| folded.contains(phrase))
}

/// Publishers file notes as urgent that only hold the words "action required".
pub fn denies_action(folded: &str) -> bool {
    NO_ACTION.iter().any(|phrase| folded.contains(phrase))
}

pub fn implied_kind(folded: &str) -> Option<Kind> {
    let names_interface = |sentence: &str| INTERFACES.iter().any(|word| find_word_start(sentence, word).is_some());
    let says_removed = |sentence: &str| {
        let is_about_fault = sentence.starts_with("fix") || sentence.contains(" when ");
        let removes = REMOVING.iter().any(|verb| sentence.starts_with(verb))
            || REMOVED.iter().any(|phrase| sentence.contains(phrase));
        removes && !is_about_fault && (names_interface(sentence) || sentence.contains("no longer s"))
    };
    let could_say_removed = ["remov", "drop", "no longer"].iter().any(|stem| folded.contains(stem));
    if could_say_removed
        && folded
            .split(". ")
            .flat_map(|sentence| sentence.split(": "))
            .flat_map(|part| part.split("] "))
            .any(says_removed)
    {
        Some(Kind::Removal)
    } else {
        (deprecates(folded) || folded.contains("will be removed")).then_some(Kind::Deprecation)
    }
}

fn deprecates(folded: &str) -> bool {
    folded.match_indices("deprecat").any(|(at, stem)| {
        let (before, after) = (&folded[..at], &folded[at + stem.len()..]);
        let describes = after.starts_with("ed ")
            && BEFORE_MENTION
                .iter()
                .any(|word| before.strip_suffix(word).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric)));
        let is_inside_name = before.ends_with(|c: char| c.is_alphanumeric() || c == '#');
        !describes && !is_inside_name && !AFTER_MENTION.iter().any(|ending| after.starts_with(ending))
    })
}
