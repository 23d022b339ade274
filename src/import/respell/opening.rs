//! Reads one line of plain text as the possible start of a release.

use super::text::{LONGEST_HEADING, is_blank_or_rule};
use crate::import::notes::{Form, release_candidate};
use crate::model::{Release, Version};

/// A title is centred if it stands further in than any list does.
const CENTRED_INDENT: usize = 12;

pub struct Opening {
    /// The index of its line.
    pub at: usize,
    pub release: Release,
    pub habit: Habit,
}

/// How a line names its release. Lines of one habit confirm each other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Habit {
    /// It needs no other line to confirm it: it is dated, or says "Changes in".
    Sure,
    /// Nothing but a version, or a version and then a title.
    Nameless { is_titled: bool },
    /// A version and then a sentence, as in prose that happens to start with one. Only its neighbours can confirm it.
    Doubtful,
    /// The words or the package before the version.
    Named(String),
    /// The words before the version, in a sentence that may go on in the next lines.
    Sentence(String),
    /// "Changes since 1.2" names the release before its own.
    Since,
}

pub fn of(lines: &[&str], at: usize) -> Option<Opening> {
    let line = lines[at].trim_start_matches('\u{c}');
    if line.len() > LONGEST_HEADING || !line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (above, below) = (
        at.checked_sub(1).map_or("", |above| lines[above]),
        lines.get(at + 1),
    );
    let is_underlined =
        below.is_some_and(|below| !below.trim().is_empty() && is_blank_or_rule(below));
    // Perl's Changes indent every note, and often leave no blank line before the next version.
    let ends_indented_notes =
        above.starts_with([' ', '\t']) && line.starts_with(|c: char| c.is_ascii_digit());
    let follows_empty_release = above.starts_with("Version ") && line.starts_with("Version ");
    let (habit, release) = if is_centred(line) {
        heading(line.trim()).filter(|_| line.trim().starts_with("Version "))?
    } else if is_underlined
        || is_blank_or_rule(above)
        || ends_indented_notes
        || follows_empty_release
    {
        since(line)
            .or_else(|| heading(line))
            .or_else(|| sentence(line))?
    } else {
        since(line)?
    };
    Some(Opening { at, release, habit })
}

pub fn is_centred(line: &str) -> bool {
    !line.trim().is_empty() && line.len() - line.trim_start().len() >= CENTRED_INDENT
}

fn heading(line: &str) -> Option<(Habit, Release)> {
    if line.starts_with([' ', '\t', '-', '+', '#']) {
        return None;
    }
    let starred = line.strip_prefix("* ");
    // "Harbour-1.2 --> Harbour-1.3" is about the second.
    let about = starred.unwrap_or(line).rsplit("->").next()?;
    // So is "Changes in harbour from 1.2 to 1.3".
    let span = about
        .strip_prefix("Changes in ")
        .and_then(|rest| rest.split_once(" from "));
    let about = span.map_or(about.into(), |(_, ends)| format!("Changes from {ends}"));
    let candidate = release_candidate(&without_clock(&about).replace(" for the ", " for "))?;
    let is_dated = candidate.release.date.is_some();
    let is_sentence = about.split_whitespace().count() > 5 && !is_dated && !candidate.introduced;
    if is_sentence && starred.is_none() && about.starts_with(candidate.release.version.as_str()) {
        return Some((Habit::Doubtful, candidate.release));
    }
    let is_item =
        starred.is_some() && !candidate.introduced && candidate.form != Form::Bare && !is_dated;
    if is_sentence
        || is_item
        || !matches!(candidate.form, Form::Bare | Form::Titled | Form::Named)
        || candidate.release.version.is_unreleased()
    {
        return None;
    }
    let habit = match candidate.release.package.as_deref() {
        _ if candidate.introduced || (candidate.name.is_empty() && is_dated) => Habit::Sure,
        Some(package) => Habit::Named(package.to_lowercase()),
        None if candidate.name.is_empty() => Habit::Nameless {
            is_titled: candidate.form == Form::Titled,
        },
        None => Habit::Named(candidate.name),
    };
    Some((habit, candidate.release))
}

fn since(line: &str) -> Option<(Habit, Release)> {
    let version = line
        .strip_prefix(['C', 'c'])?
        .strip_prefix("hanges since ")?
        .trim_start_matches("version ");
    let version = Version::parse(version.split([' ', ':']).next()?)?;
    Some((Habit::Since, Release::new(version)))
}

/// "These are the new features of harbour-1.2, which …" is about its first version.
fn sentence(line: &str) -> Option<(Habit, Release)> {
    let (words, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let version = rest.split([' ', ',']).next()?.trim_end_matches("-release");
    let version = Version::parse(version).filter(|version| version.written_numbers() > 1)?;
    let is_about_changes = line.starts_with(char::is_uppercase)
        && (words.contains(" changes ") || words.contains(" new features "));
    is_about_changes.then(|| (Habit::Sentence(words.into()), Release::new(version)))
}

/// C's and Perl's dates have the time and its zone before the year: "Wed Oct 30 19:48:43 CET 2013".
fn without_clock(line: &str) -> String {
    let is_clock = |word: &str| {
        word.len() >= 4
            && word.contains(':')
            && !word.ends_with(':')
            && word.bytes().all(|b| b.is_ascii_digit() || b == b':')
    };
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_zone = |at: usize| {
        at > 0 && is_clock(words[at - 1]) && words[at].bytes().all(|b| b.is_ascii_uppercase())
    };
    let kept: Vec<&str> = (0..words.len())
        .filter(|&at| !is_clock(words[at]) && !is_zone(at))
        .map(|at| words[at])
        .collect();
    kept.join(" ")
}
