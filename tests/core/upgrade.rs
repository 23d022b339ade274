//! Ancestry, advisories, gaps and net dependency changes.

use relsift::Format;

use crate::support::*;

fn report(text: &str, query: &str, key: &str) -> Vec<String> {
    strings(&search(text, query)["upgrade"][key])
}

fn refusal(files: &[(&str, &str)], query: &str) -> String {
    load(files)
        .export(query, Format::Json)
        .unwrap_err()
        .to_string()
}

#[test]
fn one_line_of_history_gives_the_plain_span() {
    assert_eq!(
        texts(&search(
            "## 1.2.0\n- d\n## 1.1.1\n- c\n## 1.1.0\n- b\n## 1.0.0\n- a",
            "from:1.1.0"
        )),
        ["d", "c"]
    );
}

#[test]
fn a_patch_on_another_branch_is_not_on_the_path() {
    let stated = "# v1.2.0\n## Changelog since v1.1.0\n- new\n# v1.1.1\n- branch\n# v1.1.0";
    let compared = "## [1.2.0](https://f.example/o/r/compare/v1.1.0...v1.2.0)\n- new\n## 1.1.1\n- branch\n## 1.1.0";
    let dated =
        "## 1.1.1 (2024-03-01)\n- branch\n## 1.2.0 (2024-02-01)\n- new\n## 1.1.0 (2024-01-01)";
    for text in [stated, compared, dated] {
        assert_eq!(
            texts(&search(text, "from:1.1.0 to:1.2.0")),
            ["new"],
            "{text}"
        );
    }
    let files = [
        ("CHANGELOG-1.2.md", "## 1.2.0\n- new"),
        ("CHANGELOG-1.1.md", "## 1.1.1\n- branch\n## 1.1.0"),
    ];
    assert_eq!(texts(&ask(&files, "from:1.1.0")), ["new"]);
}

#[test]
fn what_a_backport_already_gave_is_left_out() {
    assert_eq!(
        ["from:2.2.0 clocks", "from:2.2.1 clocks"]
            .map(|query| changes(&search(SAMPLE, query)).len()),
        [1, 0]
    );
}

#[test]
fn advisories_are_fixed_open_or_reopened() {
    assert_eq!(
        report(SAMPLE, "from:2.2.1 to:2.4.2", "fixed_cves"),
        ["CVE-2099-0001"]
    );
    assert_eq!(
        report(SAMPLE, "from:2.4.0 to:2.4.1", "open_cves"),
        ["CVE-2099-0003"]
    );
    assert_eq!(
        report(SAMPLE, "from:2.3.2 to:2.4.0", "reopened_cves"),
        ["CVE-2099-0002", "CVE-2099-0003"]
    );
}

/// For each version: affected (A), safe (-) or unknown (?).
fn exposures(affected: &[&str], fixed: &[&str], versions: &str) -> String {
    let list = |lines: &[&str]| {
        lines
            .iter()
            .map(|line| format!("- tower {line}\n"))
            .collect::<String>()
    };
    let text = format!(
        "# v9.0.1\n### CVE-2099-0001: Hatch\n**Affected Versions**:\n{}\n**Fixed Versions**:\n{}",
        list(affected),
        list(fixed)
    );
    let exposure = |version| {
        ["open_cves", "unknown_cves"]
            .map(|key| report(&text, &format!("from:{version} to:{version}"), key).len())
    };
    versions
        .split(' ')
        .map(|version| ['-', 'A', '?'][exposure(version)[0] + 2 * exposure(version)[1]])
        .collect()
}

