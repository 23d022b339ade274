//! The content that a link to the current view could carry.

use std::sync::Arc;

use super::{Candidate, LoadId, Offers, Sharing, Shelf};
use crate::catalog::Catalog;
use crate::limits;
use crate::link::{self, Content, File};
use crate::model::{Nature, Source};
use crate::query::Matches;

/// Text beyond this does not compress into a link that a browser opens, and trying takes seconds.
const MOST_TEXT_BYTES: usize = 3 * limits::LINK_CHARS;

pub fn offers(shelf: &Shelf, asked: &Sharing) -> Offers {
    let files = candidates(shelf, asked);
    let is_left_out = |source: &Source| files.iter().any(|file| file.name == source.name && !file.is_included);
    // The extract comes from the chosen files alone, so nothing of the others can reach it.
    let narrowed = files.iter().any(|file| !file.is_included).then(|| without(shelf.catalog(), &is_left_out));
    let catalog = narrowed.as_ref().unwrap_or(shelf.catalog());
    let matches = Matches::of(catalog, &asked.query);
    let local = asked.local.iter().flat_map(|&id| shelf.loaded_as(id));
    let sources: Vec<&Source> = local.filter(|source| !is_left_out(source)).collect();
    let fits = !sources.is_empty()
        && sources.iter().all(|source| source.extract.is_none())
        && sources.iter().map(|source| source.text.len()).sum::<usize>() <= limits::LINK_CHARS;
    let whole = || sources.iter().map(|source| File { name: source.name.clone(), text: source.text.clone() }).collect();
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
        whole: fits.then(|| link::encode(&Content::Files(whole())).ok()).flatten(),
        extract: extract.and_then(|extract| link::encode(&Content::Extract(extract)).ok()),
        matching: matches.hits.count_ones(..),
        files,
    }
}

fn candidates(shelf: &Shelf, asked: &Sharing) -> Vec<Candidate> {
    let needed = needed_names(shelf.catalog(), &asked.query);
    let candidate = |id: LoadId, source: &Source| {
        let is_suspect = source.nature != Nature::Notes && !asked.vouched.contains(&id);
        let is_needed = needed.contains(&source.name.as_str());
        let chosen = asked.chosen.iter().find(|(name, _)| *name == source.name);
        let is_included = chosen.map_or(is_needed && !is_suspect, |(_, is_included)| *is_included);
        Candidate { name: source.name.clone(), is_included, is_needed, is_suspect }
    };
    asked.local.iter().flat_map(|&id| shelf.loaded_as(id).map(move |source| candidate(id, source))).collect()
}

/// The sources without which the view would differ.
fn needed_names<'a>(catalog: &'a Catalog, query: &str) -> Vec<&'a str> {
    let matches = Matches::of(catalog, query);
    let mut is_needed = vec![false; catalog.sources.len()];
    for member in link::shown_changes(catalog, &matches).ones().flat_map(|change| catalog.members(change)) {
        is_needed[member.source as usize] = true;
    }
    if let Some(path) = matches.path() {
        let own = &catalog.releases[catalog.projects[path.project].releases.clone()];
        for release in
            own.iter().filter(|release| (path.from.series()..=path.to.series()).contains(&release.version.series()))
        {
            is_needed[release.source as usize] = true;
        }
    }
    let names = catalog.sources.iter().map(|source| source.name.as_str());
    let needed: Vec<&str> =
        names.clone().zip(is_needed).filter(|(_, is_needed)| *is_needed).map(|(name, _)| name).collect();
    // A file can also keep a change out of the view, by giving it a label that the query excludes.
    let is_enough = needed.len() == catalog.sources.len() || {
        let fewer = without(catalog, &|source| !needed.contains(&source.name.as_str()));
        Matches::of(&fewer, query).hits.count_ones(..) == matches.hits.count_ones(..)
    };
    if is_enough { needed } else { names.collect() }
}

fn without(catalog: &Catalog, is_left_out: &dyn Fn(&Source) -> bool) -> Catalog {
    Catalog::new(&catalog.sources.iter().filter(|source| !is_left_out(source)).collect::<Vec<&Arc<Source>>>())
}
