//! The ways in which one line of plain text can name a release.

use super::text::is_blank_or_rule;
use crate::import::notes::{Form, find_date, release_candidate};
use crate::model::{Release, Version};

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
    /// The margin and bullet before a version that stands alone.
    Listed(String),
    /// An entry of a dated log says that a version was released.
    Logged { is_sure: bool },
    /// "Changes since 1.2" names the release before its own.
    Since,
}

/// A line that may open a release.
pub struct Opening {
    /// The index of its line.
    pub at: usize,
    pub release: Release,
    pub habit: Habit,
    /// The index of another line that the heading replaces: the title of the file, or one that gave its version or date.
    pub companion: Option<usize>,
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
    // A number of five digits looks like a year and a letter, and is more often an issue's.
    let is_issue = candidate
        .release
        .version
        .as_str()
        .parse::<u32>()
        .is_ok_and(|number| number > 9_999)
        && candidate.form != Form::Bare
        && !is_dated
        && !candidate.introduced;
    if is_sentence
        || is_item
        || is_issue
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
    let version = ["Changes since ", "changes since ", "News since "]
        .iter()
        .find_map(|opening| line.strip_prefix(opening))?
        .trim_start_matches("version ");
    let version = Version::parse(version.split([' ', ':']).next()?)?;
    Some((Habit::Since, Release::new(version)))
}

/// A line such as "CHANGES WITH 251:" may be indented, and its last word may be a single number. Since that could be a
/// count too, other lines must say the same.
pub fn introduction(line: &str) -> Option<Match> {
    let line = line.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let ends_in_date = find_date(line).is_some_and(|(_, date)| date.end == line.len());
    let (words, version) = line.rsplit_once([' ', '-']).filter(|_| !ends_in_date)?;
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
    let digits = date.replace(['.', ':'], "");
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
    candidate
        .is_version_and_day()
        .then_some((Habit::Sure, candidate.release))
}

/// Reads `281 2021-12-17`. Since that could be a row of a table too, other lines must say the same.
pub fn number_and_day(line: &str) -> Option<Match> {
    line.split_once(' ')?.0.parse::<u32>().ok()?;
    let candidate = release_candidate(&format!("v{line}"))?;
    let is_dated = candidate.is_version_and_day();
    is_dated.then_some((Habit::Named(String::new()), candidate.release))
}

/// Reads a version that is a list's item or is indented, with at most its date beside it.
pub fn listed(line: &str) -> Option<Match> {
    let text = line.trim_start_matches([' ', '\t', '*', '-']);
    let margin = &line[..line.len() - text.len()];
    if !margin.ends_with([' ', '\t']) {
        return None;
    }
    let candidate = release_candidate(text)?;
    let is_remark = |tail: &str| tail.starts_with('(') && tail.ends_with(')');
    let tail = text.split_once(candidate.release.version.as_str())?.1;
    let is_alone = (candidate.form == Form::Bare && tail.trim() != ".")
        || (candidate.form == Form::Titled && is_remark(tail.trim()));
    (is_alone
        && candidate.release.package.is_none()
        && candidate.release.version.written_numbers() > 1)
        .then(|| (Habit::Listed(margin.into()), candidate.release))
}

/// Reads a title between two rows of one mark, such as `***** 1.2 *****`.
pub fn framed(line: &str) -> Option<Match> {
    let (frame, rest) = line.trim().split_once(' ')?;
    let is_frame = frame.len() > 2 && is_blank_or_rule(frame) && !frame.starts_with(['#', '=']);
    heading(rest.strip_suffix(frame).filter(|_| is_frame)?)
}

/// Reads a version that is joined to a name, as in an archive's `harbour-1.2` or a tag's `HARBOUR_1_2`.
pub fn joined(line: &str) -> Option<Match> {
    let line = line.strip_prefix("* ").unwrap_or(line);
    let (at, _) = line
        .match_indices(['-', '_'])
        .find(|(at, _)| line[at + 1..].starts_with(|c: char| c.is_ascii_digit()))?;
    let (name, rest) = (&line[..at], line[at + 1..].replace('_', "."));
    let apart = format!("{name} {rest}");
    let candidate = release_candidate(&apart)?;
    let is_alone = !name.contains(' ') && Version::parse(&rest).is_some();
    let is_joined = candidate.form == Form::Named && (candidate.introduced || is_alone);
    is_joined.then(|| heading(&apart))?
}

/// Whether four in five steps from one version to the next go down, or go up where they may.
pub fn run_in_order(versions: &[&Version], may_rise: bool) -> bool {
    let steps = versions.windows(2);
    let falling = steps.clone().filter(|pair| pair[0] > pair[1]).count();
    let rising = steps
        .clone()
        .filter(|pair| may_rise && pair[0] < pair[1])
        .count();
    let ordered = falling.max(rising);
    ordered > 0 && 5 * ordered >= 4 * steps.len()
}

/// C's and Perl's dates have the time and its zone before the year: "Wed Oct 30 19:48:43 CET 2013".
pub fn without_clock(line: &str) -> String {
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
