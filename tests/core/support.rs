use proptest::test_runner::{Config, RngSeed};
use relsift::internal::Admission;
use relsift::internal::engine::{
    Engine, Exporting, FileLoad, Loaded, Overview, Request, Response, Settings,
};
use relsift::internal::link::View;
use relsift::internal::model::{LoadId, Refusal};
use relsift::internal::present::{ExportOptions, Row};
use relsift::{Changelogs, Format};
use serde_json::Value;

pub const SAMPLE: &str = include_str!("../../src/engine/sample.md");
pub const REPOSITORY: &str = "https://github.com/example/harbourd";

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn load(files: &[(&str, &str)]) -> Changelogs {
    let mut changelogs = Changelogs::new();
    for (name, text) in files {
        changelogs.add(name, *text).unwrap();
    }
    changelogs
}

pub fn ask(files: &[(&str, &str)], query: &str) -> Value {
    serde_json::from_str(&load(files).export(query, Format::Json).unwrap().text).unwrap()
}

pub fn read(text: &str) -> Value {
    search(text, "")
}

pub fn search(text: &str, query: &str) -> Value {
    ask(&[("notes.md", text)], query)
}

pub fn changes(export: &Value) -> &[Value] {
    export["changes"].as_array().unwrap()
}

pub fn strings(list: &Value) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), String::from)
        })
        .collect()
}

pub fn column(list: &Value, key: &str) -> Vec<String> {
    strings(
        &list
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[key].clone())
            .collect(),
    )
}

pub fn texts(export: &Value) -> Vec<String> {
    column(&export["changes"], "text")
}

pub fn versions(text: &str) -> Vec<String> {
    column(&read(text)["releases"], "version")
}

/// One line a change, in file order: `release | kinds! | text | #prs @authors sig:… component:… CVEs`.
pub fn digest(text: &str) -> Vec<String> {
    let mut all = changes(&read(text)).to_vec();
    all.sort_by_key(|change| change["entries"][0]["line"].as_u64());
    all.iter().map(digest_change).collect()
}

pub fn digest_change(change: &Value) -> String {
    let entry = &change["entries"][0];
    let labels = [
        ("#", &entry["prs"]),
        ("@", &entry["authors"]),
        ("sig:", &change["sigs"]),
        ("component:", &change["components"]),
        ("", &change["cves"]),
    ];
    let labels: Vec<String> = labels
        .iter()
        .flat_map(|(mark, list)| {
            strings(list)
                .into_iter()
                .map(move |value| format!("{mark}{value}"))
        })
        .collect();
    let urgent = if change["action_required"] == true {
        "!"
    } else {
        ""
    };
    let (release, text) = (
        entry["release"].as_str().unwrap_or("-"),
        change["text"].as_str().unwrap().replace('\n', " / "),
    );
    format!(
        "{release} | {}{urgent} | {text} | {}",
        strings(&change["kinds"]).join(","),
        labels.join(" ")
    )
    .trim_end_matches([' ', '|'])
    .into()
}

/// A generated trailer.
pub fn by(pr: u32, author: &str) -> String {
    format!("([#{pr}]({REPOSITORY}/pull/{pr}), [@{author}](https://github.com/{author}))")
}

pub fn add(
    engine: &mut Engine,
    id: usize,
    name: &str,
    text: &str,
    admission: Admission,
) -> Result<Loaded, Refusal> {
    let file = FileLoad {
        load: LoadId::new(id),
        name: name.into(),
        admission,
    };
    let Response::Loaded { result, .. } = engine.load(&file, text.len(), || Some(text.into()))
    else {
        panic!()
    };
    result
}

/// The loads are numbered from 1.
pub fn engine(files: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::default();
    for ((name, text), id) in files.iter().zip(1..) {
        add(&mut engine, id, name, text, Admission::NotesOnly).unwrap();
    }
    engine
}

pub fn show(engine: &mut Engine, query: &str, view: View) -> (Overview, Vec<Row>) {
    show_with(
        engine,
        Settings {
            query: query.into(),
            view,
            ..Settings::default()
        },
    )
}

pub fn show_with(engine: &mut Engine, settings: Settings) -> (Overview, Vec<Row>) {
    let Response::View { overview, rows } = engine.answer(Request::View {
        settings,
        rows: 0..10_000,
    }) else {
        panic!()
    };
    (*overview, rows.rows)
}

pub fn export_from(engine: &mut Engine, query: &str, options: ExportOptions) -> String {
    let Response::Export { text, .. } = engine.answer(Request::Export(Exporting {
        query: query.into(),
        options,
        with_findings: true,
    })) else {
        panic!()
    };
    text.unwrap()
}

pub fn ask_engine(engine: &mut Engine, query: &str) -> Value {
    serde_json::from_str(&export_from(
        engine,
        query,
        ExportOptions::new(Format::Json),
    ))
    .unwrap()
}
