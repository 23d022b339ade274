//! Links, and the content inside them.

use base64::Engine as _;
use relsift::internal::engine::{Engine, Offers, Request, Response, Settings, Sharing};
use relsift::internal::link::{Link, View};
use relsift::internal::model::{ChangeId, LoadId};
use relsift::internal::present::Row;

use crate::support::*;

pub fn offers(files: &[(&str, &str)], query: &str) -> Offers {
    let asked = Sharing {
        query: query.into(),
        local: (1..=files.len()).map(LoadId::new).collect(),
        ..Sharing::default()
    };
    let Response::Share { offers, .. } = engine(files).answer(Request::Share(asked)) else {
        panic!()
    };
    offers
}

pub fn open(data: &str) -> Result<Engine, String> {
    let mut engine = Engine::default();
    let Response::Loaded { result, .. } = engine.answer(Request::LoadLink {
        load: LoadId::new(0),
        data: data.into(),
    }) else {
        panic!()
    };
    result
        .map(|_| engine)
        .map_err(|refusal| refusal.to_string())
}

/// The rows of every section, less what may rightly differ: a change's index, and its ids beyond the first.
pub fn rows(engine: &mut Engine, query: &str, view: View) -> Vec<Row> {
    let mut rows = show_with(
        engine,
        Settings {
            query: query.into(),
            view,
            opens_every_section: true,
            ..Settings::default()
        },
    )
    .1;
    for row in &mut rows {
        if let Row::Change(card)
        | Row::Advisory {
            card: Some(card), ..
        } = row
        {
            card.change = ChangeId::new(0);
            card.ids.truncate(1);
        }
        if let Row::Advisory { assessment, .. } = row {
            assessment.change = None;
        }
    }
    rows
}

#[test]
fn a_fragment_is_readable_and_ignores_unknown_keys() {
    let link =
        Link::parse("#future=1&q=sig:node+%22a%26b%22&view=upgrade&src=https://n.example/a.md");
    assert_eq!(link.query, "sig:node \"a&b\"");
    assert_eq!(
        link.to_fragment(),
        "#src=https://n.example/a.md&q=sig:node+%22a%26b%22&view=upgrade"
    );
}

#[test]
fn the_recipient_sees_the_senders_rows() {
    let files = [("notes.md", SAMPLE)];
    let views = [
        ("", View::Notes),
        ("release:2.2 -sig:cli", View::Notes),
        ("is:backport", View::Notes),
        ("from:2.2.1 to:2.4.0", View::Upgrade),
        ("from:2.3.1 tower", View::Upgrade),
    ];
    for (query, view) in views {
        let Offers { whole, extract, .. } = offers(&files, query);
        for data in [whole, extract] {
            assert_eq!(
                rows(&mut open(&data.unwrap()).unwrap(), query, view),
                rows(&mut engine(&files), query, view),
                "{query}"
            );
        }
    }
}

#[test]
fn an_extract_keeps_the_reports_verdicts_and_warnings() {
    let (files, query) = ([("notes.md", SAMPLE)], "from:2.3.9 to:2.4.0 dockhand");
    let sent = show(&mut engine(&files), query, View::Upgrade)
        .0
        .plan
        .unwrap()
        .summary;
    let got = show(
        &mut open(&offers(&files, query).extract.unwrap()).unwrap(),
        query,
        View::Upgrade,
    )
    .0
    .plan
    .unwrap()
    .summary;
    assert_eq!(got.figures, sent.figures);
    assert_eq!(sent.warnings.len(), 2);
    let as_received =
        |warning: &String| warning.replace("The rest of the query hides", "The link leaves out");
    assert_eq!(
        got.warnings,
        sent.warnings.iter().map(as_received).collect::<Vec<_>>()
    );
    assert!(got.coverage.contains("extract only"));
}

