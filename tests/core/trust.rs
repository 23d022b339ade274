//! No total without its inputs, nothing private in a link or a request, and nothing saved is lost.

use relsift::internal::link::{Link, View};
use relsift::internal::locate::Lookup;
use relsift::internal::present::{Notice, Row};
use relsift::internal::state::*;
use relsift::{Changelogs, Format};
use serde_json::json;

use crate::advisories::{fixed_in, record};
use crate::locks::lock_pair;
use crate::mock::*;
use crate::state::{Page, batch};
use crate::support::*;

const NOTES: &str =
    "## [1.1.0](https://github.com/example/moor/compare/v1.0.0...v1.1.0)\n- Tow\n## 1.0.0\n- First";

fn review(names: &[&str], files: &[(&str, &str)], query: &str, format: Format) -> String {
    let mut changelogs = load(files);
    let [old, new] = lock_pair(names);
    changelogs.add_locks(old, new).unwrap();
    changelogs.export(query, format).unwrap().text
}

#[test]
fn the_publishers_json_alone_gives_lower_bounds() {
    let credit = by(1, "demo-a").replace("example/harbourd", "kubernetes/kubernetes");
    let labels = json!({ "2": { "text": "Drain the dock", "pr_number": 2, "action_required": true,
        "pr_url": "https://github.com/kubernetes/kubernetes/pull/2" } });
    let files = [
        (
            "CHANGELOG-1.25.md",
            &*format!("# v1.25.0\n- Moor {credit} [SIG Node]"),
        ),
        ("release-notes-1.26.json", &labels.to_string()),
    ];
    let plan = load(&files)
        .export("from:1.25.0 to:1.26.0", Format::Markdown)
        .unwrap()
        .text;
    assert!(plan.contains("At least 1 note asks for action."), "{plan}");
}

#[test]
fn osv_fixes_nothing_in_a_release_that_nothing_shows_to_exist() {
    let osv = fixed_in("X-1", "CVE-2099-0002", "1.1.5").to_string();
    let fixed = |to: &str| {
        strings(
            &ask(
                &[
                    ("a.md", &NOTES.replace("1.1.0", "1.1.5")),
                    ("osv.json", &osv),
                ],
                &format!("from:1.0.0 to:{to}"),
            )["upgrade"]["fixed_cves"],
        )
    };
    assert_eq!((fixed("1.1.5").len(), fixed("1.1.50").len()), (1, 0));
}

#[test]
fn an_error_object_from_osv_is_no_answer() {
    for (reply, is_answer) in [
        (json!({}), true),
        (json!({ "code": 14, "message": "later" }), false),
        (json!([]), false),
    ] {
        let [old, new] = lock_pair(&["moor"]);
        let sandbox = Sandbox::with(&[("a.md", NOTES), ("old", &old), ("new", &new)]);
        let answer = move |seen: &Seen| match seen.address.as_str() {
            "api.osv.dev/v1/query" => ok(&reply),
            "api.osv.dev/v1/querybatch" => ok(json!({ "results": [reply, reply] })),
            _ => {
                ok(json!({ "versions": [{ "versionKey": { "system": "CARGO", "name": "moor" } }] }))
            }
        };
        let plan = sandbox.run_against(&["--fetch", "-q", "from:1.0.0", "a.md"], answer.clone());
        assert_eq!(plan.output.contains("OSV knows of no open CVE"), is_answer);
        let review = sandbox.run_against(&["--fetch", "--before", "old", "--after", "new"], answer);
        assert_eq!(review.output.contains("Advisories are from OSV"), is_answer);
    }
}

#[test]
fn a_filter_keeps_what_a_review_lacks_in_view() {
    let notes = [(
        "moor/CHANGELOG.md",
        "## 2.0.0\n- feat!: drop the bell\n## 1.0.0\n- First",
    )];
    let plan = review(&["moor!", "tow!"], &notes, "bell", Format::Markdown);
    assert!(
        plan.contains("1 without notes") && plan.contains("at least **1** breaking note"),
        "{plan}"
    );
}

#[test]
fn a_review_sets_a_reverted_note_aside_as_an_upgrade_does() {
    let notes = [(
        "moor/CHANGELOG.md",
        "## 2.0.0\n- Revert #7 (#9)\n## 1.5.0\n- feat!: drop the bell (#7)\n## 1.0.0\n- First",
    )];
    assert!(!review(&["moor"], &notes, "", Format::Markdown).contains("breaking note"));
}

