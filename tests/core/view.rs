//! What the page is given: rows, facets, hints and completions.

use relsift::internal::engine::{Overview, Request, Response, Settings, Toggle};
use relsift::internal::link::View;
use relsift::internal::present::Row;
use relsift::internal::{Admission, Field, Query};

use crate::support::*;

fn overview(query: &str) -> Overview {
    show(&mut engine(&[("notes.md", SAMPLE)]), query, View::Notes).0
}

fn outline(query: &str) -> Vec<String> {
    let rows = show(&mut engine(&[("notes.md", SAMPLE)]), query, View::Notes).1;
    rows.iter()
        .map(|row| {
            if let Row::Heading { heading, .. } = row {
                heading.title.clone()
            } else {
                "·".into()
            }
        })
        .collect()
}

#[test]
fn each_facet_count_is_what_ticking_that_value_brings() {
    for query in [
        "",
        "sig:node kind:fix",
        "crane release:2.4",
        "from:2.2.1 -kind:dependency",
    ] {
        for list in overview(query).facets {
            for value in list.values {
                let alone = Query::parse(query).with(list.field, vec![value.value.clone()]);
                assert_eq!(
                    overview(&format!("{alone} ")).matching,
                    value.count,
                    "{alone}"
                );
            }
        }
    }
}

#[test]
fn facets_with_nothing_to_show_are_hidden() {
    let fields = |files: &[(&str, &str)]| {
        show(&mut engine(files), "", View::Notes)
            .0
            .facets
            .iter()
            .map(|list| list.field)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        fields(&[("a.md", "## 1.0.0\n- a")]),
        [Field::Kind, Field::Release]
    );
    assert_eq!(
        fields(&[("a.md", "- a"), ("b.md", "- b")]),
        [Field::Project, Field::Kind]
    );
}

#[test]
fn a_backport_is_listed_under_the_release_that_was_asked_for() {
    assert_eq!(outline("mid-lift"), ["2.4.1", "·"]);
    assert_eq!(outline("mid-lift release:2.2"), ["2.2.2", "·"]);
}

#[test]
fn dependency_bumps_collapse_unless_asked_for() {
    assert_eq!(
        outline("release:2.4.2"),
        ["2.4.2", "·", "·", "·", "Dependency updates"]
    );
    assert_eq!(
        outline("release:2.4.2 kind:dependency"),
        ["2.4.2", "·", "·"]
    );
}

#[test]
fn the_empty_state_says_which_term_to_drop() {
    let fixes = overview("cgroup sig:docs kind:fix")
        .empty
        .unwrap()
        .shortcuts;
    assert_eq!(
        fixes
            .iter()
            .map(|fix| (fix.label.as_str(), fix.query.as_str()))
            .collect::<Vec<_>>(),
        [("Drop sig:docs to see 2 changes", "cgroup kind:fix")]
    );
}

#[test]
fn fields_and_values_are_completed_at_the_caret() {
    let complete =
        |text: &str, caret| match engine(&[("notes.md", SAMPLE)]).answer(Request::Complete {
            query: text.into(),
            caret,
        }) {
            Response::Suggestions {
                suggestions: all, ..
            } => all
                .into_iter()
                .map(|one| format!("{}|{}", one.before, one.after))
                .collect::<Vec<_>>(),
            other => panic!("{other:?}"),
        };
    assert_eq!(complete("ki crane", 2), ["kind:| crane"]);
    assert_eq!(complete("-sig:apps,sche", 14), ["-sig:apps,scheduling |"]);
    assert_eq!(
        complete("from:2.3", 8),
        ["from:2.3.2 |", "from:2.3.1 |", "from:2.3.0 |"]
    );
}

#[test]
fn a_source_says_what_was_read_and_what_was_skipped() {
    let text = "# Changelog\nAbout.\n\n<!-- a -->\n## 1.0.0\n- a\n\n<!-- b\n-->";
    let summaries = add(&mut engine(&[]), 1, "a.md", text, Admission::NotesOnly)
        .unwrap()
        .sources;
    assert_eq!(summaries[0].contents, "1 release, 1 entry");
    assert_eq!(
        summaries[0].skipped,
        [
            "introduction: line 2",
            "comments: lines 4, 8–9",
            "headings and dates, which label the notes: lines 1, 5"
        ]
    );
}

