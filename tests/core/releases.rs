//! Which headings are releases, and their dates.

use crate::support::*;

#[test]
fn atx_and_setext_headings_mix_at_any_level_in_any_order() {
    assert_eq!(
        versions("### 1.0.1\n- a\n\nVersion 2.0.0\n=====\n- b\n\n# v1.1\n- c\n\n0.9.0\n-----\n- d"),
        ["2.0.0", "1.1", "1.0.1", "0.9.0"]
    );
}

#[test]
fn sections_may_stand_at_or_above_the_releases_level() {
    assert_eq!(
        digest("## 1.1.0\n# Fixed\n- a\n## Added\n- b\n## 1.0.0\n- c"),
        [
            "1.1.0 | fix | a",
            "1.1.0 | feature | b",
            "1.0.0 | other | c"
        ]
    );
}

#[test]
fn calendar_date_only_and_loose_versions() {
    let text =
        "## Release (2025-02-01)\n## 2024.10.07-1\n## 24.1.0b2\n## v3\n## 1.15.0.pre.rc\n## 0.4";
    assert_eq!(
        versions(text),
        [
            "2025-02-01",
            "2024.10.07-1",
            "24.1.0b2",
            "3",
            "1.15.0.pre.rc",
            "0.4"
        ]
    );
}

#[test]
fn a_name_or_title_may_go_with_the_version() {
    assert_eq!(
        versions("# Harbour changelog\n## Harbour 2.1 (May 3, 2024)\n- a\n## Harbour 2.0\n- b"),
        ["2.1", "2.0"]
    );
    assert_eq!(
        versions(
            "## 2024-05-03, Version 2.1.0 'Tern' (LTS), @demo-a\n- a\n## v2.0.0 - The big one\n- b"
        ),
        ["2.1.0", "2.0.0"]
    );
    assert_eq!(
        versions("# Release notes for v3.0.0\n# Changes since v2.9.0\n- a"),
        ["3.0.0"]
    );
}

#[test]
fn each_package_of_a_monorepo_has_its_own_history() {
    let text =
        "## `tower@2.0.0`, `crane@0.3.0`\n- a\n## @demo/crane@0.2.0\n- b\n## tower@1.0.0\n- c";
    assert_eq!(
        column(&read(text)["releases"], "project"),
        ["notes.md", "notes.md", "@demo/crane"]
    );
    assert_eq!(texts(&search(text, "from:1.0.0")), ["a"]);
}

#[test]
fn unreleased_and_yanked_releases() {
    for heading in ["[Unreleased]", "master / unreleased", "vNEXT", "TBD"] {
        assert_eq!(
            versions(&format!("## {heading}\n- a\n## 1.0.0\n- b")),
            ["Unreleased", "1.0.0"]
        );
    }
    let export = search(
        "## Unreleased\n- a\n## 1.3.0 (TBD)\n- b\n## 1.2.0 [YANKED]\n- c\n## 1.1.0\n- d\n## 1.0.0",
        "from:1.0.0",
    );
    assert_eq!(
        (texts(&export), &export["releases"][2]["yanked"]),
        (vec!["d".into()], &true.into())
    );
}

#[test]
fn a_repeated_release_is_one() {
    let text = "## 1.0.0\n- a\n## 0.9.0\n## 1.0.0\n- b";
    assert_eq!(
        (versions(text), texts(&search(text, "release:1.0.0"))),
        (
            vec!["1.0.0".into(), "0.9.0".into()],
            vec!["a".into(), "b".into()]
        )
    );
}

#[test]
fn a_version_may_come_from_the_file_name() {
    let version = |name| column(&ask(&[(name, "## Fixed\n- a")], "")["releases"], "version");
    assert_eq!(version("docs/v1.11.0-rc.1.md"), ["1.11.0-rc.1"]);
    assert!(
        version("CHANGELOG-1.11.md").is_empty(),
        "a series' file name does not say which release a scrap is from"
    );
}

#[test]
fn a_mention_is_no_release() {
    let text = "# v2.0.0\n## Upgrading to 3.0.0\n## Known issues for v1.9.0\n# Harbour v2.0.0 Release Notes\n### go1.15.5\n##### 1.9.1\n\
                ```\n# v4.0.0\n```\n<!--\n# v5.0.0\n-->\n- item\n  ## 6.0.0\n\n# v1.0.0\n### 0.9.x (2020-01-01 - 2020-02-02)\n- old";
    assert_eq!(versions(text), ["2.0.0", "1.0.0"]);
}

#[test]
fn a_date_is_read_in_or_under_the_heading_and_never_guessed() {
    let export = read(
        "## 4.0.0 (July 20th, 2025)\n## 3.0.0\n\n`2024-08-17`\n\n## 2.0.0\n_Released 3 Feb 2023_\n\n- a\n## 1.0.0 - 01/02/2022",
    );
    assert_eq!(
        column(&export["releases"], "date"),
        ["2025-07-20", "2024-08-17", "2023-02-03", "null"]
    );
    assert_eq!(export["releases"][3]["date_as_typed"], "01/02/2022");
    assert_eq!(texts(&export), ["a"]);
}

