//! Rewrites habits of plain text and reStructuredText as the markdown that the reader knows. Each line stays one line, so
//! line numbers still hold.

use foldhash::HashMap;

use super::notes::{Form, release_candidate};
use crate::classify::vocabulary;
use crate::model::{Marks, Release, Version};

const LONGEST_HEADING: usize = 100;
/// reStructuredText lets any punctuation underline a heading. The reader knows the commonest.
const RARE_UNDERLINES: &[u8] = b".*#\"':";

/// `None` if nothing needs rewriting.
pub fn odd_headings(text: &str) -> Option<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    let (mut is_in_code, mut changes) = (false, Vec::new());
    for (at, line) in lines.iter().enumerate() {
        is_in_code ^= line.trim_start().starts_with("```");
        let new = match line.as_bytes().first() {
            _ if is_in_code => None,
            Some(b'#') if bare_major(line).is_some() => major_as_version(&lines, at),
            Some(b' ') => breaking_heading_as_topic(line),
            _ => usual_underline(
                line,
                lines[at.saturating_sub(1)],
                at < 2 || lines[at - 2].is_empty(),
            ),
        };
        changes.extend(new.map(|new| (at, new)));
    }
    (!changes.is_empty()).then(|| rewritten(&lines, changes))
}

/// Marks the lines of a plain text that open releases. They are known by their habit: they share their words, and their
/// versions run in order. Returns `None` unless there are more of them than the `found` releases.
pub fn plain_releases(text: &str, found: usize) -> Option<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    if lines
        .iter()
        .filter(|line| line.starts_with("## "))
        .nth(1)
        .is_some()
    {
        return None;
    }
    let mut habits: HashMap<String, Vec<(usize, Release)>> = HashMap::default();
    for at in 0..lines.len() {
        let is_underlined = lines
            .get(at + 1)
            .is_some_and(|next| !next.trim().is_empty() && is_blank_or_rule(next));
        let stands_out = at == 0 || is_underlined || is_blank_or_rule(lines[at - 1]);
        if let Some((habit, release)) = stands_out.then(|| opening(lines[at])).flatten() {
            habits.entry(habit).or_default().push((at, release));
        }
    }
    let openings: Vec<(usize, Release)> = habits
        .into_iter()
        .filter(|(habit, all)| is_habit(habit, all))
        .flat_map(|(_, all)| all)
        .collect();
    if openings.len() <= found.max(1) {
        return None;
    }
    let mut changes: Vec<(usize, String)> = Vec::new();
    for (at, release) in openings {
        let date = release
            .date
            .as_ref()
            .map(|date| format!(" ({})", date.as_str()))
            .unwrap_or_default();
        let pending = if release.pending { " unreleased" } else { "" };
        changes.push((at, format!("# v{}{date}{pending}", release.version)));
        let rules = [at.wrapping_sub(1), at + 1].into_iter().filter(|&beside| {
            lines
                .get(beside)
                .is_some_and(|line| is_blank_or_rule(line) && !line.trim().is_empty())
        });
        // Left as it is, a rule could underline the line above it, or open a block of code.
        changes.extend(rules.map(|beside| (beside, "___".into())));
    }
    let sections = lines
        .iter()
        .enumerate()
        .filter_map(|(at, line)| Some((at, format!("## {}", line.strip_prefix("** ")?))));
    // In plain text a row of tildes is an underline, and opens no block of code.
    let tildes = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.trim().starts_with("~~~~") && is_blank_or_rule(line));
    let underlines = tildes.map(|(at, line)| (at, line.replace('~', "^")));
    Some(rewritten(
        &lines,
        sections.chain(underlines).chain(changes).collect(),
    ))
}

fn rewritten(lines: &[&str], changes: Vec<(usize, String)>) -> String {
    let changes: HashMap<usize, String> = changes.into_iter().collect();
    let all: Vec<&str> = lines
        .iter()
        .enumerate()
        .map(|(at, line)| changes.get(&at).map_or(*line, String::as_str))
        .collect();
    all.join("\n")
}

fn is_blank_or_rule(line: &str) -> bool {
    let line = line.trim();
    line.bytes()
        .all(|b| b.is_ascii_punctuation() && line.as_bytes()[0] == b)
        && !(1..3).contains(&line.len())
}

