//! Seeded property tests.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use relsift::internal::link::{self, Attachments, Content, File, Link, Need, Notes, View};
use relsift::internal::present::Row;
use relsift::internal::{FIELDS, Query, Term, Test};
use relsift::{Changelogs, Format};

use crate::links;
use crate::support::*;

const SCRAPS: &[&str] = &[
    "\n",
    "\n\n",
    "\n- ",
    "\n  - ",
    "\n - ",
    "\n# ",
    "\n### ",
    "\n```",
    "\n===",
    "\n---",
    "\n| a | b |\n|-|-|\n",
    "v1.2.0",
    "1.3.0-rc.1",
    " ",
    "\t",
    "é",
    "İ",
    "💥",
    "(",
    ")",
    "[",
    "]",
    "](",
    "`",
    "*",
    ":",
    "<!--",
    "-->",
    "<table>",
    "</table>",
    "<b>",
    "</b>",
    "#12",
    "@demo-a",
    "[SIG ",
    "CVE-2099-0001",
    "Affected Versions:",
    "https://github.com/o/r/pull/3",
    "Fixed",
    "2024-01-02",
    "→",
    "\"",
    "\\",
    "word",
];
const NOTE_SHAPES: &[&str] = &[
    "- {a} {b} (#7)",
    "* **{a}:** `{b}`",
    "- {a}\n  - {b}",
    "- {a}\n\n  ```\n  {b}\n  ```",
    "{a}\n{b}",
    "1. [{a}](https://a.example) <{b}>",
    "> {a} {b}",
    "- feat({a}): {b} by @demo-a in #9",
    " - {a}\n  {b} (#3, @demo-a) [SIG Node]",
    "| Type | Description |\n|-|-|\n| {a} | {b} |",
    "#### {a} of the {b}\n\nText.",
    "{a}:\n\n- {b}",
];
const FILTERS: &[&str] = &[
    "crane",
    "tide",
    "-fix",
    "sig:no",
    "sig:node",
    "-sig:cli",
    "kind:fix,feature",
    "kind:dep",
    "kind:removal",
    "release:2.3",
    "is:backport",
    "is:security",
    "component:dock",
    "\"the tower\"",
    "OR",
    "since:2099",
    "file:tug",
    "project:harbourd",
    "@demo-otter",
    "rope",
    "zzz",
];
const UPGRADES: &[&str] = &[
    "",
    "",
    "from:2.2.1",
    "from:2.3.1 to:2.4.0",
    "from:2.3.2 to:2.4.2",
    "from:2.2.0 to:2.3",
    "from:2.3.9",
];
const HEADINGS: &[&str] = &[
    "",
    "## 1.{n}.0",
    "# v2.{n}.1 (2024-01-02)",
    "### Fixed",
    "BUG FIXES:",
    "## Dependencies",
];

fn soup() -> impl Strategy<Value = String> {
    vec(select(SCRAPS), 1..60).prop_map(|scraps| scraps.concat())
}

fn term() -> impl Strategy<Value = Term> {
    let text = || {
        "[a-c\"“:,#@1 OR-]{1,6}|OR|kind:fix"
            .prop_filter("not blank", |text| !text.trim().is_empty())
    };
    let field = (0..FIELDS.len(), vec(text(), 1..3))
        .prop_map(|(at, values)| Test::Field(FIELDS[at].field, values));
    (
        any::<bool>(),
        prop_oneof![text().prop_map(Test::Text), field],
    )
        .prop_map(|(negated, test)| Term { negated, test })
}

/// Three branches of three releases each, with notes that share PRs at random.
fn branches() -> impl Strategy<Value = Vec<(String, String)>> {
    vec(vec(1..25u32, 0..4), 9).prop_map(|prs| {
        let release = |at: usize| {
            format!(
                "# v{}\n{}",
                version(at),
                prs[at]
                    .iter()
                    .map(|&pr| format!("- Note {pr} {}\n", by(pr, "demo-a")))
                    .collect::<String>()
            )
        };
        (0..3)
            .map(|minor| {
                (
                    format!("CHANGELOG-1.{minor}.md"),
                    (minor * 3..minor * 3 + 3).rev().map(release).collect(),
                )
            })
            .collect()
    })
}

fn version(at: usize) -> String {
    format!("1.{}.{}", at / 3, at % 3)
}

fn borrowed(files: &[(String, String)]) -> Vec<(&str, &str)> {
    files
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect()
}

