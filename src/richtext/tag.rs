//! The markup that is safe to draw.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tag {
    Paragraph,
    Heading,
    Quote,
    /// A numbered list carries its first number.
    List(Option<u64>),
    Item,
    CodeBlock,
    Table,
    Row,
    Cell,
    Code,
    Strong,
    Emphasis,
    Strike,
    /// Always http, https or mailto.
    Link(String),
}

impl Tag {
    pub fn is_block(&self) -> bool {
        !matches!(
            self,
            Self::Code | Self::Strong | Self::Emphasis | Self::Strike | Self::Link(_)
        )
    }
}

pub fn is_safe_url(url: &str) -> bool {
    let starts = |scheme: &str| {
        url.get(..scheme.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    (starts("https://") || starts("http://") || starts("mailto:"))
        && memchr::memchr3(b'\n', b'\r', b'\t', url.as_bytes()).is_none()
}