#[test]
fn a_build_suffix_in_a_bound_is_ignored_and_a_notice_is_no_cve() {
    let mut notice = record("X-2", "X-3", "moor", json!([{ "introduced": "0" }]));
    notice["affected"][0]["database_specific"] = json!({ "informational": "unmaintained" });
    let records = json!([
        record(
            "X-1",
            "CVE-2099-0001",
            "moor",
            json!([{ "introduced": "2.0.0+incompatible" }])
        ),
        notice
    ]);
    let answer: serde_json::Value = serde_json::from_str(&review(
        &["moor"],
        &[("osv.json", &records.to_string())],
        "",
        Format::Json,
    ))
    .unwrap();
    assert_eq!(
        column(&answer["updates"][0]["advisories"], "outcome"),
        ["reopened", "notice"]
    );
}

#[test]
fn configuration_with_a_list_is_private() {
    for text in [
        "# Arguments for every node\nextraArgs:\n  - --token=hunter2\n  - --v=2",
        "#cloud-config\nruncmd:\n  - join the cluster with hunter2\n  - start the agent now",
        "hosts:\n- north pier of the harbour\n- south pier of the harbour\ntoken: hunter2",
        "- --token=hunter2\n- --v=2",
    ] {
        assert!(Changelogs::new().add("a", text).is_err(), "{text}");
    }
    assert!(
        Changelogs::new()
            .add("a", "fixes:\n  - The bell rings again.\n  - Ropes hold.")
            .is_ok()
    );
}

#[test]
fn no_part_of_an_address_is_a_version_and_registries_on_one_host_differ() {
    let lock = |version: &str, token: &str| {
        let from = |registry: &str, name: &str| json!({ "version": version, "resolved": format!("https://example.org/{registry}/{name}/-/a.tgz") });
        let tarball = json!({ "version": "1.0.0", "resolved": format!("https://example.org/{version}.tgz?token={token}") });
        json!({ "lockfileVersion": 3, "packages": { "node_modules/a": from("open", "a"), "node_modules/b": from("open", "b"),
            "node_modules/secret": from("closed", "secret"), "node_modules/d": tarball } }).to_string()
    };
    let sandbox = Sandbox::with(&[
        ("old", &lock("1.0.0", "abcdef111")),
        ("new", &lock("2.0.0", "abcdef222")),
    ]);
    let run = sandbox.run(&["--fetch", "--before", "old", "--after", "new"]);
    assert!(
        run.output.contains("`d`") && !run.output.contains("abcdef"),
        "{}",
        run.output
    );
    assert!(!run.seen.is_empty() && !format!("{:?}", run.seen).contains("secret"));
}

#[test]
fn only_the_list_that_was_shown_is_sent_whatever_the_search() {
    let [old, new] = lock_pair(&["moor", "secret", "tow"]);
    let mut page = Page::with(&[("old", &old), ("new", &new)]);
    page.act(SourceAction::LeaveOut("sec*".into()));
    page.act(Action::Search("tow".into()));
    let Lookup::Updates { packages } = &page.state.overview.remedies.offer.as_ref().unwrap().lookup
    else {
        panic!()
    };
    let packages = page.state.allowed_packages(packages);
    assert_eq!(packages, ["moor", "tow"]);
    page.act(SourceAction::Allow(Lookup::Updates { packages }));
    let sent = format!("{:?}", page.unanswered);
    assert!(sent.contains("moor") && !sent.contains("secret"));
}

#[test]
fn changelogs_that_only_begin_alike_are_both_kept_as_two_projects() {
    let changelog = |note: &str| format!("## 1.1.0\n- {note}\n## 1.0.0\n- Initial release");
    let mut page = Page::with(&[("CHANGELOG.md", &changelog("Serve the tide table"))]);
    page.act(SourceAction::AddFiles(batch(&[(
        "CHANGELOG.md",
        &changelog("Draw the chart"),
    )])));
    page.act(Action::ShowView(View::Upgrade));
    assert_eq!(
        (
            page.stored().len(),
            page.state.overview.pickers.projects.len()
        ),
        (2, 2)
    );
}

