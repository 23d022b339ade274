//! The text that a reader sees, with where its links and code are.

use std::ops::Range;

use super::tag::Tag;
use super::walk::{Visitor, walk};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Plain {
    /// Blocks are separated by one line end.
    pub text: String,
    pub links: Vec<(Range<usize>, String)>,
    /// Code spans and code blocks, in order.
    pub code: Vec<Range<usize>>,
}

impl Plain {
    pub fn is_code(&self, at: usize) -> bool {
        self.code
            .get(self.code.partition_point(|code| code.end <= at))
            .is_some_and(|code| code.contains(&at))
    }
}

pub(super) fn parsed(markdown: &str) -> Plain {
    let mut collector = Collector::default();
    collector.plain.text.reserve(markdown.len());
    walk(markdown, &mut collector);
    collector.plain
}

#[derive(Default)]
struct Collector {
    plain: Plain,
    open: Vec<(Tag, usize)>,
    /// Written only once more text follows.
    separator: Option<char>,
}

impl Collector {
    fn separate(&mut self, tag: &Tag) {
        match tag {
            Tag::Cell => self.separator = self.separator.or(Some(' ')),
            tag if tag.is_block() => self.line_break(),
            _ => {}
        }
    }

    fn write_separator(&mut self) {
        let text = &mut self.plain.text;
        if let Some(separator) = self
            .separator
            .take()
            .filter(|_| !text.is_empty() && !text.ends_with('\n'))
        {
            text.push(separator);
        }
    }
}

impl Visitor for Collector {
    fn open(&mut self, tag: Tag) {
        self.separate(&tag);
        if matches!(tag, Tag::Code | Tag::CodeBlock | Tag::Link(_)) {
            self.write_separator();
        }
        self.open.push((tag, self.plain.text.len()));
    }

    fn close(&mut self) {
        let Some((tag, start)) = self.open.pop() else {
            return;
        };
        self.separate(&tag);
        let range = start..self.plain.text.len();
        match tag {
            Tag::Link(url) => self.plain.links.push((range, url)),
            Tag::Code | Tag::CodeBlock => self.plain.code.push(range),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if self.separator.is_none() || !text.trim().is_empty() {
            self.write_separator();
            self.plain.text.push_str(text);
        }
    }

    fn line_break(&mut self) {
        self.separator = Some('\n');
    }
}
