//! Markdown and CSV.

use pulldown_cmark::{Event, Parser, Tag};
use relsift::Format;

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