fn upgrade(files: &[(String, String)], from: usize, to: usize) -> BTreeSet<String> {
    texts(&ask(
        &borrowed(files),
        &format!("from:{} to:{}", version(from), version(to)),
    ))
    .into_iter()
    .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_page_and_the_export_agree_on_any_text_and_any_query(text in soup(), query in prop_oneof![soup(), Just("from:1.2.0".into())]) {
        let mut changelogs = Changelogs::new();
        prop_assume!(changelogs.add("soup.md", &text).is_ok());
        let (overview, _) = show(&mut engine(&[("soup.md", &text)]), &query, View::Upgrade);
        match changelogs.export(&query, Format::Json) {
            Ok(export) => {
                prop_assert_eq!(changes(&serde_json::from_str(&export.text).unwrap()).len(), export.matches);
                prop_assert_eq!(overview.matching, export.matches);
            }
            // The page gives the same reason, and no report.
            Err(error) => {
                prop_assert!(overview.advice.iter().any(|advice| advice.message == error.to_string()));
                prop_assert!(overview.plan.is_none());
            }
        }
    }

    #[test]
    fn every_word_of_every_note_stays_findable(parts in vec((select(HEADINGS), select(NOTE_SHAPES)), 1..8)) {
        let part = |(n, (heading, shape)): (usize, &(&str, &str))| {
            format!("{heading}\n\n{shape}\n\n").replace("{n}", &n.to_string()).replace("{a}", &format!("alfa{n}x")).replace("{b}", &format!("bravo{n}x"))
        };
        let text: String = parts.iter().enumerate().map(part).collect();
        let changelogs = load(&[("notes.md", &text)]);
        for word in (0..parts.len()).flat_map(|n| [format!("alfa{n}x"), format!("bravo{n}x")]) {
            prop_assert!(changelogs.export(&word, Format::Csv).unwrap().matches > 0, "{word} in\n{text}");
        }
    }

    #[test]
    fn printing_and_parsing_a_query_round_trips(clauses in vec(vec(term(), 1..3), 0..4)) {
        let query = Query { clauses };
        prop_assert_eq!(Query::parse(&query.to_string()), query);
    }

    #[test]
    fn a_link_round_trips(query in ".*", source in ".+", name in ".*", text in ".*", upgrade: bool) {
        let content = Content { attachments: Attachments::default(), notes: Notes::Files(vec![File { name: name.clone(), text }]) };
        let view = if upgrade { View::Upgrade } else { View::Notes };
        let link = Link { query, view, sources: vec![source], needs: vec![Need { fingerprint: "0af3".into(), name }], data: link::encode(&content).ok() };
        let back = Link::parse(&link.to_fragment());
        prop_assert_eq!(link::decode(back.data.as_ref().unwrap()).unwrap(), content);
        prop_assert_eq!(back, link);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_link_shows_what_the_sender_saw(upgrade in select(UPGRADES), filters in vec(select(FILTERS), 0..3)) {
        let files = [("CHANGELOG.md", SAMPLE), ("tug/CHANGELOG.md", "## 9.1.0\n- Tow a crane\n## 9.0.0\n- fix: rope")];
        let query = format!("{upgrade} {}", filters.join(" "));
        let seen = |engine: &mut _| [View::Notes, View::Upgrade].map(|view| {
            let overview = show(engine, &query, view).0;
            let mut rows = links::rows(engine, &query, view);
            // A release's heading names its project only where there are several.
            rows.retain(|row| !matches!(row, Row::Heading { .. } if view == View::Notes));
            (rows, overview.matching, overview.plan.map(|plan| plan.summary.figures))
        });
        let offers = links::offers(&files, &query);
        for data in [offers.whole, offers.extract] {
            prop_assert_eq!(seen(&mut links::open(&data.unwrap()).unwrap()), seen(&mut engine(&files)), "{}", query);
        }
    }

    #[test]
    fn an_upgrade_to_the_same_version_is_empty(files in branches(), at in 0..9usize) {
        prop_assert!(upgrade(&files, at, at).is_empty());
    }

    #[test]
    fn a_to_c_is_covered_by_a_to_b_and_b_to_c(files in branches(), mut stops in [0..9usize, 0..9usize, 0..9usize]) {
        stops.sort();
        let [a, b, c] = stops;
        prop_assert!(upgrade(&files, a, c).is_subset(&(&upgrade(&files, a, b) | &upgrade(&files, b, c))));
    }

    #[test]
    fn the_order_of_files_does_not_matter(files in branches(), turn in 1..3usize, query in select(&["", "from:1.0.1"][..])) {
        let mut turned = borrowed(&files);
        turned.rotate_left(turn);
        prop_assert_eq!(ask(&turned, query), ask(&borrowed(&files), query));
    }

    #[test]
    fn an_extract_shows_the_same_rows(files in branches(), query in select(&["", "note 1", "release:1.1 ", "from:1.0.1"][..])) {
        let (files, view) = (borrowed(&files), if query.starts_with("from") { View::Upgrade } else { View::Notes });
        let mut recipient = links::open(&links::offers(&files, query).extract.unwrap()).unwrap();
        prop_assert_eq!(links::rows(&mut recipient, query, view), links::rows(&mut engine(&files), query, view));
    }
}

const LINES: &[&str] = &[
    "",
    "",
    "# Changelog",
    "## 1.2.0",
    "1.1.0 (2024-01-02)",
    "Changes in 1.0.0",
    "=====",
    "---",
    "== Title",
    "### Fixed",
    "**Breaking changes**",
    "Thanks to:",
    "(Thanks to Demo.)",
    "- A note",
    "  - A detail",
    "- Topic:",
    "-",
    "Some words.",
    "#12: A fix",
    "```",
    "```sh",
    "| Type | Description |",
    "|-|-|",
    "| fix | A row |",
    "[a]: https://a.example/b",
    "<!--",
    "-->",
    "<details>",
    "**Release date:** 2024-03-04",
    "### CVE-2099-0001: A flaw",
    "moor (1.0-1) stable; urgency=low",
    " -- Demo <demo@example.org>  Tue, 06 Feb 2024 09:15:00 +0000",
    "* Noteworthy changes in release 2.0 (2024-01-02)",
    "** Fixes",
    "### Contributors",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_line_is_in_a_note_or_skipped_for_a_named_reason(lines in vec(select(LINES), 1..24)) {
        use relsift::internal::model::SkipReason;
        let text = lines.join("\n");
        let Some(source) = relsift::internal::read_source(&text) else { return Ok(()) };
        let named = source.skipped.iter().filter(|skipped| skipped.reason != SkipReason::Unread);
        let spans: Vec<_> = source.entries.iter().map(|entry| entry.lines).chain(named.map(|skipped| skipped.lines)).collect();
        for (line, number) in lines.iter().zip(1..) {
            prop_assert!(line.is_empty() || spans.iter().any(|span| (span.first..=span.last).contains(&number)), "line {number} of\n{text}");
        }
    }
}
