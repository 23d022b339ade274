//! A place in a document where a name is used, with what an edit needs to know about it.

use std::ops::Range;

use crate::model::{Name, range_within};
use crate::own::{Claims, Node, Scan};

pub struct Site<'d> {
    pub name: Name,
    /// The name's bytes in the document.
    pub range: Range<usize>,
    /// What a flag is set to.
    pub value: Option<&'d str>,
    /// The client that last wrote an object.
    pub writer: Option<&'d str>,
    pub spelling: Spelling<'d>,
}

/// How a use is written, and so what an edit must change.
#[derive(Clone)]
pub enum Spelling<'d> {
    /// It is not to be edited.
    Fixed,
    /// A whole object, by the entry that gives its `apiVersion`.
    Object(Node<'d>),
    /// An entry or an item, and the next item if that is its value.
    Entry(Node<'d>, Option<Node<'d>>),
    /// A flag and its value, among other words of a string.
    Words(Node<'d>, Range<usize>),
    /// One `part` of a comma-separated `list` in a string. If all parts go, `whole` does.
    Listed {
        string: Node<'d>,
        list: Range<usize>,
        part: Range<usize>,
        whole: Box<Spelling<'d>>,
    },
}

/// What the finders of one document share.
pub struct Finder<'a, 'd> {
    pub path: &'a str,
    pub claims: &'a Claims,
    pub scan: &'a mut Scan,
    pub sites: Vec<Site<'d>>,
}

impl<'d> Site<'d> {
    pub fn new(name: Name, range: Range<usize>, spelling: Spelling<'d>) -> Self {
        Self {
            name,
            range,
            value: None,
            writer: None,
            spelling,
        }
    }
}

/// Where `part`, a slice of the node's text, is in that text.
pub fn part_of(node: Node<'_>, part: &str) -> Range<usize> {
    range_within(node.text(), part)
}

/// Where `part`, a slice of the node's text, is in the document.
pub fn range_of(node: Node<'_>, part: &str) -> Range<usize> {
    node.range_of(part_of(node, part))
}
