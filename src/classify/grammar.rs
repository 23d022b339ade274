//! Tells whether a name is what a sentence removes or deprecates, or only stands in that sentence.
//!
//! Notes on code are dense with names, and most of them stay. A name goes only as the object of the verb
//! ("remove `Winch`") or as the subject of its passive ("`Winch` was removed").

use super::fate::{first_cue, first_of, is_old_name, last_cue, open_remark, plain_words};

/// A name after one of these belongs to another phrase or clause than the verb's own.
const PREPOSITIONS: [&str; 30] = [
    "after", "as", "at", "because", "before", "between", "by", "during", "for", "from", "if", "in",
    "inside", "into", "of", "on", "since", "so", "that", "through", "to", "under", "using", "via",
    "when", "where", "which", "with", "within", "without",
];
/// A name before one of these only describes it: "remove the `Winch` warning".
const NOUNS_ABOUT_A_NAME: [&str; 7] = [
    " bound",
    " bug",
    " implementation",
    " dependenc",
    " documentation",
    " test",
    " warning",
];
/// After one of these, "deprecated" describes the next noun.
const LEADS_OF_AN_ADJECTIVE: [&str; 6] = ["a", "for", "of", "on", "the", "with"];
/// What a name's users must follow up, though nothing is removed.
const ALTERATIONS: &[&str] = &[
    "moved to",
    "moved into",
    "moved from",
    "no longer optional",
    "no longer take",
    "no longer ha",
    "no longer return",
    "no longer public",
    "now required",
    "now requires",
    "now returns",
    "now takes",
    "now named",
    "now called",
    "now private",
    "now keyword-only",
    "now positional-only",
];
/// What follows one of these is still the thing that goes.
const TRANSPARENT: [&str; 10] = [
    "support for using",
    "support for",
    "support of",
    "removal of",
    "deprecation of",
    "use of",
    "usage of",
    "along with",
    "together with",
    "as well as",
];
const AUXILIARIES: [&str; 12] = [
    "is",
    "are",
    "was",
    "were",
    "be",
    "been",
    "being",
    "now",
    "also",
    "and",
    "fully",
    "completely",
];
/// The subject of one of these stays.
const REFUSALS: &[&str] = &[
    "no longer accepts",
    "no longer exports",
    "no longer recognises",
    "no longer recognizes",
    "no longer serves",
    "no longer supports",
];
/// More words than these before a name hold a clause of their own.
const MOST_WORDS_BEFORE_SUBJECT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// It is what goes, if anything does.
    Patient,
    /// It does the removing or refusing: "`tie` no longer accepts a loose end".
    Agent,
    /// It owns or holds what goes, or is a means to it: "remove tying knots with `Rope`".
    Bystander,
}

/// `before` and `after` are the sentence on both sides of the name, in lower case.
pub fn part_played(before: &str, after: &str) -> Part {
    // Sphinx writes a link's target after its text.
    let target = after
        .strip_prefix(" <")
        .and_then(|rest| rest.split_once('>'));
    let after = target.map_or(after, |(_, rest)| rest);
    let (last_cue, next_cue) = (last_cue(before), first_cue(after));
    let is_object =
        last_cue.is_some_and(|cue| !has_preposition(after_last(&before[cue..], &[": ", ":\n"])));
    let clause = after_last(before, &[": ", ", "]);
    let is_subject = !has_preposition(clause) && plain_words(clause) <= MOST_WORDS_BEFORE_SUBJECT;
    match (last_cue, next_cue) {
        _ if after.starts_with("'s ") || after.starts_with("’s ") => Part::Bystander,
        _ if only_describes(after) => Part::Bystander,
        (Some(cue), _) if is_old_name(&before[cue..]) => Part::Patient,
        (Some(cue), _) if is_in_clause_of_its_own(&before[cue..], after) => Part::Bystander,
        _ if is_object => Part::Patient,
        (None, Some(cue)) if is_adjective(after, cue) => Part::Bystander,
        (None, Some(cue)) if after[cue..].starts_with("renamed from") => Part::Agent,
        (None, Some(cue)) if is_subject && is_active(after, cue) => Part::Agent,
        (None, _) if is_subject => Part::Patient,
        (Some(_), Some(cue)) if is_subject && !is_active(after, cue) => Part::Patient,
        _ => Part::Bystander,
    }
}

