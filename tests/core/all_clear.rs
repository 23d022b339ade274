//! A zero says "nothing here", so it stands only where the files show that.

use relsift::Format;
use relsift::internal::link::View;

use crate::support::*;

fn series(minor: u32) -> (String, String) {
    let pr = |number: u32| {
        by(minor * 10 + number, "demo-a").replace("example/harbourd", "kubernetes/kubernetes")
    };
    let text = format!(
        "# v1.{minor}.1\n- Mend pier {minor} {} [SIG Node]\n## Dependencies\n### Changed\n- m.example/rope: v{minor}.0.0 → v{minor}.0.1\n\
         # v1.{minor}.0\n## Urgent Upgrade Notes\n- Drain dock {minor} {} [SIG Node]",
        pr(1),
        pr(0)
    );
    (format!("CHANGELOG-1.{minor}.md"), text)
}

fn with_series<T>(minors: &[u32], act: impl Fn(&[(&str, &str)]) -> T) -> T {
    let files: Vec<_> = minors.iter().map(|&minor| series(minor)).collect();
    act(&files
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect::<Vec<_>>())
}

fn export(minors: &[u32], query: &str, format: Format) -> relsift::Export {
    with_series(minors, |files| load(files).export(query, format).unwrap())
}

fn plan(text: &str, query: &str) -> String {
    load(&[("notes.md", text)])
        .export(query, Format::Markdown)
        .unwrap()
        .text
}

#[track_caller]
fn assert_no_zero(plan: &str) {
    assert!(
        plan.split([' ', '\n', '*', '(', ')'])
            .all(|word| word != "0")
            && !plan.contains("No note on"),
        "{plan}"
    );
}

#[test]
fn a_missing_series_gives_no_totals_and_no_verdicts_that_rest_on_it() {
    let query = "from:1.27.1 to:1.28.0";
    let plan = export(&[26, 27], query, Format::Markdown);
    assert_eq!(plan.warnings, ["Cannot answer: 1.28 is not loaded."]);
    assert_no_zero(&plan.text);
    assert!(
        !plan.text.contains("rope") && !plan.text.contains("Mend pier"),
        "{}",
        plan.text
    );
    assert!(
        export(&[26, 27], query, Format::Csv)
            .text
            .contains(",warning,,Cannot answer: 1.28 is not loaded.")
    );
    let report = with_series(&[26, 27], |files| ask(files, query))["upgrade"].clone();
    assert_eq!(
        (&report["complete"], &report["dependencies"]),
        (&false.into(), &serde_json::json!([]))
    );
    for view in [View::Notes, View::Upgrade] {
        let overview = with_series(&[26, 27], |files| show(&mut engine(files), query, view).0);
        assert!(overview.remedies.missing_notes[0].ends_with("/CHANGELOG-1.28.md"));
    }
}

#[test]
fn what_is_known_of_an_incomplete_upgrade_is_a_lower_bound() {
    let plan = export(&[25, 27], "from:1.25.0 to:1.27.1", Format::Markdown).text;
    for words in [
        "at least **1** to act on",
        "At least 3 changes",
        "## Act before you upgrade (at least 1)",
    ] {
        assert!(plan.contains(words), "{words}\n{plan}");
    }
}

#[test]
fn an_unknown_version_gets_one_message_with_the_nearest_known_ones() {
    for (typed, nearest) in [
        ("1.27.99", "1.27.1, 1.28.0"),
        ("1.72", "1.27.1, 1.28.1, 1.28.0"),
        ("2.0", "1.28.1, 1.28.0"),
    ] {
        let plan = export(
            &[26, 27, 28],
            &format!("from:1.26.1 to:{typed}"),
            Format::Markdown,
        );
        let [warning] = &plan.warnings[..] else {
            panic!("{:?}", plan.warnings)
        };
        assert!(
            warning.contains(&format!("{typed} is unknown"))
                && warning.ends_with(&format!("Nearest: {nearest}.")),
            "{warning}"
        );
        assert_no_zero(&plan.text);
    }
    let slip = with_series(&[27], |files| {
        show(&mut engine(files), "from:1.27.0 to:1.72", View::Upgrade).0
    });
    assert_eq!(
        (
            slip.remedies.missing_notes.len(),
            slip.remedies.nearest_versions[0].query.as_str()
        ),
        (0, "from:1.27.0 to:1.27.1")
    );
}

#[test]
fn no_advisory_is_called_fixed_in_a_release_that_was_never_seen() {
    assert!(strings(&search(SAMPLE, "from:2.2.1 to:2.4.9")["upgrade"]["fixed_cves"]).is_empty());
}

#[test]
fn a_changelog_alone_never_shows_that_no_cve_is_open() {
    let words = "None known to these files, which end at 2.4.2; later advisories are not in them.";
    for format in [Format::Markdown, Format::Json, Format::Csv] {
        let text = load(&[("notes.md", SAMPLE)])
            .export("from:2.2.1 to:2.4.2", format)
            .unwrap()
            .text;
        assert!(
            text.contains(words) && !text.contains("still open"),
            "{text}"
        );
    }
    assert!(plan(SAMPLE, "from:2.4.0 to:2.4.1").contains("at least **1** CVE still open"));
    let report = search(SAMPLE, "from:2.2.1")["upgrade"].clone();
    assert_eq!(
        (&report["complete"], &report["advisory_database"]),
        (&true.into(), &false.into())
    );
}

#[test]
fn a_major_step_with_nothing_marked_leads_with_its_removals_and_changes() {
    for (from, to) in [("0.3.6", "1.0.0"), ("0.26.0", "0.29.0")] {
        let plan = plan(
            &format!(
                "## {to}\n### Added\n- Horn\n### Changed\n- Metric ropes\n### Removed\n- Bell\n## {from}"
            ),
            &format!("from:{from}"),
        );
        assert_no_zero(&plan);
        let order = [
            "A major version, and no note is marked as breaking",
            "- Bell",
            "- Metric ropes",
            "## Security",
            "- Horn",
        ];
        assert!(
            order.map(|words| plan.find(words).unwrap()).is_sorted(),
            "{plan}"
        );
    }
}

#[test]
fn nothing_to_act_on_is_said_only_where_nothing_speaks_against_it() {
    let says_zero =
        |text: &str, from: &str| plan(text, &format!("from:{from}")).contains("**0** to act on");
    assert!(says_zero("## 1.1.0\n- Add a horn\n## 1.0.0", "1.0.0"));
    assert!(!says_zero(
        "## 1.1.0\n### Removed\n- The bell\n## 1.0.0",
        "1.0.0"
    ));
    assert!(!says_zero("## 2025.1\n- Add a horn\n## 2024.1", "2024.1"));
    assert!(
        !says_zero(
            "# v1.1.0\n- Add a horn (#1, @demo-a) [SIG Node]\n# v1.0.0",
            "1.0.0"
        ),
        "the JSON may mark more"
    );
}

#[test]
fn a_filtered_report_says_that_it_is_narrowed() {
    for format in [Format::Markdown, Format::Json, Format::Csv] {
        let text = load(&[("notes.md", SAMPLE)])
            .export("from:2.4.0 to:2.4.1 zzz", format)
            .unwrap()
            .text;
        assert!(
            text.contains("This report is narrowed") && !text.contains("None known"),
            "{text}"
        );
    }
    assert_no_zero(&plan(SAMPLE, "from:2.4.0 to:2.4.1 zzz"));
}
