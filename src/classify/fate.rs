//! What a note's sentences say of each name in them.

use std::ops::Range;

use super::removal;
use crate::model::{Fate, head, tail};

/// Before a word of removal, these put it in the future.
const FUTURE: &[&str] = &[
    "will ",
    "would ",
    "should ",
    "may ",
    "might ",
    "can ",
    "to be ",
    "going to",
    "plan",
    "scheduled",
    "targeted",
    "pending",
    "not ",
];
const DEPRECATION: &[&str] = &["deprecat", "no effect", "no-op", "noop", "obsolete"];
const CHANGE: &[&str] = &[
    "graduat",
    "promot",
    "locked",
    "default",
    "generally available",
    "ga ",
    "ga.",
    "beta",
    "stable",
    "changed",
    "always enabled",
    "now ",
];
const ADDITION: &[&str] = &["add ", "added", "adds ", "new ", "introduc"];

/// What follows one of these is recommended.
const RECOMMENDING: &[&str] = &[
    "use ",
    "in favor of",
    "in favour of",
    "replaced by",
    "replaced with",
    "superseded by",
    "migrate to",
    "switch to",
    "renamed to",
    "moved to",
    "convert",
    "→",
    "-> ",
    "=> ",
    "becomes ",
    "alternative",
    "equivalent",
    "prefer ",
];
/// After one of these, "to" leads to a new name.
const SUCCESSION: &[&str] = &[
    "renam",
    "mov",
    "chang",
    "replac",
    "migrat",
    "switch",
    "updat",
    "upgrad",
    "transition",
];
/// What follows one of these is a circumstance.
const CIRCUMSTANCES: &[&str] = &[
    "when ",
    "if ",
    "unless ",
    "while ",
    "via ",
    "because ",
    "since the ",
    "as the ",
    "so that ",
    "similar to",
    "unlike ",
    "by setting",
    "by using",
    "and add",
];
/// "Removed a label from X" leaves X in place.
const CONTAINING: &[&str] = &[" in", " from", " on", " under"];
/// "Support for X" is X, but "a value of X" is not.
const BELONGING: &[&str] = &[" of", " for"];
/// A verb that is further than this from a name, in plain words, is about something else.
const MOST_WORDS_BETWEEN: usize = 9;
const LONGEST_SENTENCE: usize = 4_000;

pub struct Sentence<'a> {
    pub range: Range<usize>,
    /// In lower case.
    pub text: &'a str,
    pub fate: Fate,
    /// Where the word that gives the fate stands; `None` if the introduction of its list has it.
    cue: Option<usize>,
}

/// `lower` is a note's plain text with its ASCII letters in lower case.
pub fn sentences(lower: &str) -> Vec<Sentence<'_>> {
    let ends = lower.match_indices(['.', ';', '\n']).filter(|&(at, mark)| {
        mark == "\n"
            || (lower[at + 1..].starts_with(' ')
                && !lower[..at].ends_with("e.g")
                && !lower[..at].ends_with("i.e"))
    });
    let mut sentences: Vec<Sentence<'_>> = Vec::new();
    let mut introduction = None;
    let mut start = 0;
    for end in ends.map(|(at, _)| at + 1).chain([lower.len()]) {
        let text = head(&lower[start..end], LONGEST_SENTENCE);
        let said = fate_of(text).map(|(fate, cue)| (fate, Some(cue)));
        // The lines of a list say what its introduction does.
        let inherited = introduction
            .filter(|_| lower[..start].ends_with('\n'))
            .map(|fate| (fate, None));
        let (fate, cue) = said
            .filter(|(fate, _)| *fate >= Fate::Deprecated)
            .or(inherited)
            .or(said)
            .unwrap_or((Fate::Mentioned, None));
        if text.trim_end().ends_with(':') || text.contains("following") {
            introduction = said
                .filter(|&(_, cue)| !cue.is_some_and(|cue| is_in_remark(&text[..cue])))
                .map(|(fate, _)| fate);
        }
        sentences.push(Sentence {
            range: start..start + text.len(),
            text,
            fate,
            cue,
        });
        start = end;
    }
    sentences
}

/// Whether the text ends some words into brackets. A verb there has a subject of its own.
fn is_in_remark(text: &str) -> bool {
    open_remark(text).is_some_and(|remark| plain_words(remark) > 2)
}

/// The end of the text, from a bracket that it does not close.
pub(super) fn open_remark(text: &str) -> Option<&str> {
    let (_, remark) = text.rsplit_once('(')?;
    (!remark.contains(')')).then_some(remark)
}

/// Where each of the words starts, unless inside a longer word or name.
fn places<'a>(text: &'a str, words: &'a [&str]) -> impl Iterator<Item = usize> {
    let starts = words
        .iter()
        .flat_map(|word| text.match_indices(word))
        .map(|(at, _)| at);
    starts
        .filter(|&at| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '-'))
}

pub(super) fn first_of(text: &str, words: &[&str]) -> Option<usize> {
    places(text, words).min()
}

fn last_of(text: &str, words: &[&str]) -> Option<usize> {
    places(text, words).max()
}

/// Where the first word of removal or deprecation starts.
pub(super) fn first_cue(text: &str) -> Option<usize> {
    places(text, &removal::WORDS)
        .chain(places(text, DEPRECATION))
        .min()
}

/// Where the last word of removal or deprecation starts.
pub(super) fn last_cue(text: &str) -> Option<usize> {
    last_of(text, &removal::WORDS).max(last_of(text, DEPRECATION))
}

/// Whether a name is the `a` of "renamed from `a` to `b`". `since_cue` runs from the last cue up to the name.
pub(super) fn is_old_name(since_cue: &str) -> bool {
    since_cue.starts_with("renam") && since_cue.trim_end().ends_with(" from")
}

