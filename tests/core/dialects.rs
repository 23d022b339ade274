//! One small changelog for each way of writing them.

use crate::support::*;

/// `@@` stands for the repository's address.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(digest(&text.replace("@@", REPOSITORY)), expected);
}

#[test]
fn keep_a_changelog_with_reference_links() {
    check(
        "# Changelog\nAbout this file.\n## [1.1.0] - 2024-06-02\n### Deprecated\n- Paper charts ([#12], [#13])\n### Security\n- [Seal hatches][seal]\n\n[#12]: @@/pull/12\n[#13]: @@/pull/13\n[SEAL]: @@/pull/14",
        &[
            "1.1.0 | deprecation | Paper charts | #12 #13",
            "1.1.0 | security | Seal hatches | #14",
        ],
    );
}

#[test]
fn conventional_changelog_and_release_please() {
    check(
        "## [2.0.0](@@/compare/v1.0.0...v2.0.0) (2025-03-04)\n### ⚠ BREAKING CHANGES\n* **api:** drop knots\n### Bug Fixes\n* **tides:** keep the offset ([#38](@@/issues/38)) ([abc1234](@@/commit/abc1234def)), closes [#7](@@/issues/7)",
        &[
            "2.0.0 | removal! | api: drop knots | component:api",
            "2.0.0 | fix | tides: keep the offset | #38 #7 component:tides",
        ],
    );
}

#[test]
fn conventional_prefixes() {
    check(
        "## 1.0.0\n- feat(cli)!: new flags\n- docs: a guide\n- chore(deps): bump rope from 1.0.0 to 1.1.0",
        &[
            "1.0.0 | feature! | feat(cli)!: new flags | component:cli",
            "1.0.0 | documentation | docs: a guide",
            "1.0.0 | dependency | chore(deps): bump rope from 1.0.0 to 1.1.0",
        ],
    );
}

#[test]
fn git_cliff() {
    check(
        "## [0.2.0] - 2024-01-02\n### 🚜 Refactor\n- *(config)* [**breaking**] Rename a key ([#5](@@/issues/5)) - ([1234567](@@/commit/1234567890))\n## New Contributors ❤️\n* @demo-a made their first contribution",
        &["0.2.0 | other! | (config) [breaking] Rename a key | #5 component:config"],
    );
}

#[test]
fn changesets() {
    check(
        "# @demo/tower\n## 3.0.0\n### Major Changes\n- [#22](@@/pull/22) [`fdfdc93`](@@/commit/fdfdc93efe) Thanks [@demo-a](https://github.com/demo-a)! - Needs @demo/crane now\n### Patch Changes\n- 51c8b0d: Quieter horn",
        &[
            "3.0.0 | other! | Needs @demo/crane now | #22 @demo-a",
            "3.0.0 | other | Quieter horn",
        ],
    );
}

#[test]
fn githubs_generated_notes() {
    check(
        "## v1.0.0\n## What's Changed\n* Support @media rules by @demo-a and @demo-b in @@/pull/3\n\n**Full Changelog**: @@/compare/v0.9.0...v1.0.0",
        &["1.0.0 | other | Support @media rules | #3 @demo-a @demo-b"],
    );
}

#[test]
fn towncrier() {
    check(
        "## [25.1.0](@@/tree/25.1.0) - 2025-01-25\n### Backwards-incompatible Changes\n- Ropes are metric.\n\n  Convert yours.\n  [#9](@@/issues/9)",
        &["25.1.0 | other! | Ropes are metric. / Convert yours. #9 | #9"],
    );
}

#[test]
fn prometheus_tags() {
    check(
        "## 1.2.0 / 2021-07-15\n* [BUGFIX] perf: Count twice less #15\n* [CHANGE] Rename a gauge #16 #17",
        &[
            "1.2.0 | fix | [BUGFIX] perf: Count twice less | #15 component:perf",
            "1.2.0 | change | [CHANGE] Rename a gauge | #16 #17",
        ],
    );
}

#[test]
fn hashicorp_paragraph_labels() {
    check(
        "## 3.0.0 (May 12, 2026)\n\nBREAKING CHANGES:\n\n* resource/pier: No more `b64` [GH-118]\n\n**Fixed bugs:**\n* A leak [\\#2](@@/pull/2) ([demo-a](https://github.com/demo-a))",
        &[
            "3.0.0 | other! | resource/pier: No more b64 | #118 component:resource/pier",
            "3.0.0 | fix | A leak | #2 @demo-a",
        ],
    );
}

