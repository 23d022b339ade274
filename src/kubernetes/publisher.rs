//! The JSON that the generator publishes beside the markdown: one object a note, keyed by PR.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::model::{Citation, JsonFault, Kind, LineSpan, Marks, Note, Order, Pr, range_within};
use crate::richtext::is_safe_url;

/// The keys by which such a file is known.
pub const KEYS: &[&str] = &["pr_number"];

#[derive(Deserialize)]
struct Published {
    text: String,
    pr_number: u32,
    pr_url: Option<String>,
    author: Option<String>,
    kinds: Option<Vec<String>>,
    sigs: Option<Vec<String>>,
    areas: Option<Vec<String>>,
    documentation: Option<Vec<Document>>,
    #[serde(default)]
    action_required: bool,
    #[serde(default)]
    do_not_publish: bool,
}

#[derive(Deserialize)]
struct Document {
    url: String,
    #[serde(default, rename = "type")]
    kind: String,
}

/// `keyed` borrows from `text`, which gives each note its line.
pub fn notes(text: &str, keyed: BTreeMap<String, &RawValue>) -> Result<Vec<Note>, JsonFault> {
    let mut records: Vec<&str> = keyed.values().map(|raw| raw.get()).collect();
    records.order_by_key(|record| record.as_ptr());
    let mut line = 1;
    let mut counted = 0;
    let mut notes = Vec::new();
    for record in records {
        let start = range_within(text, record).start;
        line += line_ends(&text[counted..start]);
        counted = start;
        let published = serde_json::from_str(record).map_err(|_| JsonFault::BadRecord { line })?;
        notes.push(to_note(
            published,
            LineSpan {
                first: line,
                last: line + line_ends(record),
            },
        ));
    }
    Ok(notes)
}

/// The kind for one of the `kind/` labels.
pub fn kind_of_label(label: &str) -> Kind {
    match label {
        "bug" | "regression" => Kind::Fix,
        "failing-test" => Kind::Test,
        _ => Kind::ALL
            .into_iter()
            .find(|kind| kind.name() == label)
            .unwrap_or(Kind::Other),
    }
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

fn to_note(published: Published, lines: LineSpan) -> Note {
    let number = published.pr_number;
    let address = published
        .pr_url
        .as_deref()
        .filter(|url| is_safe_url(url))
        .and_then(|url| url.strip_suffix(&number.to_string()));
    let mut note = Note {
        lines,
        markdown: published.text.trim().replace("\r\n", "\n"),
        marks: Marks::GENERATED,
        prs: vec![Pr {
            number,
            address: address.unwrap_or_default().into(),
        }],
        authors: published
            .author
            .into_iter()
            .filter(|author| !author.is_empty())
            .collect(),
        sigs: published.sigs.unwrap_or_default(),
        components: published.areas.unwrap_or_default(),
        ..Note::default()
    };
    note.marks
        .set(Marks::ACTION_REQUIRED, published.action_required);
    note.marks.set(Marks::WITHHELD, published.do_not_publish);
    published
        .kinds
        .iter()
        .flatten()
        .for_each(|label| note.kinds.add(kind_of_label(label)));
    let documents = published
        .documentation
        .into_iter()
        .flatten()
        .filter(|document| is_safe_url(&document.url));
    note.citations = documents
        .map(|document| Citation {
            label: label(&document),
            url: document.url,
        })
        .collect();
    note
}

/// "KEP-1287" where the address gives the number.
fn label(document: &Document) -> String {
    let number = document
        .url
        .split('/')
        .skip(3)
        .find_map(|part| part.split(['-', '#']).next()?.parse::<u32>().ok());
    match (document.kind.as_str(), number) {
        ("KEP", Some(number)) if !document.url.contains("/pull/") => format!("KEP-{number}"),
        ("KEP", _) => "KEP".into(),
        _ => "docs".into(),
    }
}