/// The words by which a line opens a release, and that release.
fn opening(line: &str) -> Option<(String, Release)> {
    let line = line.trim_start_matches('\u{c}');
    if line.len() > LONGEST_HEADING
        || line.starts_with([' ', '\t', '-', '+', '#'])
        || !line.contains(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    let starred = line.strip_prefix("* ");
    // "Harbour-1.2 --> Harbour-1.3" is about the second.
    let about = starred.unwrap_or(line).rsplit("->").next()?;
    let candidate = release_candidate(&without_clock(about).replace(" for the ", " for "))?;
    let is_sentence = about.split_whitespace().count() > 5
        && candidate.release.date.is_none()
        && !candidate.introduced;
    let is_item = starred.is_some()
        && !candidate.introduced
        && candidate.form != Form::Bare
        && candidate.release.date.is_none();
    if is_sentence
        || is_item
        || !matches!(candidate.form, Form::Bare | Form::Titled | Form::Named)
        || candidate.release.version.is_unreleased()
    {
        return None;
    }
    let habit = match candidate.release.package.as_deref() {
        _ if candidate.introduced
            || (candidate.name.is_empty() && candidate.release.date.is_some()) =>
        {
            String::new()
        }
        Some(package) => package.to_lowercase(),
        None => format!("{} {:?}", candidate.name, candidate.form),
    };
    Some((habit, candidate.release))
}

/// An empty habit is that of lines which need no other to confirm them: they are dated, or say "Changes in".
fn is_habit(habit: &str, openings: &[(usize, Release)]) -> bool {
    let falling = openings
        .windows(2)
        .filter(|pair| pair[0].1.version > pair[1].1.version)
        .count();
    let rising = openings
        .windows(2)
        .filter(|pair| pair[0].1.version < pair[1].1.version)
        .count();
    // Numbered sections rise, so rising versions count only where nothing but the version stands on the line.
    let ordered = if habit.ends_with("Titled") {
        falling
    } else {
        falling.max(rising)
    };
    habit.is_empty() || (ordered > 0 && 5 * ordered >= 4 * (openings.len() - 1))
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

fn usual_underline(line: &str, title: &str, title_stands_alone: bool) -> Option<String> {
    let marker = line
        .bytes()
        .next()
        .filter(|marker| RARE_UNDERLINES.contains(marker))?;
    let is_underline = line.len() > 3
        && line.len() == title.chars().count()
        && line != title
        && line.bytes().all(|b| b == marker);
    (is_underline && title_stands_alone).then(|| "^".repeat(title.len()))
}

fn bare_major(line: &str) -> Option<(&str, u32)> {
    let (marks, number) = line.split_once(' ')?;
    Some((marks, number.trim_end().parse().ok()?))
}

/// "13" is a release where a heading beside it, at its level, is "13.1" or "12.4".
fn major_as_version(lines: &[&str], at: usize) -> Option<String> {
    let (marks, major) = bare_major(lines[at])?;
    let title = |line: &&str| {
        Some(
            line.strip_prefix(marks)?
                .strip_prefix(' ')?
                .split(' ')
                .next()
                .and_then(Version::parse),
        )
    };
    let neighbours = [
        lines[..at].iter().rev().find_map(title),
        lines[at + 1..].iter().find_map(title),
    ];
    let fits = |version: &Version| {
        version.written_numbers() > 1
            && !version.is_calendar()
            && version.series().major.abs_diff(major) <= 1
    };
    neighbours
        .iter()
        .flatten()
        .flatten()
        .any(fits)
        .then(|| format!("{marks} v{major}"))
}

/// A heading inside a list item speaks for the rest of that item, as a topic does for its sub-list.
fn breaking_heading_as_topic(line: &str) -> Option<String> {
    let title = line
        .strip_prefix("  #")?
        .trim_start_matches('#')
        .strip_prefix(' ')?;
    let meaning = vocabulary::read(title);
    (meaning.is_pure && meaning.marks.contains(Marks::ACTION_REQUIRED))
        .then(|| format!("* {}:", title.trim_end_matches(':')))
}
