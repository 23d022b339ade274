//! Lines to top-level blocks.
//!
//! Changelogs are written by scripts and hurried people, and strict CommonMark misreads them: it splits a note at a
//! bullet indented by one space, and lets one open fence swallow twenty releases. So block boundaries are found here,
//! forgivingly, and pulldown-cmark reads what is inside each note.

use super::block::{Block, BlockKind, LABEL_LEVEL};
use super::{advisory_block, front_matter, item, release_heading, scope, skipped};
use crate::credits;
use crate::model::{SkipReason, head};
use crate::richtext::lines::{self, Fence, FenceEnd, Line};
use crate::richtext::sphinx;

const LONGEST_LABEL: usize = 120;
/// Lines shorter than this were not broken by wrapping.
pub const SHORTEST_WRAPPED_LINE: usize = 50;
/// Tags that only arrange the page.
const LAYOUT_TAGS: [&str; 12] = [
    "details", "/details", "a name", "a id", "/a", "div", "/div", "br", "hr", "p", "/p", "/summary",
];

/// How much of the file's markup can be relied on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup<'a> {
    Full,
    /// Releases stand on plain lines, or some of them do. These names may stand before their versions.
    PlainReleases(&'a [String]),
    /// Copied from a rendered page: no heading has marks, and notes may have no bullets.
    None(&'a [String]),
    /// An outline, as in GNU's NEWS files: `*` opens a release and `**` a section.
    Stars,
    NoHeadings,
}

impl Markup<'_> {
    fn is_none(self) -> bool {
        matches!(self, Self::None(_))
    }

    fn is_plain_release(self, line: &str) -> bool {
        matches!(self, Self::PlainReleases(names) | Self::None(names) if release_heading::is_plain_release(line, names))
    }
}

pub fn is_starred_release(line: &Line<'_>) -> bool {
    let text = line
        .text
        .strip_prefix("* ")
        .filter(|text| line.indent == 0 && text.len() <= LONGEST_LABEL);
    text.is_some_and(|text| {
        release_heading::is_plain_release(text, &[])
            && ["hanges in", "Version", "Release"]
                .iter()
                .any(|word| text.contains(word))
    })
}

pub fn scan<'a>(lines: &'a [Line<'a>], markup: Markup<'_>) -> Vec<Block<'a>> {
    let mut scanner = Scanner {
        lines,
        markup,
        never_closed: Vec::new(),
        drifted: false,
    };
    let (mut blocks, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let (kind, length) = scanner.block_at(at);
        blocks.extend(kind.map(|kind| Block {
            kind,
            lines: &lines[at..at + length],
        }));
        at += length;
    }
    blocks
}

struct Scanner<'a> {
    lines: &'a [Line<'a>],
    markup: Markup<'a>,
    /// Openers whose closer was sought to the end of the file, so that no search is repeated.
    never_closed: Vec<&'static str>,
    /// Whether the last item ended at a sibling that is indented further.
    drifted: bool,
}

