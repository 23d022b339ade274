//! Changelogs as they are really written.

use crate::support::*;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(digest(text), expected);
}

fn dates(text: &str) -> Vec<String> {
    column(&read(text)["releases"], "date")
}

#[test]
fn debian_with_epochs_authors_and_sign_offs() {
    let text = "moor (1:0.9.dfsg-2) sid; urgency=low\n\n  [ Demo Tern ]\n  * Fix the winch\n\n -- Demo Tern <tern@example.org>  Wed, 03 Apr 2024 10:00:00 +0000\n\nmoor (4.0-1) sid; urgency=low\n\n  * Add a buoy\n\n -- Demo Tern <tern@example.org>  Mon, 01 Jan 2024 10:00:00 +0000";
    check(
        text,
        &[
            "1:0.9.dfsg-2 | fix | Fix the winch",
            "4.0-1 | feature | Add a buoy",
        ],
    );
    assert_eq!(dates(text), ["2024-04-03", "2024-01-01"]);
    assert_eq!(texts(&search(text, "from:4.0-1")), ["Fix the winch"]);
}

#[test]
fn gnu_outlines_and_asciidoc() {
    check(
        "* Noteworthy changes in release 2.1 (2024-02-03) [stable]\n\n** Bug fixes\n\n  The winch holds.",
        &["2.1 | fix | The winch holds."],
    );
    check(
        "== 3.0.0 (2024-02-03)\n\n=== Breaking changes\n\nBug Fixes::\n\n* Knots are metric",
        &["3.0.0 | fix! | Knots are metric"],
    );
}

#[test]
fn releases_on_plain_lines() {
    for (text, expected) in [
        (
            "Changes in 2.1.0\n\n* a\n\nChanges in 2.0\n\n* b",
            ["2.1.0", "2.0"],
        ),
        (
            "CHANGES FROM 3.1 TO 3.2\n\n* a\n\nCHANGES FROM 3.0 TO 3.1\n\n* b",
            ["3.2", "3.1"],
        ),
        (
            "Moor Tools 1.4.0\n\n* a\n\nMoor Tools 1.3.0\n\n* b",
            ["1.4.0", "1.3.0"],
        ),
        (
            "1.4.0 (some day)\n\n- a\n\n1.3.0 (2024-01-02)\n\n- b",
            ["1.4.0", "1.3.0"],
        ),
        (
            "Release 2024b - 2024-09-01\n\n  A b c.\n\nRelease 2024a - 2024-02-01\n\n  D e f.",
            ["2024b", "2024a"],
        ),
        (
            "2014.03.20, Version 1.1.0\n\n* a\n\n2014.01.20, Version 1.0.0\n\n* b",
            ["1.1.0", "1.0.0"],
        ),
        (
            "1.1\n\n  Mend the winch [it broke in\n  v0.9-3-gabc]\n\n1.0\n\n  Add a buoy.",
            ["1.1", "1.0"],
        ),
    ] {
        assert_eq!(versions(text), expected, "{text}");
    }
}

#[test]
fn odd_release_headings() {
    for (text, expected) in [
        ("## 2.1.{2,3}\n- a\n## 2.1.0\n- b", ["2.1.3", "2.1.0"]),
        (
            "## 1.1.0 Tern\n- a\n### 1.0.0 Gull\n- b",
            ["1.1.0", "1.0.0"],
        ),
        (
            "## 1.0.2100\n- a\n## 1.0.2000\n- b",
            ["1.0.2100", "1.0.2000"],
        ),
        ("## 1.1.0\n- a\n## 1.0.0 (pulled)\n- b", ["1.1.0", "1.0.0"]),
        (
            "## 2.0.0\n- a\n\n```sh\nmoor\n\n## 1.0.0\n- b\n\n```sh\ntow\n```",
            ["2.0.0", "1.0.0"],
        ),
        (
            "```md\n## 2.0.0\n- a\n## 1.0.0\n- b\n```",
            ["2.0.0", "1.0.0"],
        ),
    ] {
        assert_eq!(versions(text), expected, "{text}");
    }
}

#[test]
fn versions_are_decimal_only_where_the_files_order_shows_it() {
    assert_eq!(
        texts(&search(
            "## 0.3\n- a\n## 0.25\n- b\n## 0.24\n- c",
            "from:0.25"
        )),
        ["a"]
    );
    assert_eq!(versions("## 0.9\n- a\n## 0.10\n- b"), ["0.10", "0.9"]);
}

#[test]
fn front_matter_and_a_date_further_down() {
    assert_eq!(
        dates("---\nrelease: 1.2.3\ndate: 2024-05-06\n---\n\n- Fix the winch"),
        ["2024-05-06"]
    );
    assert_eq!(
        dates("## 1.0.0\n\nMind the gap.\n\n**Release date:** 2024-05-06\n\n- a"),
        ["2024-05-06"]
    );
}

#[test]
fn a_struck_release_is_yanked_and_names_that_take_turns_are_packages() {
    assert_eq!(
        column(
            &read("## ~~1.0.1~~\n- a\n## 1.0.0\n- b")["releases"],
            "yanked"
        ),
        ["true", "false"]
    );
    let text = "## Moor v3.1.0\n- a\n## Tow v1.1.0\n- b\n## Moor v3.0.0\n- c\n## Tow v1.0.0\n- d";
    assert_eq!(texts(&search(text, "project:tow from:1.0.0")), ["b"]);
}

