//! Finding the notes of updated packages, and the report on them.

use relsift::internal::Admission;
use relsift::internal::engine::{Locks, Request, Response, Sharing};
use relsift::internal::link::View;
use relsift::internal::state::SourceAction;
use relsift::{Changelogs, Format};
use serde_json::{Value, json};

use crate::advisories::fixed_in;
use crate::links;
use crate::locks::{cargo_lock, lock_pair};
use crate::mock::*;
use crate::state::Page;
use crate::support::*;

const NOTES: &str =
    "## 2.0.0\n- feat!: remove `Boat::tow_fast`\n## 1.1.0\n- Add a buoy\n## 1.0.0\n- First";
const LOCKS: [&str; 6] = [
    "--before",
    "old.lock",
    "--after",
    "Cargo.lock",
    "-f",
    "json",
];

fn sandbox(names: &[&str], files: &[(&str, &str)]) -> Sandbox {
    let [old, new] = lock_pair(names);
    Sandbox::with(&[&[("old.lock", old.as_str()), ("Cargo.lock", &new)], files].concat())
}

fn coverage(run: &Run) -> Vec<String> {
    let mut all: Vec<String> = run.json()["updates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|update| {
            format!(
                "{} {}",
                update["name"].as_str().unwrap(),
                update["notes"].as_str().unwrap()
            )
        })
        .collect();
    all.sort();
    all
}

fn release(tag: &str, body: &str) -> Value {
    json!({ "tag_name": tag, "body": body, "html_url": format!("https://github.com/example/fleet/releases/tag/{tag}") })
}

#[test]
fn releases_json_is_a_source() {
    let mut draft = release("v3.0.0", "- Secret");
    draft["draft"] = true.into();
    let pages = format!(
        "{}\n{}",
        json!([
            draft,
            release("moor-v2.0.0", "## 2.0.0 (2024-01-02)\r\n- Moor"),
            release("nightly", "- Night")
        ]),
        json!([release("tow@1.0.0", "- Tow")])
    );
    assert_eq!(
        digest(&pages),
        ["2.0.0 | other | Moor", "1.0.0 | other | Tow"]
    );
    assert_eq!(texts(&search(&pages, "project:tow")), ["Tow"]);
}

#[test]
fn notes_on_disk_are_found_without_a_request() {
    let files = [
        (".cargo/registry/src/a/moor-2.0.0/CHANGELOG.md", NOTES),
        ("vendor/tow/HISTORY.txt", "## 1.1.0\n- a\n## 1.0.0\n- b"),
        ("src/main.rs", "use moor::Boat;\nb.tow_fast();"),
    ];
    let sandbox = sandbox(&["moor!", "tow", "sail!"], &files);
    let run = sandbox.run(&LOCKS);
    assert_eq!(
        coverage(&run),
        ["moor complete", "sail none", "tow partial"]
    );
    assert!(run.seen.is_empty());
    let plan = sandbox
        .run(&[&LOCKS[..4], &["--mine", "src"]].concat())
        .output;
    for part in [
        "2 direct updates: 2 major, 1 with breaking notes, 1 without notes.",
        "`src/main.rs:2`",
        "No notes: none on disk",
        "which lack 2.0.0",
        "Advisories were not checked for 3 updates.",
    ] {
        assert!(plan.contains(part), "{part}\n{plan}");
    }
    assert_eq!(
        sandbox
            .run(&[&LOCKS[..], &["-q", "project:moor"]].concat())
            .json()["upgrade"]["from"],
        "1.0.0"
    );
    assert_eq!(
        column(
            &sandbox.run(&[&LOCKS[..], &["-q", "buoy"]].concat()).json()["updates"],
            "name"
        ),
        ["moor"]
    );
    assert_eq!(
        sandbox
            .run(&[&LOCKS[..], &["--fail-on", "action"]].concat())
            .code,
        1
    );
}

#[test]
fn notes_that_reach_back_past_the_start_are_complete_without_listing_it() {
    let sandbox = sandbox(
        &["moor!"],
        &[("vendor/moor/CHANGELOG.md", &NOTES.replace("1.0.0", "0.9.0"))],
    );
    assert_eq!(coverage(&sandbox.run(&LOCKS)), ["moor complete"]);
    assert_eq!(
        sandbox
            .run(&[&LOCKS[..], &["-q", "project:moor"]].concat())
            .json()["upgrade"]["complete"],
        true
    );
}

