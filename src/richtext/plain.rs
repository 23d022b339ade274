//! A note's plain text, by the quickest way that is sure to be right.

use super::parsed::{Plain, parsed};
use super::simple;

pub fn plain(markdown: &str) -> Plain {
    simple::read(markdown).unwrap_or_else(|| parsed(markdown))
}

/// The text of a heading, where "1." or "-" at the start opens no list.
pub fn plain_line(markdown: &str) -> Plain {
    if markdown.starts_with(char::is_alphabetic) {
        plain(markdown)
    } else {
        plain(&format!("# {markdown}"))
    }
}
