//! Kubernetes' format, in every era, and fragments of it.

use crate::support::*;

#[test]
fn a_trailer_gives_pr_author_and_sigs_in_every_spelling() {
    let text = format!(
        "# v1.2.0\n### Feature\n- Linked {} [SIG API Machinery, Node and Testing]\n- Bare (#2, @demo-b)[SIG CLI, and SIG Apps]\n\
         - Pasted twice (#9, @demo-z) {}\n- Cut off {} [SIG Node, API...",
        by(1, "demo-a"),
        by(3, "demo-c"),
        by(4, "demo-d")
    );
    assert_eq!(
        digest(&text),
        [
            "1.2.0 | feature | Linked | #1 @demo-a sig:api-machinery sig:node sig:testing",
            "1.2.0 | feature | Bare | #2 @demo-b sig:apps sig:cli",
            "1.2.0 | feature | Pasted twice | #3 @demo-c",
            "1.2.0 | feature | Cut off | #4 @demo-d sig:node",
        ]
    );
}

#[test]
fn nested_bullets_code_and_later_paragraphs_stay_in_their_note() {
    let text = format!(
        "# v1.2.0\n- Piers:\n  - north\n  \n  ```\n  # v1.1.0\n  - x\n  ```\n  Later words\n  - south {}\n- Next {}",
        by(1, "demo-a"),
        by(2, "demo-a")
    );
    assert_eq!(
        digest(&text),
        [
            "1.2.0 | other | Piers: / north / # v1.1.0 / - x / Later words / south | #1 @demo-a component:piers",
            "1.2.0 | other | Next | #2 @demo-a"
        ]
    );
}

#[test]
fn in_the_flat_era_the_trailer_follows_the_first_line() {
    let text = format!(
        "# v1.2.1\n### Action Required\n* Two steps {}\n    * - stop\n    * - start",
        by(1, "demo-a")
    );
    assert_eq!(
        digest(&text),
        ["1.2.1 | other! | Two steps / stop / start | #1 @demo-a"]
    );
}

#[test]
fn urgent_notes_that_drift_right_are_siblings() {
    let text = format!(
        "# v1.2.0\n## Urgent Upgrade Notes\n### (No, really)\n - One\n  - detail\n  \n  End {}\n  - Two\n  - more {}\n  - Three {}",
        by(1, "demo-a"),
        by(2, "demo-a"),
        by(3, "demo-a")
    );
    assert_eq!(
        texts(&read(&text)),
        ["One\ndetail\nEnd", "Two\nmore", "Three"]
    );
}

#[test]
fn an_open_fence_or_leaked_template_costs_no_later_note() {
    let text = format!(
        "# v1.2.1\n- Leaky\n  ```\n  <!--\n  --> {}\n- Next {}\n\n# v1.2.0\n```\n- Last {}",
        by(1, "demo-a"),
        by(2, "demo-a"),
        by(3, "demo-a")
    );
    assert_eq!(versions(&text), ["1.2.1", "1.2.0"]);
    assert_eq!(
        ["#1", "#2", "#3"].map(|pr| changes(&search(&text, pr)).len()),
        [1, 1, 1]
    );
}

#[test]
fn action_required_is_found_by_phrase_but_not_when_denied() {
    let text = "- [Action Required] a\n- b. ACTION_REQUIRED: c\n- No action required for d\n- No user action required: e\n- A transaction required f\n- Action required: none";
    assert_eq!(
        texts(&search(text, "is:action-required")),
        ["[Action Required] a", "b. ACTION_REQUIRED: c"]
    );
}

#[test]
fn a_cve_block_is_one_change_even_with_headings_of_its_own() {
    let text = "# v1.2.1\n## Important Security Information\n### CVE-2099-1111: Leaky hatch\nText.\n### Am I vulnerable?\n#### Affected Versions\n- tower v1.2.0\n\
                ### CVE-2099-2222: Loose rope\nText.\n## Changes by Kind\n- Unrelated";
    assert_eq!(
        digest(text),
        [
            "1.2.1 | security | CVE-2099-1111: Leaky hatch / Text. / Am I vulnerable? / Affected Versions / tower v1.2.0 | component:tower CVE-2099-1111",
            "1.2.1 | security | CVE-2099-2222: Loose rope / Text. | CVE-2099-2222",
            "1.2.1 | other | Unrelated",
        ]
    );
}

