//! The current view as markdown, JSON or CSV. The page and the command share these, byte for byte.

mod csv;
mod json;
mod markdown;
mod markup;

use crate::catalog::Catalog;
use crate::listing::{self, Item, Placed, Plan};
use crate::query::Matches;

/// What [`Changelogs::export`](crate::Changelogs::export) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// For a pull request or ticket; an upgrade plan if the query has `from:`.
    #[default]
    Markdown,
    /// Format 1, as `docs/json.md` describes it.
    Json,
    /// One row a change; no cell can run as a formula.
    Csv,
}

/// The answer to a query.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The export itself, in the format asked for.
    pub text: String,
    /// How many changes matched.
    pub matches: usize,
    /// What the reader should know: unknown values in the query, releases that an upgrade needs and no file has.
    pub warnings: Vec<String>,
}

/// `ticks` are ids of changes that are done. A query that has no answer gives the reason instead.
pub fn export(catalog: &Catalog, query: &str, format: Format, ticks: &[String]) -> Result<Export, String> {
    let matches = Matches::of(catalog, query);
    match (&matches.refusal, &matches.upgrade) {
        (Some(refusal), _) => return Err(refusal.clone()),
        (_, Some(Err(obstacle))) => return Err(obstacle.to_string()),
        _ => {}
    }
    let plan = matches.path().map(|path| Plan::of(catalog, &matches, path));
    let text = match (format, &plan) {
        (Format::Markdown, Some(plan)) => markdown::plan(catalog, &matches, plan, ticks),
        (Format::Markdown, None) => markdown::notes(catalog, &matches),
        (Format::Json, _) => json::write(catalog, &in_list_order(catalog, &matches), &matches, plan.as_ref()),
        (Format::Csv, _) => csv::write(catalog, &in_list_order(catalog, &matches), plan.as_ref()),
    };
    let warnings =
        matches.hints.iter().map(ToString::to_string).chain(plan.into_iter().flat_map(|plan| plan.gaps.warnings));
    Ok(Export { text, matches: matches.hits.count_ones(..), warnings: warnings.collect() })
}

fn in_list_order(catalog: &Catalog, matches: &Matches) -> Vec<Placed> {
    let items = listing::notes(catalog, matches).into_iter().flat_map(|section| section.items);
    items.filter_map(|item| if let Item::Change(placed) = item { Some(placed) } else { None }).collect()
}