#[test]
fn a_names_history_runs_oldest_first() {
    let Response::History(history) =
        engine(&[("notes.md", SAMPLE)]).answer(Request::History("TidalDrift".into()))
    else {
        panic!()
    };
    assert_eq!(
        history
            .cards
            .iter()
            .map(|card| card.release.as_str())
            .collect::<Vec<_>>(),
        ["2.2.0", "2.3.0", "2.4.0"]
    );
}

#[test]
fn a_ticked_value_is_unticked_as_it_was_typed() {
    let kinds = overview("kind:bug")
        .facets
        .into_iter()
        .find(|list| list.field == Field::Kind)
        .unwrap();
    let ticked: Vec<_> = kinds
        .values
        .into_iter()
        .filter_map(|value| Some((value.value, value.ticked?)))
        .collect();
    assert_eq!(ticked, [("fix".into(), "bug".into())]);
}

#[test]
fn a_history_puts_a_backport_where_the_main_line_got_it() {
    let fix = format!("- Mend `Horn` {}", by(9, "demo-a"));
    let files = [
        ("CHANGELOG-1.1.md", format!("# v1.1.9\n{fix}")),
        (
            "CHANGELOG-1.2.md",
            format!("# v1.2.0\n- Add `Horn` {}", by(2, "demo-a")),
        ),
        ("CHANGELOG-1.3.md", format!("# v1.3.0\n{fix}")),
    ];
    let mut engine = engine(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    let Response::History(history) = engine.answer(Request::History("Horn".into())) else {
        panic!()
    };
    assert_eq!(
        history
            .cards
            .iter()
            .map(|card| card.release.as_str())
            .collect::<Vec<_>>(),
        ["1.2.0", "1.3.0"]
    );
}

const TWO_PROJECTS: [(&str, &str); 2] = [
    ("kiln/CHANGELOG.md", "## 1.1.0\n- a\n## 1.0.0\n- b"),
    ("tug/CHANGELOG.md", "## 2.0.0\n- c\n## 1.0.0\n- d\n- e"),
];

#[test]
fn with_several_projects_versions_name_theirs_and_count_what_a_tick_brings() {
    let mut engine = engine(&TWO_PROJECTS);
    let releases = show(&mut engine, "", View::Notes)
        .0
        .facets
        .into_iter()
        .find(|list| list.field == Field::Release)
        .unwrap();
    let listed: Vec<String> = releases
        .values
        .iter()
        .map(|value| format!("{} {} {}", value.value, value.count, value.projects.len()))
        .collect();
    assert_eq!(listed, ["2.0 1 1", "1.1 1 1", "1.0 3 2"]);
    let pickers = show(&mut engine, "project:tug", View::Upgrade).0.pickers;
    assert_eq!(
        (
            pickers.projects.len(),
            pickers.project.unwrap(),
            pickers.versions
        ),
        (
            2,
            "tug/CHANGELOG.md".into(),
            vec!["2.0.0".into(), "1.0.0".into()]
        )
    );
}

#[test]
fn files_of_one_name_keep_their_identities_in_any_order() {
    let [kiln, tug] = TWO_PROJECTS.map(|(_, text)| ("CHANGELOG.md", text));
    for files in [[kiln, tug], [tug, kiln]] {
        assert_eq!(
            texts(&ask(&files, "file:\"CHANGELOG.md (1.1.0)\"")),
            ["a", "b"]
        );
    }
    assert_eq!(texts(&ask(&TWO_PROJECTS, "file:kiln/")), ["a", "b"]);
}

#[test]
fn what_is_cut_off_is_counted() {
    let notes: String = (0..70)
        .map(|at| format!("- Note by @demo-{at}\n"))
        .collect();
    let mut engine = engine(&[(
        "a.md",
        &format!("- Long\n{}{notes}", "  more\n".repeat(309)),
    )]);
    let settings = Settings {
        toggled: vec![Toggle::Facet(Field::Author)],
        ..Settings::default()
    };
    let authors = show_with(&mut engine, settings).0.facets.pop().unwrap();
    assert_eq!((authors.values.len(), authors.more), (60, 10));
    let Response::Lines(excerpts) = engine.answer(Request::Lines(0.into())) else {
        panic!()
    };
    assert_eq!((excerpts[0].lines.len(), excerpts[0].omitted), (300, 10));
}

#[test]
fn the_label_that_was_asked_for_comes_first() {
    let rows = show(
        &mut engine(&[(
            "a.md",
            "- x (#1, @demo-a) [SIG Apps, Auth, CLI, Node and Windows]",
        )]),
        "sig:windows",
        View::Notes,
    )
    .1;
    assert!(matches!(&rows[1], Row::Change(card) if card.sigs[0] == "windows"));
}
