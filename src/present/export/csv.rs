//! CSV export: one row a change. An upgrade adds a row for each other thing that its report shows.

use std::io::{self, Write};

use foldhash::HashMap;

use super::options::ExportOptions;
use super::printable::printable;
use crate::catalog::{Catalog, Member};
use crate::model::ChangeId;
use crate::present::answer::Answer;
use crate::present::card::{Anchor, Card, Emphasis};
use crate::present::row::Row;
use crate::present::section::{Item, Section};
use crate::present::unread;
use crate::richtext;
use crate::upgrade::Role;

/// They are only ever added to, at the end.
const COLUMNS: [&str; 16] = [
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
    "section",
    "done",
    "verdict",
];
/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What a spreadsheet may take for the end of a cell, depending on its language.
const SEPARATORS: [char; 3] = [';', '\t', '\n'];
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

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
    section: String,
    done: String,
    verdict: String,
}

pub fn write(answer: &Answer<'_>, options: &ExportOptions, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS)?;
    let summary = answer.summary().unwrap_or_default();
    let plan = answer.plan_sections().unwrap_or_default();
    let notes = answer.note_sections();
    let in_plan = || {
        plan.iter()
            .flat_map(|section| section.items.iter().map(move |item| (section, item)))
    };
    let places: HashMap<ChangeId, (&Section, &Item)> = in_plan()
        .filter_map(|(section, item)| Some((item.change()?, (section, item))))
        .collect();
    let drawer = Drawer {
        catalog: answer.catalog,
        options,
    };

    let unread = unread::sentences(answer.unread().filter(|unread| unread.matters()));
    let warnings = summary
        .warnings
        .iter()
        .cloned()
        .chain(unread)
        .map(|warning| Record::remark("warning", warning));
    let hits = notes
        .iter()
        .flat_map(|section| &section.items)
        .filter_map(|item| {
            let record = drawer.record(item)?;
            Some(match item.change().and_then(|change| places.get(&change)) {
                Some((section, item)) => drawer.placed(record, section, item),
                None => record,
            })
        });
    let others = in_plan()
        .filter(|(_, item)| {
            item.change()
                .is_none_or(|change| !answer.matches.hits.contains(change))
        })
        .filter_map(|(section, item)| Some(drawer.placed(drawer.record(item)?, section, item)));
    let caveats = summary
        .remarks()
        .cloned()
        .map(|caveat| Record::remark("caveat", caveat));
    for record in warnings.chain(hits).chain(others).chain(caveats) {
        writer
            .write_record(record.cells().map(|cell| defuse(&cell)))
            .map_err(as_io_error)?;
    }
    writer.flush()
}

/// The crate's own conversion loses the error's kind, by which a closed pipe is known.
fn as_io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => cause.kind().into(),
        _ => error.into(),
    }
}

struct Drawer<'a> {
    catalog: &'a Catalog,
    options: &'a ExportOptions,
}

impl Drawer<'_> {
    fn row(&self, item: &Item) -> Row {
        Row::of(
            self.catalog,
            item,
            &Emphasis {
                most_bytes: Some(0),
                ..Emphasis::default()
            },
        )
    }

    fn record(&self, item: &Item) -> Option<Record> {
        match self.row(item) {
            Row::Change(card)
            | Row::Advisory {
                card: Some(card), ..
            } => Some(Record::of_card(self.catalog, &card)),
            Row::Advisory { assessment, .. } => Some(Record {
                cves: assessment.id,
                ..Record::remark("security", assessment.title)
            }),
            Row::Dependency { module, movement } => Some(Record::remark(
                "dependency",
                format!("{module}: {movement}"),
            )),
            Row::Finding(finding) => Some(Record {
                source: finding
                    .places
                    .iter()
                    .map(|location| location.place.as_str())
                    .collect::<Vec<_>>()
                    .join(" "),
                done: finding.is_done(&self.options.ticks).to_string(),
                verdict: finding.sentences(),
                ..Record::remark("mine", finding.name)
            }),
            Row::Package(package) => Some(Record {
                verdict: package
                    .badges
                    .iter()
                    .map(|(_, label)| label.as_str())
                    .chain([package.notes.as_str()])
                    .collect::<Vec<_>>()
                    .join(", "),
                project: package.name,
                ..Record::remark("update", package.movement)
            }),
            Row::Heading { .. } | Row::Names(_) => None,
        }
    }

    /// Adds what the report says about the item.
    fn placed(&self, mut record: Record, section: &Section, item: &Item) -> Record {
        record.section.clone_from(&section.heading.title);
        match self.row(item) {
            Row::Change(card) if card.role == Role::Task => {
                record.done = card.is_done(&self.options.ticks).to_string()
            }
            Row::Advisory { assessment, .. } => {
                record.verdict = format!("{}. {}", assessment.label(), assessment.explanation)
            }
            _ => {}
        }
        record
    }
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
        let members = catalog.members(card.change);
        // The file and line are those of the release that the row stands under, as on the screen.
        let is_shown = |member: &&Member| {
            member
                .release
                .is_some_and(|release| catalog.version(release).as_str() == card.release)
        };
        let member = members.iter().find(is_shown).unwrap_or(&members[0]);
        let (source, entry) = catalog.wording(card.change);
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
            line: catalog.entry(member).1.lines.first.to_string(),
            ..Self::default()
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
            self.section,
            self.done,
            self.verdict,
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

/// A spreadsheet runs a cell that starts with one of the signs; an apostrophe makes it text.
fn defuse(cell: &str) -> String {
    let cell = printable(cell);
    let parts = cell.split_inclusive(SEPARATORS).map(|part| {
        let could_run = part
            .trim_start_matches([' ', '"'])
            .starts_with(FORMULA_SIGNS);
        format!("{}{part}", if could_run { "'" } else { "" })
    });
    parts.collect()
}
