//! The parts of the JSON export that come from the user's own files.

use serde::Serialize;

use crate::catalog::Catalog;
use crate::model::{ChangeId, Fate, Place, Spot, Usage};
use crate::present::answer::Answer;
use crate::present::finding;
use crate::upgrade::{Standing, Thing};

#[derive(Serialize)]
pub struct Mine<'a> {
    name: String,
    effect: &'static str,
    #[serde(flatten)]
    place: Use<'a>,
}

#[derive(Serialize)]
struct Use<'a> {
    file: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guarded: bool,
}

#[derive(Serialize)]
pub struct Api<'a> {
    api_version: &'a str,
    kind: Option<&'a str>,
    removed: String,
    replacement: Option<&'a str>,
    uses: Vec<Use<'a>>,
}

#[derive(Serialize)]
pub struct OwnThing<'a> {
    name: String,
    owner: Option<&'a str>,
    standing: &'static str,
    explanation: String,
    replacement: Option<&'a str>,
    uses: Vec<Use<'a>>,
}

pub fn mine(catalog: &Catalog, change: ChangeId) -> Vec<Mine<'_>> {
    let touches = catalog.touches_of(change);
    touches
        .flat_map(|(touch, spot)| {
            uses(spot).into_iter().map(|place| Mine {
                name: finding::name(spot),
                effect: touch.fate.name(),
                place,
            })
        })
        .collect()
}

/// Those that the target does not serve.
pub fn apis<'a>(answer: &'a Answer<'_>) -> Vec<Api<'a>> {
    let target = answer.matches.path.as_ref().map(|path| path.to.series());
    let api = |(thing, spot): (&'a Thing, &'a Spot)| {
        let (_, removed) = thing.worst().filter(|&(fate, series)| {
            spot.usage == Usage::Api && fate == Fate::Removed && Some(series) <= target
        })?;
        Some(Api {
            api_version: &spot.name,
            kind: spot.owner.as_deref(),
            removed: removed.to_string(),
            replacement: thing.replacement.as_deref(),
            uses: uses(spot),
        })
    };
    answer.things().filter_map(api).collect()
}

pub fn things<'a>(answer: &'a Answer<'_>) -> Vec<OwnThing<'a>> {
    let things = answer.things().map(|(thing, spot)| OwnThing {
        name: finding::name(spot),
        owner: spot.owner.as_deref(),
        standing: match thing.standing {
            Standing::Breaks => "breaks",
            Standing::Deprecated => "deprecated",
            Standing::Changes => "changes",
            Standing::Guarded => "guarded",
            Standing::AlreadyGone => "already-gone",
        },
        explanation: finding::fate(thing),
        replacement: thing.replacement.as_deref(),
        uses: uses(spot),
    });
    things.collect()
}

fn uses(spot: &Spot) -> Vec<Use<'_>> {
    spot.places
        .iter()
        .map(
            |Place {
                 file,
                 line,
                 is_guarded,
                 ..
             }| Use {
                file,
                line: *line,
                guarded: *is_guarded,
            },
        )
        .collect()
}
