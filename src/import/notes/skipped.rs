//! Recognises blocks that are not changes.

use super::block::{Block, BlockKind};
use crate::model::{SkipReason, Version, head};
use crate::richtext::lines::Line;
use crate::{credits, richtext};

const SHORTEST_CHECKSUM: usize = 64;
const LONGEST_LINK_LINE: usize = 600;
/// Room for "None" in quotes, and the bracket that opens its credits.
const LONGEST_NON_ANSWER: usize = 16;
const PLACEHOLDERS: [&str; 6] = [
    "all container images are available as manifest lists",
    "nothing has changed",
    "nothing yet",
    "no notable changes for this release",
    "this release contains changes that address the following vulnerabilities",
    "this changelog was automatically generated",
];

const LONGEST_CONTROL: usize = 120;
const PAGE_CONTROLS: [&str; 12] = [
    "releases tags",
    "tags",
    "compare",
    "assets",
    "latest",
    "pre-release",
    "verified",
    "loading",
    "all reactions",
    "choose a tag to compare",
    "source code (zip)",
    "source code (tar.gz)",
];
const PAGE_CAPTIONS: [&str; 5] = [
    " released this ",
    " reacted",
    " since this release",
    "this commit was created on",
    "this commit was signed",
];

/// `section` is the reason that the block's heading gives, if any.
pub fn reason(block: &Block<'_>, section: Option<SkipReason>) -> Option<SkipReason> {
    // A table that is copied from a page has tabs between its cells.
    let is_table = || {
        matches!(block.kind, BlockKind::Table | BlockKind::HtmlTable)
            || block.lines.iter().all(|line| line.text.contains('\t'))
    };
    match (&block.kind, section) {
        (BlockKind::Skipped(reason), _) => Some(*reason),
        // Warnings get written under "Downloads" too.
        (_, Some(SkipReason::Downloads)) if is_table() => section,
        (_, Some(SkipReason::Contents | SkipReason::Contributors)) => section,
        (BlockKind::Item, _)
            if block
                .lines
                .iter()
                .all(|line| line.is_blank() || is_contents_line(line)) =>
        {
            Some(SkipReason::Contents)
        }
        (BlockKind::Table | BlockKind::Paragraph, _)
            if block.lines.last().is_some_and(is_download_row) =>
        {
            Some(SkipReason::Downloads)
        }
        (BlockKind::Item, _) if says_none(block.lines) => Some(SkipReason::Placeholder),
        (BlockKind::Paragraph, _) if is_placeholder(block.lines) => Some(SkipReason::Placeholder),
        (BlockKind::Paragraph, _) if block.lines.iter().all(is_links_only) => {
            Some(SkipReason::LinksOnly)
        }
        _ => None,
    }
}

/// What comes along when a forge's release page is copied.
pub fn is_page_control(line: &str) -> bool {
    if line.len() > LONGEST_CONTROL {
        return false;
    }
    let lower = line.to_lowercase();
    let words: Vec<&str> = lower
        .split(' ')
        .filter(|word| word.contains(char::is_alphabetic))
        .collect();
    match words[..] {
        [] => !line.is_ascii() && line.ends_with(|c: char| c.is_ascii_digit()),
        [handle, name] if handle.strip_prefix('@') == Some(name) => true,
        [hash]
            if hash.len() == 7 && hash == lower && hash.bytes().all(|b| b.is_ascii_hexdigit()) =>
        {
            hash.contains(|c: char| c.is_ascii_digit())
        }
        _ => {
            PAGE_CONTROLS.contains(&words.join(" ").as_str())
                || PAGE_CAPTIONS.iter().any(|caption| lower.contains(caption))
        }
    }
}

/// Whether an item is a link and nothing else, or a caption above such links. Before the first release, that is a menu.
pub fn is_menu(lines: &[Line<'_>]) -> bool {
    lines[usize::from(lines.len() > 1)..]
        .iter()
        .all(|line| line.is_blank() || only_link(line).is_some())
}

/// The text and address of the link that is all of a list item's line.
fn only_link<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    line.bullet()?
        .strip_prefix('[')?
        .strip_suffix(')')?
        .split_once("](")
        .filter(|(_, url)| !url.contains(' '))
}

fn is_contents_line(line: &Line<'_>) -> bool {
    only_link(line).is_some_and(|(text, url)| {
        url.starts_with('#') || (url.contains('#') && Version::parse(text).is_some())
    })
}

fn is_download_row(line: &Line<'_>) -> bool {
    let last_cell = line
        .text
        .trim_end_matches(['|', '`', ' '])
        .rsplit_once(['|', '\t'])
        .map(|(_, cell)| cell.trim_matches(['`', ' ']));
    last_cell.is_some_and(|cell| {
        cell.len() >= SHORTEST_CHECKSUM && cell.bytes().all(|b| b.is_ascii_hexdigit())
    })
}

/// What an author answers when a template asks for a release note.
fn says_none(lines: &[Line<'_>]) -> bool {
    let [line] = lines else { return false };
    let answer = head(line.bullet().unwrap_or(line.text), LONGEST_NON_ANSWER)
        .split(" (")
        .next()
        .unwrap_or_default();
    ["none", "n/a"]
        .iter()
        .any(|nothing| nothing.eq_ignore_ascii_case(answer.trim_matches(['.', '`', '"', ' '])))
}

fn is_placeholder(lines: &[Line<'_>]) -> bool {
    let ([line] | [line, _] | [line, _, _]) = lines else {
        return false;
    };
    let text = line.text.trim_start_matches(['_', '*', '\\', ' ']);
    text.len() < LONGEST_LINK_LINE
        && PLACEHOLDERS.iter().any(|known| {
            text.get(..known.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(known))
        })
}

/// "[Documentation] & [Examples]", "Full Changelog: https://…", "See [1.2 changelog]", a row of badges.
fn is_links_only(line: &Line<'_>) -> bool {
    let could_be = line.text.starts_with(['[', '!', '*', '<'])
        || ["Full ", "See ["]
            .iter()
            .any(|word| line.text.starts_with(word));
    if !could_be || line.text.len() > LONGEST_LINK_LINE || credits::cites_pr(line.text) {
        return false;
    }
    let plain = richtext::plain(line.text);
    let is_linked = |at: usize| plain.links.iter().any(|(range, _)| range.contains(&at));
    let has_own_words = plain
        .text
        .char_indices()
        .any(|(at, c)| c.is_alphanumeric() && !is_linked(at));
    let is_short =
        |range: &std::ops::Range<usize>| plain.text[range.clone()].split(' ').count() <= 3;
    let lower = plain.text.to_lowercase();
    lower.starts_with("full changelog")
        || (lower.starts_with("see ")
            && lower.ends_with(" changelog")
            && lower.split(' ').count() <= 3)
        || (line.text.starts_with("<img") && line.text.ends_with('>'))
        || (line.text.starts_with("![") && line.text.ends_with(')'))
        || (!has_own_words
            && !plain.links.is_empty()
            && plain.links.iter().all(|(range, _)| is_short(range)))
}
