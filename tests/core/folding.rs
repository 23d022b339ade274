//! Which entries are one change.

use relsift::internal::link::View;
use relsift::internal::present::Row;

use crate::support::*;

fn releases_of_each(export: &serde_json::Value) -> Vec<String> {
    changes(export)
        .iter()
        .map(|change| column(&change["entries"], "release").join(" "))
        .collect()
}

#[test]
fn a_final_release_gives_the_wording_and_its_pre_release_the_sigs() {
    let text = format!(
        "# v1.2.0\n- Edited {0}\n# v1.2.0-alpha.1\n- Draft {0} [SIG Node]",
        by(1, "demo-a")
    );
    assert_eq!(
        digest(&text),
        ["1.2.0 | other | Edited | #1 @demo-a sig:node"]
    );
    assert_eq!(texts(&search(&text, "draft")), ["Edited"]);
}

#[test]
fn backports_fold_by_pr_or_by_wording() {
    let file = |version: &str, pr: u32| {
        format!(
            "# v{version}\n- Short {}\n- Fixed a stall when two locks open. {} [SIG Node]",
            by(1, "demo-a"),
            by(pr, "demo-a")
        )
    };
    let export = ask(
        &[
            ("CHANGELOG-1.2.md", &file("1.2.5", 20)),
            ("CHANGELOG-1.3.md", &file("1.3.1", 30)),
        ],
        "is:backport",
    );
    assert_eq!(releases_of_each(&export), ["1.3.1 1.2.5", "1.3.1 1.2.5"]);
}

#[test]
fn stock_wording_joins_nothing_even_across_branches() {
    let file = |version: &str| {
        format!("## {version}\n- Fix typo\n- Minor bug fixes and performance improvements")
    };
    assert_eq!(
        changes(&ask(
            &[
                ("CHANGELOG-1.2.md", &file("1.2.5")),
                ("CHANGELOG-1.3.md", &file("1.3.1"))
            ],
            ""
        ))
        .len(),
        4
    );
}

#[test]
fn the_same_words_later_on_one_line_of_history_are_another_change() {
    assert_eq!(
        changes(&read(
            "## 1.3.1\n- Regenerated the harbour client\n## 1.2.1\n- Regenerated the harbour client"
        ))
        .len(),
        2
    );
}

#[test]
fn within_a_release_neither_wording_nor_pr_alone_is_identity() {
    let text = format!(
        "# v1.2.0\n- Fixed a stall when locks open {}\n- Fixed a stall when locks open {}\n- Another part of it {0}\n### Added\n- Horn\n### Removed\n- Horn",
        by(1, "demo-a"),
        by(2, "demo-a")
    );
    assert_eq!(changes(&read(&text)).len(), 5);
}

#[test]
fn an_issue_that_two_releases_cite_joins_nothing() {
    assert_eq!(
        changes(&read(
            "## 1.1.0\n- Revert the horn (#7)\n## 1.0.0\n- Add a horn (#7)"
        ))
        .len(),
        2
    );
}

#[test]
fn a_theme_that_cites_a_pr_does_not_take_its_place() {
    let text = format!(
        "# v1.2.0\nSee [this]({REPOSITORY}/pull/1) for more.\n\n- Edited {0}\n# v1.2.0-rc.1\n- Draft {0}",
        by(1, "demo-a")
    );
    assert_eq!(
        releases_of_each(&read(&text)),
        ["1.2.0", "1.2.0 1.2.0-rc.1"]
    );
}

#[test]
fn loading_a_file_twice_or_a_newer_copy_doubles_nothing() {
    assert_eq!(
        ask(&[("notes.md", SAMPLE), ("copy.md", SAMPLE)], ""),
        read(SAMPLE)
    );
    let (old, new) = ("## 1.0.0\n- First", "## 1.1.0\n- Second\n## 1.0.0\n- First");
    assert_eq!(
        texts(&ask(&[("CHANGELOG.md", old), ("CHANGELOG.md", new)], "")),
        ["Second", "First"]
    );
}

#[test]
fn nothing_folds_across_projects() {
    let ours = format!(
        "# v1.0.0\n- Fixed a stall when locks open {}",
        by(1, "demo-a")
    );
    let files = [
        ("CHANGELOG.md", ours.as_str()),
        ("CHANGELOG.md", &ours.replace("harbourd", "airfield")),
    ];
    assert_eq!(changes(&ask(&files, "")).len(), 2);
    assert_eq!(
        column(&ask(&files, "project:airfield")["changes"], "project"),
        ["example/airfield"]
    );
}

/// Permalinks and stored ticks hold these ids. If this fails, they break.
#[test]
fn ids_never_change() {
    let text = format!(
        "# v1.0.0\n### CVE-2099-0001: Hatch\nText.\n## Feature\n- Generated {}\n- Written *by* hand (#2)",
        by(1, "demo-a")
    );
    insta::assert_snapshot!(column(&read(&text)["changes"], "id").join(" "));
}

#[test]
fn a_backport_that_says_more_points_to_its_original_and_back() {
    let bump = "Bump the winch driver to v1.1.5 against rust";
    let newer = format!(
        "# v1.3.1\n- {bump} {}\n- Repaint the winch driver's cabin in green {}\n# v1.3.0\n- Start {}",
        by(10, "demo-a"),
        by(11, "demo-a"),
        by(1, "demo-b")
    );
    let older = format!(
        "# v1.2.4\n- {bump}, and stop the anchor chain from jamming whenever the tide turns during loading {}",
        by(20, "demo-a")
    );
    let mut engine = engine(&[("CHANGELOG-1.3.md", &newer), ("CHANGELOG-1.2.md", &older)]);
    let mut pointed_at = |query: &str| -> Vec<String> {
        let (_, rows) = show(&mut engine, query, View::Notes);
        let Some(Row::Change(card)) = rows.last() else {
            panic!()
        };
        card.in_other_words
            .iter()
            .map(|copy| copy.releases.clone())
            .collect()
    };
    assert_eq!(pointed_at("#10"), ["1.2.4"]);
    assert_eq!(pointed_at("#20"), ["1.3.1"]);
    assert!(pointed_at("#11").is_empty());
    for query in ["in:1.3.1 #20", "in:1.2.4 #10"] {
        let (overview, _) = show(&mut engine, query, View::Notes);
        let way = &overview.empty.as_ref().unwrap().shortcuts[0].query;
        let found = ask_engine(&mut engine, way);
        assert_eq!(
            column(&found["changes"][0]["entries"], "release"),
            [&query[3..8]]
        );
        assert!(
            overview.advice[0].message.contains("in other words"),
            "{query}"
        );
    }
}
