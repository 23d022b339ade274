//! A thing in the user's own files, in words.

use serde::{Deserialize, Serialize};

use super::card::{Card, Emphasis};
use super::numbers::counted;
use crate::catalog::Catalog;
use crate::model::{Fate, Quote, Series, Spot, StableId, Usage, head};
use crate::richtext;
use crate::upgrade::{Report, Standing, Thing, Things, Topic};

/// On the screen; exports list them all.
const MOST_PLACES_SHOWN: usize = 200;
const LONGEST_GIST: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// A tick is stored under the first, and found under either.
    pub ids: [StableId; 2],
    pub name: String,
    /// What it is: "flag of kubelet".
    pub what: String,
    /// "Deprecated in 1.23, removed in 1.25. Use policy/v1."
    pub fate: String,
    /// The start of the last note, where the fate is only "changed".
    pub gist: String,
    pub breaks: bool,
    pub places: Vec<Location>,
    pub more_places: usize,
    pub notes: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// `file:line`
    pub place: String,
    /// The file's own text, which only the screen shows.
    pub quote: Quote,
}

impl Finding {
    pub fn of(catalog: &Catalog, thing: &Thing, emphasis: &Emphasis) -> Option<Self> {
        let spot = spot(catalog, thing)?;
        let most = emphasis
            .most_bytes
            .filter(|&bytes| bytes > 0)
            .map_or(usize::MAX, |_| MOST_PLACES_SHOWN);
        let places = spot.places.iter().take(most).map(|place| Location {
            place: format!("{}:{}", place.file, place.line),
            quote: place.quote.clone(),
        });
        Some(Self {
            ids: [thing.tick, thing.id],
            name: name(spot),
            what: what(spot),
            fate: fate(thing),
            gist: gist(catalog, thing).unwrap_or_default(),
            breaks: thing.standing == Standing::Breaks,
            places: places.collect(),
            more_places: spot.places.len().saturating_sub(most),
            notes: thing
                .notes
                .iter()
                .map(|&note| Card::of(catalog, note, emphasis))
                .collect(),
        })
    }

    pub fn is_done(&self, ticks: &[StableId]) -> bool {
        self.ids.iter().any(|id| ticks.contains(id))
    }
}

pub fn spot<'a>(catalog: &'a Catalog, thing: &Thing) -> Option<&'a Spot> {
    catalog.own.as_ref()?.findings.spots.get(thing.spot)
}

fn gist(catalog: &Catalog, thing: &Thing) -> Option<String> {
    let note = thing
        .notes
        .last()
        .filter(|_| thing.standing == Standing::Changes)?;
    let (source, entry) = catalog.wording(note.change);
    let text = richtext::plain(source.markdown(entry))
        .text
        .replace('\n', " ");
    Some(match head(&text, LONGEST_GIST).rsplit_once(' ') {
        Some((start, _)) if text.len() > LONGEST_GIST => format!("{start}…"),
        _ => head(&text, LONGEST_GIST).into(),
    })
}

pub fn name(spot: &Spot) -> String {
    match (spot.usage, &spot.owner) {
        (Usage::Api, Some(kind)) => format!("{} {kind}", spot.name),
        _ => spot.name.clone(),
    }
}

fn what(spot: &Spot) -> String {
    let noun = match spot.usage {
        Usage::Api => return "API".into(),
        Usage::Flag => "flag",
        Usage::Gate => "feature gate",
        Usage::Plugin => "admission plugin",
        Usage::Field => "field",
        Usage::Metric => "metric",
        Usage::Label if spot.name.parse::<u16>().is_ok() => "port",
        Usage::Label => "name",
        Usage::Identifier => "part",
    };
    match &spot.owner {
        Some(owner) => format!("{noun} of {owner}"),
        None if spot.usage == Usage::Flag => {
            "flag, of a program that the file does not name".into()
        }
        None => noun.into(),
    }
}

pub fn fate(thing: &Thing) -> String {
    let step = |&(fate, series): &(Fate, Series)| match (fate, thing.usage) {
        (Fate::Removed, Usage::Api) => format!("not served from {series}"),
        _ => format!("{} in {series}", fate.name()),
    };
    let mut sentence = thing.fates.iter().map(step).collect::<Vec<_>>().join(", ") + ".";
    sentence[..1].make_ascii_uppercase();
    thing
        .replacement
        .iter()
        .fold(sentence, |sentence, replacement| {
            format!("{sentence} Use {replacement}.")
        })
}

/// Never that the files are safe.
pub fn what_was_checked(things: &Things, report: &Report) -> String {
    let target = report.to.series();
    let table = match things.apis_known_to {
        Some(known) if known < target => {
            format!(" The table of APIs ends at {known}, so it may lack removals up to {target}.")
        }
        Some(known) => format!(" API versions are from a table that reaches {known}."),
        None => String::new(),
    };
    let found = if things.all.is_empty() && report.coverage.knows(Topic::Findings) {
        "No name in them is one that these notes remove, deprecate or change. "
    } else {
        ""
    };
    format!(
        "Checked {} against the names in the notes. {found}Notes that name nothing cannot be matched, so the checklist still applies.{table}",
        counted(things.checked, "file")
    )
}