#[test]
fn a_sign_in_page_does_not_replace_a_kept_copy() {
    let keeps = |text: &str| {
        let mut page = Page::with(&[]);
        page.act(SourceAction::AddLink(Link {
            sources: vec!["https://notes.example/a".into()],
            ..Link::default()
        }));
        let load = page.state.sources[0].id;
        page.act(SourceAction::Fetched {
            load,
            result: Ok(crate::state::bytes(text)),
        });
        page.unanswered
            .iter()
            .any(|effect| matches!(effect, Effect::KeepCopy { .. }))
    };
    assert_eq!(
        [
            NOTES,
            "<!doctype html><p>Sign in",
            "Please sign in to go on."
        ]
        .map(keeps),
        [true, false, false]
    );
}

#[test]
fn a_new_visit_has_the_fetched_files_again_and_says_that_the_osv_check_is_gone() {
    let store = Page::with(&[("a.md", NOTES)]).store;
    let visit = Visit {
        query: "from:1.0.0".into(),
        sources: vec!["https://notes.example/a".into()],
        had_search: true,
    };
    let mut page = Page::open(Link::default(), Vec::new(), "");
    page.act(SourceAction::Restored {
        saved: store,
        visit: visit.clone(),
    });
    assert_eq!(
        (&page.state.link.sources, page.state.sources.len()),
        (&visit.sources, 2)
    );
    assert_eq!(page.state.notices, [Notice::SearchNotKept]);
}

#[test]
fn a_tick_is_for_one_cluster_and_a_printout_has_findings_only_by_choice() {
    let cluster = |pier: &str| {
        let mut page = Page::with(&[("CHANGELOG.md", SAMPLE)]);
        page.act(Action::Search("from:2.2.1 to:2.4.1".into()));
        page.act(Action::ShowView(View::Upgrade));
        page.act(Action::Own(OwnAction::Add(batch(&[(
            "unit",
            &format!("dockhand --legacy-piers={pier}"),
        )]))));
        page
    };
    let finding = |page: &Page| {
        page.state.window.rows.iter().find_map(|row| {
            if let Row::Finding(finding) = &**row {
                Some(finding.clone())
            } else {
                None
            }
        })
    };
    let [north, south] = ["north", "south"].map(|pier| finding(&cluster(pier)).unwrap());
    let [tick, old_tick] = north.ids;
    assert_eq!(
        [
            north.is_done(&[tick]),
            south.is_done(&[tick]),
            north.is_done(&[old_tick])
        ],
        [true, false, true]
    );
    let mut page = cluster("north");
    page.act(Action::CommandList(Some(ListCommand::Print {
        with_findings: false,
    })));
    assert_eq!(finding(&page), None);
}

#[test]
fn the_readmes_gate_passes_with_flaws_that_have_no_fix_and_fails_on_a_new_one() {
    let readme = include_str!("../../README.md");
    let line = readme
        .lines()
        .find_map(|line| line.trim().strip_prefix("- run: relsift -q '"))
        .unwrap();
    let (query, rest) = line.split_once("' ").unwrap();
    let arguments: Vec<&str> = ["-q", query].into_iter().chain(rest.split(' ')).collect();
    let series = |minor: &str| {
        let credit = by(1, "demo-a").replace("example/harbourd", "kubernetes/kubernetes");
        (0..5)
            .rev()
            .map(|patch| format!("# v1.{minor}.{patch}\n- Moor {credit} [SIG Node]\n"))
            .collect::<String>()
    };
    let run = |introduced: &'static str, more: &[&str]| {
        let sandbox = Sandbox::with(&[
            ("deploy/a.yaml", "a: b"),
            ("notes/CHANGELOG-1.27.md", &series("27")),
        ]);
        sandbox.run_against(&[&arguments, more].concat(), move |seen| {
            match seen.address.split_once("CHANGELOG-1.") {
                Some((_, name)) => ok(series(&name[..2])),
                None if seen.address.starts_with("api.osv.dev") => {
                    let mut flaw = record(
                        "X-1",
                        "CVE-2099-0001",
                        "",
                        json!([{ "introduced": introduced }]),
                    );
                    flaw["affected"][0]["package"] =
                        json!({ "name": "k8s.io/kubernetes", "ecosystem": "Go" });
                    ok(json!({ "vulns": [flaw] }))
                }
                None => status(404, ""),
            }
        })
    };
    assert_eq!(run("0", &[]).code, 0, "{}", run("0", &[]).errors);
    assert!(
        run("1.26.0", &[])
            .errors
            .contains("Failed: CVEs are open, or could not be assessed: CVE-2099-0001.")
    );
    assert_eq!(
        [
            run("1.26.0", &[]).code,
            run("1.26.0", &["--accept", "X-1"]).code
        ],
        [1, 0]
    );
}
