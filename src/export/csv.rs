//! CSV export: one row a change.

use crate::catalog::Catalog;
use crate::listing::{Anchor, Card, Placed, Plan};
use crate::richtext;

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

pub fn write(catalog: &Catalog, listed: &[Placed], plan: Option<&Plan>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let warnings = plan.iter().flat_map(|plan| &plan.gaps.warnings).map(|warning| remark("warning", warning));
    let caveats = plan.iter().flat_map(|plan| &plan.caveats).map(|caveat| remark("caveat", caveat));
    let changes = listed.iter().map(|&placed| row(catalog, placed));
    let rows = warnings.chain(changes).chain(caveats).map(|row| row.map(defuse));
    // Writing to memory cannot fail, and all rows have the same length.
    let written = [COLUMNS.map(String::from)].into_iter().chain(rows).try_for_each(|row| writer.write_record(row));
    written.ok().and_then(|()| String::from_utf8(writer.into_inner().ok()?).ok()).unwrap_or_default()
}

/// A row about the answer itself: a table with no rows would pass for an all-clear.
fn remark(kind: &str, text: &str) -> [String; 13] {
    COLUMNS.map(|column| match column {
        "kinds" => kind.into(),
        "text" => text.into(),
        _ => String::new(),
    })
}

fn row(catalog: &Catalog, placed: Placed) -> [String; 13] {
    let (card, members) = (Card::of(catalog, placed, &[], 0), catalog.members(placed.change));
    let (source, entry) = catalog.wording(placed.change);
    let labels = |anchors: &[Anchor]| anchors.iter().map(|anchor| anchor.label.as_str()).collect::<Vec<_>>().join(" ");
    let release = |version: &str| {
        if version.starts_with(|c: char| c.is_ascii_digit()) && version.contains('.') {
            format!("v{version}")
        } else {
            version.into()
        }
    };
    [
        // With the "v", no spreadsheet takes 1.10 for a number or 1.2.3 for a date.
        release(&card.release),
        card.kinds.join(" "),
        card.action_required.to_string(),
        richtext::plain(source.markdown(entry)).text,
        labels(&card.prs),
        labels(&card.authors),
        card.sigs.join(" "),
        card.components.join(" "),
        card.cves.join(" "),
        card.elsewhere.iter().map(|other| release(&other.release)).collect::<Vec<_>>().join(" "),
        catalog.projects[members[0].project as usize].title.clone(),
        source.name.clone(),
        entry.lines.0.to_string(),
    ]
}

/// A spreadsheet runs a cell that starts with one of these signs; an apostrophe makes it text.
fn defuse(cell: String) -> String {
    let could_run = cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if could_run { format!("'{cell}") } else { cell }
}
