//! The difference between a file and its edited text: as lines for the screen, and as a patch for `git apply`.

use diffy::{DiffOptions, Line};
use serde::{Deserialize, Serialize};

use crate::model::{head, tail};

/// On the screen. The patch is whole.
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 110;
/// Of a long line, this much is kept on each side of what changes.
const MARGIN: usize = 28;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiffLine {
    Removed(String),
    Added(String),
    /// Lines that are left out.
    Gap,
}

pub fn lines(old: &str, new: &str) -> Vec<DiffLine> {
    let patch = DiffOptions::new().set_context_len(0).create_patch(old, new);
    let mut shown = Vec::new();
    for hunk in patch.hunks() {
        let side = |is_removed: bool| {
            hunk.lines().iter().filter_map(move |line| match *line {
                Line::Delete(text) if is_removed => Some(text.trim_end()),
                Line::Insert(text) if !is_removed => Some(text.trim_end()),
                _ => None,
            })
        };
        let (removed, added): (Vec<&str>, Vec<&str>) =
            (side(true).collect(), side(false).collect());
        let indent = removed
            .iter()
            .chain(&added)
            .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
            .min()
            .unwrap_or(0);
        let cut = |line: &str, other: Option<&&str>| {
            shortened(&line[indent..], other.map_or("", |other| &other[indent..]))
        };
        shown.extend((!shown.is_empty()).then_some(DiffLine::Gap));
        shown.extend(
            removed
                .iter()
                .enumerate()
                .map(|(at, line)| DiffLine::Removed(cut(line, added.get(at)))),
        );
        shown.extend(
            added
                .iter()
                .enumerate()
                .map(|(at, line)| DiffLine::Added(cut(line, removed.get(at)))),
        );
    }
    if shown.len() > MOST_LINES {
        shown.truncate(MOST_LINES);
        shown.push(DiffLine::Gap);
    }
    shown
}

/// A long line is cut down to where it differs from `other`.
fn shortened(line: &str, other: &str) -> String {
    if line.len().max(other.len()) <= LONGEST_LINE {
        return line.into();
    }
    let same_start = head(
        line,
        line.bytes()
            .zip(other.bytes())
            .take_while(|(a, b)| a == b)
            .count(),
    );
    let (rest, other_rest) = (
        &line[same_start.len()..],
        &other.as_bytes()[same_start.len()..],
    );
    let same_end = tail(
        rest,
        rest.bytes()
            .rev()
            .zip(other_rest.iter().rev())
            .take_while(|(a, b)| a == *b)
            .count(),
    );
    let start = same_start.len() - tail(same_start, MARGIN).len();
    let kept = head(
        &line[start..line.len() - same_end.len() + head(same_end, MARGIN).len()],
        3 * LONGEST_LINE,
    );
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    format!(
        "{}{kept}{}",
        mark(start > 0),
        mark(start + kept.len() < line.len())
    )
}

pub fn unified(path: &str, old: &str, new: &str) -> String {
    let path = path
        .trim_start_matches("./")
        .trim_start_matches('/')
        .replace('\\', "/");
    let mut options = DiffOptions::new();
    options
        .set_original_filename(format!("a/{path}"))
        .set_modified_filename(format!("b/{path}"));
    options.create_patch(old, new).to_string()
}