impl Scanner<'_> {
    /// What starts at this line, if anything, and how many lines it takes.
    fn block_at(&mut self, at: usize) -> (Option<BlockKind>, usize) {
        let rest = &self.lines[at..];
        let line = &rest[0];
        if let Some(length) = front_matter::length(rest) {
            return (Some(BlockKind::Skipped(SkipReason::FrontMatter)), length);
        }
        if line.is_blank() || is_decoration(line) {
            return (None, 1);
        }
        if let Some((kind, length)) = self.heading_at(at) {
            self.drifted = false;
            return (Some(kind), length);
        }
        if self.markup.is_none() && skipped::is_page_control(line.text) {
            return (Some(BlockKind::Skipped(SkipReason::PageControls)), 1);
        }
        if line.bullet().is_some() {
            let mut drifted = self.drifted;
            let length = item::extent(rest, &mut drifted, &|offset| self.interrupts(at + offset));
            self.drifted = drifted;
            return (Some(BlockKind::Item), length);
        }
        if let Some(fence) = line.opens_fence()
            && let Some(length) = self.code_below(at, fence)
        {
            return (Some(BlockKind::Code), length + 1);
        }
        if line.text.starts_with("<!--")
            && let Some(length) = self.closed_by(at, "<!--", |line| line.text.contains("-->"))
        {
            let only_comment = rest[length - 1].text.ends_with("-->");
            return (
                Some(if only_comment {
                    BlockKind::Skipped(SkipReason::Comment)
                } else {
                    BlockKind::Paragraph
                }),
                length,
            );
        }
        if line.text.starts_with("<table")
            && let Some(length) =
                self.closed_by(at, "<table", |line| line.text.contains("</table>"))
        {
            return (Some(BlockKind::HtmlTable), length);
        }
        if rest.get(1).is_some_and(Line::is_table_rule) {
            let rows = rest[1..]
                .iter()
                .take_while(|row| row.text.contains('|') && row.heading().is_none());
            return (Some(BlockKind::Table), 1 + rows.count());
        }
        (
            Some(BlockKind::Paragraph),
            1 + (at + 1..self.lines.len())
                .take_while(|&next| self.continues_paragraph(next))
                .count(),
        )
    }

    /// How many lines below a fence are its code. A block that was left open ends before the next heading.
    fn code_below(&mut self, at: usize, fence: Fence) -> Option<usize> {
        let below = Some(&self.lines[at + 1..]).filter(|_| !self.never_closed.contains(&"```"))?;
        match lines::fence_end(below, fence) {
            FenceEnd::Closed(length) => Some(length),
            FenceEnd::Reopened(length) => below[..length]
                .iter()
                .position(|line| line.heading().is_some())
                .or_else(|| self.closed_by(at + 1, "```", |line| line.closes(fence))),
            FenceEnd::Never => {
                self.never_closed.push("```");
                None
            }
        }
    }

    fn closed_by(
        &mut self,
        from: usize,
        opener: &'static str,
        closes: impl Fn(&Line<'_>) -> bool,
    ) -> Option<usize> {
        if self.never_closed.contains(&opener) {
            return None;
        }
        let length = self.lines[from..]
            .iter()
            .position(closes)
            .map(|offset| offset + 1);
        self.never_closed.extend(length.is_none().then_some(opener));
        length
    }

    fn heading_at(&self, at: usize) -> Option<(BlockKind, usize)> {
        let line = &self.lines[at];
        let heading = |level: u8, markdown: &str, length: usize| {
            Some((
                BlockKind::Heading {
                    level,
                    markdown: markdown.into(),
                },
                length,
            ))
        };
        match (self.markup, line.text.strip_prefix("** ")) {
            (Markup::NoHeadings, _) => return None,
            (Markup::Stars, Some(text)) if line.indent == 0 => return heading(2, text, 1),
            (Markup::Stars, _) if is_starred_release(line) => {
                return heading(1, &line.text[2..], 1);
            }
            _ => {}
        }
        if let Some((level, text)) = line.heading().or_else(|| line.equals_heading()) {
            return heading(level, text, 1).filter(|_| !self.is_indented_code(at));
        }
        if let Some(text) = line.bullet() {
            return if self.lists_release(at, text) {
                heading(LABEL_LEVEL, text, 1)
            } else {
                None
            };
        }
        if let Some((level, text, length)) = html_heading(&self.lines[at..]) {
            return heading(level, &text, length);
        }
        if let Some(level) = self.lines.get(at + 1).and_then(|next| next.underlines(line))
            && line.opens_fence().is_none()
            // A sentence above a rule is still a sentence.
            && (level == 1 || !line.text.ends_with('.'))
        {
            return heading(level, line.text, 2);
        }
        if self.is_label(at) {
            heading(LABEL_LEVEL, line.text, 1)
        } else {
            None
        }
    }

    /// Whether an item is only a version, with that release's notes as its sub-list.
    fn lists_release(&self, at: usize, text: &str) -> bool {
        self.lines[at].indent == 0
            && self
                .line_below(at)
                .is_some_and(|next| next.indent > 0 && next.bullet().is_some())
            && text.len() <= LONGEST_LABEL
            && self.markup.is_plain_release(text)
    }

    /// The next line with text, past at most two blank ones.
    fn line_below(&self, at: usize) -> Option<&Line<'_>> {
        self.lines[at + 1..]
            .iter()
            .take(3)
            .find(|next| !next.is_blank())
    }

    /// A whole file may be indented, as when it is copied from a chat; only a further four columns make code.
    fn is_indented_code(&self, at: usize) -> bool {
        let margin = self
            .lines
            .iter()
            .take(8)
            .find(|line| !line.is_blank())
            .map_or(0, |line| line.indent);
        self.lines[at].indent >= margin + 4
    }

    fn is_label(&self, at: usize) -> bool {
        let line = &self.lines[at];
        if self.markup.is_none() && line.indent == 0 && advisory_block::is_plain_heading(line.text)
        {
            return true;
        }
        if line.text.len() > LONGEST_LABEL || line.indent > 3 {
            return false;
        }
        let alone = at == 0 || self.lines[at - 1].is_blank();
        let follows_rule = at > 0 && self.lines[at - 1].is_rule();
        // An indented version in the middle of a paragraph got there by wrapping.
        let stands_out = self.markup.is_none()
            && (at == 0
                || line.indent == 0
                || self.lines[at - 1].text.len() < SHORTEST_WRAPPED_LINE);
        if (alone || follows_rule || stands_out) && self.markup.is_plain_release(line.text) {
            return true;
        }
        let next = self.line_below(at);
        let before_list = next.is_some_and(|next| next.bullet().is_some());
        let bare = line.text.trim_matches(['*', '_', ':', ' ']);
        let dressed = line.text.ends_with(':')
            || (line.text.starts_with(['*', '_']) && line.text.ends_with(['*', '_']));
        let heading_like = dressed || before_list || self.markup.is_none();
        heading_like
            && next.is_some()
            && !bare.ends_with('.')
            && scope::is_label(bare, alone && dressed && before_list)
    }

    /// Whether a line at the margin starts something new although no blank line comes before it.
    fn interrupts(&self, at: usize) -> bool {
        let line = &self.lines[at];
        is_decoration(line)
            || (line.indent == 0
                && (line.text.starts_with("<!--") || line.text.starts_with("<table")))
            || self.lines.get(at + 1).is_some_and(Line::is_table_rule)
            || self.heading_at(at).is_some()
            || (self.markup.is_none()
                && (skipped::is_page_control(line.text)
                    || (line.indent == 0 && !self.is_wrapped(at))))
    }

    fn continues_paragraph(&self, at: usize) -> bool {
        let line = &self.lines[at];
        !(line.is_blank()
            || line.bullet().is_some()
            || line.opens_fence().is_some()
            || self.interrupts(at))
    }

    /// Whether a line looks like the rest of the sentence above it.
    fn is_wrapped(&self, at: usize) -> bool {
        let (above, line) = (self.lines[at - 1].text, self.lines[at].text);
        let starts_note = line.starts_with(char::is_uppercase)
            || head(line, LONGEST_LABEL)
                .split(' ')
                .next()
                .is_some_and(|word| word.ends_with(':'));
        above.len() >= SHORTEST_WRAPPED_LINE && !starts_note && !credits::ends_with_credit(above)
    }
}

