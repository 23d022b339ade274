//! Changelogs that are not markdown, and the less usual ways to say that something breaks.

use relsift::Format;
use relsift::internal::model::Refusal;
use relsift::internal::present::{Notice, notice_sentences};

use crate::support::*;

fn tasks(text: &str) -> Vec<String> {
    texts(&search(text, "is:action-required"))
}

#[test]
fn plain_releases_are_known_by_their_habit() {
    for text in [
        "Revision history for Sea::Rope\n\n2.10  Wed Oct 30 19:48:43 CET 2013\n\t- Longer\n\n2.09  Thu Oct 17 19:38:55 2013\n\t- First\n",
        "version 2.10: Tue 21 May 16:26:30 CEST 2019\n\n\t- Longer\n\nversion 2.09: Mon 22 Jan 18:14:44 CET 2018\n\n\t- First\n",
        "* Noteworthy changes in release 2.10 (2022-09-02) [stable]\n\n** Bug fixes\n\n  Longer\n\n--------\nRope 2.09\n\n* First\n\nRope 2.08\n\n* Zeroth\n",
        "NEWS for the Rope 2.10 release\n\n\t* Longer\n\nNEWS for the 2.09 release\n\n\t* First\n",
        "=== 2.10 / 2020-01-02\n\n* Longer\n\n=== 2.09 / 2019-01-02\n\n* First\n",
    ] {
        assert_eq!(versions(text)[..2], ["2.10", "2.09"], "{text}");
        assert_eq!(texts(&search(text, "release:2.10")), ["Longer"], "{text}");
    }
    assert_eq!(
        versions("## 13.1\n- a\n## 13\n- b\n## 12.4\n- c"),
        ["13.1", "13", "12.4"]
    );
    assert_eq!(versions("## 1.0.0\n- a\n## 404\n- b"), ["1.0.0"]);
}

#[test]
fn the_less_usual_openings_of_plain_text_give_their_releases() {
    let centred = |version: &str| format!("{0}Rope\n{0}Version {version}\n\n", " ".repeat(24));
    let sentence = |new: &str, old: &str| {
        format!(
            "-----\nThis file lists the changes between this version, rope-{new}, and\nthe one before, rope-{old}.\n\n"
        )
    };
    for text in [
        "2.10 Wed Oct 30 19:48:43 2013\n\t- Longer\n2.09 Thu Oct 17 19:38:55 2013\n\t- First\n2.08  (by a deckhand)\n\t- Zeroth\n".into(),
        "2.11 Wed Oct 30 19:48:43 2013\n- Last\n\n2.10\n- Longer\n\n2.09 Thu Oct 17 19:38:55 2013\n- First\n".into(),
        format!("{}* Longer\n\n{}* First\n", centred("2.10"), centred("2.09")),
        format!("{}* Longer\n\n{}* First\n", sentence("2.10-release", "2.09"), sentence("2.09", "2.08")),
        "Changes since 2.10\n1. Last\n\nChanges since 2.09\n1. Longer\n\nChanges since 2.08\n1. First\n".into(),
        "Changes in rope from 2.09 to 2.10:\n  * Longer\n\nChanges in rope from 2.08 to 2.09:\n  * First\n".into(),
    ] {
        assert_eq!(texts(&search(&text, "release:2.10")), ["Longer"], "{text}");
        assert_eq!(texts(&search(&text, "release:2.09")), ["First"], "{text}");
    }
    assert_eq!(
        versions(
            "Version 1.3 - 1992-09.\nVersion 1.2 - 1992-07.\n* Longer\n\nVersion 1.1 - 1992-01.\n* First\n"
        ),
        ["1.3", "1.2", "1.1"]
    );
    let dated = |version: &str| format!("{version} Wed Oct 30 19:48:43 2013\n- Note\n\n");
    let (new, old) = (dated("1.3"), dated("1.1"));
    assert_eq!(
        versions(&format!(
            "{new}1.2 Made while the tide was out.\n- Note\n\n9.9 is a number that means nothing here.\n\n{old}"
        )),
        ["1.3", "1.2", "1.1"]
    );
    assert_eq!(
        versions(&format!(
            "{new}Changes since 1.2:\n- a\n\n{old}Changes since 1.0:\n- b\n\n{}",
            dated("1.0")
        )),
        ["1.3", "1.1", "1.0"]
    );
    assert_eq!(
        versions("1.0\n~~~\n* First\n\n1.0.1\n~~~~~\n* Longer\n"),
        ["1.0.1", "1.0"]
    );
    assert_eq!(
        versions("## 3.1.0b2 - May, 2023\n- a\n## 3.1.0b1 - April, 2023\n- b"),
        ["3.1.0b2", "3.1.0b1"]
    );
}