#[test]
fn every_spelling_of_affected_versions_is_read() {
    assert_eq!(
        exposures(
            &["v1.4.0 - v1.4.5", "<= v1.3.7"],
            &["v1.4.6", "1.3.8"],
            "1.1.9 1.3.7 1.3.8 1.4.5 1.4.6 1.5.0"
        ),
        "AA-A--"
    );
    assert_eq!(
        exposures(
            &["<= v1.5.0", "<= v1.4.4"],
            &["v1.5.1", "v1.4.5"],
            "1.3.9 1.4.4 1.4.5 1.5.0 1.5.1"
        ),
        "AA-A-"
    );
    assert_eq!(
        exposures(
            &["v1.5.0", "<= v1.3.?"],
            &["v1.5.1"],
            "1.2.0 1.3.99 1.4.0 1.5.0"
        ),
        "AA-A"
    );
    assert_eq!(
        exposures(&["v1.2 - v1.3"], &["v1.4.0"], "1.1.9 1.2.0 1.3.7 1.4.0"),
        "-AA-"
    );
    assert_eq!(
        exposures(
            &[">= v1.2.0"],
            &["v1.5.2", "v1.4.3"],
            "1.1.0 1.3.9 1.4.3 1.5.1 1.6.0"
        ),
        "-A-A-"
    );
}

#[test]
fn a_fixed_version_wins_and_an_unreadable_range_is_never_safe() {
    assert_eq!(
        exposures(&["v1.4.0 - v1.4.6"], &["v1.4.6"], "1.4.5 1.4.6"),
        "A-"
    );
    assert_eq!(
        exposures(
            &["all before the rewrite"],
            &["v1.4.6"],
            "1.3.0 1.4.6 1.5.0"
        ),
        "?-?"
    );
    assert_eq!(exposures(&["v1.4.0-v1.4.5"], &["v1.5.0"], "1.4.3"), "?");
}

#[test]
fn a_dependency_has_one_net_row_that_starts_from_the_starts_own_branch() {
    let rows = search(SAMPLE, "from:2.3.1 to:2.4.2")["upgrade"]["dependencies"].clone();
    let rows: Vec<_> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| {
            format!("{} {} {}", row["module"], row["from"], row["to"])
                .replace("example.org/", "")
                .replace('"', "")
        })
        .collect();
    assert_eq!(
        rows,
        [
            "compass v1.6.2 v1.7.3",
            "lantern v3.1.0 v3.4.0",
            "rope v0.11.0 v0.12.1",
            "semaphore v0.4.0 null",
            "sextant null v1.0.2"
        ]
    );
}

#[test]
fn releases_that_no_file_holds_are_named() {
    let files = [
        ("CHANGELOG-1.1.md", "## 1.1.0\n- a"),
        ("CHANGELOG-1.4.md", "## 1.4.0\n- b"),
    ];
    assert_eq!(
        strings(&ask(&files, "from:1.1.0 to:1.4.2")["upgrade"]["missing"]),
        ["1.2.0", "1.3.0", "1.4.2"]
    );
    assert_eq!(
        report(
            "# v1.1.3\n## Changelog since v1.1.2\n- a\n# v1.1.0",
            "from:1.1.0",
            "missing"
        ),
        ["1.1.2"]
    );
    assert!(
        report("## 1.3.0\n- a\n## 1.1.0", "from:1.1.0", "missing").is_empty(),
        "a project may skip a number"
    );
}

#[test]
fn an_unknown_version_and_a_filter_that_hides_danger_are_called_out() {
    assert!(report(SAMPLE, "from:2.3.9", "warnings")[0].contains("2.3.9 is unknown"));
    assert_eq!(
        report(SAMPLE, "from:2.3.2 to:2.4.0 sig:cli", "warnings"),
        ["The rest of the query hides 3 action-required changes and 2 open or unknown advisories."]
    );
}

#[test]
fn a_question_without_an_answer_is_refused() {
    assert!(refusal(&[("a.md", SAMPLE)], "from:2.4.0 to:2.3.0").contains("downgrade"));
    assert!(refusal(&[("a.md", SAMPLE)], "from:latest").contains("not a version"));
    assert!(refusal(&[("a.md", "- a")], "from:1.0.0").contains("no releases"));
    let two = [
        ("a.md", "## 2.0.0\n- a\n## 1.0.0"),
        ("b.md", "## 2.0.0\n- b\n## 1.0.0"),
    ];
    assert!(refusal(&two, "from:1.0.0").contains("Several projects"));
    assert_eq!(texts(&ask(&two, "from:1.0.0 project:b.md")), ["b"]);
}
