//! What the upgrade report puts where, and what its summary claims.

use relsift::Format;

use crate::support::*;

fn plan(text: &str, query: &str) -> String {
    load(&[("notes.md", text)])
        .export(query, Format::Markdown)
        .unwrap()
        .text
}

/// The first word of each item under a heading.
fn under(plan: &str, heading: &str) -> Vec<String> {
    let lines = plan
        .lines()
        .skip_while(|line| !(line.starts_with('#') && line.contains(heading)))
        .skip(1);
    let items = lines
        .take_while(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_prefix("- "));
    items
        .map(|item| {
            item.split(|c: char| !c.is_alphanumeric())
                .find(|word| !word.is_empty())
                .unwrap()
                .into()
        })
        .collect()
}

#[test]
fn a_filter_never_gives_an_all_clear() {
    let filtered = plan(SAMPLE, "from:2.3.2 to:2.4.0 sig:cli");
    assert!(
        filtered.contains("None of the notes that match")
            && filtered.contains("None of the advisories that match")
    );
    assert!(!filtered.contains("**0**"), "{filtered}");
    assert!(plan(SAMPLE, "from:2.4.1 to:2.4.2").contains("**0** to act on · **1** CVE fixed\n"));
}

#[test]
fn the_checklist_takes_unmarked_steps_and_puts_harmless_notes_last() {
    let plan = plan(
        "## 1.1.0\n### Urgent Upgrade Notes\n- Paint is new. No action required.\n- Ropes must go\n\
         ### Changed\n- Drain each dock prior to upgrading\n- Upgrading is faster\n## 1.0.0",
        "from:1.0.0",
    );
    assert_eq!(
        [under(&plan, "Step to 1.1"), under(&plan, "Not marked")],
        [vec!["Ropes", "Paint"], vec!["Drain"]]
    );
    assert!(plan.contains("**2** to act on · **1** unmarked step"));
}

#[test]
fn wording_gives_removals_and_deprecations_but_a_mention_does_not() {
    let plan = plan(
        "## 1.1.0\n- [CHANGE] Remove the tide metrics\n- Horns are deprecated\n- Warn on deprecated bells\n\
         - See the deprecation policy\n- Options lose the deprecated flag, which will be removed\n## 1.0.0",
        "from:1.0.0",
    );
    assert_eq!(
        [under(&plan, "Removals ("), under(&plan, "Deprecations")],
        [vec!["CHANGE"], vec!["Horns", "Options"]]
    );
}

#[test]
fn a_note_may_call_itself_breaking() {
    assert_eq!(
        digest("- Omit ropes\n\n  This breaking change drops them."),
        ["- | other! | Omit ropes / This breaking change drops them."]
    );
}

#[test]
fn advisories_are_listed_worst_first() {
    let advisory = |(number, rating)| {
        format!("### CVE-2099-000{number}: Leak\nAffected versions: 1.0.0\n\nSeverity: {rating}\n")
    };
    let advisories: String = (1..)
        .zip(["Low (3.4)", "High", "Critical (10.0)", "High (8.8)"])
        .map(advisory)
        .collect();
    let plan = plan(&format!("# 1.0.1\n{advisories}# 1.0.0"), "from:1.0.0");
    assert_eq!(
        plan.split("Fixed: CVE-2099-000")
            .skip(1)
            .map(|rest| &rest[..1])
            .collect::<String>(),
        "3421"
    );
}

#[test]
fn cves_in_ordinary_notes_are_counted_and_not_left_on_another_branch() {
    let plan = plan(
        "# v1.1.0\n## Changelog since v1.0.0\n- Close CVE-2099-0001 and CVE-2099-0002\n\
         # v1.0.1\n- Patch CVE-2099-0001 here\n- Seal CVE-2099-0003\n# v1.0.0",
        "from:1.0.0",
    );
    assert!(plan.contains("**2** CVEs named in notes"));
    assert_eq!(under(&plan, "other branches"), ["Seal"]);
}

#[test]
fn a_cve_that_has_a_verdict_is_not_counted_again_for_a_note() {
    let text = "# 1.0.1\n### CVE-2099-0001\nAffected: 1.0.0\n### Fixed\n- Close CVE-2099-0001, CVE-2099-0002\n# 1.0.0";
    assert!(plan(text, "from:1.0.0").contains("**1** CVE fixed · **1** CVE named in notes"));
}
