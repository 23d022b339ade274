//! The updates between two lock files, in each format.

use relsift::{Changelogs, Format};
use serde_json::{Value, json};

/// `name from to`, then `direct` or `unknown`, in the order of the names.
fn updates(before: &str, after: &str) -> Vec<String> {
    let mut changelogs = Changelogs::new();
    changelogs.add_locks(before, after).unwrap();
    let export: Value =
        serde_json::from_str(&changelogs.export("", Format::Json).unwrap().text).unwrap();
    let digest =
        |update: &Value| {
            let text = |key: &str| update[key].as_str().unwrap_or("-");
            let direct = update["direct"].as_bool().map_or(" unknown", |is_direct| {
                if is_direct { " direct" } else { "" }
            });
            format!("{} {} {}{direct}", text("name"), text("from"), text("to"))
        };
    let mut all: Vec<String> = export["updates"]
        .as_array()
        .unwrap()
        .iter()
        .map(digest)
        .collect();
    all.sort();
    all
}

/// `@@` is 1 in the old file, and 2 in the new.
fn bumped(template: &str) -> Vec<String> {
    let clean = updates(&template.replace("@@", "1"), &template.replace("@@", "2"));
    let saved_on_windows = format!(
        "\u{feff}{}",
        template.replace("@@", "1").replace('\n', "\r\n")
    );
    assert_eq!(
        updates(&saved_on_windows, &template.replace("@@", "2")),
        clean
    );
    clean
}

/// The workspace depends on those whose name has a `!` after it.
pub fn cargo_lock(packages: &[(&str, &str)]) -> String {
    let direct: Vec<String> = packages
        .iter()
        .filter_map(|(name, version)| Some(format!("{} {version}", name.strip_suffix('!')?)))
        .collect();
    let package = |(name, version): &(&str, &str)| {
        let (version, source) = version
            .split_once(' ')
            .unwrap_or((version, "sparse+https://registry.example.org/"));
        format!(
            "[[package]]\nname = \"{}\"\nversion = \"{version}\"\nsource = \"{source}\"\n",
            name.trim_end_matches('!')
        )
    };
    format!(
        "version = 4\n[[package]]\nname = \"ferry\"\nversion = \"0.1.0\"\ndependencies = {direct:?}\n{}",
        packages.iter().map(package).collect::<String>()
    )
}

#[test]
fn cargo_pairs_several_versions_and_follows_commits() {
    let before = cargo_lock(&[
        ("moor", "1.0.0"),
        ("moor!", "2.0.0"),
        ("tow", "0.2.0"),
        ("gone", "1.0.0"),
        ("fork", "1.0.0 git+https://a.example/f#aaaaaaaa"),
    ]);
    let after = cargo_lock(&[
        ("moor", "1.0.1"),
        ("moor", "2.0.0"),
        ("moor!", "3.0.0"),
        ("tow", "0.1.0"),
        ("new", "1.0.0"),
        ("fork", "1.0.0 git+https://a.example/f#bbbbbbbb"),
    ]);
    assert_eq!(
        updates(&before, &after),
        [
            "fork 1.0.0+aaaaaaa 1.0.0+bbbbbbb",
            "gone 1.0.0 -",
            "moor 1.0.0 1.0.1",
            "moor 2.0.0 3.0.0 direct",
            "new - 1.0.0",
            "tow 0.2.0 0.1.0"
        ]
    );
}

#[test]
fn npm_with_workspaces_and_aliases() {
    let three = json!({ "lockfileVersion": 3, "packages": {
        "": { "dependencies": { "old": "npm:moor@1" } }, "apps/a": { "version": "@@.0.0", "devDependencies": { "@x/tow": "*" } },
        "node_modules/a": { "link": true }, "node_modules/old": { "name": "moor", "version": "@@.0.0" },
        "apps/a/node_modules/@x/tow": { "version": "5.@@.0" }, "node_modules/@x/tow": { "version": "4.@@.0" } } });
    assert_eq!(
        bumped(&three.to_string()),
        [
            "@x/tow 4.1.0 4.2.0",
            "@x/tow 5.1.0 5.2.0 direct",
            "moor 1.0.0 2.0.0 direct"
        ]
    );
    let one = json!({ "lockfileVersion": 1, "dependencies": { "old": { "version": "npm:moor@1.@@.0", "dependencies": { "tow": { "version": "@@.1.0" } } } } });
    assert_eq!(
        bumped(&one.to_string()),
        ["moor 1.1.0 1.2.0 unknown", "tow 1.1.0 2.1.0 unknown"]
    );
}

