//! Rewrites habits of plain text and reStructuredText as the markdown that the reader knows. Each line stays one line, so
//! line numbers still hold.

mod bullets;
mod habits;
mod headings;
mod log;
mod opening;
mod releases;
mod series;
mod text;
mod titles;

use crate::model::Release;

/// `found` are the releases of the text as it is written. Returns `None` if nothing needs rewriting.
pub fn as_markdown(text: &str, found: Option<&[Release]>) -> Option<String> {
    let dashed = bullets::with_dashes(text);
    let mended = headings::odd_headings(dashed.as_deref().unwrap_or(text)).or(dashed);
    let text = mended.as_deref().unwrap_or(text);
    let with_releases = found.and_then(|found| {
        releases::plain_releases(text, found).or_else(|| titles::phrased_releases(text, found))
    });
    with_releases.or(mended)
}