/// Whether a name is the `d` of "rename `a` and `b` to `c` and `d`".
fn is_later_new_name(since_cue: &str) -> bool {
    let new_names = since_cue.rsplit_once(" to ");
    since_cue.starts_with("renam")
        && new_names.is_some_and(|(_, names)| !names.is_empty() && plain_words(names) == 0)
}

/// Names in a list, and the commas between them, keep nothing apart.
pub(super) fn plain_words(text: &str) -> usize {
    text.split(' ')
        .filter(|word| {
            word.bytes().all(|b| b.is_ascii_alphabetic())
                && !matches!(*word, "" | "and" | "or" | "the")
        })
        .count()
}

fn fate_of(text: &str) -> Option<(Fate, usize)> {
    let opening = head(text, 40)
        .rsplit(": ")
        .next()
        .unwrap_or(text)
        .trim_start();
    if opening.starts_with("fix")
        || (text.contains(" had no effect")
            && first_of(text, &removal::WORDS).is_none()
            && !text.contains("has had"))
        || text.contains("undeprecat")
        || text.contains("un-deprecat")
        || text.contains("no longer deprecated")
    {
        return None;
    }
    let deprecation = first_of(text, DEPRECATION);
    let removal = first_of(text, &removal::WORDS).map(|at| {
        let is_forbidden_now = text[at..].starts_with("no longer")
            && ["can ", "may "]
                .iter()
                .any(|word| text[..at].ends_with(word));
        // Beside a deprecation, the bare noun is a prospect or a topic, and no event.
        let is_prospect = deprecation.is_some()
            && text[at..].starts_with("removal")
            && !text[at..].starts_with("removal of");
        let is_future = (first_of(tail(&text[..at], 28), FUTURE).is_some() && !is_forbidden_now)
            || text[at..].contains("future")
            || is_prospect;
        let keeps_old_name = deprecation.is_some()
            && ["rename", "replace"]
                .iter()
                .any(|word| text[at..].starts_with(word));
        (
            if is_future || keeps_old_name {
                Fate::Deprecated
            } else {
                Fate::Removed
            },
            at.min(deprecation.unwrap_or(at)),
        )
    });
    removal
        .or(deprecation.map(|at| (Fate::Deprecated, at)))
        .or_else(|| first_of(head(text, 30), ADDITION).map(|at| (Fate::Added, at)))
        .or_else(|| first_of(text, CHANGE).map(|at| (Fate::Changed, at)))
}

impl Sentence<'_> {
    /// `name` is its place in the note. `follows_name` says that another stands before it in this sentence.
    pub fn fate_of(&self, name: &Range<usize>, follows_name: bool) -> Fate {
        let before = self
            .text
            .get(..name.start - self.range.start)
            .unwrap_or(self.text);
        let after = self
            .text
            .get(name.end - self.range.start..)
            .unwrap_or_default();
        let lead = before.trim_end().trim_end_matches(" the");
        let last_cue = last_cue(before);
        let since_cue = last_cue.map_or("", |at| &before[at..]);
        let recommended = last_of(before, RECOMMENDING).filter(|&at| {
            !before[at..].starts_with("use of")
                && !before[at..].contains("instead of")
                && !before[..at].ends_with("you ")
        });
        let is_new_name = follows_name
            && self.fate >= Fate::Deprecated
            && [" to", " with", " by"]
                .iter()
                .any(|word| lead.ends_with(word))
            && !lead.ends_with("along with");
        // "Removed the `slack` option to `tie`" names no successor.
        if is_new_name
            && lead.ends_with(" to")
            && first_of(before, SUCCESSION).is_none()
            && recommended.is_none()
        {
            return Fate::Mentioned;
        }
        if is_old_name(since_cue) {
            return self.fate;
        }
        let is_preferred = head(after, 40)
            .split(',')
            .next()
            .and_then(|rest| rest.split_once("instead"))
            .is_some_and(|(between, _)| first_of(between, RECOMMENDING).is_none());
        if recommended.is_some_and(|at| Some(at) >= last_cue)
            || is_new_name
            || is_later_new_name(since_cue)
            || (is_preferred && !lead.ends_with("instead of"))
        {
            return Fate::Replacement;
        }
        let Some(cue) = self.cue.filter(|_| self.fate >= Fate::Deprecated) else {
            return self.fate;
        };
        if !follows_name && cue > before.len() && first_of(head(before, 30), ADDITION).is_some() {
            return Fate::Added;
        }
        let next_cue = first_cue(after);
        let mut gaps = last_cue
            .map(|at| &before[at..])
            .into_iter()
            .chain(next_cue.map(|at| &after[..at]));
        // "The gates that went GA long ago have been removed": a relative clause keeps nothing apart.
        let is_far = gaps.all(|gap| {
            plain_words(gap) > MOST_WORDS_BETWEEN
                && !(gap.contains(" that ") && gap.ends_with(" been "))
        });
        let is_circumstance =
            last_of(before, CIRCUMSTANCES).is_some_and(|at| at > cue && Some(at) > last_cue);
        let follows = |words: &[&str]| words.iter().any(|word| lead.ends_with(word));
        let is_container = (follows(CONTAINING) && (follows_name || last_cue.is_some()))
            || (follows(BELONGING)
                && !lead.ends_with("support for")
                && (follows_name || lead.contains("value") || lead.contains("mode")));
        // In "slashes are removed from the address, which goes to X", what goes stands before the verb.
        let has_other_subject = next_cue.is_none()
            && last_cue.is_some_and(|at| {
                before[at..].split(' ').nth(1) == Some("from") && !before[at..].contains(':')
            });
        if is_far || is_circumstance || is_container || has_other_subject {
            Fate::Mentioned
        } else {
            self.fate
        }
    }
}