/// Every package lives in `example/NAME`, but for those of the monorepo `fleet`.
fn services(seen: &Seen) -> Answer {
    let parts: Vec<&str> = seen.address.split('/').collect();
    match parts[..] {
        ["api.osv.dev", _, "querybatch"] => {
            let queries = serde_json::from_str::<Value>(&seen.body).unwrap()["queries"].take();
            let result = |query: &Value| {
                if query["package"]["name"] == "moor" && query["version"] == "1.0.0" {
                    json!({ "vulns": [{ "id": "X-1" }] })
                } else {
                    json!({})
                }
            };
            ok(
                json!({ "results": queries.as_array().unwrap().iter().map(result).collect::<Vec<_>>() }),
            )
        }
        ["api.osv.dev", _, "vulns", "X-1"] => ok(fixed_in("X-1", "CVE-2099-0001", "1.1.0")),
        ["api.deps.dev", .., "unknown", _, _] => status(404, ""),
        ["api.deps.dev", .., "garbled", _, _] => ok("<html>"),
        ["api.deps.dev", .., "hanging", _, _] => Answer::Hang,
        ["api.deps.dev", .., name, _, _] => {
            let repository = if name.starts_with("fleet-") {
                "fleet"
            } else {
                name
            };
            ok(
                json!({ "links": [{ "label": "SOURCE_REPO", "url": format!("git+https://github.com/example/{repository}.git") }] }),
            )
        }
        ["raw.githubusercontent.com", _, "moor", _, "CHANGES.md"]
        | ["raw.githubusercontent.com", _, "fleet", _, "CHANGELOG.md"]
        | [
            "raw.githubusercontent.com",
            ..,
            "crates",
            "fleet-folder",
            "CHANGELOG.md",
        ] => ok(NOTES),
        ["raw.githubusercontent.com", _, "stub", _, "CHANGELOG.md"] => {
            ok("The notes are at https://github.com/example/stub/releases from now on.")
        }
        [
            "api.github.com",
            _,
            _,
            "stub",
            "releases?per_page=100&page=1",
        ] => status(301, "location: /api.github.com/moved\r\n"),
        ["api.github.com", "moved"] => Answer::Status(
            200,
            "link: <next>; rel=\"next\"\r\n",
            json!([release("v2.0.0", "- Two")]).to_string(),
        ),
        [
            "api.github.com",
            _,
            _,
            "stub",
            "releases?per_page=100&page=2",
        ] => Answer::Status(
            200,
            "link: <next>; rel=\"next\"\r\n",
            json!([release("v1.0.0", "- One")]).to_string(),
        ),
        [
            "api.github.com",
            _,
            _,
            "fleet",
            "releases?per_page=100&page=1",
        ] => Answer::Status(
            200,
            "link: <next>; rel=\"next\"\r\n",
            json!([
                release("fleet-tagged@2.0.0", "- Own"),
                release("v2.0.0", "- Root"),
                release("v1.0.0", "- Root")
            ])
            .to_string(),
        ),
        ["api.github.com", _, _, "fleet", _] => status(422, ""),
        ["api.github.com", _, _, "limited", _] => {
            status(403, "x-ratelimit-remaining: 0\r\nretry-after: 600\r\n")
        }
        ["raw.githubusercontent.com", _, "busy", ..] => status(429, ""),
        _ => status(404, ""),
    }
}

fn fetch(names: &[&str], more: &[&str]) -> Run {
    sandbox(names, &[]).run_against(&[&LOCKS[..], &["--fetch"], more].concat(), services)
}

#[test]
fn the_whole_flow_finds_each_packages_own_notes_and_no_others() {
    let run = fetch(
        &[
            "moor!",
            "stub!",
            "fleet-folder!",
            "fleet-tagged!",
            "fleet-other!",
            "unknown",
            "garbled",
            "hanging",
        ],
        &[],
    );
    assert_eq!(
        coverage(&run),
        [
            "fleet-folder complete",
            "fleet-other none",
            "fleet-tagged partial",
            "garbled none",
            "hanging none",
            "moor complete",
            "stub complete",
            "unknown none"
        ]
    );
    assert!(!run.output.contains("Root") && run.output.contains("CVE-2099-0001"));
    assert!(
        run.errors.contains("did not answer in time") && run.errors.contains("cannot be read"),
        "{}",
        run.errors
    );
    assert!(!run.seen.iter().any(|seen| seen.address.ends_with("page=3")));
    assert!(
        run.seen
            .iter()
            .all(|seen| seen.token.is_some() == seen.address.starts_with("api.github.com"))
    );
}

#[test]
fn a_limit_keeps_what_came_and_says_when_it_resets() {
    let run = fetch(&["moor!", "limited!"], &[]);
    assert_eq!(coverage(&run), ["limited none", "moor complete"]);
    assert!(
        run.errors.contains("resets in 10 minutes") && run.errors.contains("GITHUB_TOKEN"),
        "{}",
        run.errors
    );
    assert!(fetch(&["busy!"], &[]).errors.contains("rate limit (429)"));
}

