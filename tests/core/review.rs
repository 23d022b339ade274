//! What a review of dependency updates tells its reviewer, from each kind of input.

use std::process::Command;

use relsift::{Changelogs, Format};
use serde_json::{Value, json};

use crate::mock::Sandbox;
use crate::support::*;

fn npm_lock(packages: &[(&str, &str)]) -> String {
    let mut all = json!({ "": { "dependencies": Value::from_iter(packages.iter().map(|(name, _)| (*name, "*"))) } });
    packages.iter().for_each(|(name, version)| {
        all[format!("node_modules/{name}")] = json!({ "version": version })
    });
    json!({ "lockfileVersion": 3, "packages": all }).to_string()
}

fn compared(old: &str, new: &str, notes: &[(&str, &str)]) -> Changelogs {
    let mut changelogs = load(notes);
    changelogs.add_locks(old, new).unwrap();
    changelogs
}

fn major(names: &[&str], notes: &[(&str, &str)]) -> Changelogs {
    let [old, new] = ["1.0.0", "2.0.0"].map(|version| {
        npm_lock(
            &names
                .iter()
                .map(|name| (*name, version))
                .collect::<Vec<_>>(),
        )
    });
    compared(&old, &new, notes)
}

fn updates(changelogs: &Changelogs) -> Value {
    serde_json::from_str::<Value>(&changelogs.export("", Format::Json).unwrap().text).unwrap()["updates"].take()
}

