//! The ways in which one line of plain text can name a release.

use crate::import::notes::{Form, find_date, release_candidate};
use crate::model::{Release, Version};

const RELEASE_MARKS: [&str; 5] = [
    "release version ",
    "released ",
    "release ",
    "version ",
    "summary for ",
];

/// The release that a line names, and how.
pub type Match = (Habit, Release);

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

pub fn heading(line: &str) -> Option<Match> {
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
    let candidate = release_candidate(
        &without_clock(&about)
            .replace(" for the ", " for ")
            .replace(".tar.gz", ""),
    )?;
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

pub fn since(line: &str) -> Option<Match> {
    let version = line
        .strip_prefix(['C', 'c'])?
        .strip_prefix("hanges since ")?
        .trim_start_matches("version ");
    let version = Version::parse(version.split([' ', ':']).next()?)?;
    Some((Habit::Since, Release::new(version)))
}

/// A line such as "CHANGES WITH 251:" may be indented, and its last word may be a single number. Since that could be a
/// count too, other lines must say the same.
pub fn introduction(line: &str) -> Option<Match> {
    let line = line.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let (words, version) = line.rsplit_once([' ', '-'])?;
    let candidate = release_candidate(&format!("{words} v{version}"))?;
    let name = words.split(|c: char| c.is_ascii_digit()).next()?;
    let release = Release::new(Version::parse(version)?);
    candidate
        .introduced
        .then(|| (Habit::Named(name.to_lowercase()), release))
}

/// "These are the new features of harbour-1.2, which …" is about its first version.
pub fn sentence(line: &str) -> Option<Match> {
    let (words, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let version = rest.split([' ', ',']).next()?.trim_end_matches("-release");
    let version = Version::parse(version).filter(|version| version.written_numbers() > 1)?;
    let is_about_changes = line.starts_with(char::is_uppercase)
        && (words.contains(" changes ") || words.contains(" new features "));
    is_about_changes.then(|| (Habit::Sentence(words.into()), Release::new(version)))
}

/// Reads "Harbour Tools 2.2 RELEASE NOTES".
pub fn notes_title(line: &str) -> Option<Match> {
    let lower = line.to_lowercase();
    let named = lower.strip_suffix(" release notes")?;
    let (_, release) = heading(named).or_else(|| heading(&named.replace('-', " ")))?;
    Some((Habit::Sure, release))
}

/// Reads `20101004 v1.8` and `2023.01.18 - Harbour 7.2 "Tern"`, whose dates would pass for versions.
pub fn date_first(line: &str) -> Option<Match> {
    let (date, rest) = line.split_once(' ')?;
    let digits = date.replace('.', "");
    let is_day = digits.len() == 8 && digits.bytes().all(|b| b.is_ascii_digit());
    let day = is_day.then(|| format!("{}-{}-{}", &digits[..4], &digits[4..6], &digits[6..]))?;
    let named = rest.trim_start_matches([' ', '-']).split('"').next()?;
    heading(&format!("{named} ({day})")).filter(|(_, release)| release.date.is_some())
}

/// Reads an item of a numbered list that is only a version and its day.
pub fn numbered(line: &str) -> Option<Match> {
    let (number, rest) = line.trim_start().split_once(". ")?;
    number.parse::<u32>().ok()?;
    let candidate = release_candidate(rest)?;
    (candidate.form == Form::Bare && candidate.release.day().is_some())
        .then_some((Habit::Sure, candidate.release))
}

/// Reads `281 2021-12-17`. Since that could be a row of a table too, other lines must say the same.
pub fn number_and_day(line: &str) -> Option<Match> {
    line.split_once(' ')?.0.parse::<u32>().ok()?;
    let candidate = release_candidate(&format!("v{line}"))?;
    let is_dated = candidate.form == Form::Bare && candidate.release.day().is_some();
    is_dated.then_some((Habit::Named(String::new()), candidate.release))
}

/// In a log of dated entries, an item such as "Version 1.2" or "* Release 1.2." right under a date marks a release.
pub fn under_date(line: &str, dated: &str) -> Option<Match> {
    if !line.starts_with([' ', '\t', '-']) || dated.starts_with([' ', '\t', '-']) {
        return None;
    }
    let lower = line.trim_matches([' ', '\t', '*', '-', '.']).to_lowercase();
    let rest = RELEASE_MARKS
        .iter()
        .find_map(|mark| lower.strip_prefix(mark))?;
    let version = Version::parse(rest.split([' ', ',']).next()?.trim_end_matches('.'))?;
    let dated = without_clock(dated);
    // Under a release's own heading, or in a sentence, the version is only mentioned.
    let is_heading = release_candidate(&dated).is_some_and(|above| above.form != Form::DateOnly);
    if is_heading || rest.split(". ").next()?.split(' ').count() > 3 {
        return None;
    }
    let (date, _) = find_date(&dated)?;
    let release = Release {
        date: Some(date),
        ..Release::new(version)
    };
    (release.version.written_numbers() > 1).then_some((Habit::Sure, release))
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
        at > 0
            && is_clock(words[at - 1])
            && words[at]
                .split(['+', '-'])
                .take(1)
                .flat_map(str::bytes)
                .all(|b| b.is_ascii_uppercase())
    };
    let kept: Vec<&str> = (0..words.len())
        .filter(|&at| !is_clock(words[at]) && !is_zone(at))
        .map(|at| words[at])
        .collect();
    kept.join(" ")
}
