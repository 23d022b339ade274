//! SARIF 2.1.0: a rule for each thing in the own files, and a result for each of its lines.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::printable::JsonEscaper;
use crate::model::{Place, Spot};
use crate::present::answer::Answer;
use crate::present::finding;
use crate::upgrade::{Standing, Thing};

pub fn write(answer: &Answer<'_>, out: &mut dyn Write) -> io::Result<()> {
    let things: Vec<(&Thing, &Spot)> = answer.things().collect();
    let results = things
        .iter()
        .flat_map(|(thing, spot)| spot.places.iter().map(|place| result(thing, spot, place)));
    let rules = things.iter().map(|(thing, spot)| json!({ "id": thing.id.to_string(), "shortDescription": { "text": finding::name(spot) } }));
    let notifications = answer
        .warnings()
        .into_iter()
        .map(|warning| json!({ "level": "warning", "message": { "text": warning } }));
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "relsift", "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(rules) } },
            // No results must not pass for an all-clear when nothing could be checked.
            "invocations": [{ "executionSuccessful": answer.has_checked_own_files(), "toolExecutionNotifications": Vec::from_iter(notifications) }],
            "results": Vec::from_iter(results),
        }],
    });
    serde_json::to_writer_pretty(JsonEscaper(&mut *out), &log)?;
    writeln!(out)
}

fn result(thing: &Thing, spot: &Spot, place: &Place) -> Value {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'-')
        .remove(b'_')
        .remove(b'.');
    let level = match thing.standing {
        _ if place.is_guarded => "note",
        Standing::Breaks => "error",
        Standing::Deprecated | Standing::AlreadyGone => "warning",
        Standing::Changes | Standing::Guarded => "note",
    };
    let path = place.file.trim_start_matches("./").replace('\\', "/");
    json!({
        "ruleId": thing.id.to_string(),
        "level": level,
        "message": { "text": format!("{}: {}", finding::name(spot), finding::fate(thing)) },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": utf8_percent_encode(&path, ESCAPED).to_string() },
            "region": { "startLine": place.line },
        } }],
    })
}