#[test]
fn a_credit_drops_nothing_but_a_list_of_people_is_no_change() {
    assert!(
        texts(&read(
            "1.1.0\n\n  Tow it.\n  (Thanks to Demo.)\n\n  Moor it."
        ))
        .concat()
        .contains("Moor it")
    );
    check(
        "## 1.0.0\n- Tow it\n### Thank You\n- Demo Tern",
        &["1.0.0 | other | Tow it"],
    );
}

#[test]
fn what_is_a_task() {
    let tasks = |body: &str| {
        texts(&search(
            &format!("## 2.1.0\n\n{body}"),
            "is:action-required",
        ))
    };
    for (body, expected) in [
        (
            "- Knots are metric, which is technically a breaking change.",
            1,
        ),
        ("- Keep knots, to avoid a breaking change.", 0),
        ("- This is not a breaking change.", 0),
        ("- Knots are metric (*Backwards Incompatible*)", 1),
        (
            "It has two breaking changes:\n\n1. One\n2. Two\n\nAlso:\n\n- Three",
            2,
        ),
        (
            "- This release has three breaking changes:\n  - One\n  - Two\n  - Three",
            3,
        ),
        (
            "### Breaking\n\n**Knots are now metric.**\n\nWhy.\n\n**Tides are now lunar.**\n\nWhy.",
            2,
        ),
        ("**Breaking changes**\n\n* One\n\n* [FEATURE] Two", 1),
        ("### Major Changes\n\n- A big feature", 0),
        ("### Breaking\n\nRead about our versioning strategy.", 0),
        ("### Urgent Upgrade Notes\n\nThere are no urgent notes.", 0),
        ("### Breaking\n\n- NONE", 0),
    ] {
        assert_eq!(tasks(body).len(), expected, "{body}");
    }
}

#[test]
fn credits_and_kinds_in_other_spellings() {
    check(
        "## 1.0.0\n- Tow it (example/moor#7, @demo-a)\n- The colour is #224466 (#8)\n- Dropped sails\n- Bump rope to 2.1.0\n- chore: :rocket: ship\n### Behaviour changes\n- Bells ring",
        &[
            "1.0.0 | other | Tow it | #7 @demo-a",
            "1.0.0 | other | The colour is #224466 | #8",
            "1.0.0 | removal | Dropped sails",
            "1.0.0 | dependency | Bump rope to 2.1.0",
            "1.0.0 | other | chore: :rocket: ship",
            "1.0.0 | change | Bells ring",
        ],
    );
    check(
        "1.0.0\n\n#5: Tow it\n#6: Moor it",
        &[
            "1.0.0 | other | Tow it | #5",
            "1.0.0 | other | Moor it | #6",
        ],
    );
}

#[test]
fn the_first_releases_ids_find_notes_that_are_now_read_otherwise() {
    let text = "## 1.1.0\n- Tow it (example/moor#7, @demo-a)\n- The colour is #224466 (#8)\n\n## 1.0.0\n- Mend :func:`moor`";
    for (id, expected) in [
        ("394e73bfd5db", "Tow it"),
        ("c3cb99bbc08f", "The colour is #224466"),
        ("a75ee5cacb7e", "Mend moor"),
    ] {
        assert_eq!(texts(&search(text, &format!("id:{id}"))), [expected]);
    }
}

#[test]
fn files_that_end_alike_in_two_folders_are_two_projects() {
    let files = [
        ("a/CHANGELOG.md", "## 2.0.0\n- Tow\n## 1.0.0\n- First"),
        ("b/CHANGELOG.md", "## 3.0.0\n- Moor\n## 1.0.0\n- First"),
    ];
    assert_eq!(texts(&ask(&files, "project:a from:1.0.0")), ["Tow"]);
}

#[test]
fn a_vendors_build_means_its_upstream_release() {
    let text = "## 1.2.1\n- Tow\n## 1.2.0\n- Moor\n## 1.1.0\n- First";
    for query in [
        "from:1.2.0-eks-a5565ad",
        "from:v1.2.0+k3s1 to:1.2.1-gke.100",
    ] {
        assert_eq!(texts(&search(text, query)), ["Tow"]);
    }
}

#[test]
fn text_that_was_once_a_note_is_in_no_list_and_its_id_still_finds_it() {
    let credit = by(7, "demo-a");
    let text = format!(
        "## 1.0.0\n- NONE {}\n- Fixes & Small Changes\n  - Oil the winch\n- Ports move. {credit} [SIG Node]\n  - Probes need a key. {credit} [SIG Node]",
        by(5, "demo-a")
    );
    assert_eq!(changes(&read(&text)).len(), 2);
    for id in [
        "987495a92fd4",
        "4d4a37380104",
        "9afb6391d423",
        "ef421cc2b6d4",
    ] {
        assert_eq!(
            changes(&search(&text, &format!("id:{id}"))).len(),
            1,
            "{id}"
        );
    }
}
