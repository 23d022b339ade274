//! Markdown headings that name their release in a phrase, such as "Changes since 1.2" or "Improvements for 1.3".

use super::text::rewritten;
use crate::import::notes::versioned;
use crate::model::{Release, Version};
use crate::richtext::lines;

/// A phrase must open this many headings, with falling versions, to be the file's way of naming a release.
const FEWEST_ALIKE: usize = 3;

struct Title<'t> {
    at: usize,
    marks: &'t str,
    /// The words before the first version, in lower case.
    phrase: String,
    versions: Vec<Version>,
}

/// `found` are the releases of the text as it is written. Returns `None` if nothing needs rewriting.
pub fn phrased_releases(text: &str, found: &[Release]) -> Option<String> {
    let has_since = memchr::memmem::find(text.as_bytes(), b"# Changes since ").is_some();
    if !found.is_empty() && !has_since {
        return None;
    }
    let lines: Vec<&str> = lines::untrimmed(text).collect();
    let titles: Vec<Title<'_>> = (0..lines.len())
        .filter_map(|at| title(lines[at], at))
        .collect();
    let mut releases = of_spans(&titles);
    if found.is_empty() && releases.is_empty() {
        releases = of_one_phrase(&titles);
    }
    let heading = |(title, version): (&Title<'_>, &Version)| {
        (title.at, format!("{} v{version}", title.marks))
    };
    (!releases.is_empty()).then(|| rewritten(&lines, releases.into_iter().map(heading).collect()))
}

fn title(line: &str, at: usize) -> Option<Title<'_>> {
    let (marks, text) = line
        .split_once(' ')
        .filter(|(marks, _)| !marks.is_empty() && marks.bytes().all(|b| b == b'#'))?;
    let words = text
        .split(' ')
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let version = |word: &str| versioned(word, false).map(|(_, version)| version);
    let phrase: Vec<&str> = words
        .clone()
        .take_while(|word| version(word).is_none())
        .collect();
    let versions: Vec<Version> = words.filter_map(version).collect();
    (!versions.is_empty()).then(|| Title {
        at,
        marks,
        phrase: phrase.join(" ").to_lowercase(),
        versions,
    })
}

/// "Changes since 1.2" is about a newer version that it names too, or else the one that the heading above counts from.
fn of_spans<'a, 't>(titles: &'a [Title<'t>]) -> Vec<(&'a Title<'t>, &'a Version)> {
    let is_span = |title: &&Title<'_>| title.phrase == "changes since";
    // One release's notes may count from two starts, such as the last candidate and the last final release.
    if titles.iter().filter(is_span).count() < FEWEST_ALIKE {
        return Vec::new();
    }
    let release = |(at, title): (usize, &'a Title<'t>)| {
        let above = titles[..at].last().filter(is_span);
        let above = above.filter(|above| above.marks == title.marks);
        let version = title
            .versions
            .get(1)
            .or(above.map(|above| &above.versions[0]))?;
        (is_span(&title) && *version > title.versions[0]).then_some((title, version))
    };
    titles.iter().enumerate().filter_map(release).collect()
}

fn of_one_phrase<'a, 't>(titles: &'a [Title<'t>]) -> Vec<(&'a Title<'t>, &'a Version)> {
    let ends_in_preposition = |title: &&Title<'_>| {
        [" for", " in", " of", " with"]
            .iter()
            .any(|word| title.phrase.ends_with(word))
    };
    let Some(first) = titles.iter().find(ends_in_preposition) else {
        return Vec::new();
    };
    let alike: Vec<(&Title<'_>, &Version)> = titles
        .iter()
        .filter(|title| title.phrase == first.phrase && title.marks == first.marks)
        .map(|title| (title, &title.versions[0]))
        .collect();
    let is_habit = alike.len() >= FEWEST_ALIKE && alike.is_sorted_by(|a, b| a.1 > b.1);
    if is_habit { alike } else { Vec::new() }
}
