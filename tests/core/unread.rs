//! Whatever was not read is named, is not counted as checked, and fails a gate.

use proptest::prelude::*;
use relsift::internal::state::{Action, OwnAction};
use relsift::{Changelogs, Format};
use serde_json::{Value, json};

use crate::advisories::fixed_in;
use crate::locks::cargo_lock;
use crate::mock::Sandbox;
use crate::state::{Page, batch};
use crate::support::*;

const NOTES: &str = "## 1.1.0\n- Add a horn\n## 1.0.0\n- First";
const GATE: [&str; 9] = [
    "-q",
    "from:1.0.0",
    "--mine",
    "ops",
    "--fail-on",
    "mine",
    "-f",
    "json",
    "CHANGELOG.md",
];

fn sandbox(files: &[(&str, &str)]) -> Sandbox {
    Sandbox::with(&[&[("CHANGELOG.md", NOTES), ("ops/good.yaml", "a: b")], files].concat())
}

#[test]
fn a_file_that_could_hide_a_finding_fails_the_gate_and_is_in_every_export() {
    for (text, cause) in [
        ("\u{1f}\u{fffd}\u{8}", "archive"),
        ("a\0:\0", "not-text"),
        (" \n", "empty"),
    ] {
        let sandbox = sandbox(&[("ops/odd", text)]);
        let run = sandbox.run(&GATE);
        let upgrade = &run.json()["upgrade"];
        assert_eq!(
            upgrade["unread"],
            json!([{ "name": "ops/odd", "cause": cause, "matters": true }])
        );
        assert_eq!((run.code, &upgrade["complete"]), (1, &json!(false)));
        assert!(
            run.errors
                .contains("Failed: some input was not read: ops/odd."),
            "{}",
            run.errors
        );
        for format in ["markdown", "csv", "sarif", "text"] {
            let output = sandbox.run(&[&GATE[..], &["-f", format]].concat()).output;
            assert!(
                output.contains("ops/odd") && !output.contains("2 files"),
                "{output}"
            );
        }
        assert_eq!(
            sandbox
                .run(&[&GATE[..], &["--accept", "ops/odd"]].concat())
                .code,
            0
        );
    }
}

#[test]
fn what_holds_no_configuration_is_named_and_passes() {
    let run = sandbox(&[
        ("ops/README.md", "# Ops"),
        ("ops/logo.jpg", "\0"),
        ("ops/.gitignore", "*.log"),
        ("ops/a.log", "a"),
        ("ops/b.log", "b"),
        ("ops/node_modules/a/a.js", "a"),
    ])
    .run(&GATE);
    let unread = &run.json()["upgrade"]["unread"];
    assert_eq!(
        column(unread, "cause"),
        ["ignored", "documentation", "asset", "tool-folder"]
    );
    assert_eq!((run.code, &unread[0]["count"]), (0, &json!(2)));
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_a_broken_one_is_named() {
    let sandbox = sandbox(&[("base/odd", "\0")]);
    for (target, link) in [
        ("../base", "ops/base"),
        ("nowhere", "ops/broken"),
        (".", "ops/circle"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.0.join(link)).unwrap();
    }
    assert_eq!(
        column(&sandbox.run(&GATE).json()["upgrade"]["unread"], "name"),
        ["ops/base/odd", "ops/broken"]
    );
}

#[test]
fn every_pair_of_lock_files_is_reviewed_and_one_that_is_refused_is_named() {
    let lock = |name: &str, version: &str| cargo_lock(&[(name, version)]);
    let other_tool = "[[package]]\nname = \"rope\"\nversion = \"1.0\"\nflavour = \"tar\"\n";
    let sandbox = Sandbox::with(&[
        ("a1", &lock("rope", "1.0.0")),
        ("a2", &lock("rope", "2.0.0")),
        ("b1", &lock("pail", "1.0.0")),
        ("b2", &lock("pail", "1.1.0")),
        ("c", other_tool),
    ]);
    let run = sandbox.run(
        &"-f json --before a1 --after a2 --before b1 --after b2 --before c --after c"
            .split(' ')
            .collect::<Vec<_>>(),
    );
    assert_eq!(column(&run.json()["updates"], "lock"), ["a2", "b2"]);
    assert_eq!(
        (run.code, column(&run.json()["upgrade"]["unread"], "name")),
        (2, vec!["c".to_owned()])
    );
}

#[test]
fn the_page_counts_a_refused_file_until_it_is_dismissed() {
    let mut page = Page::with(&[("CHANGELOG.md", NOTES), ("next.pdf", "%PDF-1.7")]);
    page.act(Action::Search("from:1.0.0".into()));
    page.act(Action::ShowView(relsift::internal::link::View::Upgrade));
    page.act(Action::Own(OwnAction::Add(batch(&[(
        "chart.tgz",
        "\u{1f}\u{fffd}\u{8}",
    )]))));
    let unread = |page: &Page| {
        page.state
            .overview
            .plan
            .as_ref()
            .unwrap()
            .summary
            .unread
            .join(" ")
    };
    assert!(unread(&page).contains("next.pdf") && unread(&page).contains("chart.tgz"));
    page.act(Action::Dismiss { problems: true });
    assert_eq!(
        unread(&page),
        "Not checked (an archive; unpack it): chart.tgz."
    );
}

fn series(minor: u32) -> String {
    let note = |text: &str, pr: u32| {
        let credit =
            by(minor * 10 + pr, "demo-a").replace("example/harbourd", "kubernetes/kubernetes");
        format!("- {text} {minor} {credit} [SIG Node]\n")
    };
    format!(
        "- [v1.{minor}.1](#v1{minor}1)\n- [v1.{minor}.0](#v1{minor}0)\n- [v1.{minor}.0-rc.0](#v1{minor}0-rc0)\n\n\
         # v1.{minor}.1\n{}# v1.{minor}.0\n## Urgent Upgrade Notes\n{}# v1.{minor}.0-rc.0\n",
        note("Mend pier", 1),
        note("Drain dock", 0)
    )
}

#[derive(Clone, Copy, Debug)]
enum Harm {
    Drop,
    Empty,
    /// To this share of its lines, in percent.
    Cut(usize),
    Garble,
}

impl Harm {
    fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
            Just(Self::Drop),
            Just(Self::Empty),
            Just(Self::Garble),
            (1..100usize).prop_map(Self::Cut)
        ]
    }

    fn done_to(self, text: &str) -> Option<String> {
        match self {
            Self::Drop => None,
            Self::Empty => Some(String::new()),
            Self::Cut(share) => Some(
                text.split_inclusive('\n')
                    .take(text.lines().count() * share / 100)
                    .collect(),
            ),
            Self::Garble => Some(text.replace('e', "\0")),
        }
    }
}

