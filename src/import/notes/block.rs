//! A run of lines that belong together.

use crate::model::SkipReason;
use crate::richtext::lines::Line;

/// The level of a heading that is only a short paragraph, such as `BUG FIXES:`.
pub const LABEL_LEVEL: u8 = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Heading { level: u8, markdown: String },
    Item,
    Paragraph,
    Code,
    Table,
    HtmlTable,
    Skipped(SkipReason),
}

#[derive(Clone, Debug)]
pub struct Block<'a> {
    pub kind: BlockKind,
    pub lines: &'a [Line<'a>],
}