#[test]
fn a_second_run_spends_none_of_githubs_limit() {
    let sandbox = sandbox(&["stub!"], &[]);
    let run = || sandbox.run_against(&[&LOCKS[..], &["--fetch"]].concat(), services);
    let (first, second) = (run(), run());
    assert_eq!(first.output, second.output);
    assert!(
        !second
            .seen
            .iter()
            .any(|seen| seen.address.starts_with("api.github.com"))
    );
}

#[test]
fn private_packages_are_never_named() {
    let lock = |version: &str| {
        cargo_lock(&[
            ("moor", version),
            ("secret-a", version),
            ("secret-b", &format!("{version} sparse+https://b.example/")),
            ("secret-c", &format!("{version} git+https://c.example#1")),
        ])
    };
    let run = Sandbox::with(&[("old.lock", &lock("1.0.0")), ("Cargo.lock", &lock("2.0.0"))])
        .run_against(
            &[&LOCKS[..], &["--fetch", "--private", "secret-a"]].concat(),
            services,
        );
    assert!(coverage(&run).contains(&"moor complete".into()));
    assert!(!format!("{:?}", run.seen).contains("secret"));
}

#[test]
fn a_stub_leads_to_the_releases() {
    let stub =
        "# Changelog\n\n- The notes are at https://github.com/example/stub/releases from now on.";
    let run = Sandbox::with(&[("CHANGELOG.md", stub)]).run_against(
        &["--fetch", "-q", "from:1.0.0", "-f", "json", "CHANGELOG.md"],
        services,
    );
    assert_eq!(texts(&run.json()), ["Two"]);
}

#[test]
fn the_markdown_fits_a_pull_request() {
    let names: Vec<String> = (0..2_000)
        .map(|at| format!("a-rather-long-package-name-{at}!"))
        .collect();
    let [old, new] = lock_pair(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut changelogs = Changelogs::new();
    changelogs.add_locks(old, new).unwrap();
    let text = changelogs.export("", Format::Markdown).unwrap().text;
    assert!((60_000..=65_536).contains(&text.chars().count()) && text.contains("Cut here"));
}

#[test]
fn the_page_takes_two_lock_files_in_any_order_and_saves_neither() {
    let [old, new] = lock_pair(&["moor!"]);
    let mut page = Page::with(&[
        ("new.lock", &new),
        ("old.lock", &old),
        ("moor/notes.md", NOTES),
    ]);
    let older = |page: &Page| {
        if let Locks::Two { older, .. } = &page.state.overview.locks {
            older.0.clone()
        } else {
            panic!()
        }
    };
    assert_eq!(
        (older(&page), page.stored(), page.state.link.view),
        ("old.lock".into(), vec!["moor/notes.md"], View::Upgrade)
    );
    assert_eq!(page.state.overview.matching, 2);
    page.act(SourceAction::SwapLocks);
    assert_eq!(older(&page), "new.lock");
}

fn without_paths(mut updates: Value) -> Value {
    for update in updates.as_array_mut().unwrap() {
        update.as_object_mut().unwrap().remove("lock");
    }
    updates
}

#[test]
fn a_link_shows_the_same_review() {
    let [old, new] = lock_pair(&["moor!", "tow"]);
    let mut sender = engine(&[("moor/CHANGELOG.md", NOTES)]);
    for (text, id) in [old, new].iter().zip(2..) {
        add(&mut sender, id, "Cargo.lock", text, Admission::NotesOrLock).unwrap();
    }
    for query in ["", "project:moor", "buoy"] {
        let Response::Share { offers, .. } = sender.answer(Request::Share(Sharing {
            query: query.into(),
            local: vec![1.into()],
            ..Sharing::default()
        })) else {
            panic!()
        };
        let shown = ask_engine(&mut links::open(&offers.extract.unwrap()).unwrap(), query);
        assert_eq!(
            shown["updates"],
            without_paths(ask_engine(&mut sender, query)["updates"].take()),
            "{query}"
        );
    }
}

#[test]
fn notes_that_fit_no_update_are_named() {
    let [old, new] = lock_pair(&["moor"]);
    let advice = |path: &str| {
        let page = Page::with(&[("old.lock", &old), ("new.lock", &new), (path, NOTES)]);
        page.state.overview.advice.clone()
    };
    assert!(
        advice("NEWS.md")[0]
            .message
            .starts_with("The notes of NEWS.md are not used")
    );
    assert_eq!(advice("moor/NEWS.md"), []);
}