#[test]
fn contents_downloads_and_placeholders_are_no_changes() {
    let text = "- [v1.2.0](#v120)\n  - [Downloads](#downloads)\n\n# v1.2.0\n[Documentation](https://d.example) & [Examples](https://e.example)\n\
                ## Downloads for v1.2.0\nfilename | hash\n--- | ---\na.tar.gz | 12\n## Dependencies\n### Added\n_Nothing has changed._\n### Removed\n- m.example/rope: v1.0.0";
    assert_eq!(
        digest(text),
        ["1.2.0 | dependency | Removed m.example/rope: v1.0.0"]
    );
}

#[test]
fn themes_and_known_issues_written_as_prose_are_changes() {
    let text = "# v1.2.0\n## Major Themes\n### Tides everywhere\nFirst.\n\n- a point\n\nSecond.\n## Known Issues\n### Cranes restart twice\nSorry.";
    assert_eq!(
        texts(&read(text)),
        [
            "Tides everywhere\nFirst.\na point\nSecond.",
            "Cranes restart twice\nSorry."
        ]
    );
    assert_eq!(
        texts(&search(text, "is:known-issue")),
        ["Cranes restart twice\nSorry."]
    );
}

#[test]
fn hand_written_notes_take_sigs_from_headings_and_split_topics() {
    let text = format!(
        "# v1.2.0\n- x (#9, @demo-a) [SIG Apps]\n### **Storage**\n- Volumes\n  - The kubelet mounts {}\n  - The API server lists {}",
        by(1, "demo-a"),
        by(2, "demo-b")
    );
    assert_eq!(
        digest(&text)[1..],
        [
            "1.2.0 | other | Volumes: The kubelet mounts | #1 @demo-a sig:storage component:kubelet component:volumes",
            "1.2.0 | other | Volumes: The API server lists | #2 @demo-b sig:storage component:kube-apiserver component:volumes",
        ]
    );
}

#[test]
fn a_group_inside_a_kind_keeps_that_kind() {
    assert_eq!(
        digest("# v1.2.0\n### API Change\n#### Features graduated to beta\n- Tides"),
        ["1.2.0 | api-change,feature | Tides"]
    );
}

#[test]
fn all_of_a_fragment_stays_findable() {
    let text = format!(
        "of a cut sentence.\n\n**Affected Versions**:\n  - tower v1.2.0\n\n### Buoys\n\n    * an indented scrap\n\n* Whole {0}\n\n   {1}\n\n* Whole {0}\n- Cut in the mid",
        by(1, "demo-a"),
        by(2, "demo-b")
    );
    assert!(versions(&text).is_empty());
    for query in [
        "sentence",
        "v1.2.0",
        "buoys scrap",
        "#2 @demo-b",
        "whole #1",
        "mid",
    ] {
        assert_eq!(changes(&search(&text, query)).len(), 1, "{query}");
    }
}

const JSON: &str = r#"{
  "1": { "text": "Old words", "pr_number": 1, "pr_url": "https://github.com/example/harbourd/pull/1", "author": "demo-a",
         "kinds": ["feature", "api-change"], "areas": ["cranes"], "action_required": true, "do_not_publish": true,
         "documentation": [{ "url": "https://k.example/keps/sig-node/77-tides", "type": "KEP" }] },
  "typo": { "text": "Only here", "pr_number": 2, "kinds": ["bug"], "sigs": ["node"] },
  "3": { "text": "Withheld", "pr_number": 3, "do_not_publish": true }
}"#;

#[test]
fn the_publishers_json_is_a_source_alone() {
    let export = ask(&[("release-notes-1.2.0.json", JSON)], "");
    assert_eq!(
        changes(&export)
            .iter()
            .map(digest_change)
            .collect::<Vec<_>>(),
        ["1.2.0 | fix | Only here | #2 sig:node"]
    );
    assert_eq!(changes(&export)[0]["entries"][0]["line"], 5);
}

#[test]
fn the_publishers_json_adds_its_labels_to_the_markdown() {
    let markdown = format!(
        "# v1.2.0\n### API Change\n- Edited words {}",
        by(1, "demo-a")
    );
    let export = ask(
        &[
            ("a-release-notes-1.2.0.json", JSON),
            ("notes.md", &markdown),
        ],
        "kep-77",
    );
    assert_eq!(
        digest_change(&changes(&export)[0]),
        "1.2.0 | api-change,feature! | Edited words | #1 @demo-a component:cranes"
    );
}
