//! The tree that both readers build: values in the order of the file, each with its bytes.

use std::cell::OnceCell;
use std::ops::Range;

use super::offsets::{Offsets, Style};

#[derive(Default)]
pub struct Tree {
    /// A value comes before the values inside it.
    pub values: Vec<Value>,
    /// Each comment's range runs from its `#` to the end of its line.
    pub comments: Vec<Range<usize>>,
}

pub struct Value {
    pub range: Range<usize>,
    pub parent: Option<usize>,
    /// Set for an entry of a mapping.
    pub key: Option<Scalar>,
    pub content: Content,
    pub has_anchor: bool,
    /// False for a value from the tolerant reader, whose place in the tree is a guess.
    pub is_parsed: bool,
}

pub enum Content {
    Scalar(Scalar),
    Collection {
        shape: Shape,
        is_flow: bool,
        children: Vec<usize>,
    },
    /// The position of the value that it stands for.
    Alias(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Mapping,
    Sequence,
}

pub struct Scalar {
    /// Without its quotes.
    pub inner: Range<usize>,
    pub style: Style,
    /// `None` if the text is just what the file has there.
    pub decoded: Option<Box<str>>,
    pub offsets: OnceCell<Offsets>,
}

impl Scalar {
    pub fn verbatim(inner: Range<usize>, style: Style) -> Self {
        Self {
            inner,
            style,
            decoded: None,
            offsets: OnceCell::new(),
        }
    }

    /// Returns the range that includes the quotes.
    pub fn outer(&self) -> Range<usize> {
        let quotes = usize::from(matches!(
            self.style,
            Style::SingleQuoted | Style::DoubleQuoted
        ));
        self.inner.start - quotes..self.inner.end + quotes
    }
}

impl Tree {
    /// Returns the new value's position.
    pub fn push(&mut self, value: Value) -> usize {
        let at = self.values.len();
        if let Some(Content::Collection { children, .. }) =
            value.parent.map(|parent| &mut self.values[parent].content)
        {
            children.push(at);
        }
        self.values.push(value);
        at
    }

    pub fn children(&self, at: usize) -> &[usize] {
        match &self.values[at].content {
            Content::Collection { children, .. } => children,
            _ => &[],
        }
    }
}
