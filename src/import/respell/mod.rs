//! Rewrites habits of plain text and reStructuredText as the markdown that the reader knows. Each line stays one line, so
//! line numbers still hold.

mod headings;
mod opening;
mod releases;
mod text;

use crate::model::Release;

/// `found` are the releases of the text as it is written. Returns `None` if nothing needs rewriting.
pub fn as_markdown(text: &str, found: Option<&[Release]>) -> Option<String> {
    let mended = headings::odd_headings(text);
    found
        .and_then(|found| releases::plain_releases(mended.as_deref().unwrap_or(text), found))
        .or(mended)
}
