//! Which names in a package's notes count against which lines of a program.

use relsift::Format;
use relsift::internal::Admission;
use relsift::internal::engine::{Request, Response, Sharing};
use relsift::internal::model::LoadId;
use relsift::internal::present::ExportOptions;
use serde_json::Value;

use crate::links::open;
use crate::support::*;

/// The findings that one note of rope 2.0.0 makes in a file, each as "name standing".
fn found(note: &str, file: &str, code: &str) -> Vec<String> {
    let notes = format!("## 2.0.0\n{note}\n## 1.0.0\n- First");
    let mut changelogs = load(&[("rope/CHANGELOG.md", &notes)]);
    changelogs.add_own(file, code).unwrap();
    let export = changelogs.export("from:1.0.0 to:2.0.0", Format::Json);
    let json: Value = serde_json::from_str(&export.unwrap().text).unwrap();
    let line = |thing: &Value| {
        let words = ["name", "standing", "replacement"].map(|key| thing[key].as_str());
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let things = json["upgrade"]["things"].as_array().unwrap();
    things.iter().map(line).collect()
}

fn winch(note: &str) -> Vec<String> {
    let code = "import { Winch } from 'rope';\nWinch();";
    found(&format!("- {note}"), "a.js", code)
}

#[test]
fn the_object_or_passive_subject_of_a_removal_goes() {
    for note in [
        "Remove `Winch`",
        "Remove `class Winch`",
        "Remove the old cranes along with `Winch`",
        "Remove support for using `Winch`",
        "Remove `Crane` (old since 0.3) and `Winch`",
        "Remove these from the index: `Crane`, `Winch`",
        "In this release, `Crane` and `Winch` have been removed",
        "Support for `Winch` was dropped",
        "`Winch`: removed",
        "`Crane`: dropped support for `Winch`",
    ] {
        assert_eq!(winch(note), ["Winch breaks"], "{note}");
    }
}

#[test]
fn a_name_that_only_owns_serves_or_does_the_removing_stays() {
    for note in [
        "Remove `Winch`'s `handle` attribute",
        "Remove the `Winch` options `speed` and `load`",
        "The `Winch` `speed` option was removed",
        "Remove support for lifting crates with `Crane`, `Winch` and `Hoist`",
        "Remove `handle` from `Crane`, `Hoist` and `Winch`",
        "Remove `handle` from the private class `Winch`",
        "`Crane` has been removed as `Winch` lifts crates too",
        "Old spellings of some `Winch` settings have been removed",
        "`Winch` now sorts its loads and removes empty ones",
        "`Winch` no longer accepts a loose end",
        "`Winch`: remove a needless copy",
        "These take no load (the `L` type has been removed):\n  - `Crane`\n  - `Winch`",
        "`remove` is faster on a `Winch`",
        "Remove the handle before calling `Winch`",
        "Remove the `Winch` warning",
        "Remove the `Winch` bound",
        "Replace the `Winch` implementation with a faster one",
        "Rename the `Crane` and `Derrick` classes to `Hoist` and `Winch`",
        "Remove the `slack` option to `Winch`",
        "Remove `Crane` (`Winch` now lifts crates too)",
        "The `turn` method within the `Winch` class is deprecated",
        "`Winch` no longer relies on the deprecated `Crane`",
    ] {
        assert_eq!(winch(note), [""; 0], "{note}");
    }
}

#[test]
fn a_name_that_is_renamed_from_goes_and_its_owner_stays() {
    assert_eq!(
        winch("Rename all classes from `Winch` to `Hoist`"),
        ["Winch breaks Hoist"]
    );
    assert_eq!(
        winch("Rename the `Crane` and `Winch` classes to `Derrick` and `Hoist`"),
        ["Winch breaks Hoist"]
    );
    assert_eq!(
        winch("The class was renamed from `Winch` to `Hoist`"),
        ["Winch breaks Hoist"]
    );
    assert_eq!(
        winch("The `Winch` argument was renamed from `speed` to `pace`"),
        [""; 0]
    );
}

#[test]
fn a_name_that_moves_or_is_called_otherwise_changes() {
    for note in [
        "Move `Winch` into a package of its own",
        "`Winch` has been moved to the deck module",
        "Replace `Winch` with `Hoist`",
        "`Winch` now returns a promise",
        "`Winch` no longer takes a load",
    ] {
        assert_eq!(winch(note), ["Winch changes"], "{note}");
    }
    for note in [
        "Move the tests of `Winch` to a folder",
        "Hoisting with `Winch` now returns sooner",
    ] {
        assert_eq!(winch(note), [""; 0], "{note}");
    }
}

#[test]
fn a_heading_of_removals_is_about_the_name_that_opens_a_note() {
    let code = "import { Winch } from 'rope';";
    let under = |note: &str| found(&format!("### Deleted\n- {note}"), "a.js", code);
    assert_eq!(under("The `Winch` class"), ["Winch breaks"]);
    assert_eq!(
        under("`Crane` and `Winch` are in `Hoist`"),
        ["Winch breaks"]
    );
    assert_eq!(under("`Crane`. The `Winch` class lifts too"), [""; 0]);
    assert_eq!(under("Tidy `Winch` a little"), [""; 0]);
}

#[test]
fn a_removed_parameter_counts_where_a_call_on_the_package_passes_it() {
    let note = "- The `slack` and `grip` arguments were replaced by `give` and `hold`";
    let python = |line: &str| found(note, "a.py", &format!("import rope\n{line}"));
    assert_eq!(python("rope.Line(3, grip=f(1))"), ["grip= breaks hold"]);
    for line in [
        "other(grip=1)",
        "rope.Line(f(grip=1))",
        "rope.Line(grip == 1)",
        "rope.grip",
    ] {
        assert_eq!(python(line), [""; 0], "{line}");
    }
    let note = "- Remove the `slack` option from `tie`";
    let script = |line: &str| found(note, "a.js", &format!("import rope from 'rope';\n{line}"));
    assert_eq!(script("rope.tie(a, {\n  slack: 2 });"), ["slack= breaks"]);
    assert_eq!(script("line.tie(a, { slack: 2 });"), ["slack= breaks"]);
    assert_eq!(
        script("import bow from 'bow';\nbow.tie(a, { slack: 2 });"),
        [""; 0]
    );
    assert_eq!(script("rope.coil(a, { slack: 2 });"), [""; 0]);
    assert_eq!(script("rope.tie(a, { b: { slack: 2 } });"), [""; 0]);
}

#[test]
fn a_removed_module_counts_where_it_is_imported() {
    let note = "- Loading `require('rope/knots')` is no longer supported";
    let loading = |path: &str| found(note, "a.js", &format!("const a = require('{path}');"));
    assert_eq!(loading("rope/knots"), ["rope/knots breaks"]);
    assert_eq!(loading("rope/coils"), [""; 0]);
    assert_eq!(
        found(
            "- Deprecate the `rope.knots` module",
            "a.py",
            "from rope.knots import bowline"
        ),
        ["rope.knots deprecated"]
    );
    let note = "- The `knots` module is removed";
    let python = |line: &str| found(note, "a.py", line);
    assert_eq!(python("from rope.knots import bowline"), ["knots breaks"]);
    assert_eq!(python("from twine.knots import bowline"), [""; 0]);
}

#[test]
fn a_go_name_counts_after_its_packages_path() {
    let note = "- Deprecate `example.org/rope/knots.NewBowline`. Use `example.org/rope/loops`.";
    let code = "package a\nimport \"rope/knots\"\nvar a = knots.NewBowline()";
    assert_eq!(found(note, "a.go", code), ["knots.NewBowline deprecated"]);
}

#[test]
fn a_long_method_counts_on_any_value_in_a_file_that_imports_the_package() {
    let note = "- Removed `Line.untangleslowly` and `Line.cut`";
    let code = "import rope\nline.untangleslowly()\nline.cut()";
    assert_eq!(found(note, "a.py", code), ["Line.untangleslowly breaks"]);
}

#[test]
fn a_pattern_counts_for_the_names_that_come_from_the_package() {
    let note = "- Removed the `wet*` functions";
    let calling = |line: &str| found(note, "a.js", &format!("import rope from 'rope';\n{line}"));
    assert_eq!(calling("rope.wetCoil();"), ["wet* breaks"]);
    assert_eq!(calling("rope.wetter(); mop.wetFloor();"), [""; 0]);
}

#[test]
fn a_name_from_elsewhere_is_not_the_packages() {
    let code = "use rope::Line;\nuse std::collections::HashSet;\nfn a() { HashSet::new(); String::new(); }";
    assert_eq!(
        found("- Remove `HashSet` and `new()`", "a.rs", code),
        [""; 0]
    );
    let note = "- Breaking: faults go to a callback instead of `console.error()`";
    assert_eq!(found(note, "a.js", "console.error(1);"), [""; 0]);
}

#[test]
fn a_recommendation_spares_only_the_recommended_name() {
    assert_eq!(
        winch("Removed:\n  - `Winch` - use `Hoist` instead"),
        ["Winch breaks Hoist"]
    );
}

#[test]
fn code_that_does_not_import_the_guessed_package_gets_no_all_clear() {
    let report = |file: &str| {
        let mut changelogs = load(&[(file, "## 2.0.0\n- Remove `Crane`\n## 1.0.0\n- First")]);
        let code = "import { Winch } from 'rope';";
        changelogs.add_own("a.js", code).unwrap();
        let export = changelogs.export("from:1.0.0 to:2.0.0", Format::Markdown);
        export.unwrap().text
    };
    let all_clear = "No note names anything in your files";
    assert!(report("rope/CHANGELOG.md").contains(all_clear));
    assert!(report("notes/rope.md").contains(all_clear));
    let unknown = report("notes/CHANGELOG.md");
    assert!(unknown.contains("No file that was read imports a package called notes."));
    assert!(report("HISTORY.md").contains("The notes do not name their package"));
    assert!(!unknown.contains(all_clear));
    assert!(report("notes/twine.md").contains("a package called twine or notes."));
}

#[test]
fn a_link_gives_no_all_clear_that_its_sender_did_not_get() {
    let query = "from:1.0.0 to:2.0.0";
    let received = |file: &str| {
        let mut sender = engine(&[(file, "## 2.0.0\n- Remove `Crane`\n## 1.0.0\n- First")]);
        sender.load_own([(
            "a.js".into(),
            Some(b"import { Winch } from 'rope';".to_vec()),
        )]);
        let asked = Sharing {
            query: query.into(),
            local: vec![LoadId::new(1)],
            with_findings: true,
            ..Sharing::default()
        };
        let Response::Share { offers, .. } = sender.answer(Request::Share(asked)) else {
            panic!()
        };
        let mut recipient = open(&offers.whole.unwrap()).unwrap();
        export_from(&mut recipient, query, ExportOptions::new(Format::Markdown))
    };
    let all_clear = "No note names anything in your files";
    assert!(received("rope/CHANGELOG.md").contains(all_clear));
    let unknown = received("notes/CHANGELOG.md");
    assert!(!unknown.contains(all_clear));
    assert!(unknown.contains("Checked 1 file "), "{unknown}");
    assert!(unknown.contains("a package called notes."), "{unknown}");
}

#[test]
fn code_in_a_language_that_is_not_read_gets_no_all_clear() {
    let report = |file: &str, text: &str| {
        let mut changelogs = load(&[("rope.md", "## 2.0.0\n- Remove `Crane`\n## 1.0.0\n- First")]);
        changelogs.add_own(file, text).unwrap();
        let export = changelogs.export("from:1.0.0 to:2.0.0", Format::Markdown);
        export.unwrap().text
    };
    let all_clear = "No note names anything in your files";
    for (file, text) in [
        ("a.rb", "require 'rope'\nCrane.new"),
        ("A.java", "import rope.Crane;"),
    ] {
        let report = report(file, text);
        assert!(!report.contains(all_clear), "{report}");
        let cause = format!("Not checked (relsift does not read its language): {file}.");
        assert!(report.contains(&cause), "{report}");
        assert!(!report.contains("Checked 1 file"), "{report}");
    }
    assert!(report("rope.toml", "length = 3").contains(all_clear));
}

#[test]
fn a_name_that_both_file_and_folder_give_is_said_once() {
    let mut changelogs = load(&[("rope/rope.md", "## 2.0.0\n- Tie\n## 1.0.0\n- First")]);
    changelogs.add_own("a.js", "import 'twine';").unwrap();
    let export = changelogs.export("from:1.0.0 to:2.0.0", Format::Markdown);
    assert!(export.unwrap().text.contains("a package called rope."));
}

#[test]
fn a_link_withholds_the_all_clear_whatever_the_recipient_calls_the_changelog() {
    let query = "from:1.0.0 to:2.0.0";
    let notes = "## 2.0.0\n- Remove `Crane`\n## 1.0.0\n- First";
    let received = |sent_as: &str, dropped_as: &str| {
        let mut sender = engine(&[(sent_as, notes)]);
        let code = b"import { Crane } from 'rope';\nCrane();";
        sender.load_own([("a.js".into(), Some(code.to_vec()))]);
        let asked = Sharing {
            query: query.into(),
            local: vec![LoadId::new(1)],
            with_findings: true,
            ..Sharing::default()
        };
        let Response::Share { offers, .. } = sender.answer(Request::Share(asked)) else {
            panic!()
        };
        let mut recipient = open(&offers.extras.unwrap()).unwrap();
        add(&mut recipient, 1, dropped_as, notes, Admission::NotesOnly).unwrap();
        export_from(&mut recipient, query, ExportOptions::new(Format::Markdown))
    };
    assert!(received("twine.md", "copy.md").contains("a package called twine."));
    assert!(received("rope.md", "rope.md").contains("a.js:1"));
    let renamed = received("rope.md", "copy.md");
    assert!(!renamed.contains("No note names anything"), "{renamed}");
    assert!(!renamed.contains("No name in them"), "{renamed}");
}
