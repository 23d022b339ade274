//! Labels at the start of a note: `[BUGFIX]`, `feat(cli)!:`, `*(scope)*`, `Kubeadm:`, an emoji.

use super::vocabulary::{self, Meaning};
use crate::model::{Kind, Marks, Note, advisory_id_at, head};

const MOST_LABELS: usize = 5;
const LONGEST_LABEL: usize = 90;
const MOST_COMPONENT_WORDS: usize = 2;
/// Openings that end in a colon or sit in brackets, and name no component.
const NOT_COMPONENTS: &[&str] = &[
    "note",
    "notes",
    "nb",
    "warning",
    "caution",
    "important",
    "todo",
    "example",
    "examples",
    "before",
    "after",
    "see",
    "tip",
    "info",
    "x",
    "alpha",
    "beta",
    "ga",
    "stable",
    "experimental",
    "http",
    "https",
    "e.g",
    "now",
    "also",
    "usage",
    "affected-versions",
    "fixed-versions",
    "unchanged",
    "additional",
    "various",
    "reminder",
    "backport",
];
/// A label that starts with one of these is a phrase, such as "With a proxy" or "Part 2".
const PHRASE_OPENINGS: &[&str] = &["with", "for", "in", "to", "on", "part", "phase", "attempt"];

/// Reads the labels that open `text` into the note, and returns the text after them.
pub fn read<'a>(text: &'a str, note: &mut Note) -> &'a str {
    let mut rest = text;
    for position in 0..MOST_LABELS {
        // After "chore:", a rocket is decoration.
        let decoration = vocabulary::leading_emoji(rest).filter(|(meaning, _)| {
            position > 0 && !note.kinds.is_empty() && meaning.marks.is_empty()
        });
        let Some(after) = decoration
            .map(|(_, after)| after)
            .or_else(|| read_one(rest, note))
        else {
            break;
        };
        rest = after.strip_prefix(": ").unwrap_or(after).trim_start();
    }
    // "Known issue: fixed a hang" is the end of one.
    if rest.len() < text.len() && head(rest, 6).to_lowercase().starts_with("fix") {
        note.marks -= Marks::KNOWN_ISSUE;
    }
    rest
}

fn read_one<'a>(text: &'a str, note: &mut Note) -> Option<&'a str> {
    if let Some((meaning, rest)) = vocabulary::leading_emoji(text) {
        apply(meaning, note);
        return Some(rest);
    }
    let start = head(text, LONGEST_LABEL);
    if let Some(closer) = [('[', ']'), ('(', ')')]
        .iter()
        .find_map(|&(opener, closer)| start.starts_with(opener).then_some(closer))
    {
        let (label, _) = start[1..].split_once(closer)?;
        return (advisory_id_at(label).is_some() || read_label(label, note))
            .then(|| &text[label.len() + 2..]);
    }
    if let Some(rest) = read_capitals(text, note) {
        return Some(rest);
    }
    let (label, after) = start.split_once(':').or_else(|| start.split_once('：'))?;
    let rest = &text[start.len() - after.len()..];
    if !rest.starts_with([' ', '\n']) && !rest.is_empty() && start[label.len()..].starts_with(':') {
        return None;
    }
    // A form's question with its answer: "Breaking: no".
    if ["none", "no", "n/a"]
        .iter()
        .any(|answer| answer.eq_ignore_ascii_case(rest.trim().trim_end_matches('.')))
    {
        return None;
    }
    let bare = label.trim_end_matches('!');
    let known = match bare
        .strip_suffix(')')
        .and_then(|scoped| scoped.split_once('('))
    {
        Some((kind, scope)) if !kind.contains(' ') => {
            let known = read_label(kind, note);
            if known {
                read_label(scope, note);
            }
            known
        }
        _ => read_label(bare, note),
    };
    if known && bare != label {
        note.marks |= Marks::ACTION_REQUIRED;
    }
    known.then_some(rest)
}

/// A tag in capitals with no punctuation: `BREAKING Drop …`, `BUG #12`.
fn read_capitals<'a>(text: &'a str, note: &mut Note) -> Option<&'a str> {
    let length = text
        .bytes()
        .take(20)
        .take_while(u8::is_ascii_uppercase)
        .count();
    let rest = text[length..].strip_prefix(' ').filter(|_| length >= 3)?;
    let meaning = vocabulary::read(&text[..length]);
    (meaning.says_something() && !meaning.is_weak)
        .then(|| apply(meaning, note))
        .map(|()| rest)
}

