//! What the first release wrote still opens, and what it promised still holds.

use relsift::Format;
use relsift::internal::link::{Link, View};
use relsift::internal::model::StableId;
use relsift::internal::present::ExportOptions;
use serde_json::Value;

use crate::links;
use crate::support::*;

const UPGRADE: &str = "from:2.2.1 to:2.4.0";

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/released/{name}")).unwrap()
}

fn json(name: &str) -> Value {
    serde_json::from_str(&fixture(name)).unwrap()
}

fn export(query: &str, format: Format) -> String {
    load(&[("sample.md", &fixture("sample.md"))])
        .export(query, format)
        .unwrap()
        .text
}

fn link(kind: &str) -> Link {
    Link::parse(json("links.json")[kind].as_str().unwrap())
}

#[test]
fn each_kind_of_link_shows_the_changes_of_the_file() {
    for kind in [
        "whole",
        "extract",
        "permalink",
        "upgrade",
        "narrowed_upgrade",
        "incomplete_upgrade",
    ] {
        let Link { query, data, .. } = link(kind);
        let (shown, expected) = (
            ask_engine(&mut links::open(&data.unwrap()).unwrap(), &query),
            search(&fixture("sample.md"), &query),
        );
        assert!(!texts(&shown).is_empty(), "{kind}");
        assert_eq!(texts(&shown), texts(&expected), "{kind}");
        for key in ["complete", "fixed_cves", "open_cves", "missing"] {
            assert_eq!(
                shown["upgrade"][key], expected["upgrade"][key],
                "{kind} {key}"
            );
        }
    }
}

#[test]
fn a_links_stored_warnings_are_read_as_facts() {
    let warnings = |kind| {
        let Link { query, data, .. } = link(kind);
        show(
            &mut links::open(&data.unwrap()).unwrap(),
            &query,
            View::Upgrade,
        )
        .0
        .plan
        .unwrap()
        .summary
        .warnings
    };
    assert_eq!(
        warnings("narrowed_upgrade"),
        ["The link leaves out 3 action-required changes and 2 open or unknown advisories."]
    );
    assert!(
        matches!(&warnings("incomplete_upgrade")[..], [only] if only.starts_with("Cannot answer: 2.3.9 is unknown"))
    );
}

#[test]
fn every_id_finds_its_change() {
    for change in changes(&json("notes.json")) {
        let found = search(
            &fixture("sample.md"),
            &format!("id:{}", change["id"].as_str().unwrap()),
        );
        assert_eq!(texts(&found), [change["text"].as_str().unwrap()]);
    }
}

#[test]
fn stored_ticks_tick_the_same_tasks() {
    let storage = json("storage.json");
    let keys = storage["localStorage"].as_object().unwrap().keys();
    let ticks = keys
        .map(|key| StableId::parse(key.strip_prefix("relsift.tick.1.").unwrap()).unwrap())
        .collect();
    let mut engine = engine(&[("CHANGELOG.md", &fixture("sample.md"))]);
    let plan = export_from(
        &mut engine,
        UPGRADE,
        ExportOptions {
            ticks,
            ..ExportOptions::default()
        },
    );
    let done: Vec<&str> = plan
        .lines()
        .filter_map(|line| line.strip_prefix("- [x] ")?.split(' ').next())
        .collect();
    assert_eq!(done, ["Tower:", "Radios"]);
}

/// Whether `now` has all of `then`. Kinds may have grown, since wording gives some.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| match key.as_str() {
                "kinds" => strings(then)
                    .iter()
                    .all(|kind| kind == "other" || strings(&now[key]).contains(kind)),
                _ => now.get(key).is_some_and(|now| keeps(now, then)),
            })
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn the_json_keeps_every_field_and_value() {
    for (name, query) in [("notes.json", ""), ("upgrade.json", UPGRADE)] {
        assert!(
            keeps(
                &serde_json::from_str(&export(query, Format::Json)).unwrap(),
                &json(name)
            ),
            "{name}"
        );
    }
}

#[test]
fn the_csv_keeps_its_columns_and_rows() {
    let rows = |text: &str| -> Vec<Vec<String>> {
        let records = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(text.as_bytes())
            .into_records();
        let without_kinds = |record: csv::StringRecord| {
            [0].into_iter()
                .chain(2..13)
                .map(|at| record[at].into())
                .collect()
        };
        records.map(Result::unwrap).map(without_kinds).collect()
    };
    for (name, query) in [("notes.csv", ""), ("upgrade.csv", UPGRADE)] {
        let now = rows(&export(query, Format::Csv));
        rows(&fixture(name))
            .iter()
            .for_each(|row| assert!(now.contains(row), "{name}: {row:?}"));
    }
}

#[test]
fn the_markdown_keeps_every_item() {
    for (name, query) in [("notes.md", ""), ("upgrade.md", UPGRADE)] {
        let now = export(query, Format::Markdown);
        for item in fixture(name).lines().filter(|line| line.starts_with("- ")) {
            let text = item.rsplit_once(" (").map_or(item, |(text, _)| text);
            assert!(now.contains(text), "{name}: {text}");
        }
    }
}
