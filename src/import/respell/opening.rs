//! Decides, by the lines around it, whether a line of plain text may start a release.

use super::habits::{self, Habit, Match};
use super::text::{LONGEST_HEADING, is_blank_or_rule};
use crate::model::Release;

/// A title is centred if it stands further in than any list does.
const CENTRED_INDENT: usize = 12;

pub struct Opening {
    /// The index of its line.
    pub at: usize,
    pub release: Release,
    pub habit: Habit,
    /// The index of the line above it that gave its date, or is the title of the file.
    pub lead_in: Option<usize>,
}

pub fn of(lines: &[&str], at: usize) -> Option<Opening> {
    let line = lines[at].trim_start_matches('\u{c}');
    if line.len() > LONGEST_HEADING || !line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let before = (0..at).rfind(|&before| !lines[before].trim().is_empty());
    let under_date = before.and_then(|before| habits::under_date(line, lines[before]));
    let follows_title = before.is_some_and(|before| lines[before].starts_with("Revision history"));
    let lead_in = before.filter(|_| under_date.is_some() || follows_title);
    let (habit, release) = under_date.or_else(|| {
        let is_titled =
            follows_title || lines.get(at + 1).is_some_and(|below| is_notes_title(below));
        let titled = is_titled.then(|| habits::heading(line.trim())).flatten();
        titled
            .map(|(_, release)| (Habit::Sure, release))
            .or_else(|| by_itself(lines, at, line))
    })?;
    Some(Opening {
        at,
        release,
        habit,
        lead_in,
    })
}

fn by_itself(lines: &[&str], at: usize, line: &str) -> Option<Match> {
    let above = at.checked_sub(1).map_or("", |above| lines[above]);
    let is_underlined = lines
        .get(at + 1)
        .is_some_and(|below| !below.trim().is_empty() && is_blank_or_rule(below));
    // Perl's Changes indent every note, and often leave no blank line before the next version.
    let ends_indented_notes =
        above.starts_with([' ', '\t']) && line.starts_with(|c: char| c.is_ascii_digit());
    let follows_empty_release = above.starts_with("Version ") && line.starts_with("Version ");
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
