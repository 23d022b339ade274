//! Files that are no release notes, and which files a link holds.

use relsift::Changelogs;
use relsift::internal::Admission;
use relsift::internal::engine::{Engine, Offers, Request, Response, Sharing};
use relsift::internal::link::{self, Attachments, Content, File, Notes};
use relsift::internal::model::{LoadId, stable_hash};

use crate::links;
use crate::support::*;

const SECRET: &str = "# v1.2.0\napiVersion: v1\nkind: Secret\nstringData:\n  token: hunter2\n  notes: |\n    - Fixed a leak";
const ENCODED: &str = "bWFkZSB1cCBmb3IgYSB0ZXN0LCBhbmQgb3BlbnMgbm90aGluZyBhdCBhbGwgMTIz";

#[test]
fn other_files_of_a_project_are_refused_by_content() {
    let key = format!(
        "-----BEGIN OPENSSH PRIVATE KEY-----\n{ENCODED}\n-----END OPENSSH PRIVATE KEY-----"
    );
    let cases = [
        (SECRET, "a manifest"),
        (
            "---\napiVersion: v1\nkind: Secret\n---\n# Fixed\n- a",
            "a manifest",
        ),
        (&key, "a key"),
        (&format!("## 1.0.0\n- Add a horn\n\n{key}"), "a key"),
        (&format!("ssh-ed25519 {ENCODED} demo@example.org"), "a key"),
        ("# Version 2.0\nTOKEN=hunter2", "configuration"),
        (
            "export PIER_KEY=\"the tide is high\"\nPORT=80",
            "configuration",
        ),
        ("[default]\nsecret_key = hunter2", "configuration"),
        (
            "image:\n  tag: 1.2.3\npassword: hunter2\nhosts:\n  - a.example",
            "configuration",
        ),
        (
            "- name: Install the harbour service\n  hosts: all\n  become: true",
            "configuration",
        ),
        (
            "lockfileVersion: '9.0'\n\npackages:\n\n  rope@1.0.0:\n    resolution: {integrity: x}",
            "a lock file",
        ),
        (
            "version = 4\n\n[[package]]\nname = \"rope\"\nversion = \"1.0.0\"",
            "a lock file",
        ),
        (
            "module m.example/tug\n\ngo 1.22\n\nrequire m.example/rope v1.0.0",
            "a lock file",
        ),
        ("#!/bin/sh\n# 1.0.0\n- a", "source code"),
        (
            "/*\n * Moors a vessel.\n * Fixed in 1.2.\n */\nint moor(void) {\n  return 1;\n}",
            "source code",
        ),
        (
            "import os\n\ndef moor(pier):\n    \"\"\"Moors a vessel at the pier.\"\"\"\n    key = os.getenv(\"K\")\n    return key",
            "source code",
        ),
        ("name,login,password\ndemo,demo-a,hunter2", "data"),
    ];
    for (text, cause) in cases {
        let message = Changelogs::new()
            .add("CHANGELOG.md", text)
            .expect_err(text)
            .to_string();
        assert!(
            message.starts_with("CHANGELOG.md is ") && message.contains(cause),
            "{message}\n{text}"
        );
    }
}

#[test]
fn excerpts_bare_lists_and_notes_full_of_code_are_taken() {
    let cases = [
        "- Moor with two ropes\n- fix: horn",
        "fix: horn\nfeat: tugs",
        "Fixed a stall when two locks open.",
        "## 1.0.0\n- Write this:\n  apiVersion: v1\n  kind: Pier\n\n```yaml\napiVersion: v1\nkind: Pier\n```",
        "1.0.0\n=====\n\nThe settings are now read like this::\n\n    a = 1\n    b = 2\n    c = 3",
        "---\ntitle: Tug\ndate: 2024-01-02\ndraft: false\n---\n- Add a horn",
        "## 1.0.0\n- Read keys that start with -----BEGIN PRIVATE KEY-----\n- Add a horn",
    ];
    for text in cases {
        assert_eq!(
            Changelogs::new().add(".env", text).unwrap(),
            [""; 0],
            "{text}"
        );
    }
}

