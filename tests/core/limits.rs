//! Limits, and inputs built to be awkward. Nothing here is timed: work that grew with the square would never end.

use relsift::internal::link::View;
use relsift::{Changelogs, Format};

use crate::support::*;

#[test]
fn past_a_limit_comes_a_refusal_that_costs_nothing() {
    let mut changelogs = load(&[("good.md", "- kept")]);
    assert!(
        changelogs
            .add("big.md", "a".repeat(64_000_001))
            .unwrap_err()
            .to_string()
            .contains("limit of 64 MB")
    );
    assert!(
        changelogs
            .add("tall.md", "a\n".repeat(2_000_001))
            .unwrap_err()
            .to_string()
            .contains("2,000,000 lines")
    );
    assert!(
        changelogs
            .export(&"a ".repeat(1_001), Format::Json)
            .unwrap_err()
            .to_string()
            .contains("2,000 characters")
    );
    assert_eq!(changelogs.export("kept", Format::Json).unwrap().matches, 1);
}

/// Runs on a stack as small as WebAssembly's.
fn finds_the_needle(text: String) {
    let thread = std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(move || {
            // The second note has no needle, so a search that matched everything would fail.
            let text = format!("## 9.0.0\n- Hay\n## 1.0.0\n{text} needle");
            let mut engine = engine(&[("odd.md", &text)]);
            let matching = ["needle", "hay", "needle hay"]
                .map(|query| show(&mut engine, query, View::Notes).0.matching);
            assert_eq!(matching, [1, 1, 0]);
        });
    thread.unwrap().join().unwrap();
}

#[test]
fn one_huge_line() {
    ["word ", "(#1) ", "é", "a:", "| ", "@a "]
        .into_iter()
        .for_each(|unit| finds_the_needle(format!("- {}", unit.repeat(100_000))));
}

#[test]
fn very_deep_lists_and_quotes() {
    finds_the_needle(
        (0..1_000)
            .map(|depth| format!("\n{}- a", "  ".repeat(depth)))
            .collect(),
    );
    ["- ", "> ", "<b>", "*a **b "]
        .into_iter()
        .for_each(|unit| finds_the_needle(format!("{}x</b>", unit.repeat(30_000))));
}

#[test]
fn unclosed_brackets_fences_and_comments() {
    [
        "[",
        "[a](",
        "![",
        "<a ",
        "`a``",
        "\n<!--",
        "\n<table>",
        "\n- a\n```x\n",
    ]
    .into_iter()
    .for_each(|unit| finds_the_needle(format!("[a]: /b\n{}\n\nx", unit.repeat(30_000))));
}

#[test]
fn a_hundred_thousand_headings() {
    finds_the_needle(
        (0..100_000)
            .map(|minor| format!("## 2.{minor}.0\n"))
            .collect(),
    );
}

#[test]
fn a_hundred_thousand_identical_notes_are_one_change() {
    let mut changelogs = Changelogs::new();
    changelogs
        .add(
            "same.md",
            "- The same note about one harbour (#1)\n".repeat(100_000),
        )
        .unwrap();
    assert_eq!(
        changelogs
            .export("harbour", Format::Markdown)
            .unwrap()
            .matches,
        1
    );
}

#[test]
fn forty_thousand_files_of_one_name() {
    let mut changelogs = Changelogs::new();
    for at in 0..40_000 {
        changelogs
            .add(
                &format!("p{at}/CHANGELOG.md"),
                format!("## 1.0.0\n- Note n{at}x"),
            )
            .unwrap();
    }
    assert_eq!(
        changelogs
            .export("project:p39999", Format::Csv)
            .unwrap()
            .matches,
        1
    );
}
