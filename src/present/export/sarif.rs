//! SARIF 2.1.0: a rule for each finding, and a result for each of its uses. It has the fields that GitHub's code
//! scanning requires.

use std::io::{self, Write};

use foldhash::HashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::printable::JsonEscaper;
use crate::catalog::Catalog;
use crate::model::{Standing, Use, stable_hash};
use crate::present::answer::Answer;
use crate::present::{finding, unread};
use crate::upgrade::Finding;

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
struct Run<'a> {
    tool: Value,
    invocations: [Value; 1],
    results: Results<'a>,
}

/// Each is made as it is written, since there can be hundreds of thousands.
struct Results<'a>(&'a Answer<'a>);

pub fn write(answer: &Answer<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut rules: Vec<Value> = answer
        .findings()
        .map(|own| rule(answer.catalog, own))
        .collect();
    let mut seen = foldhash::HashSet::default();
    rules.retain(|rule| seen.insert(rule["id"].to_string()));
    let warnings = answer
        .warnings()
        .into_iter()
        .chain(unread::sentences(answer.unread()));
    let notifications =
        warnings.map(|text| json!({ "level": "warning", "message": { "text": text } }));
    let driver = json!({ "name": "relsift", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    // No results must not pass for an all-clear when something could not be checked.
    let invocation = json!({
        "executionSuccessful": answer.catalog.own.is_some() && answer.is_complete(),
        "toolExecutionNotifications": Vec::from_iter(notifications),
    });
    let log = Log {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [Run {
            tool: json!({ "driver": driver }),
            invocations: [invocation],
            results: Results(answer),
        }],
    };
    serde_json::to_writer_pretty(JsonEscaper(&mut *out), &log)?;
    writeln!(out)
}

fn rule(catalog: &Catalog, own: &Finding) -> Value {
    let (name, fate) = (
        finding::name(&own.used_name(catalog).name),
        finding::explanation(catalog, own),
    );
    json!({
        "id": own.id.to_string(),
        "shortDescription": { "text": name },
        "fullDescription": { "text": format!("{name}: {fate}") },
        "help": { "text": fate },
    })
}

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let catalog = self.0.catalog;
        serializer.collect_seq(self.0.findings().flat_map(|own| {
            let used = own.used_name(catalog);
            let message = format!(
                "{}: {}",
                finding::name(&used.name),
                finding::explanation(catalog, own)
            );
            let mut counts: HashMap<&str, usize> = HashMap::default();
            used.uses.iter().map(move |place| {
                let count = counts.entry(&place.file).or_default();
                *count += 1;
                result(own, &message, place, *count)
            })
        }))
    }
}

/// `ordinal` counts the finding's uses in one file. Unlike the line, it stays the same when text is added above.
fn result(own: &Finding, message: &str, place: &Use, ordinal: usize) -> Value {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'-')
        .remove(b'_')
        .remove(b'.');
    let level = match own.impact.standing {
        _ if own.is_excused(place) => "note",
        Standing::Breaks | Standing::LastWritten => "error",
        Standing::MayBreak | Standing::Deprecated | Standing::AlreadyGone => "warning",
        Standing::Changes | Standing::Guarded => "note",
    };
    let path = place.file.trim_start_matches("./").replace('\\', "/");
    let fingerprint = stable_hash(format!("{} {path}", own.id).as_bytes(), 0);
    json!({
        "ruleId": own.id.to_string(),
        "level": level,
        "message": { "text": message },
        "partialFingerprints": { "primaryLocationLineHash": format!("{fingerprint:016x}:{ordinal}") },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": utf8_percent_encode(&path, ESCAPED).to_string() },
            "region": {
                "startLine": place.line,
                "startColumn": place.columns.start.max(1),
                "endLine": place.line,
                "endColumn": place.columns.end.max(2),
            },
        } }],
    })
}
