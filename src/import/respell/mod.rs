//! Rewrites habits of plain text and reStructuredText as the markdown that the reader knows. Each line stays one line, so
//! line numbers still hold.

mod headings;
mod opening;
mod releases;

use foldhash::HashMap;

use crate::model::Release;

const LONGEST_HEADING: usize = 100;

/// `found` are the releases of the text as it is written. Returns `None` if nothing needs rewriting.
pub fn as_markdown(text: &str, found: Option<&[Release]>) -> Option<String> {
    let mended = headings::odd_headings(text);
    found
        .and_then(|found| releases::plain_releases(mended.as_deref().unwrap_or(text), found))
        .or(mended)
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