#[test]
fn commit_tables_in_pipes_and_html() {
    check(
        "# 2.0.0\n### @demo/build\n| Commit | Type | Description |\n| -- | -- | -- |\n| [1234567](@@/commit/1234567) | feat | split the stats |\n\n# 1.0.0\n\
         <table>\n<tr><td colspan=3><h3>@demo/core (1.0.0)</h3></td></tr>\n<tr><td>Commit<td>Description<td>Notes</tr>\n\
         <tr><td><a href=\"@@/commit/7654321\"><img title=\"Bug Fix\" src=\"x\" /></a></td>\n<td>keep defer</td><td><a href=\"@@/issues/20\">#20</a></td></tr>\n</table>",
        &[
            "2.0.0 | feature | split the stats | component:@demo/build",
            "1.0.0 | fix | keep defer (#20) | #20 component:@demo/core",
        ],
    );
}

#[test]
fn other_tables_stay_in_their_prose() {
    check(
        "# 1.0.0\nNew defaults.\n\n| Option | Value |\n| - | - |\n| speed | 4 |",
        &["1.0.0 | other | New defaults. / Option Value / speed 4"],
    );
}

#[test]
fn details_blocks_and_front_matter() {
    check(
        "---\ntitle: 9.9.9\n---\n## 1.0.0\n<details>\n<summary>Bug fixes</summary>\n\n- A leak (#4)\n</details>",
        &["1.0.0 | fix | A leak | #4"],
    );
}

#[test]
fn prose_only_releases() {
    check(
        "## 1.0.1\nThis mends the horn.\n\nIt was too loud.\n## 1.0.0\nFirst release.",
        &[
            "1.0.1 | other | This mends the horn. / It was too loud.",
            "1.0.0 | other | First release.",
        ],
    );
}

#[test]
fn other_languages_and_emoji() {
    check(
        "## 1.0.0\n### Исправлено\n- а\n### Hinzugefügt\n- b\n### :bug:\n- c\n## 0.9.0\n- Crane\n  - 🐞 修复吊臂。[#5](@@/pull/5) [@demo-a](https://github.com/demo-a)",
        &[
            "1.0.0 | fix | а",
            "1.0.0 | feature | b",
            "1.0.0 | fix | c",
            "0.9.0 | fix | Crane: 🐞 修复吊臂。 | #5 @demo-a component:crane",
        ],
    );
}

#[test]
fn a_reference_that_the_sentence_needs_stays_in_it() {
    check(
        "## 1.0.0\n- A test for #27 (#31)\n- Colour `#123` by default",
        &[
            "1.0.0 | other | A test for #27 | #31 #27",
            "1.0.0 | other | Colour #123 by default",
        ],
    );
}

#[test]
fn ghsa_ids_stand_beside_cves() {
    check(
        "## 1.0.0\n- Seal it, cve-2099-12345 and GHSA-aaaa-22bb-cc33",
        &[
            "1.0.0 | other | Seal it, cve-2099-12345 and GHSA-aaaa-22bb-cc33 | CVE-2099-12345 GHSA-aaaa-22bb-cc33",
        ],
    );
}

#[test]
fn text_copied_from_a_rendered_page() {
    let expected = [
        "1.9.3 | feature | Tugs come in pairs | #5 @demo-a",
        "1.9.3 | feature | Horns too | #6 @demo-b",
        "1.9.2 | fix | No more stalls",
    ];
    check(
        "v1.9.3\nFeatures\n• Tugs come in pairs by @demo-a in #5\n• Horns too by @demo-b in #6\nv1.9.2\nBug Fixes\n• No more stalls",
        &expected,
    );
    check(
        "v1.9.3 Latest\nFeatures\nTugs come in pairs by @demo-a in #5\nHorns too by @demo-b in #6\nv1.9.2\nBug Fixes\nNo more stalls",
        &expected,
    );
}

#[test]
fn copied_text_keeps_its_dependencies_and_sets_its_downloads_aside() {
    let text = "v1.1.0\nDownloads for v1.1.0\nSource Code\n\nfilename\tsha512 hash\n\nContainer Images\n\nname\tarchitectures\n\nChangelog since v1.0.0\nFeature\nNew images:\nbase:harbour-v3.0.0\n\nDependencies\nAdded\nexample.org/buoy: v0.1.0\n\nChanged\nexample.org/rope: v0.1.0 → v0.2.0\n\nv1.0.0\nFirst launch";
    let export = load(&[("a.txt", text)])
        .export("from:1.0.0", relsift::Format::Json)
        .unwrap()
        .text;
    let answer: serde_json::Value = serde_json::from_str(&export).unwrap();
    assert_eq!(answer["releases"].as_array().unwrap().len(), 2);
    assert_eq!(
        answer["upgrade"]["dependencies"].as_array().unwrap().len(),
        2
    );
    assert!(!export.contains("sha512") && !export.contains("architectures"));
}

