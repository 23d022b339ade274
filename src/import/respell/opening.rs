//! Decides, by the lines around it, whether a line of plain text may start a release.

use super::habits::{self, Habit, Match, Opening};
use super::log;
use super::text::{LONGEST_HEADING, is_blank_or_rule, is_rule};

/// A title is centred if it stands further in than any list does.
const CENTRED_INDENT: usize = 12;

pub fn of(lines: &[&str], at: usize) -> Option<Opening> {
    let line = lines[at].trim_start_matches('\u{c}');
    let defines_link = line.starts_with('[') && line.contains("]: ") && line.contains("://");
    if line.len() > LONGEST_HEADING || defines_link || !line.contains(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    log::opening(lines, at).or_else(|| {
        let before = (0..at).rfind(|&before| !lines[before].trim().is_empty());
        let title = before.filter(|&before| lines[before].starts_with("Revision history"));
        let is_titled =
            title.is_some() || lines.get(at + 1).is_some_and(|below| is_notes_title(below));
        let titled = is_titled.then(|| habits::heading(line.trim())).flatten();
        let (habit, release) = titled
            .map(|(_, release)| (Habit::Sure, release))
            .or_else(|| by_itself(lines, at, line))
            .or_else(|| habits::framed(line))
            .or_else(|| listed(lines, at))?;
        Some(Opening {
            at,
            release,
            habit,
            companion: title,
        })
    })
}

/// In a mere list of versions, such as a table of contents, one follows the other. A release has notes below it.
fn listed(lines: &[&str], at: usize) -> Option<Match> {
    let found = habits::listed(lines[at])?;
    let is_alike = |line: &&str| habits::listed(line).is_some_and(|(habit, _)| habit == found.0);
    let is_filled = |line: &&&str| !line.trim().is_empty();
    let below = lines[at + 1..].iter().find(is_filled)?;
    let above = lines[..at].iter().rfind(is_filled);
    let could_be_wrapped = !lines[at].trim_start().starts_with(['*', '-'])
        && at.checked_sub(1).is_some_and(|above| {
            lines[above].starts_with([' ', '\t', '*', '-']) && !is_blank_or_rule(lines[above])
        });
    (!could_be_wrapped && !is_alike(below) && !above.is_some_and(is_alike)).then_some(found)
}

fn by_itself(lines: &[&str], at: usize, line: &str) -> Option<Match> {
    let above = at.checked_sub(1).map_or("", |above| lines[above]);
    let is_underlined = lines.get(at + 1).is_some_and(|below| is_rule(below));
    // Perl's Changes indent every note, and often leave no blank line before the next version.
    let ends_indented_notes =
        above.starts_with([' ', '\t']) && line.starts_with(|c: char| c.is_ascii_digit());
    let follows_empty_release = (above.starts_with("Version ") && line.starts_with("Version "))
        || [above, line].into_iter().all(is_dated_heading);
    let is_apart =
        is_underlined || is_blank_or_rule(above) || ends_indented_notes || follows_empty_release;
    if is_centred(line) {
        let title = line.trim();
        habits::heading(title)
            .filter(|_| title.starts_with("Version "))
            .or_else(|| habits::notes_title(title))
            .or_else(|| habits::introduction(title).filter(|_| is_blank_or_rule(above)))
    } else if is_apart {
        let readers = [
            habits::since,
            habits::date_first,
            habits::notes_title,
            habits::heading,
            habits::joined,
            habits::introduction,
            habits::sentence,
            habits::numbered,
            habits::number_and_day,
        ];
        readers.iter().find_map(|read| read(line))
    } else {
        habits::since(line).or_else(|| habits::numbered(line))
    }
}

fn is_dated_heading(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
        && habits::heading(line).is_some_and(|(_, release)| release.date.is_some())
}

pub fn is_centred(line: &str) -> bool {
    !line.trim().is_empty() && line.len() - line.trim_start().len() >= CENTRED_INDENT
}

pub fn is_notes_title(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case("release notes")
}

/// The notes of a single release open with its name, and then speak of "this release".
pub fn of_whole_text(lines: &[&str]) -> Option<Opening> {
    let mut written = (0..lines.len()).filter(|&at| !is_blank_or_rule(lines[at]));
    let opening = of(lines, written.next()?).filter(|opening| opening.habit != Habit::Since)?;
    lines[written.next()?]
        .to_lowercase()
        .contains("this release")
        .then_some(opening)
}
