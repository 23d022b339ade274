//! Finds the releases of a plain text by the habit of their first lines: those share their words, and their versions
//! run in order.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::habits::{Habit, Opening, run_in_order, without_clock};
use super::log;
use super::opening::{self, is_centred, is_notes_title};
use super::series;
use super::text::{is_blank_or_rule, is_markdown, is_rule, rewritten};
use crate::import::notes::heading_tail;
use crate::model::{Order, Release, Version};
use crate::richtext::lines;

const FEWEST_TO_REPLACE_DAYS: usize = 3;

/// Marks the lines that open releases as headings. Returns `None` unless they add to the `found` releases, and are about
/// as many or more.
pub fn plain_releases(text: &str, found: &[Release]) -> Option<String> {
    if is_markdown(text) {
        return None;
    }
    let lines: Vec<&str> = lines::untrimmed(text).collect();
    let mut all: Vec<Opening> = (0..lines.len())
        .filter_map(|at| opening::of(&lines, at))
        .collect();
    one_for_each_line(&mut all);
    let mut openings = with_series(confirmed(all), &lines);
    name_those_since(&mut openings);
    if !improve_on(&openings, found) {
        openings = vec![opening::of_whole_text(&lines).filter(|_| found.is_empty())?];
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
    let is_logged = |opening: &&Opening| matches!(opening.habit, Habit::Logged { .. });
    let is_log = 2 * openings.iter().filter(is_logged).count() >= openings.len();
    let entries = if is_log {
        log::entry_openings(&lines)
    } else {
        Vec::new()
    };
    let headings = openings
        .iter()
        .flat_map(|opening| as_heading(&lines, opening));
    Some(rewritten(
        &lines,
        sections
            .chain(underlines)
            .chain(entries)
            .chain(headings)
            .collect(),
    ))
}

fn improve_on(openings: &[Opening], found: &[Release]) -> bool {
    let known: BTreeSet<&Version> = found.iter().map(|release| &release.version).collect();
    let has_news = openings.len() > found.len()
        || openings
            .iter()
            .any(|opening| !known.contains(&opening.release.version));
    // Days stand in for releases only while no versions are known.
    let rivals = found
        .iter()
        .filter(|release| openings.len() < FEWEST_TO_REPLACE_DAYS || !is_named_by_day(release));
    let fewest = if found.is_empty() { 1 } else { 2 };
    has_news && openings.len() >= fewest && 10 * openings.len() >= 9 * rivals.count()
}

/// Adds the longest series of like lines, if it has more releases than the habits found.
fn with_series(mut openings: Vec<Opening>, lines: &[&str]) -> Vec<Opening> {
    let series = series::longest(lines);
    let dates: BTreeSet<usize> = series.iter().filter_map(|one| one.companion).collect();
    openings.retain(|opening| !dates.contains(&opening.at));
    if series.len() > openings.len() {
        openings.extend(series);
        one_for_each_line(&mut openings);
    }
    openings
}

/// Keeps the first of the openings that share a line, as those of a log's entry with several versions do.
fn one_for_each_line(openings: &mut Vec<Opening>) {
    openings.order_by_key(|opening| opening.at);
    openings.dedup_by_key(|opening| opening.at);
}

fn is_named_by_day(release: &Release) -> bool {
    release.day() == Some(release.version.as_str())
}

/// Those whose habit holds, and any other without a name whose version fits into their falling order.
fn confirmed(all: Vec<Opening>) -> Vec<Opening> {
    let mut by_habit: HashMap<&Habit, Vec<&Version>> = HashMap::default();
    for opening in &all {
        by_habit
            .entry(&opening.habit)
            .or_default()
            .push(&opening.release.version);
    }
    by_habit.values_mut().for_each(Vec::dedup);
    by_habit.retain(|habit, versions| holds(habit, versions, all.len()));
    let sure: Vec<&Opening> = all
        .iter()
        .filter(|opening| by_habit.contains_key(&opening.habit))
        .collect();
    let fits_in = |opening: &Opening| {
        let next = sure.partition_point(|other| other.at < opening.at);
        let version = &opening.release.version;
        let [above, below] =
            [next.wrapping_sub(1), next].map(|at| sure.get(at).map(|sure| &sure.release.version));
        matches!(opening.habit, Habit::Nameless { .. } | Habit::Doubtful)
            && above.is_some_and(|above| {
                above > version
                    && below.map_or(above.series().major == version.series().major, |below| {
                        version > below
                    })
            })
    };
    let kept: Vec<bool> = all
        .iter()
        .map(|opening| by_habit.contains_key(&opening.habit) || fits_in(opening))
        .collect();
    all.into_iter()
        .zip(kept)
        .filter_map(|(opening, is_kept)| is_kept.then_some(opening))
        .collect()
}

/// `all` counts the openings of every habit.
fn holds(habit: &Habit, versions: &[&Version], all: usize) -> bool {
    match habit {
        Habit::Sure | Habit::Logged { is_sure: true } => true,
        Habit::Doubtful => false,
        // Among other headings, such a line is a section of a release.
        Habit::Since if 2 * versions.len() < all => false,
        // Numbered sections rise too, so rising versions count only where no title follows them.
        Habit::Nameless { is_titled: true }
        | Habit::Listed(_)
        | Habit::Sentence(_)
        | Habit::Since => run_in_order(versions, false),
        Habit::Nameless { .. } | Habit::Named(_) | Habit::Logged { .. } => {
            run_in_order(versions, true)
        }
    }
}

/// The changes since a version came with the one that the heading above names. The newest have no number yet.
fn name_those_since(openings: &mut [Opening]) {
    let mut newer = Version::unreleased();
    for opening in openings
        .iter_mut()
        .filter(|opening| opening.habit == Habit::Since)
    {
        std::mem::swap(&mut opening.release.version, &mut newer);
    }
}

/// The new text of the opening's line, and of the lines that belong to it.
fn as_heading(lines: &[&str], opening: &Opening) -> Vec<(usize, String)> {
    let Opening {
        at,
        habit,
        companion,
        ..
    } = opening;
    // Left as it is, a rule could underline the line above it, or open a block of code.
    let is_title =
        |line: &str| is_notes_title(line) || (is_centred(lines[*at]) && is_centred(line));
    let beside = [at.wrapping_sub(1), at + 1].into_iter().filter(|&beside| {
        lines
            .get(beside)
            .is_some_and(|line| is_rule(line) || is_title(line))
    });
    let rest_of_sentence = (at + 1..lines.len()).take_while(|&below| {
        matches!(habit, Habit::Sentence(_)) && lines[below].starts_with(char::is_lowercase)
    });
    let parts = beside
        .chain(rest_of_sentence)
        .chain(*companion)
        .map(|part| (part, "___".into()));
    parts.chain([(*at, heading(lines[*at], opening))]).collect()
}

/// The heading keeps any change that `line` states after its version and date.
fn heading(line: &str, Opening { release, habit, .. }: &Opening) -> String {
    if release.version.is_unreleased() {
        return "# Unreleased".into();
    }
    let date = release
        .date
        .as_ref()
        .map(|date| format!(" ({})", date.as_str()))
        .unwrap_or_default();
    let pending = if release.pending { " unreleased" } else { "" };
    let line = without_clock(line);
    let note = match habit {
        Habit::Sentence(_) => None,
        // The date of a log's entry is mostly followed by its author.
        Habit::Logged { .. } => heading_tail::after_date(&line)
            .filter(|tail| heading_tail::is_sentence(tail) && !tail.ends_with(['>', ')'])),
        _ => heading_tail::of(&line, &release.version),
    };
    format!(
        "# v{}{date}{pending} {}",
        release.version,
        note.unwrap_or_default()
    )
}