#[test]
fn other_text_is_read_with_a_doubt() {
    for text in [
        "hunter2",
        "# Tug\nThe tug pulls vessels.\n\nThe door code is 1234.",
        "- The server\n- The login\n\nPASSWORD=hunter2",
    ] {
        assert_eq!(
            Changelogs::new().add("a.md", text).unwrap(),
            ["a.md may not be release notes."],
            "{text}"
        );
    }
}

fn offers(query: &str, vouched: &[usize], chosen: &[(&str, bool)]) -> Offers {
    let mut engine = Engine::default();
    let files = [
        ("tug.md", "## 1.0.0\n- Tow"),
        ("horn.md", "## 2.0.0\n- Toot"),
        ("saved.yaml", SECRET),
        ("memo.txt", "hunter3"),
    ];
    for ((name, text), id) in files.into_iter().zip(1..) {
        add(&mut engine, id, name, text, Admission::Anything).unwrap();
    }
    let fingerprint = |name| {
        stable_hash(
            files
                .iter()
                .find(|file| file.0 == name)
                .unwrap()
                .1
                .as_bytes(),
            0,
        )
    };
    let chosen = chosen
        .iter()
        .map(|&(name, is_in)| (fingerprint(name), is_in))
        .collect();
    let asked = Sharing {
        query: query.into(),
        local: (1..=4).map(LoadId::new).collect(),
        vouched: vouched.iter().copied().map(LoadId::new).collect(),
        chosen,
        with_findings: false,
    };
    let Response::Share { offers, .. } = engine.answer(Request::Share(asked)) else {
        panic!()
    };
    offers
}

/// Which files' words each kind of link holds; they must agree.
fn held(offers: Offers) -> Vec<&'static str> {
    let [whole, extract] = [offers.whole, offers.extract].map(|data| {
        let content = format!("{:?}", link::decode(&data.unwrap()).unwrap());
        ["Tow", "Toot", "hunter2", "hunter3"]
            .into_iter()
            .filter(|word| content.contains(word))
            .collect::<Vec<_>>()
    });
    assert_eq!(whole, extract);
    whole
}

#[test]
fn a_link_holds_only_notes_that_the_view_needs_unless_the_user_chooses() {
    assert_eq!(held(offers("", &[], &[])), ["Tow", "Toot"]);
    assert_eq!(held(offers("tow", &[], &[])), ["Tow"]);
    assert_eq!(held(offers("", &[], &[("tug.md", false)])), ["Toot"]);
    assert_eq!(
        held(offers("", &[4], &[("saved.yaml", true)])),
        ["Tow", "Toot", "hunter2", "hunter3"]
    );
}

#[test]
fn a_link_made_with_such_a_file_still_opens() {
    let data = link::encode(&Content {
        attachments: Attachments::default(),
        notes: Notes::Files(vec![File {
            name: "a.env".into(),
            text: "TOKEN=hunter2".into(),
        }]),
    })
    .unwrap();
    assert_eq!(
        show(&mut links::open(&data).unwrap(), "token", link::View::Notes)
            .0
            .matching,
        1
    );
}

#[test]
fn an_unrelated_file_is_not_needed_for_an_upgrade_whose_notes_were_fetched() {
    let notes = format!(
        "# v1.2.0\n- Tow {}\n# v1.1.0\n- Moor {}",
        by(1, "demo-a"),
        by(2, "demo-a")
    );
    let labels =
        format!(r#"{{"3": {{"text": "Old", "pr_number": 3, "pr_url": "{REPOSITORY}/pull/3"}}}}"#);
    let files = [
        ("horn.md", "## 7.0.0\n- Toot"),
        ("CHANGELOG.md", notes.as_str()),
        ("release-notes-1.1.0.json", labels.as_str()),
    ];
    for query in [
        "from:1.1.0",
        "from:1.1.0 to:1.2.0",
        "project:harbourd from:1.1.0",
    ] {
        let asked = Sharing {
            query: query.into(),
            local: vec![LoadId::new(1)],
            ..Sharing::default()
        };
        let Response::Share { offers, .. } = engine(&files).answer(Request::Share(asked)) else {
            panic!()
        };
        assert!(!offers.files[0].is_needed, "{query}");
    }
}
