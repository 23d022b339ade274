//! Runs the rules over a note's text, and picks up the advisories and components that it mentions on the way.

use std::sync::LazyLock;

use super::phrase_finder::{Occurrence, PhraseFinder};
use super::rules::{Condition, RULES, Rule};

use crate::model::searchable::find_word_start;
use crate::model::{Conventions, Note, Statements, advisory_id_at, head, tail};

const MOST_ADVISORY_IDS: usize = 200;
const CLAUSE_ENDS: [&str; 3] = [". ", ": ", "] "];
/// How far a clause is followed on each side of a phrase; keeps the work on a huge note linear.
const LONGEST_HALF_CLAUSE: usize = 600;

enum Cue {
    Rule(&'static Rule),
    AdvisoryId,
}

static CUES: LazyLock<PhraseFinder<Cue>> = LazyLock::new(|| {
    let rules = RULES.iter().flat_map(|rule| {
        rule.phrases
            .iter()
            .map(move |&phrase| (phrase, Cue::Rule(rule)))
    });
    let advisories = ["cve-", "ghsa-"].map(|opening| (opening, Cue::AdvisoryId));

    PhraseFinder::new(rules.chain(advisories))
});

/// `text`, here and below, is in searchable form.
pub fn read(text: &str, conventions: &dyn Conventions, note: &mut Note) {
    CUES.find_each(text, |cue, found| match cue {
        Cue::Rule(rule) => apply(rule, found, &mut note.statements),
        Cue::AdvisoryId => add_advisory_id(found.rest, &mut note.cves),
    });
    conventions.read_mentions(text, note);
}

pub fn statements(text: &str) -> Statements {
    let mut statements = Statements::empty();
    CUES.find_each(text, |cue, found| {
        if let Cue::Rule(rule) = cue {
            apply(rule, found, &mut statements);
        }
    });
    statements
}

/// A link may name an advisory in its address alone.
pub fn read_address(url: &str, note: &mut Note) {
    if url.contains("/GHSA-") || url.contains("CVE-") {
        CUES.find_each(&url.to_lowercase(), |_, found| {
            add_advisory_id(found.rest, &mut note.cves)
        });
    }
}

fn apply(rule: &Rule, found: Occurrence<'_>, statements: &mut Statements) {
    if !statements.contains(rule.states)
        && rule
            .conditions
            .iter()
            .all(|condition| holds(condition, found))
    {
        *statements |= rule.states;
    }
}

fn holds(condition: &Condition, found: Occurrence<'_>) -> bool {
    let Occurrence { before, after, .. } = found;
    match condition {
        Condition::StartsWord => !before.ends_with(char::is_alphanumeric),
        Condition::OpensClause => {
            before.is_empty() || CLAUSE_ENDS.iter().any(|end| before.ends_with(end))
        }
        Condition::NotNegated => {
            let mut last_words = tail(before, 24).rsplit([' ', '(', '[']).take(4);
            !last_words.any(|word| matches!(word, "no" | "not" | "without"))
        }
        Condition::NotAfter(endings) => !endings.iter().any(|ending| before.ends_with(ending)),
        Condition::NotAfterWord(words) => {
            !last_word(before).is_some_and(|word| words.contains(&word))
        }
        Condition::NotBefore(openings) => {
            !openings.iter().any(|opening| after.starts_with(opening))
        }
        Condition::ClauseNames(words) => {
            let clause = clause_around(found);
            words
                .iter()
                .any(|word| find_word_start(&clause, word).is_some())
        }
        Condition::ClauseLacks(words) => {
            let clause = clause_around(found);
            words
                .iter()
                .all(|word| find_word_start(&clause, word).is_none())
        }
        Condition::NotAboutFault => {
            let clause = clause_around(found);
            !clause.starts_with("fix") && !clause.contains(" when ")
        }
    }
}

fn last_word(before: &str) -> Option<&str> {
    tail(before, 24)
        .strip_suffix(' ')?
        .rsplit(|c: char| !c.is_alphanumeric())
        .next()
}

fn clause_around(found: Occurrence<'_>) -> String {
    let before = tail(found.before, LONGEST_HALF_CLAUSE);
    let rest = head(found.rest, LONGEST_HALF_CLAUSE);
    let start = CLAUSE_ENDS
        .iter()
        .filter_map(|end| Some(before.rfind(end)? + end.len()))
        .max();
    let end = CLAUSE_ENDS.iter().filter_map(|end| rest.find(end)).min();
    [
        &before[start.unwrap_or(0)..],
        &rest[..end.unwrap_or(rest.len())],
    ]
    .concat()
}

fn add_advisory_id(rest: &str, ids: &mut Vec<String>) {
    if let Some(id) =
        advisory_id_at(rest).filter(|id| ids.len() < MOST_ADVISORY_IDS && !ids.contains(id))
    {
        ids.push(id);
    }
}
