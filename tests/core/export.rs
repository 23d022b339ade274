//! Markdown and CSV.

use pulldown_cmark::{Event, Parser, Tag};
use relsift::Format;
use relsift::internal::link::View;
use relsift::internal::present::ExportOptions;

use crate::support::*;

fn export(text: &str, query: &str, format: Format) -> String {
    load(&[("notes.md", text)])
        .export(query, format)
        .unwrap()
        .text
}

#[test]
fn the_upgrade_plan() {
    insta::assert_snapshot!(
        export(SAMPLE, "from:2.2.1 to:2.4.0", Format::Markdown)
            .replace(REPOSITORY, "…")
            .replace("https://github.com", "…")
    );
}

#[test]
fn notes_as_markdown() {
    insta::assert_snapshot!(export(SAMPLE, "sig:node cgroup", Format::Markdown));
}

#[test]
fn a_notes_text_stays_text_in_markdown() {
    let text = "## 1.0.0\n- Use <pier> <img src=x onerror=y> ![i](https://i.example/i.png) [j](javascript:k) \\![l](https://l.example) &lt;b&gt;\n  # Title\n- \\# no heading";
    let markdown = export(text, "", Format::Markdown);
    let mut headings = 0;
    for event in Parser::new(&markdown) {
        assert!(
            !matches!(
                event,
                Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. })
            ),
            "{markdown}"
        );
        headings += usize::from(matches!(event, Event::Start(Tag::Heading { .. })));
    }
    assert!(
        headings == 2 && markdown.contains("\\<pier>") && !markdown.contains("javascript"),
        "{markdown}"
    );
}

#[test]
fn no_csv_cell_can_run_as_a_formula() {
    let csv = export(
        "## 1.10\n- =SUM(A1), \"quoted\"\n- \\+1\n- @demo/pkg: x\n- `-rf`",
        "",
        Format::Csv,
    );
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        rows.iter().map(|row| &row[3]).collect::<Vec<_>>(),
        ["'=SUM(A1), \"quoted\"", "'+1", "'@demo/pkg: x", "'-rf"]
    );
    assert_eq!((&rows[0][0], &rows[2][7]), ("v1.10", "'@demo/pkg"));
}

#[test]
fn no_part_of_a_cell_runs_where_the_separator_is_another() {
    let csv = export("- Fix;=1+2; \\\"@a", "", Format::Csv);
    assert!(
        csv.starts_with("\u{feff}release,") && csv.contains("Fix;'=1+2;' \"\"@a"),
        "{csv}"
    );
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let changelogs = load(&[("a\u{1b}]0;.md", "- Red &#27;[31m \u{7} \u{9b} \u{202e}txt")]);
    for format in [Format::Markdown, Format::Json, Format::Csv] {
        let text = changelogs.export("", format).unwrap().text;
        assert!(
            text.contains("Red") && !text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{text}"
        );
    }
    assert_eq!(
        texts(&read("- a \u{202e}b")),
        ["a \u{202e}b"],
        "JSON escapes it, and loses nothing"
    );
}

#[test]
fn a_pasted_export_notifies_nobody() {
    let markdown = export(
        "- Ask @demo-a or @demo/team, not a@b.example, about `@x` first",
        "",
        Format::Markdown,
    );
    assert!(
        markdown.contains("Ask `@demo-a` or `@demo/team`, not a@b.example, about `@x`"),
        "{markdown}"
    );
}

#[test]
fn an_upgrades_csv_and_json_hold_its_open_cves_its_lost_fixes_and_its_ticks() {
    let (mut engine, query) = (engine(&[("notes.md", SAMPLE)]), "from:2.3.2 to:2.4.0");
    let ticks = show(&mut engine, query, View::Upgrade)
        .0
        .plan
        .unwrap()
        .tasks
        .remove(0);
    let [csv, json] = [Format::Csv, Format::Json].map(|format| {
        export_from(
            &mut engine,
            query,
            ExportOptions {
                ticks: ticks.clone(),
                ..ExportOptions::new(format)
            },
        )
    });
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    let count = |column: usize, start: &str| {
        rows.iter()
            .filter(|row| row[column].starts_with(start))
            .count()
    };
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let lost = texts(&serde_json::json!({ "changes": json["upgrade"]["not_in_target"] }));
    assert!(lost.iter().any(|text| text.contains("mid-lift")));
    assert_eq!(
        [
            count(15, "Reopened"),
            count(14, "true"),
            count(14, "false"),
            count(13, "Noted on other")
        ],
        [2, 1, 2, lost.len()]
    );
    assert_eq!(
        column(&json["upgrade"]["advisories"], "outcome"),
        ["reopened"; 2]
    );
    assert_eq!(
        column(&json["changes"], "done")
            .iter()
            .filter(|done| *done == "true")
            .count(),
        1
    );
}
