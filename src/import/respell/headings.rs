//! Single headings in a spelling that markdown lacks.

use super::text::{LONGEST_HEADING, rewritten};
use crate::classify::vocabulary;
use crate::import::notes::{SHORTEST_WRAPPED_LINE, find_date, release_candidate};
use crate::model::{Marks, Version};
use crate::richtext::lines;

/// reStructuredText lets any punctuation underline a heading. The reader knows the commonest.
const RARE_UNDERLINES: &[u8] = b".*#\"':";

/// `None` if nothing needs rewriting.
pub fn odd_headings(text: &str) -> Option<String> {
    let lines: Vec<&str> = lines::untrimmed(text).collect();
    let (mut is_in_code, mut changes) = (false, Vec::new());
    for (at, line) in lines.iter().enumerate() {
        is_in_code ^= line.trim_start().starts_with("```");
        let new = match line.as_bytes().first() {
            _ if is_in_code => None,
            Some(b'#') if bare_major(line).is_some() => major_as_version(&lines, at),
            Some(b'#') if line.contains('/') => first_of_joined_versions(line),
            Some(b'#') if !line.contains(' ') => spaced_heading(line),
            Some(b'#') if line.contains('"') => without_leading_nickname(line),
            Some(b'$') if line.starts_with("$Id: ") && line.ends_with('$') => Some("___".into()),
            Some(b' ') => breaking_heading_as_topic(line),
            _ => {
                let title_stands_alone = at < 2 || lines[at - 2].is_empty();
                usual_underline(line, lines[at.saturating_sub(1)], title_stands_alone)
                    .or_else(|| stage_apart_from_month(line))
                    .or_else(|| italic_release(line))
                    .or_else(|| numbered_heading(line))
            }
        };
        changes.extend(new.map(|new| (at, new)));
        if !is_in_code && at > 0 && is_wrapped_end(lines[at - 1], line) {
            changes.extend([
                (at - 1, format!("{} {line}", lines[at - 1])),
                (at, String::new()),
            ]);
        }
    }
    (!changes.is_empty()).then(|| rewritten(&lines, changes))
}

fn usual_underline(line: &str, title: &str, title_stands_alone: bool) -> Option<String> {
    // Under a version or a title as short as "Fix", three tildes open no block of code.
    if line == "~~~" && title.len() == 3 {
        let is_word = title_stands_alone && vocabulary::read(title).says_something();
        let of_version = Version::parse(title).map(|_| "^^^^".into());
        return of_version.or(is_word.then(|| "~~~~".into()));
    }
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

/// The "2" of "1.0b2 - May, 2023" would be read as a day.
fn stage_apart_from_month(line: &str) -> Option<String> {
    let could_be_heading = line.len() <= LONGEST_HEADING && !line.starts_with(['-', '*', '+', '|']);
    let (before, after) = could_be_heading.then(|| line.split_once(" - ")).flatten()?;
    let version = before.rsplit(' ').next().and_then(Version::parse)?;
    let (_, date) = version.is_prerelease().then(|| find_date(line)).flatten()?;
    (date.start < before.len()).then(|| format!("{before} released {after}"))
}

/// Modules that are released together share a heading, such as `1.4.0/0.9.0`. The first version is the main module's.
fn first_of_joined_versions(line: &str) -> Option<String> {
    let joined = line
        .split([' ', '[', ']'])
        .find(|word| word.contains('/'))?;
    let is_full =
        |part: &str| Version::parse(part).is_some_and(|version| version.written_numbers() > 2);
    let (first, _) = joined.split_once('/')?;
    joined
        .split('/')
        .all(is_full)
        .then(|| line.replacen(joined, first, 1))
}

/// Whether a line such as "highlights:" only ends the sentence above it. By itself it would be read as a label.
fn is_wrapped_end(above: &str, line: &str) -> bool {
    line.ends_with(':')
        && line.starts_with(char::is_lowercase)
        && above.len() >= SHORTEST_WRAPPED_LINE
        && above.starts_with(char::is_alphabetic)
        && above.ends_with(char::is_alphabetic)
        && vocabulary::read(line).is_pure
}

/// Perl's documentation writes `=head2 Title`, and Textile `h2. Title`.
fn numbered_heading(line: &str) -> Option<String> {
    let (level, title) = match line.strip_prefix("=head") {
        Some(rest) => rest.split_once(' ')?,
        None => line.strip_prefix('h')?.split_once(". ")?,
    };
    let level = level.parse().ok().filter(|level| (1..=4).contains(level))?;
    Some(format!("{} {title}", "#".repeat(level)))
}

/// `#1.2.3` lacks its space. `#123` is an issue.
fn spaced_heading(line: &str) -> Option<String> {
    let title = line.trim_start_matches('#');
    Version::parse(title)
        .filter(|version| version.written_numbers() > 2)
        .map(|_| line.replacen(title, &format!(" {title}"), 1))
}

/// The words of a nickname would make the version behind it a mere mention.
fn without_leading_nickname(line: &str) -> Option<String> {
    let [name, _, rest] = line.split('"').collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_missed = release_candidate(line.trim_start_matches('#')).is_none();
    (is_missed && is_dated_version(rest)).then(|| format!("{name}{}", rest.trim_start()))
}

fn italic_release(line: &str) -> Option<String> {
    let title = line.trim_end().strip_prefix('*')?.strip_suffix('*')?;
    (!title.starts_with([' ', '*']) && is_dated_version(title)).then(|| format!("## {title}"))
}

fn is_dated_version(text: &str) -> bool {
    release_candidate(text).is_some_and(|found| found.is_version_and_day())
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