#[test]
fn an_id_from_before_a_file_was_read_better_still_finds_its_note() {
    // The second release gave "Longer" this id, under no release.
    let text = "Rope\n\n2.10  Wed Oct 30 19:48:43 2013\n- Longer\n\n2.09  Thu Oct 17 19:38:55 2013\n- First\n";
    assert_eq!(texts(&search(text, "id:ac47444e7617")), ["Longer"]);
    // It gave "Tie" this one, as not yet released.
    let text = "## [Unreleased]\n## [1.4.0/0.9.0] 2024-10-11\n- Tie\n## [1.3.1] 2024-02-07\n- Cut";
    assert_eq!(texts(&search(text, "id:e16855f42ffa")), ["Tie"]);
}

#[test]
fn what_says_that_it_breaks_is_a_task() {
    for note in [
        "- **Possibly breaking, for riggers:** knots slip.",
        "- Knots slip. This change is binary-incompatible.",
        "> [!WARNING]\n> Knots slip. You must tie them again.",
        "- Rework\n  ### Breaking changes\n  - Knots slip.",
        "This release contains backwards-incompatible changes: knots slip. Consider pinning the exact version.",
    ] {
        let found = tasks(&format!("## 2.0.0\n\n{note}\n\n## 1.0.0\n- First"));
        assert!(
            found.len() == 1 && found[0].to_lowercase().contains("knots slip"),
            "{note}: {found:?}"
        );
    }
    assert_eq!(
        tasks(
            "2.0\n---\n\nIncompatible changes\n....................\n\n* Knots slip.\n\nFixes\n.....\n\n* Leak."
        ),
        ["Knots slip."]
    );
    assert_eq!(
        tasks(
            "## 2.0.0\n> [!IMPORTANT]\n> We have a new logo.\n### Breaking changes\n**A full list of the other things:**"
        ),
        [""; 0]
    );
    assert_eq!(
        texts(&search(
            "## 1.0.0\n- Known issue: fixed a hang.\n- Known issue: it hangs.",
            "is:known-issue"
        )),
        ["Known issue: it hangs."]
    );
}

#[test]
fn a_revert_that_names_a_release_and_its_code_takes_the_task_away() {
    let text = "## 3.0.0\n- Revert the new default\n\n  This reverts the change in version 2.0.0 that made `--wet` the default.\n## 2.0.0\n- BREAKING: `--wet` is the default\n- BREAKING: `--dry` is gone\n## 1.0.0\n- First";
    let plan = load(&[("a.md", text)])
        .export("from:1.0.0", Format::Markdown)
        .unwrap()
        .text;
    assert!(
        plan.contains("[ ] BREAKING: `--dry`") && !plan.contains("[ ] BREAKING: `--wet`"),
        "{plan}"
    );
}

#[test]
fn a_month_and_a_calendar_version_are_dates() {
    let text = "## 2026.08.19\n- Newest\n## 3.5.0 (2021-06)\n- Month\n## 3.4.0 (May 2020)\n- Older";
    assert_eq!(
        texts(&search(text, "since:2021-06-15")),
        ["Newest", "Month"]
    );
    assert_eq!(texts(&search(text, "until:2020")), ["Older"]);
}

#[test]
fn a_pasted_address_finds_its_note_and_a_repeated_commit_is_one_row() {
    let repeated = format!("- Tow ([abcdef1]({REPOSITORY}/commit/abcdef1))");
    let text = format!("## 2.0.0-rc.2\n{repeated}\n- Moor (#12)\n## 2.0.0-rc.1\n{repeated}");
    assert_eq!(changes(&read(&text)).len(), 2);
    assert_eq!(
        column(
            &search(&text, &format!("{REPOSITORY}/pull/12/files"))["changes"][0]["entries"],
            "line"
        ),
        ["3"]
    );
}

#[test]
fn a_release_in_development_is_no_target() {
    assert_eq!(
        search(
            "## 3.0\n*In development*\n- a\n## 2.0\n- b\n## 1.0\n- c",
            "from:1.0"
        )["upgrade"]["to"],
        "2.0"
    );
}

#[test]
fn refusals_for_one_cause_are_one_sentence() {
    let refused = |name: &str, refusal| Notice::Refused {
        name: name.into(),
        refusal,
    };
    let notices = [
        refused("a", Refusal::Empty),
        refused("b", Refusal::Binary),
        refused("c", Refusal::Empty),
    ];
    let sentences = notice_sentences(notices.iter());
    assert!(
        sentences.len() == 2 && sentences[0].ends_with(": a, c."),
        "{sentences:?}"
    );
}

