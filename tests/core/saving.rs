//! Files as people save them, and files that are no release notes.

use relsift::{Changelogs, Format};

use crate::support::*;

#[test]
fn line_ends_marks_tabs_and_odd_spaces_change_nothing() {
    let variants = [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace("\n  ", "\n\t"),
        SAMPLE.replace("\n- ", "\n-\t").replace("# ", "#\t"),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace('\n', "  \n"),
        SAMPLE.replace('\n', "\u{1b}[0m\n\u{1b}[1;32m"),
    ];
    for (at, variant) in variants.iter().enumerate() {
        assert_eq!(digest(variant), digest(SAMPLE), "variant {at}");
    }
}

#[test]
fn the_file_extension_changes_nothing() {
    for name in ["NEWS", "notes.json", "notes.html"] {
        assert_eq!(texts(&ask(&[(name, SAMPLE)], "")), texts(&read(SAMPLE)));
    }
}

#[test]
fn a_refusal_names_the_file_and_the_cause_and_costs_nothing() {
    let cases = [
        (" \n", "is empty"),
        ("%PDF-1.7", "PDF"),
        ("PK\u{3}\u{4}", "Word"),
        ("{\\rtf1", "RTF"),
        ("a\0b\0", "binary"),
        ("<!-- saved -->\n<!DOCTYPE html><p>a", "HTML page"),
        ("{\"name\": \"pkg\"}", "is JSON, but not release notes"),
        ("{\"1\": {\"text\"", "cut off"),
        ("{\"1\": {\"pr_number\": 1}}", "near line 1"),
        (
            "<?xml version=\"1.0\"?>\n<feed xmlns=\"x\">",
            "an Atom or RSS feed",
        ),
        ("\u{1f}\u{fffd}\u{8}", "an archive; unpack it"),
    ];
    let mut changelogs = load(&[("good.md", "- kept")]);
    for (text, cause) in cases {
        let message = changelogs.add("bad.md", text).unwrap_err().to_string();
        assert!(
            message.starts_with("bad.md ") && message.contains(cause),
            "{message}"
        );
    }
    assert_eq!(changelogs.export("", Format::Json).unwrap().matches, 1);
}

#[test]
fn bytes_that_were_not_text_are_reported_with_their_line() {
    let warnings = Changelogs::new()
        .add("old.md", String::from_utf8_lossy(b"- a\n- caf\xe9"))
        .unwrap();
    assert!(warnings[0].starts_with("old.md has the character \u{fffd}, first on line 2"));
}