/// Whether the name is moved or replaced, or is the subject of words such as "now returns".
pub fn is_altered(before: &str, after: &str) -> bool {
    let clause = after_last(before, &[": ", ", "]);
    let is_object = ["move ", "moved ", "replace ", "replaced "]
        .iter()
        .any(|verb| clause.starts_with(verb));
    let is_subject = plain_words(clause) <= MOST_WORDS_BEFORE_SUBJECT
        && first_of(after, ALTERATIONS).is_some_and(|at| {
            !has_preposition(&after[..at]) && plain_words(&after[..at]) <= MOST_WORDS_BEFORE_SUBJECT
        });
    (is_object || is_subject) && !has_preposition(clause) && !only_describes(after)
}

/// Whether the name is in a remark in brackets that has words of its own: "remove `tie` (`Rope` now calls `knot`)".
fn is_in_clause_of_its_own(since_cue: &str, after: &str) -> bool {
    let rest = after.split(')').next().unwrap_or(after);
    open_remark(since_cue).is_some_and(|remark| plain_words(remark) + plain_words(rest) > 1)
}

fn only_describes(after: &str) -> bool {
    NOUNS_ABOUT_A_NAME
        .iter()
        .any(|noun| after.starts_with(noun))
}

fn is_adjective(text: &str, cue: usize) -> bool {
    let lead = text[..cue].split_whitespace().next_back();
    text[cue..].starts_with("deprecated ")
        && lead.is_some_and(|word| LEADS_OF_AN_ADJECTIVE.contains(&word))
}

/// Whether a name heads its note, so that the note's label is about it: "The `Winch` class", but not "Tidy `Winch`".
pub fn is_topic(before: &str) -> bool {
    let words = after_last(before, &[": "]).split(|c: char| !c.is_alphabetic());
    words.into_iter().all(|word| {
        matches!(
            word,
            "" | "a"
                | "and"
                | "or"
                | "the"
                | "support"
                | "for"
                | "function"
                | "method"
                | "class"
                | "module"
                | "option"
        )
    })
}

fn after_last<'a>(text: &'a str, marks: &[&str]) -> &'a str {
    let ends = marks
        .iter()
        .filter_map(|mark| Some(text.rfind(mark)? + mark.len()));
    &text[ends.max().unwrap_or(0)..]
}

fn has_preposition(text: &str) -> bool {
    // A remark in brackets leaves the phrase around it whole.
    let outside: String = text
        .split('(')
        .map(|piece| piece.rsplit(')').next().unwrap_or(piece))
        .collect();
    TRANSPARENT
        .iter()
        .fold(outside, |text, phrase| text.replace(phrase, ""))
        .split_whitespace()
        .any(|word| PREPOSITIONS.contains(&word))
}

/// Whether the verb at `cue` has an object of its own.
fn is_active(text: &str, cue: usize) -> bool {
    let (lead, verb) = text.split_at(cue);
    let is_passive = lead
        .split_whitespace()
        .next_back()
        .is_some_and(|word| AUXILIARIES.contains(&word));
    let mut words = verb.split_whitespace();
    let (verb_itself, next) = (words.next().unwrap_or_default(), words.next());
    let has_object = verb_itself.bytes().all(|b| b.is_ascii_alphabetic())
        && next.is_some_and(|word| {
            !PREPOSITIONS.contains(&word)
                && word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        });
    match verb_itself {
        "no" => first_of(verb, REFUSALS) == Some(0),
        "removes" | "drops" | "renames" | "deprecates" => true,
        "remove" | "removed" | "removing" | "drop" | "dropped" | "rename" | "renamed"
        | "deprecate" => has_object && !is_passive,
        _ => false,
    }
}