fn rows(changelogs: &Changelogs, keys: &[&str]) -> Vec<String> {
    let updates = updates(changelogs);
    let columns: Vec<Vec<String>> = keys.iter().map(|key| column(&updates, key)).collect();
    let mut rows: Vec<String> = (0..columns[0].len())
        .map(|at| {
            columns
                .iter()
                .map(|column| column[at].as_str())
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    rows.sort();
    rows
}

fn markdown(changelogs: &Changelogs) -> String {
    changelogs.export("", Format::Markdown).unwrap().text
}

#[test]
fn each_kind_of_lock_file_gives_its_rows() {
    for (template, expected) in [
        (
            "{\n  \"lockfileVersion\": 1,\n  \"workspaces\": {\n    \"\": { \"dependencies\": { \"rope\": \"*\", }, },\n  },\n  \"packages\": {\n    \"rope\": [\"rope@N.0.0\", \"\", {}, \"sha512-A\"],\n    \"rope/twine\": [\"twine@0.N.0\", \"\", {}, \"sha512-A\"],\n  }\n}",
            vec!["rope 1.0.0 2.0.0 true", "twine 0.1.0 0.2.0 false"],
        ),
        (
            "[metadata]\nlock_version = \"4.5.0\"\n[[package]]\nname = \"Rope_Kit\"\nversion = \"N.0\"",
            vec!["rope-kit 1.0 2.0 null"],
        ),
        (
            "rope[wet]==N.0 ; python_version > '3' \\\n    --hash=sha256:00\n    # via -r requirements.in\ntwine==0.N  # via rope\n",
            vec!["rope 1.0 2.0 true", "twine 0.1 0.2 false"],
        ),
        (
            "jobs:\n  a:\n    steps:\n      - uses: example/tow@vN\n      - uses: example/moor/init@N111111111111111111111111111111111111111 # vN.1.0\n      - uses: ./own\n",
            vec!["example/moor v1.1.0 v2.1.0 true", "example/tow v1 v2 true"],
        ),
        (
            "module a\ngo 1.21\nrequire gopkg.in/rope.vN vN.0.0\n",
            vec!["gopkg.in/rope.v2 v1.0.0 v2.0.0 true"],
        ),
        (
            "# yarn lockfile v1\n\"rope@*\":\n  \"version\" \"N.0.0\"\n",
            vec!["rope 1.0.0 2.0.0 null"],
        ),
        (
            "__metadata:\n  version: 8\n\"a@workspace:.\":\n  resolution: \"a@workspace:.\"\n  dependencies:\n    rope: \"catalog:sea\"\n    tow: \"patch:tow@npm%3AN.0.0#p\"\n\"rope@npm:^N\":\n  version: N.0.0\n  resolution: \"rope@npm:N.0.0\"\n\"tow@npm:N.0.0\":\n  version: N.0.0\n  resolution: \"tow@npm:N.0.0\"\n",
            vec!["rope 1.0.0 2.0.0 true", "tow 1.0.0 2.0.0 true"],
        ),
    ] {
        let changelogs = compared(
            &template.replace('N', "1"),
            &template.replace('N', "2"),
            &[],
        );
        assert_eq!(
            rows(&changelogs, &["name", "from", "to", "direct"]),
            expected,
            "{template}"
        );
    }
}

#[test]
fn another_lock_file_is_refused_by_its_own_name() {
    for (text, message) in [
        ("GEM\n  specs:\n    rope (1.0)\n", "Gemfile.lock"),
        ("example.org/rope v1.0.0 h1:AAAA=\n", "go.mod"),
        ("rope>=1.0\ntow==2.0\n", "pins every package"),
    ] {
        let error = Changelogs::new()
            .add_locks(text, text)
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_package_that_is_imported_ranks_first_and_says_where() {
    let mut changelogs = major(&["anchor", "rope", "tow"], &[]);
    changelogs
        .add_own(
            "a.ts",
            "// import anchor from 'anchor'\nimport { tie } from 'rope/knots';",
        )
        .unwrap();
    changelogs
        .add_own("b.cjs", "const rope = require('rope');")
        .unwrap();
    let first = &updates(&changelogs)[0];
    assert_eq!(
        first["imports"],
        json!([{ "file": "a.ts", "line": 2 }, { "file": "b.cjs", "line": 1 }])
    );
    assert_eq!(markdown(&changelogs).matches("used in").count(), 1);
}

#[test]
fn a_plain_word_counts_only_where_it_is_taken_from_the_package() {
    let found = |code: &str| {
        let mut changelogs = major(
            &["rope"],
            &[(
                "rope/CHANGELOG.md",
                "## 2.0.0\n- Removed the cut function.\n- Removed Splice.\n## 1.0.0\n- First",
            )],
        );
        changelogs.add_own("a.js", code).unwrap();
        markdown(&changelogs).matches("(part of rope)").count()
    };
    assert_eq!(found("import { cut, Splice } from 'rope';"), 2);
    assert_eq!(
        found("import rope from 'rope';\nconst Splice = paper.cut('cut');"),
        0
    );
}

#[test]
fn code_in_another_language_is_no_gap_for_a_locked_package() {
    let notes = "## 2.0.0\n- Remove `Crane`\n## 1.0.0\n- First";
    let mut changelogs = major(&["rope"], &[("rope/CHANGELOG.md", notes)]);
    changelogs.add_own("A.java", "import rope.Crane;").unwrap();
    let text = markdown(&changelogs);
    assert!(!text.contains("A.java"), "{text}");
}

#[test]
fn a_major_update_prints_what_it_takes_away_and_no_empty_heading() {
    let notes = "## 2.0.0\nWarning: read this first.\n\n- Removed the sail.\n- Renamed `Knot` to `Hitch`.\n- Fixed a leak.\n## 1.0.0\n- First";
    let mut changelogs = major(&["rope"], &[("rope/CHANGELOG.md", notes)]);
    changelogs.add_own("a.js", "let a;").unwrap();
    let text = markdown(&changelogs);
    let said = [
        "read this first",
        "the sail",
        "Hitch",
        "a leak",
        "Touches your files",
    ]
    .map(|part| text.contains(part));
    assert_eq!(said, [true, true, true, false, false], "{text}");
}

#[test]
fn each_package_gets_its_own_notes_from_a_shared_changelog() {
    let shared = "## tow-cli@2.0.0\n- BREAKING: flags are gone\n## tow@2.0.0\n- Faster\n## tow-cli@1.0.0\n- First command\n## tow@1.0.0\n- First";
    let by_heading = updates(&major(&["tow", "tow-cli"], &[("tow/CHANGELOG.md", shared)]));
    assert_eq!(
        (column(&by_heading, "name"), column(&by_heading, "notes")),
        (
            vec!["tow-cli".into(), "tow".into()],
            vec!["complete".into(); 2]
        )
    );
    assert_eq!(
        [0, 1].map(|at| strings(&by_heading[at]["breaking"]).len()),
        [1, 0]
    );

    let plain = "## 2.0.0\n- Faster\n## 1.0.0\n- First";
    let twice = major(
        &["@sea/rope", "tow", "sail"],
        &[
            ("notes/@sea/rope/CHANGELOG.md", plain),
            ("tow/CHANGELOG.md", plain),
            ("sail/NEWS.md", "## 0.1.0\n- Old"),
        ],
    );
    assert_eq!(
        rows(&twice, &["name", "notes"]),
        ["@sea/rope complete", "sail none", "tow complete"]
    );
    assert!(markdown(&twice).contains("have none of these versions"));
}

#[test]
fn a_bots_pull_request_is_the_notes_of_its_span() {
    let dependabot = "Bumps [rope](https://example.org/rope) from 1.0.0 to 2.0.0.\n<details>\n<summary>Release notes</summary>\n<blockquote>\n<h2>v2.0.0</h2>\n<ul>\n<li>Removed <code>cut</code></li>\n<li>Faster</li>\n</ul>\n</blockquote>\n</details>\n<details>\n<summary>Commits</summary>\n<ul>\n<li>Tidy</li>\n</ul>\n</details>\nComment to rebase.";
    let renovate = "This PR contains the following updates:\n\n| Package | Change |\n|---|---|\n| [rope](https://example.org) | [`^1.0.0` -> `^2.0.0`](https://example.org) |\n\n<details>\n<summary>example/sea (rope)</summary>\n\n### [`v2.0.0`](https://example.org)\n\n[Compare Source](https://example.org)\n\n-   Removed `cut`\n-   Faster\n\n</details>\n\n### Configuration\n\n - [ ] Rebase";
    for body in [dependabot, renovate] {
        assert_eq!(texts(&read(body)), ["Removed cut", "Faster"]);
        assert_eq!(
            rows(&major(&["rope"], &[("body.md", body)]), &["notes"]),
            ["complete"]
        );
    }
    let cut_short = dependabot.replace("</blockquote>", "</blockquote>\n<p>... (truncated)</p>");
    assert_eq!(
        rows(&major(&["rope"], &[("body.md", &cut_short)]), &["notes"]),
        ["partial"]
    );
}

#[test]
fn locks_of_different_projects_are_called_so() {
    let lock = |names: [&str; 5]| npm_lock(&names.map(|name| (name, "1.0.0")));
    let warns = |new: [&str; 5]| {
        markdown(&compared(&lock(["a", "b", "c", "d", "e"]), &lock(new), &[]))
            .contains("few packages in common")
    };
    assert_eq!(
        [
            warns(["a", "w", "x", "y", "z"]),
            warns(["a", "b", "c", "d", "z"])
        ],
        [true, false]
    );
}

#[test]
fn base_reviews_every_lock_file_that_differs_and_reads_the_source() {
    let sandbox = Sandbox::with(&[
        ("web/package-lock.json", &npm_lock(&[("rope", "1.0.0")])),
        ("same/package-lock.json", &npm_lock(&[("sail", "1.0.0")])),
        ("web/app.js", "import 'rope';"),
    ]);
    let git = |arguments: &str| {
        let identity = [
            "-c",
            "user.name=demo-otter",
            "-c",
            "user.email=demo@example.org",
            "-c",
            "commit.gpgsign=false",
        ];
        assert!(
            Command::new("git")
                .current_dir(&sandbox.0)
                .args(identity)
                .args(arguments.split(' '))
                .output()
                .unwrap()
                .status
                .success()
        );
    };
    ["init", "add .", "commit -m First"]
        .into_iter()
        .for_each(git);
    assert!(
        sandbox
            .run(&["--base", "HEAD"])
            .output
            .contains("No package differs.")
    );

    std::fs::write(
        sandbox.0.join("web/package-lock.json"),
        npm_lock(&[("rope", "2.0.0")]),
    )
    .unwrap();
    std::fs::write(sandbox.0.join("requirements.txt"), "tow==1.0\n").unwrap();
    let updates = sandbox.run(&["--base", "HEAD", "-f", "json"]).json()["updates"].take();
    assert_eq!(
        column(&updates, "lock"),
        ["web/package-lock.json", "requirements.txt"]
    );
    assert_eq!(
        updates[0]["imports"],
        json!([{ "file": "web/app.js", "line": 1 }])
    );
    assert_eq!(sandbox.run(&["--base", "no-such-branch"]).code, 2);
}

#[test]
fn a_removed_signature_counts_only_for_calls_that_have_it() {
    let found = |code: &str| {
        let notes = "## 2.0.0\n- remove:\n  - `boat.tow(speed, load)` signature\n  - `boat.moor` - use `boat.berth`\n## 1.0.0\n- First";
        let mut changelogs = major(&["rope"], &[("rope/CHANGELOG.md", notes)]);
        changelogs.add_own("a.js", code).unwrap();
        markdown(&changelogs).matches("(part of rope)").count()
    };
    assert_eq!(
        [
            "boat.tow(sum(1, 2));",
            "boat.tow(1, [2, 3]);",
            "boat.tow(\n  1,\n  2,\n);",
            "boat.tow(\n  1,\n);",
            "boat.tow(1, 2, () => {});",
            "boat.moor();",
            "raft.moor();"
        ]
        .map(found),
        [0, 1, 1, 0, 0, 1, 0]
    );
}
