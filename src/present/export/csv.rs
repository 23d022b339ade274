//! CSV export: one row a change.

use std::io::{self, Write};

use super::options::ExportOptions;
use crate::catalog::Catalog;
use crate::present::answer::Answer;
use crate::present::card::{Anchor, Card, Emphasis};
use crate::present::section::Section;
use crate::richtext;

/// The columns. They are only ever added to, at the end.
const COLUMNS: [&str; 13] = [
    "release",
    "kinds",
    "action_required",
    "text",
    "prs",
    "authors",
    "sigs",
    "components",
    "cves",
    "also_in",
    "project",
    "source",
    "line",
];

#[derive(Default)]
struct Record {
    release: String,
    kinds: String,
    action_required: String,
    text: String,
    prs: String,
    authors: String,
    sigs: String,
    components: String,
    cves: String,
    also_in: String,
    project: String,
    source: String,
    line: String,
}

pub fn write(answer: &Answer<'_>, _options: &ExportOptions, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS)?;
    let summary = answer.summary().unwrap_or_default();
    let sections = answer.note_sections();
    let without_text = Emphasis {
        most_bytes: Some(0),
        ..Emphasis::default()
    };
    let warnings = summary
        .warnings
        .into_iter()
        .map(|warning| Record::remark("warning", warning));
    let changes = sections.iter().flat_map(Section::changes).map(|placed| {
        Record::of_card(
            answer.catalog,
            &Card::of(answer.catalog, placed, &without_text),
        )
    });
    let caveats = summary
        .caveats
        .into_iter()
        .map(|caveat| Record::remark("caveat", caveat));
    for record in warnings.chain(changes).chain(caveats) {
        writer.write_record(record.cells().map(|cell| defuse(&cell)))?;
    }
    writer.flush()
}

impl Record {
    /// A row about the answer itself: a table with no rows would pass for an all-clear.
    fn remark(kind: &str, text: String) -> Self {
        Self {
            kinds: kind.into(),
            text,
            ..Self::default()
        }
    }

    fn of_card(catalog: &Catalog, card: &Card) -> Self {
        let member = catalog.members(card.change)[0];
        let (source, entry) = catalog.entry(&member);
        Self {
            release: version_cell(&card.release),
            kinds: card.kinds.join(" "),
            action_required: card.action_required.to_string(),
            text: richtext::plain(source.markdown(entry)).text,
            prs: labels(&card.prs),
            authors: labels(&card.authors),
            sigs: card.sigs.join(" "),
            components: card.components.join(" "),
            cves: card.cves.join(" "),
            also_in: card
                .elsewhere
                .iter()
                .map(|other| version_cell(&other.release))
                .collect::<Vec<_>>()
                .join(" "),
            project: catalog.projects[member.project].title.clone(),
            source: catalog.file_names[member.source].clone(),
            line: entry.lines.first.to_string(),
        }
    }

    fn cells(self) -> [String; COLUMNS.len()] {
        [
            self.release,
            self.kinds,
            self.action_required,
            self.text,
            self.prs,
            self.authors,
            self.sigs,
            self.components,
            self.cves,
            self.also_in,
            self.project,
            self.source,
            self.line,
        ]
    }
}

fn labels(anchors: &[Anchor]) -> String {
    anchors
        .iter()
        .map(|anchor| anchor.label.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

/// With the "v", no spreadsheet takes 1.10 for a number or 1.2.3 for a date.
fn version_cell(version: &str) -> String {
    let is_numeric = version.starts_with(|c: char| c.is_ascii_digit()) && version.contains('.');
    format!("{}{version}", if is_numeric { "v" } else { "" })
}

/// A spreadsheet runs a cell that starts with one of these signs; an apostrophe makes it text.
fn defuse(cell: &str) -> String {
    let could_run = cell.starts_with(['\t', '\r', '\n'])
        || cell
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{cell}", if could_run { "'" } else { "" })
}
