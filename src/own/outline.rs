//! The tolerant reader, for text that is not YAML: scripts, units, Jsonnet, Terraform and broken templates.
//!
//! It builds the parser's kind of tree from indentation alone. A line such as `key: value` or `key = value` is an
//! entry, and each run of other lines is one raw string.

use std::ops::Range;

use super::offsets::Style;
use super::tree::{Content, Scalar, Shape, Tree, Value};
use crate::limits;
use crate::model::range_within;
use crate::richtext::lines;

const COMMENT_MARKS: [&str; 5] = ["//", "/*", "* ", ";", "<!--"];

pub fn read(text: &str, part: Range<usize>, tree: &mut Tree) {
    let mut reader = Reader {
        text,
        tree,
        open: Vec::new(),
        key: None,
        run: None,
    };
    reader.open(Shape::Mapping, 0, part.start);
    let mut block: Option<(usize, usize)> = None;
    for raw in lines::untrimmed(&text[part.clone()]) {
        let line = raw.trim_matches([' ', '\t', '\r', '\u{feff}']);
        let column = range_within(raw, line).start;
        if line.is_empty() || line == "---" {
            continue;
        }
        block.take_if(|(key_column, _)| column <= *key_column);
        match block {
            Some((_, at)) => reader.extend(at, reader.range_of(line).end),
            // A comment among a command's flags does not end the command.
            None if line.starts_with('#') => {}
            None if COMMENT_MARKS.iter().any(|mark| line.starts_with(mark)) => reader.run = None,
            None => block = reader.line(line, column),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    tree: &'a mut Tree,
    /// The collections around the current line, each with its column.
    open: Vec<(usize, Shape, usize)>,
    /// The key of the line above, if its value is still to come.
    key: Option<Scalar>,
    /// The raw string that the line above belongs to.
    run: Option<usize>,
}

impl Reader<'_> {
    /// If the line opens a block string, returns its key's column and the string's position.
    fn line(&mut self, mut line: &str, mut column: usize) -> Option<(usize, usize)> {
        let continues = self
            .run
            .is_some_and(|at| self.text[..self.tree.values[at].range.end].ends_with('\\'));
        if let Some(item) = line.strip_prefix("- ").filter(|_| !continues) {
            self.enter(Shape::Sequence, column, self.range_of(line).start);
            (line, column, self.run) = (
                item.trim_start(),
                column + line.len() - item.trim_start().len(),
                None,
            );
            if pair(line).is_none() {
                self.scalar(line);
                return None;
            }
        }
        let Some((key, value)) = pair(line).filter(|_| !continues) else {
            let range = self.range_of(line);
            match self.run {
                Some(at) => self.extend(at, range.end),
                None => {
                    self.leave(column + 1);
                    self.run = Some(self.push(
                        range.clone(),
                        Content::Scalar(Scalar::verbatim(range, Style::Raw)),
                    ));
                }
            }
            return None;
        };
        self.run = None;
        self.enter(Shape::Mapping, column, self.range_of(line).start);
        self.key = Some(Scalar::verbatim(self.range_of(key), Style::Raw));
        if value.starts_with(['|', '>']) {
            let end = self.range_of(line).end;
            return Some((
                column,
                self.push(
                    end..end,
                    Content::Scalar(Scalar::verbatim(end..end, Style::Literal)),
                ),
            ));
        }
        if !matches!(value, "" | "{" | "[") {
            let at = self.scalar(value);
            self.run = value.ends_with('\\').then_some(at);
        }
        None
    }

    /// Closes the collections that start at or beyond `column`.
    fn leave(&mut self, column: usize) {
        while self.open.len() > 1 && self.open.pop_if(|(own, ..)| *own >= column).is_some() {
            self.key = None;
        }
    }

    fn enter(&mut self, shape: Shape, column: usize, start: usize) {
        self.leave(column + 1);
        // A list may stand at its key's own column, and ends at the next key.
        self.open
            .pop_if(|open| (open.0, open.1, shape) == (column, Shape::Sequence, Shape::Mapping));
        let is_open = self
            .open
            .last()
            .is_some_and(|open| (open.0, open.1) == (column, shape));
        if !is_open && self.open.len() < limits::NESTING {
            self.open(shape, column, start);
        }
    }

    fn open(&mut self, shape: Shape, column: usize, start: usize) {
        let at = self.push(
            start..start,
            Content::Collection {
                shape,
                is_flow: false,
                children: Vec::new(),
            },
        );
        self.open.push((column, shape, at));
    }

    fn scalar(&mut self, value: &str) -> usize {
        let value = value
            .split(" #")
            .next()
            .filter(|_| !value.contains(['"', '\'']))
            .unwrap_or(value)
            .trim_end_matches([' ', ',']);
        let unquoted = ['"', '\''].iter().find_map(|&quote| {
            value
                .strip_prefix(quote)?
                .strip_suffix(quote)
                .filter(|inner| !inner.contains(quote))
        });
        let range = self.range_of(unquoted.unwrap_or(value));
        self.push(
            range.clone(),
            Content::Scalar(Scalar::verbatim(range, Style::Raw)),
        )
    }

    fn extend(&mut self, at: usize, end: usize) {
        let value = &mut self.tree.values[at];
        value.range.end = end;
        if let Content::Scalar(scalar) = &mut value.content {
            scalar.inner.end = end;
        }
    }

    fn push(&mut self, range: Range<usize>, content: Content) -> usize {
        let (parent, key) = (self.open.last().map(|open| open.2), self.key.take());
        self.tree.push(Value {
            range,
            parent,
            key,
            content,
            has_anchor: false,
            is_parsed: false,
        })
    }

    fn range_of(&self, part: &str) -> Range<usize> {
        range_within(self.text, part)
    }
}

fn pair(line: &str) -> Option<(&str, &str)> {
    let quote = line.chars().next().filter(|c| matches!(c, '"' | '\''));
    let start = usize::from(quote.is_some());
    let length = line[start..].find(|c: char| !c.is_ascii_alphanumeric() && !"_-./".contains(c))?;
    let (key, rest) = line[start..].split_at(length);
    let rest = quote.map_or(Some(rest), |quote| rest.strip_prefix(quote))?;
    let after_colon = rest
        .trim_start_matches('+')
        .strip_prefix(':')
        .filter(|value| value.is_empty() || value.starts_with([' ', '\t']));
    let value = after_colon.or_else(|| rest.strip_prefix(' ')?.trim_start().strip_prefix("= "))?;
    (!key.is_empty() && !key.starts_with('-')).then(|| (key, value.trim()))
}