/// What a reader acts on, and whether the answer claims to be whole.
fn verdict(changelogs: &Changelogs, query: &str) -> (Value, bool) {
    let Ok(export) = changelogs.export(query, Format::Json) else {
        return (Value::Null, false);
    };
    let answer: Value = serde_json::from_str(&export.text).unwrap();
    let upgrade = &answer["upgrade"];
    let is_whole = upgrade["complete"] == true && upgrade["advisory_database"] == true;
    (
        json!([
            column(&answer["changes"], "id"),
            upgrade["things"],
            upgrade["open_cves"]
        ]),
        is_whole,
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn harm_to_one_input_leaves_the_answer_or_marks_it_incomplete(victim in 0..5usize, harm in Harm::any()) {
        let mut record = fixed_in("X-1", "CVE-2099-0002", "9.0.0");
        record["affected"][0]["package"] = json!({ "name": "k8s.io/kubernetes", "ecosystem": "Go" });
        let inputs = [
            ("CHANGELOG-1.24.md", series(24)),
            ("CHANGELOG-1.25.md", series(25)),
            ("CHANGELOG-1.26.md", series(26)),
            ("osv.json", format!("{record:#}")),
            ("job.json", "{\"kind\": \"CronJob\", \"apiVersion\": \"batch/v1beta1\"}".to_owned()),
        ];
        let answer = |harmed: Option<usize>| {
            let mut changelogs = Changelogs::new();
            for (at, (name, text)) in inputs.iter().enumerate() {
                let text = if harmed == Some(at) { harm.done_to(text) } else { Some(text.clone()) };
                // Nothing shows that a file of one's own was left out, unless it was the only one.
                match (at, text) {
                    (4, text) => drop(changelogs.add_own(name, text.unwrap_or_default())),
                    (_, Some(text)) => drop(changelogs.add(name, text)),
                    (_, None) => {}
                }
            }
            verdict(&changelogs, "from:1.24.1 to:1.26.1")
        };
        let (whole, harmed) = (answer(None), answer(Some(victim)));
        prop_assert!(whole.1);
        prop_assert!(harmed == whole || !harmed.1, "{harmed:?}");
    }

    #[test]
    fn a_harmed_lock_file_is_refused_or_gives_the_same_updates(harm in Harm::any()) {
        let lock = |version: &str| cargo_lock(&[("bell!", version), ("pail!", "1.0.0"), ("rope!", version)]);
        let updates = |after: String| {
            let mut changelogs = Changelogs::new();
            changelogs.add_locks(lock("1.0.0"), after).ok()?;
            Some(changelogs.export("", Format::Json).unwrap().text)
        };
        let harmed = updates(harm.done_to(&lock("2.0.0")).unwrap_or_default());
        // A table that ends after its version is how a workspace's own package without dependencies is written.
        let is_plausible = harm.done_to(&lock("2.0.0")).is_some_and(|text| text.lines().last().is_some_and(|line| line.starts_with("version = \"")));
        prop_assert!(is_plausible || harmed.is_none() || harmed == updates(lock("2.0.0")), "{harmed:?}");
    }
}
