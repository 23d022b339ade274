//! Builds the tree of a text that is YAML or JSON.

use std::ops::Range;

use foldhash::HashMap;
use granit_parser::{Event, Parser, ScalarStyle, StructureStyle};

use super::offsets::Style;
use super::tree::{Content, Scalar, Shape, Tree, Value};

/// Adds the documents in `part` of `text` to the tree. On an error it adds nothing, and returns the error's offset.
pub fn read(text: &str, part: Range<usize>, tree: &mut Tree) -> Result<(), usize> {
    let (values, comments) = (tree.values.len(), tree.comments.len());
    let mut builder = Builder {
        text,
        tree,
        open: Vec::new(),
        key: None,
        anchors: HashMap::default(),
    };
    let outcome = Parser::new_from_str(&text[part.clone()]).try_for_each(|event| {
        let (event, span) =
            event.map_err(|error| part.start + error.marker().byte_offset().unwrap_or(0))?;
        let range = span.byte_range().unwrap_or_default();
        let range = part.start + range.start..part.start + range.end;
        builder.add(event, range.clone()).ok_or(range.start)
    });
    if outcome.is_err() {
        tree.values.truncate(values);
        tree.comments.truncate(comments);
    }
    outcome
}

struct Builder<'a> {
    text: &'a str,
    tree: &'a mut Tree,
    /// The collections that have begun and not ended.
    open: Vec<usize>,
    /// The key that waits for its value.
    key: Option<Scalar>,
    anchors: HashMap<usize, usize>,
}

impl Builder<'_> {
    /// `None` for what is valid YAML only by accident, as a script or a template's `{{ … }}` can be.
    fn add(&mut self, event: Event<'_>, range: Range<usize>) -> Option<()> {
        match event {
            Event::Scalar { value, style, .. } if self.wants_key() => {
                let is_code = (self.open.len() == 1 && value.contains([' ', '=']))
                    || (value.contains('(') && self.is_in_flow());
                if is_code && matches!(style, ScalarStyle::Plain { .. }) {
                    return None;
                }
                self.key = Some(self.scalar(&value, style, range)?);
            }
            Event::Scalar { .. } if self.open.is_empty() && self.is_null(&range) => {}
            Event::Scalar { .. } if self.open.is_empty() => return None,
            Event::Scalar {
                value,
                style,
                anchor_id,
                ..
            } => {
                let scalar = self.scalar(&value, style, range)?;
                self.push(scalar.outer(), Content::Scalar(scalar), anchor_id)?;
            }
            Event::Alias { anchor_id, .. } => {
                self.push(range, Content::Alias(*self.anchors.get(&anchor_id)?), 0)?;
            }
            Event::MappingStart {
                style, anchor_id, ..
            } => self.open(Shape::Mapping, style, range, anchor_id)?,
            Event::SequenceStart {
                style, anchor_id, ..
            } => self.open(Shape::Sequence, style, range, anchor_id)?,
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => self.close(range)?,
            Event::Comment { .. } => {
                let comment = self.text.get(range.clone())?.trim_end();
                self.tree
                    .comments
                    .push(range.start..range.start + comment.len());
            }
            _ => {}
        }
        Some(())
    }

    fn is_null(&self, range: &Range<usize>) -> bool {
        self.text
            .get(range.clone())
            .is_none_or(|source| matches!(source.trim(), "" | "---" | "..." | "null"))
    }

    fn is_in_flow(&self) -> bool {
        self.open.last().is_some_and(|&at| {
            matches!(
                self.tree.values[at].content,
                Content::Collection { is_flow: true, .. }
            )
        })
    }

    fn wants_key(&self) -> bool {
        let innermost = self.open.last().map(|&at| &self.tree.values[at].content);
        self.key.is_none()
            && matches!(
                innermost,
                Some(Content::Collection {
                    shape: Shape::Mapping,
                    ..
                })
            )
    }

    fn scalar(&self, value: &str, style: ScalarStyle, range: Range<usize>) -> Option<Scalar> {
        let source = self.text.get(range.clone())?;
        let (style, inner) = match style {
            ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => {
                let quoted = if source.starts_with('"') {
                    Style::DoubleQuoted
                } else {
                    Style::SingleQuoted
                };
                (
                    quoted,
                    range.start + 1..range.start + source.trim_end().len().max(2) - 1,
                )
            }
            ScalarStyle::Literal { .. } => (
                Style::Literal,
                range.start..range.start + source.trim_end().len(),
            ),
            ScalarStyle::Folded { .. } => (
                Style::Folded,
                range.start..range.start + source.trim_end().len(),
            ),
            // An absent value is reported at the next token, and belongs just after its key's colon.
            _ if matches!(value, "" | "~") && source != "~" => {
                let key_end = self.key.as_ref().map(|key| key.outer().end);
                let at = key_end.map_or(range.start, |end| {
                    end + usize::from(self.text[end..].starts_with(':'))
                });
                return Some(Scalar::verbatim(at..at, Style::Plain));
            }
            _ => (Style::Plain, range),
        };
        let decoded = (self.text.get(inner.clone())? != value).then(|| value.into());
        Some(Scalar {
            decoded,
            ..Scalar::verbatim(inner, style)
        })
    }

    fn push(&mut self, range: Range<usize>, content: Content, anchor: usize) -> Option<usize> {
        if self.wants_key() {
            return None;
        }
        let (parent, key) = (self.open.last().copied(), self.key.take());
        let at = self.tree.push(Value {
            range,
            parent,
            key,
            content,
            has_anchor: anchor > 0,
            is_parsed: true,
        });
        self.anchors.extend((anchor > 0).then_some((anchor, at)));
        Some(at)
    }

    fn open(
        &mut self,
        shape: Shape,
        style: StructureStyle,
        range: Range<usize>,
        anchor: usize,
    ) -> Option<()> {
        let content = Content::Collection {
            shape,
            is_flow: style == StructureStyle::Flow,
            children: Vec::new(),
        };
        let at = self.push(range, content, anchor)?;
        self.open.push(at);
        Some(())
    }

    /// A block collection reaches from its first key or dash to the end of its last value.
    fn close(&mut self, end: Range<usize>) -> Option<()> {
        let at = self.open.pop()?;
        let (values, children) = (&self.tree.values, self.tree.children(at));
        let start = values[at].range.start;
        let range = match (&values[at].content, children.first().zip(children.last())) {
            (Content::Collection { is_flow: false, .. }, Some((&first, &last))) => {
                let first = &values[first];
                let dash = || {
                    self.text[..first.range.start]
                        .trim_end()
                        .strip_suffix('-')
                        .map_or(start, str::len)
                };
                first
                    .key
                    .as_ref()
                    .map_or_else(dash, |key| key.outer().start)
                    ..values[last].range.end
            }
            _ => start..(end.start + 1).min(self.text.len()),
        };
        self.text.get(range.clone())?;
        self.tree.values[at].range = range;
        Some(())
    }
}
