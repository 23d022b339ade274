//! The query language.

use relsift::Format;

use crate::support::*;

const NOTES: &str = "## 2.1.1 (2025-03-01)\n### Fixed\n- Tower: a **rolling**\n  update stalls (#101, @demo-a) [SIG Node]\n\
    ## 2.1.0 (2024-06-30)\n### Added\n- B Crème `--feature-gates` for system:masters (#102, @demo-b) [SIG Apps and Node]\n\
    ## 2.1.0-rc.1 (2024-06-01)\n### Removed\n- C update rolling, CVE-2099-0001 (#103, @demo-b)\n## 2.0.0 (2023-01-01)\n- D kubeadm: ACTION REQUIRED";

/// The first letter of each match.
fn hits(query: &str) -> String {
    texts(&search(NOTES, query))
        .iter()
        .map(|text| &text[..1])
        .collect()
}

fn warnings(query: &str) -> String {
    load(&[("notes.md", NOTES)])
        .export(query, Format::Json)
        .unwrap()
        .warnings
        .join(" ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (query, expected) in cases {
        assert_eq!(hits(query), *expected, "{query}");
    }
}

#[test]
fn words_phrases_negation_and_or() {
    check(&[
        ("ROLL upd", "TC"),
        ("\"rolling update\"", "T"),
        ("“rolling update”", "T"),
        ("creme", "B"),
        ("-rolling", "BD"),
        ("stalls OR creme -tower", "B"),
        ("101", "T"),
    ]);
}

#[test]
fn flags_and_colons_that_are_no_field_are_plain_text() {
    check(&[
        ("--feature-gates", "B"),
        ("system:masters", "B"),
        ("kubeadm:", "D"),
    ]);
}

#[test]
fn fields() {
    check(&[
        ("kind:fix,feature", "TB"),
        ("kind:bug", "T"),
        ("sig:node sig:apps", "B"),
        ("-sig:node", "CD"),
        ("component:tower", "T"),
        ("@DEMO-B", "BC"),
        ("#103", "C"),
        ("pr:10", ""),
        ("cve:2099-0001", "C"),
        ("file:notes", "TBCD"),
        ("sig:apps OR kind:fix", "TB"),
        ("is:action-required", "D"),
        ("is:security", "C"),
        ("is:prerelease", "C"),
    ]);
}

#[test]
fn releases_and_dates() {
    check(&[
        ("release:2.1", "TBC"),
        ("release:v2.1.0", "B"),
        ("release:2.0..2.1.0", "BCD"),
        ("release:2.1..", "TBC"),
        ("since:2024-06-30", "TB"),
        ("until:2024-06", "BCD"),
        ("until:2024-6", "BCD"),
        ("since:2024-7", "T"),
        ("since:2024 until:2024", "BC"),
    ]);
}

#[test]
fn a_half_typed_query_keeps_the_page() {
    check(&[
        ("sig:", "TBCD"),
        ("-", "TBCD"),
        ("\"", "TBCD"),
        ("stalls OR", "T"),
        ("\"rolling up", "T"),
        ("kind:fix,", "T"),
        ("sig:no", "TB"),
        ("sig:no kind:fix", "T"),
        ("since:20", "TBCD"),
    ]);
}

#[test]
fn an_unknown_value_says_so_and_names_the_nearest() {
    assert_eq!(
        (hits("sig:nodd"), warnings("sig:nodd")),
        (
            String::new(),
            "There is no SIG “nodd”. Nearest: node, apps".into()
        )
    );
    assert!(warnings("since:2024-13").contains("no date"));
    assert!(warnings("since:yesterday").contains("no date"));
}