#[test]
fn markdown_that_is_no_changelog_is_searchable_by_section() {
    let text = "# Harbour handbook\nWelcome aboard.\n## 1.1 Mooring\nUse two ropes.\n\n- bow\n- stern\n## 1.2 Leaving";
    assert!(versions(text).is_empty());
    assert_eq!(
        texts(&read(text)),
        [
            "Harbour handbook\nWelcome aboard.",
            "1.1 Mooring\nUse two ropes.\nbow\nstern",
            "1.2 Leaving"
        ]
    );
}

#[test]
fn a_name_may_be_glued_to_its_version_and_a_calendar_version_may_have_a_title() {
    assert_eq!(
        versions("## tug1.22.1 (released 2024-03-05)\n- a\n## tug1.22.0\n- b"),
        ["1.22.1", "1.22.0"]
    );
    assert_eq!(versions("# 2024.2: More rope\n- a"), ["2024.2"]);
}

#[test]
fn a_short_version_after_its_own_patches_is_the_release_before_them() {
    let text = "## New in tug 2.9.2\n- a\n## New in tug 2.9.1\n- b\n## New in tug 2.9\n- c\n## New in tug 2.8\n- d";
    assert_eq!(texts(&search(text, "from:2.9")), ["a", "b"]);
}

#[test]
fn a_dated_version_on_a_plain_line_counts_among_marked_headings() {
    let text = "6.1 (2024-03-01)\n\n* a\n\n5.2 (2023-03-01)\n----------------\n\n* b";
    assert_eq!(digest(text), ["6.1 | other | a", "5.2 | other | b"]);
}

#[test]
fn releases_may_be_the_items_of_one_list_if_no_heading_names_any() {
    let list = "- 1.1.0 - 2024-02-01\n  - a\n  - b\n\n- **`1.0.0`**\n    - c\n- 0.9.0 is gone";
    assert_eq!(
        digest(list),
        [
            "1.1.0 | other | a",
            "1.1.0 | other | b",
            "1.0.0 | other | c",
            "1.0.0 | other | 0.9.0 is gone"
        ]
    );
    assert_eq!(versions(&format!("## 2.0.0\n{list}")), ["2.0.0"]);
}

#[test]
fn a_name_that_extends_the_projects_is_another_package() {
    let text = "# tug 1.2.0 (2024-04-01)\n- a\n# tug-core 1.1.5 (2024-03-01)\n- b\n# Hot-fix 1.1.1 (2024-02-01)\n- c\n# tug 1.1.0 (2024-01-01)";
    assert_eq!(texts(&search(text, "from:1.1.0")), ["a", "c"]);
    assert_eq!(texts(&search(text, "project:tug-core")), ["b"]);
}

#[test]
fn headings_under_which_the_versions_start_again_are_packages() {
    let text = "## `crane`\n### 0.2.0\n- a\n### 0.1.0\n## `tower`\n### 0.2.0\n- b\n### 0.1.0";
    assert_eq!(texts(&search(text, "from:0.1.0 project:tower")), ["b"]);
    let by_era = "## Recent\n### 0.3.0\n- a\n## Older\n### 0.2.0\n- b\n### 0.1.0";
    assert_eq!(texts(&search(by_era, "from:0.1.0")), ["a", "b"]);
}

#[test]
fn pointers_to_other_changelogs_are_no_notes() {
    let text = "# Log\n* Other versions\n  * [1.x](OLD.md)\n## 2.0.0\n* [A guide](GUIDE.md)\n### 1.9.x\nSee [1.9.4 changelog](https://f.example/c)";
    assert_eq!(digest(text), ["2.0.0 | other | A guide"]);
}

#[test]
fn a_copied_page_with_dated_releases_keeps_a_note_a_line() {
    assert_eq!(
        texts(&read(
            "1.1.0 (2024-03-01)\n\nMoor here\nTow there\n\n1.0.0\n\nSail"
        )),
        ["Moor here", "Tow there", "Sail"]
    );
}

#[test]
fn an_empty_list_of_releases_is_no_note() {
    assert!(
        relsift::Changelogs::new()
            .add("releases.json", "[]\n")
            .is_err()
    );
}

#[test]
fn versions_joined_by_slashes_are_the_first_ones_release() {
    let text = "## [1.4.0/0.9.0/0.0.10] 2024-10-11\n- Tie\n## [1.4.0-rc.1/0.9.0-rc.1] 2024-09-01\n- Coil\n## [1.3.1] 2024-02-07\n- Cut";
    assert_eq!(versions(text), ["1.4.0", "1.4.0-rc.1", "1.3.1"]);
}

#[test]
fn one_link_among_many_sphinx_references_is_not_the_projects_own() {
    let notes: String = (1..30)
        .map(|number| format!("- Tie knot {number}. :issue:`{number}`\n"))
        .collect();
    let text = format!("## 1.1.0\n{notes}- Work around https://github.com/other/twine/issues/7\n");
    let export = search(&text, "\"knot 12\"");
    assert_eq!(changes(&export).len(), 1);
    assert!(!export.to_string().contains("twine"), "{export}");
}

#[test]
fn the_path_decides_between_repositories_with_as_many_links() {
    let text = "## 1.1.0\n- Tie #5\n- See https://github.com/demo/twine/pull/7\n- See https://github.com/demo/rope/pull/8";
    let export = ask(&[("rope/CHANGELOG.md", text)], "tie");
    assert_eq!(column(&export["changes"], "project"), ["demo/rope"]);
}