#[test]
fn a_release_may_be_named_by_its_date_its_title_or_a_single_number() {
    let pair = |heading: &dyn Fn(&str) -> String, new: &str, old: &str| {
        format!(
            "{}\n\n* Longer\n\n{}\n\n* First\n",
            heading(new),
            heading(old)
        )
    };
    let dotted: [&dyn Fn(&str) -> String; 11] = [
        &|version| format!("{version} Thu Mar  4 14:33:00 GMT+1 2021"),
        &|version| format!("2021-03-04:\n\n- Release {version}."),
        &|version| format!("sea-rope-{version} RELEASE NOTES"),
        &|version| format!("rope {version}.tar.gz  Thu Mar 4 2021"),
        &|version| format!("2021.03.04 - Sea Rope {version} \"Half hitch\""),
        &|version| format!("20210304 v{version}"),
        &|version| format!("Thu Mar  4 14:33:00 EDT 2021\n  Version {version}"),
        &|version| format!("2021-03-04  A Deckhand\n\n\t* Release {version}."),
        &|version| format!(" 17. V{version} - 2021-03-04"),
        &|version| format!("Sea Rope\nVersion {version}\nRelease Notes"),
        &|version| format!("{}Sea Rope {version} RELEASE NOTES", " ".repeat(14)),
    ];
    let single: [&dyn Fn(&str) -> String; 4] = [
        &|version| format!("{version} 2021-03-04"),
        &|version| format!("*** Changes in Rope {version}"),
        &|version| format!("CHANGES WITH {version}:"),
        &|version| format!("\tMajor changes between \"rope\" versions 7 and {version}"),
    ];
    let dotted = dotted.map(|heading| (pair(heading, "2.10", "2.9"), ["2.10", "2.9"]));
    let single = single.map(|heading| (pair(heading, "13", "12"), ["13", "12"]));
    for (text, expected) in dotted.into_iter().chain(single) {
        assert_eq!(versions(&text), expected, "{text}");
        assert_eq!(
            texts(&search(&text, &format!("release:{}", expected[1]))),
            ["First"],
            "{text}"
        );
    }
    assert_eq!(
        versions(
            "1.3 2021-03-04\n  - Version 0.9 dropped\n\n1.2 2021-02-04\n  - Release 0.8 is gone\n"
        ),
        ["1.3", "1.2"]
    );
    assert!(versions("Changes in row 13\n\n* Longer\n").is_empty());
}

#[test]
fn the_notes_of_a_single_release_name_it() {
    for text in [
        "rope2 1.10\n\nThis release has these fixes:\n\n o Longer\n o Stronger\n",
        "Revision history for Sea-Rope\n\n1.10   Date/time\n    - Longer\n    - Stronger\n",
    ] {
        assert_eq!(versions(text), ["1.10"], "{text}");
        assert!(
            texts(&read(text)).ends_with(&["Longer".into(), "Stronger".into()]),
            "{text}"
        );
    }
}

#[test]
fn the_word_o_at_the_start_of_a_wrapped_line_is_no_bullet() {
    assert_eq!(
        changes(&read("# 1.0.0\n\n- Corrige\n  o servidor\n")).len(),
        1
    );
}

#[test]
fn a_date_may_be_typed_as_a_calendar_version_is() {
    let text = "## 2026.08.19\n- Newest\n## 2026.07.01\n- Older";
    assert_eq!(texts(&search(text, "since:2026.08.19")), ["Newest"]);
}

#[test]
fn a_phrase_before_a_colon_is_no_component() {
    let export =
        read("## 1.0.0\n- With a crane: lift\n- For tugs: tow\n- Part 2: moor\n- winch: wind");
    let components = changes(&export)
        .iter()
        .flat_map(|change| strings(&change["components"]));
    assert_eq!(components.collect::<Vec<_>>(), ["winch"]);
}

#[test]
fn a_commit_is_no_component_and_a_wrapped_word_no_label() {
    let text = "## 2.0.0\nThis release makes every rope longer and stronger. Here are some\nhighlights:\n\n* [MAINT e9d448]: Tie faster\n";
    let report = read(text);
    assert!(texts(&report)[0].ends_with("Here are some highlights:"));
    assert_eq!(changes(&report)[1]["components"], serde_json::json!([]));
}

#[test]
fn a_sentence_about_features_names_no_gate() {
    let plan = |note: &str| {
        let text = format!("## 2.0.0\n- {note}\n## 1.0.0\n- First");
        let export = load(&[("rope.md", &text)]).export("from:1.0.0 to:2.0.0", Format::Markdown);
        export.unwrap().text.contains("Feature gates")
    };
    assert!(plan("Enable the `FastKnots` feature gate"));
    assert!(plan("The FastKnots feature is on by default"));
    assert!(!plan(
        "Use the features of modern CPUs, and aggregate PowerShell logs"
    ));
}
