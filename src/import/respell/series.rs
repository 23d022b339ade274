//! The last resort for plain text: many lines start alike and go on with a version, and those versions run in order.
//! Neither blank lines nor what follows the version need say that such a line opens a release.

use foldhash::HashMap;

use super::habits::{Habit, Opening, run_in_order, without_clock};
use super::text::is_blank_or_rule;
use crate::import::notes::{find_date, heading_tail, versioned};
use crate::model::{Date, Release, Version};

const FEWEST_LINES: usize = 4;
const MOST_LEADING_WORDS: usize = 5;
/// A phrase before the version must have one of these, as "Changes on" and "Release note for" do.
const NEWS_WORDS: [&str; 5] = ["changes", "new", "news", "release", "version"];
/// After one of these, the version is not the one that brought the changes.
const MENTION_WORDS: [&str; 6] = ["since", "from", "between", "after", "bump", "requires"];

/// The lines of the longest series. It is empty if there is none.
pub fn longest(lines: &[&str]) -> Vec<Opening> {
    let mut by_start: HashMap<&str, Vec<(usize, Version)>> = HashMap::default();
    for (at, line) in lines.iter().enumerate() {
        if let Some((start, version)) = start_and_version(line)
            && !(start.is_empty() && at > 0 && is_prose(lines[at - 1]))
        {
            by_start.entry(start).or_default().push((at, version));
        }
    }
    // A release's notes may open with its version once more.
    for series in by_start.values_mut() {
        series.dedup_by(|below, above| below.1 == above.1);
    }
    let series = by_start
        .into_iter()
        .filter(|(start, series)| is_ordered(start, series))
        .map(|(_, series)| series)
        .max_by_key(|series| (series.len(), series[0].0));
    let series = series.into_iter().flatten();
    series
        .map(|(at, version)| opening(lines, at, version))
        .collect()
}

fn opening(lines: &[&str], at: usize, version: Version) -> Opening {
    // Right under such a line, "2022.3.24" is its date and no version.
    let below = (at + 1..lines.len()).find(|&below| !is_blank_or_rule(lines[below]));
    let dated = below
        .filter(|&below| lines[below].contains('.'))
        .and_then(|below| {
            let day = lines[below].trim_matches([' ', '[', ']']).replace('.', "-");
            let (date, _) = find_date(&day).filter(|(_, range)| range.len() == day.len())?;
            Some((below, date))
        });
    let (companion, date) = dated.unzip();
    Opening {
        at,
        release: Release {
            date: date_after(lines[at], &version).or(date),
            ..Release::new(version)
        },
        habit: Habit::Sure,
        companion,
    }
}

/// Whether the line could be part of a wrapped paragraph, which the next one continues.
fn is_prose(line: &str) -> bool {
    !line.starts_with(|c: char| c.is_ascii_digit() || c.is_whitespace() || "*-".contains(c))
        && line.split(' ').count() > MOST_LEADING_WORDS
}

fn start_and_version(line: &str) -> Option<(&str, Version)> {
    let follows_separator =
        |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with([' ', '\t', '-', 'v', 'V']);
    let (at, _) = line
        .match_indices(|c: char| c.is_ascii_digit())
        .find(follows_separator)?;
    let (start, rest) = line.split_at(at);
    let word = rest
        .split([' ', '\t', ':', ','])
        .next()
        .filter(|_| could_start_release(start))?;
    let (_, version) = versioned(word.trim_end_matches('.'), false)?;
    (word.contains('.') && !version.is_calendar() && find_date(word).is_none())
        .then_some((start, version))
}

fn could_start_release(start: &str) -> bool {
    let text = start.trim_start_matches([' ', '\t', '*', '-']);
    let margin = &start[..start.len() - text.len()];
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower
        .split_whitespace()
        .filter(|word| *word != "v")
        .collect();
    let has_any = |known: &[&str]| words.iter().any(|word| known.contains(word));
    match words[..] {
        _ if !text.chars().next().is_none_or(char::is_alphabetic) || has_any(&MENTION_WORDS) => {
            false
        }
        // An indented line without a bullet may be the wrapped rest of a note.
        [] | ["version"] => margin.is_empty() || !margin.trim().is_empty(),
        [_] => margin.is_empty(),
        _ => margin.is_empty() && words.len() <= MOST_LEADING_WORDS && has_any(&NEWS_WORDS),
    }
}

/// Numbered sections rise too, but have no "v" and do not start below 1.
fn is_ordered(start: &str, series: &[(usize, Version)]) -> bool {
    let versions: Vec<&Version> = series.iter().map(|(_, version)| version).collect();
    let may_rise = start.to_lowercase().contains('v') || versions[0].series().major == 0;
    versions.len() >= FEWEST_LINES && run_in_order(&versions, may_rise)
}

fn date_after(line: &str, version: &Version) -> Option<Date> {
    let line = without_clock(line);
    let (_, tail) = line.split_once(version.as_str())?;
    heading_tail::leading_date(tail).map(|(date, _)| date)
}