#[test]
fn a_first_verb_gives_a_kind_only_where_no_label_does() {
    let export = read("## 1.0.0\n- Fixed a\n### Added\n- Fixed b");
    assert_eq!(
        column(&export["changes"], "kinds"),
        [r#"["fix"]"#, r#"["feature"]"#]
    );
    assert_eq!(
        column(&export["changes"], "kind_inferred"),
        ["true", "false"]
    );
}

#[test]
fn a_commit_hash_before_the_note_is_a_credit() {
    check(
        "## 1.0.0\n* a1b2c3d fix(brew): wrong tap\n* \\[[`7079c06`](@@/commit/7079c06)] - **(SEMVER-MAJOR)** **tls**: drop v1 [#5](@@/pull/5)",
        &[
            "1.0.0 | fix | fix(brew): wrong tap | component:brew",
            "1.0.0 | removal! | (SEMVER-MAJOR) tls: drop v1 | #5 component:tls",
        ],
    );
}

#[test]
fn restructured_text_with_sphinx_roles() {
    check(
        "Version 3.0\n-----------\n\nFixes\n~~~~~\n\n- Mend :func:`moor`. :issue:`12`",
        &["3.0 | fix | Mend moor. | #12"],
    );
}

#[test]
fn a_bot_is_an_author() {
    check(
        "## 1.0.0\n* Bump rope from 1.0 to 1.1 by @demo[bot] in @@/pull/14",
        &["1.0.0 | dependency | Bump rope from 1.0 to 1.1 | #14 @demo"],
    );
}

#[test]
fn prose_that_announces_breakage_needs_action() {
    check(
        "## 2.0.0\n**This release contains breaking changes.**\n\n- A non-breaking change: x",
        &[
            "2.0.0 | other! | This release contains breaking changes.",
            "2.0.0 | change | A non-breaking change: x",
        ],
    );
}

#[test]
fn a_commit_table_after_breaking_changes_is_not_breaking() {
    check(
        "# 2.0.0\n## Breaking Changes\n### tower\n- No knots\n### crane\n| Type | Description |\n|-|-|\n| fix | lift less |",
        &[
            "2.0.0 | other! | No knots | component:tower",
            "2.0.0 | fix | lift less | component:crane",
        ],
    );
}

#[test]
fn a_copied_releases_page_brings_its_dates_and_not_its_buttons() {
    let release = |date, version| {
        format!(
            "{date}\n@demo-a demo-a\n v{version}\n 3ca179b\nCompare\nWhat's Changed\nHorn {version} by @demo-b in #7\nAssets 24\n👍 12\n12 people reacted\n"
        )
    };
    let text = format!(
        "Releases Tags\n{}{}",
        release("Mar 5, 2024", "2.1.0"),
        release("Feb 16, 2024", "2.0.0")
    );
    check(
        &text,
        &[
            "2.1.0 | other | Horn 2.1.0 | #7 @demo-b",
            "2.0.0 | other | Horn 2.0.0 | #7 @demo-b",
        ],
    );
    assert_eq!(
        column(&read(&text)["releases"], "date"),
        ["2024-03-05", "2024-02-16"]
    );
}

#[test]
fn an_author_that_the_sentence_needs_stays_in_it() {
    check(
        "## 1.0.0\n- A translation from [@demo-a](https://github.com/demo-a).",
        &["1.0.0 | other | A translation from @demo-a. | @demo-a"],
    );
}

#[test]
fn sphinx_links_and_roles_are_read_and_link_targets_left_out() {
    let text = "1.0.0\n=====\n\n- Moor by `the book <https://f.example/b>`_.\n  `#12 <https://github.com/o/r/issues/12>`__\n\
                - Tow `a_b`_ by {user}`demo-a` ({pr}`13`)\n\n.. _a_b: https://f.example/ab";
    assert_eq!(
        digest(text),
        [
            "1.0.0 | other | Moor by the book. | #12",
            "1.0.0 | other | Tow a_b | #13 @demo-a"
        ]
    );
}

#[test]
fn labels_are_read_past_an_advisorys_id_and_a_closing_address_is_a_credit() {
    assert_eq!(
        digest("- **(CVE-2099-0001)** **hatch**: fix the seal <https://github.com/o/r/pull/7>"),
        ["- | fix | (CVE-2099-0001) hatch: fix the seal | #7 component:hatch CVE-2099-0001"]
    );
}
