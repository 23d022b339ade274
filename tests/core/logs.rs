//! Changelogs that are logs: dated entries that announce releases, and releases of a single line.

use crate::support::*;

fn notes_of(text: &str, release: &str) -> Vec<String> {
    texts(&search(text, &format!("release:{release}")))
}

#[test]
fn any_line_of_an_entry_may_announce_its_release() {
    for announcement in [
        "Released VERSION.",
        "VERSION release",
        "rope VERSION released",
        "Version VERSION",
        "Prepare for release VERSION",
    ] {
        let entry = |day: u8, note: &str, version: &str| {
            let line = announcement.replace("VERSION", version);
            format!("2021-03-0{day}  A Deckhand  <deck@example.org>\n\n\t* {note}\n\t* {line}\n\n")
        };
        let between = "2021-03-03  A Deckhand  <deck@example.org>\n\n\t* Stronger\n\n";
        let text = entry(4, "Longer", "1.3") + between + &entry(2, "First", "1.2");
        assert_eq!(versions(&text), ["1.3", "1.2"], "{text}");
        assert_eq!(notes_of(&text, "1.3"), ["Longer", "Stronger"], "{text}");
        assert_eq!(notes_of(&text, "1.2"), ["First"], "{text}");
    }
}

#[test]
fn an_entry_that_only_mentions_a_version_announces_nothing() {
    for mention in [
        "Bump version to",
        "Require twine",
        "Fix release",
        "Support the release of twine",
    ] {
        let entry = |day: u8, version: &str| {
            format!("2021-03-0{day}  A Deckhand\n\n\t* Longer\n\t* {mention} {version}\n\n")
        };
        assert!(
            versions(&(entry(4, "1.3") + &entry(2, "1.2"))).is_empty(),
            "{mention}"
        );
    }
}

#[test]
fn versions_replace_the_days_of_a_log_and_its_prose_entries_stay_apart() {
    let entry = |day: u8, lines: &str| format!("2021/03/0{day}\n----------\n{lines}\n\n");
    let text = [
        entry(9, "- Version 1.4\n- Last"),
        entry(8, "- Wetter"),
        entry(7, "- Version 1.3\n- Longer"),
        entry(6, "- Version 1.2\n- First"),
    ]
    .concat();
    assert_eq!(versions(&text), ["1.4", "1.3", "1.2"]);
    assert_eq!(notes_of(&text, "1.4"), ["Last", "Wetter"]);

    let entry = |day: u8, words: &str| format!("2021-03-0{day} A Deckhand\n{words}\n\n");
    let text = [
        entry(9, "Prepared release 1.3."),
        entry(8, "Tie faster."),
        entry(7, "Tie tighter."),
        entry(6, "Prepared release 1.2."),
    ]
    .concat();
    assert_eq!(notes_of(&text, "1.3").len(), 2);

    let text = "2021-03-04: Fixed a knot.\n\tReleased 1.3.\n\n2021-03-02: Added a hook.\n\tReleased 1.2.\n";
    assert_eq!(notes_of(text, "1.3"), ["Fixed a knot."]);
}

#[test]
fn a_change_on_its_releases_own_line_is_a_note() {
    for start in ["", "v", "- ", "\t* ", "version "] {
        let text = [
            "1.5: Fixed the development build",
            "1.4: Pulled in a long overdue fix for\n      frayed ends.",
            "1.3: shorter knots",
            "1.2: First release.",
        ]
        .map(|line| format!("{start}{line}\n"))
        .concat();
        assert_eq!(versions(&text), ["1.5", "1.4", "1.3", "1.2"], "{text}");
        assert_eq!(notes_of(&text, "1.5"), ["Fixed the development build"]);
        assert_eq!(
            notes_of(&text, "1.4"),
            ["Pulled in a long overdue fix for frayed ends."]
        );
        assert_eq!(notes_of(&text, "1.3"), ["shorter knots"]);
        let report = read(&text);
        let releases = report["releases"].as_array().unwrap();
        assert!(releases.iter().all(|release| release["yanked"] == false));
        let plan = search(&text, "from:1.2");
        assert_eq!(plan["upgrade"]["to"], "1.5", "{text}");
    }
    let zoned = "1.3  2021-03-04 10:39:14 America/New_York\n  tie faster\n\n1.2  2021-03-02 08:41:48 America/New_York\n  tie\n";
    assert_eq!(texts(&read(zoned)), ["tie faster", "tie"]);
    let titled = "## 1.3 - The Long Haul\n- Longer\n## 1.2 (by a deckhand)\n## 1.1\n- First";
    assert_eq!(texts(&read(titled)), ["Longer", "First"]);
}