#[test]
fn pnpm_in_its_three_spellings() {
    let expected = ["@x/moor 1.1.0 1.2.0 direct", "tow 3.1.0 3.2.0"];
    assert_eq!(
        bumped(
            "lockfileVersion: 5.4\ndependencies:\n  '@x/moor': 1.@@.0_tow@3.0.0\npackages:\n  /@x/moor/1.@@.0_tow@3.0.0: {}\n  /tow/3.@@.0: {}"
        ),
        expected
    );
    assert_eq!(
        bumped(
            "lockfileVersion: '6.0'\ndependencies:\n  '@x/moor':\n    version: 1.@@.0(tow@3.0.0)\npackages:\n  /@x/moor@1.@@.0(tow@3.0.0): {}\n  /tow@3.@@.0: {}"
        ),
        expected
    );
    assert_eq!(
        bumped(
            "lockfileVersion: '9.0'\nimporters:\n  apps/a:\n    devDependencies:\n      old:\n        version: '@x/moor@1.@@.0'\n      b:\n        version: link:../b\npackages:\n  '@x/moor@1.@@.0': {}\n  tow@3.@@.0: {}\nsnapshots:\n  '@x/moor@1.@@.0': {}\n  tow@3.@@.0: {}"
        ),
        expected
    );
}

#[test]
fn yarn_classic_and_berry() {
    let classic = "# yarn lockfile v1\n\n\"@x/moor@^1\", \"@x/moor@^1.1\":\n  version \"1.@@.0\"\n  dependencies:\n    version \"9\"\n\nversion@9:\n  version \"9.0.0\"\n\n\"old@npm:tow@3\":\n  version \"3.@@.0\"";
    assert_eq!(
        bumped(classic),
        ["@x/moor 1.1.0 1.2.0 unknown", "tow 3.1.0 3.2.0 unknown"]
    );
    let berry = "__metadata:\n  version: 8\n\"a@workspace:.\":\n  version: 0.0.@@\n  resolution: \"a@workspace:.\"\n  dependencies:\n    \"@x/moor\": \"npm:^1\"\n\"@x/moor@npm:^1, @x/moor@npm:^1.1\":\n  version: 1.@@.0\n  resolution: \"@x/moor@npm:1.@@.0\"\n\"tow@npm:3\":\n  version: 3.@@.0\n  resolution: \"tow@npm:3.@@.0\"";
    assert_eq!(
        bumped(berry),
        ["@x/moor 1.1.0 1.2.0 direct", "tow 3.1.0 3.2.0"]
    );
}

#[test]
fn go_with_major_paths_and_replacements() {
    let file = "module a.example/m\ngo 1.22\nrequire a.example/moor/v1@@ v1@@.0.0\nrequire (\n\ta.example/tow v0.@@.0 // indirect\n\ta.example/pin v1.0.0\n)\nreplace a.example/pin => a.example/pin v1.@@.0";
    assert_eq!(
        bumped(file),
        [
            "a.example/moor/v12 v11.0.0 v12.0.0 direct",
            "a.example/pin v1.1.0 v1.2.0 direct",
            "a.example/tow v0.1.0 v0.2.0"
        ]
    );
}

#[test]
fn uv_and_poetry() {
    let uv = "version = 1\n[[package]]\nname = \"a\"\nversion = \"0.@@\"\nsource = { editable = \".\" }\n[package.dev-dependencies]\ndev = [{ name = \"moor\" }]\n[[package]]\nname = \"moor\"\nversion = \"1.@@\"\nsource = { registry = \"https://a.example\" }";
    assert_eq!(bumped(uv), ["moor 1.1 1.2 direct"]);
    assert_eq!(
        bumped(
            "[[package]]\nname = \"Sea_Moor\"\nversion = \"1.@@\"\npython-versions = \"*\"\n[metadata]"
        ),
        ["sea-moor 1.1 1.2 unknown"]
    );
}

#[test]
fn what_is_no_pair_of_lock_files_is_named() {
    let cargo = cargo_lock(&[("moor", "1.0.0")]);
    for (after, cause) in [
        ("- A note", "is no lock file of"),
        (&cargo[..cargo.len() - 4], "cut off"),
        ("module a\ngo 1.22", "another ecosystem"),
    ] {
        let error = Changelogs::new()
            .add_locks(cargo.as_str(), after)
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("The new lock file") && error.contains(cause),
            "{error}"
        );
    }
}

/// Two lock files in which each of these packages goes from 1.0.0 to 2.0.0.
pub fn lock_pair(names: &[&str]) -> [String; 2] {
    ["1.0.0", "2.0.0"].map(|version| {
        cargo_lock(
            &names
                .iter()
                .map(|name| (*name, version))
                .collect::<Vec<_>>(),
        )
    })
}