#[test]
fn an_extract_warns_when_it_is_asked_for_more_than_it_holds() {
    let mut engine = open(
        &offers(&[("notes.md", SAMPLE)], "from:2.2.1 to:2.4.0 sig:cli")
            .extract
            .unwrap(),
    )
    .unwrap();
    let mut plan = |query| {
        show(&mut engine, query, View::Upgrade)
            .0
            .plan
            .unwrap()
            .summary
    };
    let wider = plan("from:2.2.1 to:2.4.0");
    assert!(
        wider.figures.iter().all(|figure| figure.count > 0),
        "{:?}",
        wider.figures
    );
    let plans = [
        wider,
        plan("from:2.2.0 to:2.4.0 sig:cli"),
        plan("a sig:cli from:2.2.1 to:2.4.0"),
    ];
    assert_eq!(
        plans.map(|plan| plan.warnings[0].contains("incomplete: the link is an extract")),
        [true, true, false]
    );
}

#[test]
fn the_samples_changes_fit_the_budget_of_six_kilobytes_for_fifty() {
    let Offers {
        extract, matching, ..
    } = offers(&[("notes.md", SAMPLE)], "");
    let length = extract.unwrap().len();
    assert!(
        length * 50 / matching <= 6_000,
        "{length} characters for {matching} changes"
    );
}

#[test]
fn a_link_cut_anywhere_says_that_it_is_damaged() {
    let data = offers(&[("notes.md", SAMPLE)], "cgroup").extract.unwrap();
    for length in 0..data.len() {
        assert!(
            open(&data[..length])
                .err()
                .unwrap()
                .contains("cut off or damaged"),
            "{length}"
        );
    }
}

#[test]
fn a_newer_format_and_a_bomb_are_refused_by_name() {
    assert!(open("9.abc").err().unwrap().contains("newer version"));
    let bomb = [
        vec![0; 4],
        miniz_oxide::deflate::compress_to_vec(&vec![0; 17_000_000], 1),
    ]
    .concat();
    let data = format!(
        "1.{}",
        base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb)
    );
    assert!(open(&data).err().unwrap().contains("limit of 16 MB"));
}

/// Each `.link` file was made by a release. Never edit or regenerate one; add new ones beside them.
#[test]
fn links_made_by_earlier_releases_open_for_ever() {
    for name in ["format-1-files", "format-1-extract", "format-1-upgrade"] {
        let link = Link::parse(
            std::fs::read_to_string(format!("tests/fixtures/links/{name}.link"))
                .unwrap()
                .trim(),
        );
        let mut engine = open(&link.data.unwrap()).unwrap();
        let export = ask_engine(&mut engine, &link.query);
        let mut lines: Vec<String> = changes(&export).iter().map(digest_change).collect();
        lines.extend(
            ["fixed_cves", "open_cves"]
                .iter()
                .filter_map(|key| Some(format!("{key}: {}", export.get("upgrade")?[key]))),
        );
        insta::assert_snapshot!(name, lines.join("\n"));
    }
}

#[test]
fn findings_and_updates_in_stored_links_open_for_ever() {
    for (name, field) in [
        ("format-2-findings", "/upgrade/things"),
        ("format-2-updates", "/updates"),
    ] {
        let text = std::fs::read_to_string(format!("tests/fixtures/links/{name}.link")).unwrap();
        let link = Link::parse(text.trim());
        let export = ask_engine(&mut open(&link.data.unwrap()).unwrap(), &link.query);
        insta::assert_snapshot!(name, format!("{:#}", export.pointer(field).unwrap()));
    }
}

#[test]
fn a_link_without_matches_is_still_a_view() {
    let mut recipient = open(&offers(&[("notes.md", SAMPLE)], "zzz").extract.unwrap()).unwrap();
    assert_eq!(
        show(&mut recipient, "zzz", View::Notes)
            .0
            .empty
            .unwrap()
            .message,
        "No change matches."
    );
    assert!(offers(&[("notes.md", SAMPLE)], "zzz").whole.is_some());
}

#[test]
fn loading_the_files_beside_their_extract_doubles_nothing() {
    let query = "from:2.2.1 to:2.4.0";
    let mut recipient = open(&offers(&[("notes.md", SAMPLE)], query).extract.unwrap()).unwrap();
    add(
        &mut recipient,
        1,
        "notes.md",
        SAMPLE,
        relsift::internal::Admission::NotesOnly,
    )
    .unwrap();
    let figures = |engine: &mut Engine| {
        show(engine, query, View::Upgrade)
            .0
            .plan
            .unwrap()
            .summary
            .figures
    };
    assert_eq!(
        figures(&mut recipient),
        figures(&mut engine(&[("notes.md", SAMPLE)]))
    );
}