#[test]
fn lines_that_start_alike_are_releases_if_their_versions_run_in_order() {
    let text = |heading: &str, numbers: [&str; 4]| {
        numbers
            .map(|number| {
                heading.replace("VERSION", number) + "\n\n    * Note for " + number + "\n\n"
            })
            .concat()
    };
    let falling = ["2.10", "2.9", "2.8", "1.0"];
    for heading in [
        "  * Version VERSION (2021-03-04):",
        "     Version VERSION - March 4th, 2021",
        " * VERSION (24/03/2021)",
        "- release:   VERSION",
        "rope-VERSION",
        "rope-VERSION (03/24/2021):",
        "Release notes for rope-VERSION March 2021",
        "Release note for Rope VERSION\n=====\n\n[2021.3.24]",
        "Changes on VERSION since the last:",
        "New for VERSION\n-----",
        "***** VERSION *****",
        "20210304: vVERSION",
        "## Improvements for vVERSION ##",
        "=head2 Changes in Sea::Rope VERSION",
    ] {
        let text = text(heading, falling);
        assert_eq!(versions(&text), falling, "{text}");
        assert_eq!(notes_of(&text, "2.9"), ["Note for 2.9"], "{text}");
    }
    assert_eq!(
        versions("* ROPE_0_3_2\n- a\n\n* ROPE_0_3_1\n- b\n"),
        ["0.3.2", "0.3.1"]
    );
    assert!(versions(&text("VERSION Tying a knot", ["1.1", "1.2", "1.3", "2.1"])).is_empty());
    assert!(versions(&text("- Bump twine to VERSION", falling)).is_empty());
}

#[test]
fn a_number_in_the_notes_opens_no_release() {
    let release = |version: &str, notes: &str| format!("Version {version}\n=======\n\n{notes}\n\n");
    let text = [
        release("11.0.0", "From this release on, the rope cannot be built without twine\n1.3.0 or newer.\n\nSee [94124] for more.\n\nSee [84970] for more."),
        release("0.9.0", "- Tie\n\n[0.9.0-knots]: https://example.org/knots"),
        release("0.8.0", "- Needs a winch of\n  version 7.1\n\n- Affected:\n  * 0.3\n  * 0.2"),
        release("0.7.0", "- Needs a winch of\n  version 6.1\n\n- First\n\n$Id: NEWS,v 1.21 2003/08/24 19:23:48 deck Exp $"),
    ]
    .concat();
    assert_eq!(versions(&text), ["11.0.0", "0.9.0", "0.8.0", "0.7.0"]);
}

#[test]
fn a_slip_in_one_heading_costs_no_release() {
    for heading in [
        "#1.2.1",
        "h2. 1.2.1",
        "*1.2.1 (2021/03/04) *",
        "*1.2.1 (March 4, 2021)*",
        "## Sea Rope \"Long and strong at last\" 1.2.1 - 2021-03-04",
    ] {
        let text = format!("## 1.3.0\n- Last\n\n{heading}\n\n- Longer\n\n## 1.2.0\n- First");
        assert_eq!(notes_of(&text, "1.2.1"), ["Longer"], "{text}");
    }
    let text = "## 1.4\n- a\n## Changes since 1.2 (that is, 1.3)\n- b\n## Changes since 1.1\n- c\n## Changes since 1.0\n- d";
    assert_eq!(versions(text), ["1.4", "1.3", "1.2", "1.1"]);
    let release = |version: &str| format!("v{version}\n----\n\nFix\n~~~\n- Tie {version}\n\n");
    let text = ["1.3", "1.2", "1.1"].map(release).concat();
    assert_eq!(versions(&text), ["1.3", "1.2", "1.1"]);
    assert_eq!(texts(&search(&text, "kind:fix release:1.2")), ["Tie 1.2"]);
}

#[test]
fn the_id_of_a_sentences_end_finds_the_whole_sentence() {
    // The second release took the two paragraphs below the heading for a note, and gave it this id.
    let text = "## 1.3 - Fixed a knot that slips\nin the rain.\n\nIt holds now.\n## 1.2\n- First";
    assert_eq!(
        texts(&search(text, "id:7a9348c35aba")),
        ["Fixed a knot that slips in the rain.\nIt holds now."]
    );
}

#[test]
fn a_row_of_stars_underlines_a_section() {
    let text = "1.3\n===\n\nBug fixes\n*********\n\n- Longer\n\n1.2\n===\n\n- First\n";
    assert_eq!(texts(&search(text, "kind:fix")), ["Longer"]);
    assert_eq!(changes(&read(text))[0]["heading"], "Bug fixes");
    let titled = text.replace("Bug fixes\n*********", "Sea ropes\n*********");
    assert_eq!(texts(&read(&titled)), ["Longer", "First"]);
}
