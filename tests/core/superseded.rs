//! Reworded backports, notes that later ones undo, and whether a release has a change.

use relsift::Format;
use serde_json::Value;

use crate::support::*;

fn branches(patch: &str, next: &str, query: &str) -> Value {
    let old = format!(
        "# v1.1.1\n- {patch} {} [SIG Node]\n# v1.1.0\n- First {}",
        by(11, "demo-a"),
        by(1, "demo-b")
    );
    let new = format!("# v1.2.0\n- {next} {} [SIG Node]", by(10, "demo-a"));
    ask(
        &[("CHANGELOG-1.1.md", &old), ("CHANGELOG-1.2.md", &new)],
        query,
    )
}

#[test]
fn a_reworded_backport_folds_and_a_different_change_does_not() {
    for (patch, next, is_one) in [
        (
            "Fix a race in the winch when tides turn",
            "Fixed a race in the winch when tides turn.",
            true,
        ),
        (
            "Fix a 1.1 regression: winches jam at low tide",
            "Fixes a regression where winches jammed at low tide",
            true,
        ),
        (
            "Update the rope library that winches use to 1.4",
            "Update the rope library that winches use to 1.5",
            false,
        ),
        (
            "Fix dropped lines when scaling inner winches at low tide",
            "Fix dropped lines when scaling outer winches at low tide",
            false,
        ),
        (
            "Winches are compiled using go1.15.7 today",
            "Winches are compiled using go1.15.10 today",
            false,
        ),
        (
            "Fix a race in the winch when tides turn",
            "Fix a leak in the pump when tides turn",
            false,
        ),
    ] {
        assert_eq!(
            changes(&branches(patch, next, "from:1.1.1 to:1.2.0")).is_empty(),
            is_one,
            "{patch}"
        );
    }
}

#[test]
fn a_release_has_what_its_ancestors_have() {
    let answer = |query| {
        strings(
            &branches(
                "Fix the winch at low tide, at last",
                "Fix the winch at low tide, at last",
                query,
            )["answers"],
        )
    };
    let firsts = "The first release with it on each branch: 1.1.1, 1.2.0.";
    assert_eq!(
        answer("#10 in:1.1.1"),
        [format!("Yes: 1.1.1 brought it. {firsts}")]
    );
    assert!(answer("#10 in:1.1.0")[0].starts_with("No: neither 1.1.0"));
    assert!(answer("#1 in:1.2.0")[0].starts_with("Yes: 1.2.0 has it, through 1.1.0."));
    assert!(answer("#10 in:1.1.9")[0].starts_with("Cannot tell"));
    assert!(answer("#99 in:1.1.1")[0].starts_with("Cannot tell"));
}

fn superseded(text: &str, query: &str) -> Vec<String> {
    let plan = load(&[("notes.md", &format!("{text}\n## 1.0.0\n- First"))])
        .export(query, Format::Markdown)
        .unwrap()
        .text;
    let section = plan
        .split("## Undone or superseded")
        .nth(1)
        .unwrap_or_default();
    section
        .lines()
        .filter_map(|line| Some(line.strip_prefix("- ")?.split(" (").next()?.into()))
        .collect()
}

#[test]
fn a_reverted_change_is_set_aside_only_if_the_target_has_the_revert() {
    let text = "## 1.2.0\n- Revert #5 for now, since boats sank\n- The old tide table plugins have been restored.\n## 1.1.0\n- Tow faster (#5)\n- The old tide table plugins have been removed.";
    assert_eq!(
        superseded(text, "from:1.0.0"),
        [
            "Tow faster",
            "The old tide table plugins have been removed."
        ]
    );
    assert!(superseded(text, "from:1.0.0 to:1.1.0").is_empty());
}

#[test]
fn a_prereleases_task_is_set_aside_only_if_the_final_release_repeats_the_rest() {
    let early = "## 2.0.0-rc.1\n- feat!: knots are metric from now on\n- Winches are painted in bright red\n- Buoys are painted in bright green";
    let full = format!(
        "## 2.0.0\n- Winches are painted in bright red\n- Buoys are painted in bright green\n{early}"
    );
    assert_eq!(
        superseded(&full, "from:1.0.0"),
        ["**Action required:** feat!: knots are metric from now on"]
    );
    assert!(superseded(&format!("## 2.0.0\n- Ship it\n{early}"), "from:1.0.0").is_empty());
}

#[test]
fn only_the_last_bump_counts_and_a_fixed_known_issue_is_none() {
    let text = "## 1.2.0\n- Now built with Go 1.21.2\n- Mend the winch (#9)\n## 1.1.0\n- Now built with Go 1.21.1\n### Known issues\n- The winch jams. The fix is #9, soon.\n- The pump leaks.";
    let mut set_aside = superseded(text, "from:1.0.0");
    set_aside.sort();
    assert_eq!(
        set_aside,
        [
            "Now built with Go 1.21.1",
            "The winch jams. The fix is #9, soon."
        ]
    );
}