/// Whether a line only arranges the page.
pub fn is_decoration(line: &Line<'_>) -> bool {
    line.is_rule() || is_layout(line)
}

fn is_layout(line: &Line<'_>) -> bool {
    let is_layout_tag = |tag: &str| {
        let after_name = |name: &&str| tag.trim_start().strip_prefix('<')?.strip_prefix(*name);
        LAYOUT_TAGS
            .iter()
            .filter_map(after_name)
            .any(|rest| rest.starts_with(['>', ' ', '/', '=']))
    };
    sphinx::is_target(line.text)
        || (line.text.starts_with('<')
            && line.text.ends_with('>')
            && line.text.split_inclusive('>').all(is_layout_tag))
}

/// `<h2>…</h2>` or `<summary>…</summary>`, on up to three lines.
fn html_heading(lines: &[Line<'_>]) -> Option<(u8, String, usize)> {
    let first = lines[0]
        .text
        .strip_prefix("<details>")
        .unwrap_or(lines[0].text)
        .trim_start();
    let (level, closer) = match first.as_bytes() {
        [b'<', b'h', digit @ b'1'..=b'6', b'>' | b' ', ..] => {
            (digit - b'0', format!("</h{}>", char::from(*digit)))
        }
        _ if first.starts_with("<summary") => (LABEL_LEVEL, "</summary>".to_owned()),
        _ => return None,
    };
    let length = lines
        .iter()
        .take(3)
        .position(|line| line.text.ends_with(&closer))?
        + 1;
    let whole: Vec<&str> = [first]
        .into_iter()
        .chain(lines[1..length].iter().map(|line| line.text))
        .collect();
    Some((
        level,
        whole
            .join(" ")
            .split_once('>')?
            .1
            .strip_suffix(&closer)?
            .trim()
            .to_owned(),
        length,
    ))
}
