//! Logs of dated entries, as in GNU's ChangeLog files, where one line of an entry says that a version was released.

use super::habits::{Habit, Opening, without_clock};
use super::text::{is_blank_or_rule, is_rule};
use crate::classify::vocabulary::is_leading_verb;
use crate::import::notes::{Form, find_date, release_candidate};
use crate::model::{Date, Release, Version};

/// Each of these announces the version beside it.
const ANNOUNCING_WORDS: [&str; 5] = ["release", "released", "version", "tagged", "summary"];
/// These may stand with them.
const FILLERS: [&str; 7] = ["for", "new", "upstream", "prepare", "prepared", "the", "as"];
/// How far above such a line the date of its entry is sought.
const LONGEST_ENTRY: usize = 200;

/// The release opens where the entry does, since it holds the entry's other changes too.
pub fn opening(lines: &[&str], at: usize) -> Option<Opening> {
    let announcement = announcement(lines[at])?;
    let mut above = (at.saturating_sub(LONGEST_ENTRY)..at)
        .rev()
        .filter(|&above| !is_blank_or_rule(lines[above]))
        .peekable();
    let nearest = *above.peek()?;
    let start = above.find(|&above| !is_inside_entry(lines[above]))?;
    let is_first = start == nearest;
    let habit = match (is_first, announcement.has_verb) {
        (true, has_verb) => Habit::Logged {
            is_sure: has_verb && is_inside_entry(lines[at]),
        },
        (false, true) if announcement.is_whole_line => Habit::Logged { is_sure: false },
        (false, _) => return None,
    };
    Some(Opening {
        at: start,
        release: Release {
            date: Some(date_of_entry(lines[start])?),
            ..Release::new(announcement.version)
        },
        habit,
        companion: announcement.is_whole_line.then_some(at),
    })
}

/// The new text of the lines that open entries. Left as they are, all entries in prose under one release would be one
/// note, and a line with only a day and an author would be a note or a release.
pub fn entry_openings(lines: &[&str]) -> Vec<(usize, String)> {
    let mut changes = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if is_inside_entry(line) || date_of_entry(line).is_none() {
            continue;
        }
        let underline = lines.get(at + 1).filter(|below| is_rule(below));
        changes.extend(underline.map(|_| (at + 1, String::new())));
        let first = lines[at + 1..]
            .iter()
            .find(|below| !is_blank_or_rule(below));
        let is_list = first.is_some_and(|first| first.trim_start().starts_with(['*', '-']));
        let is_only_header =
            line.ends_with('>') || release_candidate(&without_clock(line)).is_some();
        // In the output of `git log`, the date is the last line of a commit's header.
        let commit = (at.saturating_sub(3)..at)
            .find(|&above| line.starts_with("Date: ") && lines[above].starts_with("commit "));
        let start = commit.unwrap_or(at);
        match (is_list, is_only_header) {
            (true, true) => changes.push((at, "___".into())),
            (true, false) => {}
            (false, _) => changes.push((start, format!("- {}", lines[start]))),
        }
    }
    changes
}

fn is_inside_entry(line: &str) -> bool {
    line.starts_with([' ', '\t', '-', '*'])
}

/// Under a release's own heading, another version is only mentioned.
fn date_of_entry(line: &str) -> Option<Date> {
    let line = without_clock(line);
    let is_heading = release_candidate(&line).is_some_and(|found| found.form != Form::DateOnly);
    let (date, _) = find_date(&line).filter(|_| !is_heading)?;
    Some(date)
}

struct Announcement {
    version: Version,
    /// If not, the line is nothing but the version.
    has_verb: bool,
    /// If not, the line goes on with a change.
    is_whole_line: bool,
}

/// Reads "Released 1.2.", "1.2 release" and the like. One more word, the project's name, may stand beside "release".
fn announcement(line: &str) -> Option<Announcement> {
    let text = line.trim_matches([' ', '\t', '*', '-', '.', ':', '!']);
    let opening = text.split(". ").next()?.split(", ").next()?;
    let lower = opening.to_lowercase();
    let (numbers, words): (Vec<&str>, Vec<&str>) = lower
        .split_whitespace()
        .map(|word| word.trim_end_matches(':'))
        .partition(|word| Version::parse(word).is_some_and(|found| found.written_numbers() > 1));
    let [version] = numbers[..] else {
        return None;
    };
    let has_verb = words.iter().any(|word| ANNOUNCING_WORDS.contains(word));
    let others = words
        .iter()
        .filter(|word| !ANNOUNCING_WORDS.contains(word) && !FILLERS.contains(word));
    let may_have_name = words.iter().any(|word| word.starts_with("release"))
        && !others.clone().any(|word| is_leading_verb(word));
    let is_announcement = if has_verb {
        others.count() <= usize::from(may_have_name)
    } else {
        text == opening && words.is_empty()
    };
    Some(Announcement {
        version: Version::parse(version)
            .filter(|_| is_announcement && find_date(version).is_none())?,
        has_verb,
        is_whole_line: text == opening,
    })
}
