//! The content that a link to the current view could carry.

use super::{LoadId, Offers, Shelf};
use crate::limits;
use crate::link::{self, Content, File};
use crate::model::Source;
use crate::query::Matches;

/// Text beyond this does not compress into a link that a browser opens, and trying takes seconds.
const MOST_TEXT_BYTES: usize = 3 * limits::LINK_CHARS;

pub fn offers(shelf: &Shelf, query: &str, without_address: &[LoadId]) -> Offers {
    let catalog = shelf.catalog();
    let matches = Matches::of(catalog, query);
    let sources: Vec<&Source> = without_address.iter().flat_map(|&id| shelf.loaded_as(id)).collect();
    let fits = !sources.is_empty()
        && sources.iter().all(|source| source.extract.is_none())
        && sources.iter().map(|source| source.text.len()).sum::<usize>() <= limits::LINK_CHARS;
    let files = || sources.iter().map(|source| File { name: source.name.clone(), text: source.text.clone() }).collect();
    let matching_bytes: usize = matches
        .hits
        .ones()
        .map(|change| catalog.wording(change))
        .map(|(source, entry)| source.markdown(entry).len())
        .sum();
    let extract = (matching_bytes <= MOST_TEXT_BYTES).then(|| link::extract(catalog, &matches));
    let extract = extract.filter(|extract| {
        extract.changes.iter().map(|change| change.entries.len()).sum::<usize>() <= limits::LINK_ENTRIES
    });
    Offers {
        whole: fits.then(|| link::encode(&Content::Files(files())).ok()).flatten(),
        extract: extract.and_then(|extract| link::encode(&Content::Extract(extract)).ok()),
        matching: matches.hits.count_ones(..),
    }
}
