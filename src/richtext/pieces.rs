//! The safe tree of a note, flattened, with bare references linked and search matches marked.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::tag::{Tag, is_safe_url};
use super::walk::{Visitor, walk};
use crate::model::searchable;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Open(Tag),
    Close,
    Text(String),
    /// Text that matches the search.
    Mark(String),
    Break,
}

/// `issues` is the address that a bare `#123` is appended to; `needles` are in searchable form.
pub fn pieces(markdown: &str, issues: Option<&str>, needles: &[String]) -> Vec<Piece> {
    let mut builder = Builder {
        pieces: Vec::new(),
        open: Vec::new(),
        pending: String::new(),
        issues,
    };
    walk(markdown, &mut builder);
    builder.flush();
    if needles.is_empty() {
        builder.pieces
    } else {
        mark(builder.pieces, needles)
    }
}

struct Builder<'a> {
    pieces: Vec<Piece>,
    /// Each open tag, or `None` for a link inside a link, which is not passed on.
    open: Vec<Option<Tag>>,
    /// The parser splits text at punctuation; addresses are found once it is joined again.
    pending: String,
    issues: Option<&'a str>,
}

impl Builder<'_> {
    fn is_inside(&self, wanted: fn(&Tag) -> bool) -> bool {
        self.open.iter().flatten().any(wanted)
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.pending);
        let mut done = 0;
        if !self.is_inside(|tag| matches!(tag, Tag::Link(_) | Tag::Code | Tag::CodeBlock)) {
            for (range, url) in references(&text, self.issues) {
                self.push_text(&text[done..range.start]);
                done = range.end;
                self.pieces.extend([
                    Piece::Open(Tag::Link(url)),
                    Piece::Text(text[range].into()),
                    Piece::Close,
                ]);
            }
        }
        self.push_text(&text[done..]);
    }

    fn push_text(&mut self, text: &str) {
        if !text.is_empty() {
            self.pieces.push(Piece::Text(text.into()));
        }
    }
}

impl Visitor for Builder<'_> {
    fn open(&mut self, tag: Tag) {
        self.flush();
        let is_link = |tag: &Tag| matches!(tag, Tag::Link(_));
        let tag = Some(tag).filter(|tag| !(is_link(tag) && self.is_inside(is_link)));
        self.pieces.extend(tag.clone().map(Piece::Open));
        self.open.push(tag);
    }

    fn close(&mut self) {
        self.flush();
        match self.open.pop().flatten() {
            // An empty link or list item has nothing to show, and no name for a screen reader.
            Some(tag) if tag != Tag::Cell && matches!(self.pieces.last(), Some(Piece::Open(_))) => {
                drop(self.pieces.pop())
            }
            Some(_) => self.pieces.push(Piece::Close),
            None => {}
        }
    }

    fn text(&mut self, text: &str) {
        self.pending.push_str(text);
    }

    fn line_break(&mut self) {
        self.flush();
        self.pieces.push(Piece::Break);
    }
}

/// Bare addresses and issue numbers, with where each leads.
fn references(text: &str, issues: Option<&str>) -> Vec<(Range<usize>, String)> {
    let (mut found, mut at) = (Vec::new(), 0);
    for spaced in text.split_inclusive(|c: char| {
        c.is_whitespace() || !c.is_ascii() || matches!(c, '<' | '>' | '"')
    }) {
        let opened = spaced.trim_start_matches(['(', '[', '\'']);
        let word = opened.trim_end_matches(|c: char| {
            !c.is_ascii_alphanumeric() && !matches!(c, '/' | '=' | '_')
        });
        let start = at + spaced.len() - opened.len();
        let number = word
            .strip_prefix('#')
            .filter(|digits| digits.parse::<u32>().is_ok());
        if is_safe_url(word) {
            found.push((start..start + word.len(), word.to_owned()));
        } else if let (Some(number), Some(issues)) = (number, issues) {
            found.push((start..start + word.len(), format!("{issues}{number}")));
        }
        at += spaced.len();
    }
    found
}

/// Matches are found in the joined text, so a phrase is marked across inline markup.
fn mark(pieces: Vec<Piece>, needles: &[String]) -> Vec<Piece> {
    let (mut joined, mut starts, mut blocks) = (String::new(), Vec::new(), Vec::new());
    for piece in &pieces {
        starts.push(joined.len());
        let separates = match piece {
            Piece::Text(text) | Piece::Mark(text) => {
                joined.push_str(text);
                false
            }
            Piece::Open(tag) => {
                blocks.push(tag.is_block());
                tag.is_block()
            }
            Piece::Close => blocks.pop().unwrap_or(false),
            Piece::Break => true,
        };
        joined.extend(separates.then_some(' '));
    }
    let matches = searchable::find_all(&joined, needles);
    let mut marked = Vec::with_capacity(pieces.len());
    for (piece, start) in pieces.into_iter().zip(starts) {
        let Piece::Text(text) = piece else {
            marked.push(piece);
            continue;
        };
        let (mut done, end) = (start, start + text.len());
        let first = matches.partition_point(|range| range.end <= start);
        for range in matches[first..]
            .iter()
            .take_while(|range| range.start < end)
        {
            let range = range.start.max(start)..range.end.min(end);
            marked.extend(
                (done < range.start).then(|| Piece::Text(joined[done..range.start].into())),
            );
            done = range.end;
            marked.push(Piece::Mark(joined[range].into()));
        }
        marked.extend((done < end).then(|| Piece::Text(joined[done..end].into())));
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(markdown: &str) -> Vec<String> {
        let pieces = pieces(markdown, Some("https://forge.example/issues/"), &[]);
        pieces
            .into_iter()
            .filter_map(|piece| {
                if let Piece::Open(Tag::Link(url)) = piece {
                    Some(url)
                } else {
                    None
                }
            })
            .collect()
    }

    #[test]
    fn only_web_and_mail_links_are_live() {
        let markdown = "[a](javascript:alert(1)) [b](data:text/html,x) [c](../up) <a href=\"vbscript:x\">d</a> \
                        [e](HTTPS://e.example) <f@e.example>";
        assert_eq!(links(markdown), ["HTTPS://e.example", "mailto:f@e.example"]);
    }

    #[test]
    fn bare_addresses_and_numbers_are_linked_outside_code() {
        let markdown = "See https://a.example/x_y, (#12) and `#13`.";
        assert_eq!(
            links(markdown),
            ["https://a.example/x_y", "https://forge.example/issues/12"]
        );
    }

    #[test]
    fn a_phrase_is_marked_across_markup() {
        let marks: Vec<_> = pieces(
            "a **rolling**\n`update` here",
            None,
            &["rolling update".into()],
        )
        .into_iter()
        .filter_map(|piece| {
            if let Piece::Mark(text) = piece {
                Some(text)
            } else {
                None
            }
        })
        .collect();
        assert_eq!(marks, ["rolling", " ", "update"]);
    }

    #[test]
    fn placeholders_and_scripts_stay_text_while_formatting_applies() {
        let plain = crate::richtext::plain(
            "Pass <b>--pier</b>=<name> to <table> <script>x()</script><!-- no -->",
        );
        assert_eq!(
            plain.text,
            "Pass --pier=<name> to <table> <script>x()</script>"
        );
    }
}