/// Takes a label as a kind or as components; false if it is only the start of a sentence.
fn read_label(label: &str, note: &mut Note) -> bool {
    if is_qualified_warning(label) {
        note.marks |= Marks::ACTION_REQUIRED;
        return true;
    }
    if label
        .split([',', '/'])
        .any(|part| part.split_whitespace().count() > MOST_COMPONENT_WORDS + 1)
    {
        return false;
    }
    let meaning = vocabulary::read(label);
    if meaning.is_pure {
        // Once the kind is known, "test:" or "perf:" names the part of the project.
        let is_scope = [
            Kind::Test,
            Kind::Performance,
            Kind::Documentation,
            Kind::Other,
        ]
        .iter()
        .any(|&kind| meaning.kinds.has(kind));
        if is_scope
            && !note.kinds.is_empty()
            && note.kinds != meaning.kinds
            && note.kinds != Kind::Change.into()
            && note.kinds != Kind::Other.into()
        {
            note.components.extend(slug(label));
        } else {
            apply(meaning, note);
        }
        return true;
    }
    let components: Option<Vec<String>> = label.split(',').map(component).collect();
    components
        .map(|components| note.components.extend(components))
        .is_some()
}

/// "Possibly breaking, for plugin authors" warns, whatever it goes on to say about whom.
fn is_qualified_warning(label: &str) -> bool {
    let Some((warning, _)) = label.split_once(" for ").or(label.split_once(" if ")) else {
        return false;
    };
    let warning = warning.to_lowercase();
    let meaning = vocabulary::read(
        warning
            .trim_start_matches("possibly ")
            .trim_start_matches("maybe "),
    );
    meaning.is_pure && meaning.marks.contains(Marks::ACTION_REQUIRED)
}

fn apply(meaning: Meaning, note: &mut Note) {
    note.marks |= meaning.marks;
    let is_vague = meaning.is_weak
        || meaning.kinds == Kind::Other.into()
        || note.marks.contains(Marks::GENERATED);
    if note.kinds.is_empty() || !is_vague {
        note.kinds.add(meaning.kinds);
    }
}

/// The component that a heading, topic or scope names, if it is short enough to be one.
pub fn component(label: &str) -> Option<String> {
    let lower = head(label, LONGEST_LABEL).trim().to_lowercase();
    let name = lower.strip_suffix(" changes").unwrap_or(&lower);
    let name = name.strip_prefix("package ").unwrap_or(name);
    // "pkg@1.2.3", "pkg: v1.2.3" and "pkg (1.2.3)" all name pkg.
    let name = name.split([':', '(']).next()?;
    let name = name.rsplit_once('@').map_or(
        name,
        |(package, _)| if package.is_empty() { name } else { package },
    );
    let mut words = name.split_whitespace();
    let is_name = words.clone().count() <= MOST_COMPONENT_WORDS
        && !words.next().is_some_and(|first| {
            vocabulary::is_leading_verb(first) || PHRASE_OPENINGS.contains(&first)
        });
    let is_identifier = name.contains('#')
        || ["cve-", "ghsa-", "sig "]
            .iter()
            .any(|opening| name.starts_with(opening))
        || name.split(' ').any(is_commit_hash);
    slug(name).filter(|slug| is_name && !is_identifier && !NOT_COMPONENTS.contains(&slug.as_str()))
}

fn slug(name: &str) -> Option<String> {
    let name = name
        .trim_start_matches(|c: char| !c.is_alphanumeric() && c != '@')
        .trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || " -_./@+".contains(c));
    let starts_like_name = name.starts_with(|c: char| c.is_alphabetic() || c == '@');
    (is_plain && starts_like_name).then(|| {
        name.split_whitespace()
            .collect::<Vec<_>>()
            .join("-")
            .to_lowercase()
    })
}

fn is_commit_hash(word: &str) -> bool {
    word.len() >= 6
        && word.bytes().all(|b| b.is_ascii_hexdigit())
        && word.contains(|c: char| c.is_ascii_digit())
}
