//! Tables with one change a row, in pipes or in HTML. Any other table stays part of the prose around it.

use super::block::{Block, BlockKind};
use crate::classify::vocabulary;
use crate::model::{Kinds, LineSpan};
use crate::richtext::{self, lines::Line};

const TEXT_COLUMNS: [&str; 8] = [
    "description",
    "change",
    "changes",
    "message",
    "summary",
    "title",
    "subject",
    "note",
];
const KIND_COLUMNS: [&str; 3] = ["type", "kind", "category"];
const CREDIT_COLUMNS: [&str; 9] = [
    "commit",
    "pr",
    "pull request",
    "issue",
    "hash",
    "sha",
    "author",
    "contributor",
    "ticket",
];

pub struct TableRow {
    pub lines: LineSpan,
    pub markdown: String,
    pub kinds: Kinds,
    /// The sub-heading that the row stands under.
    pub group: String,
}

struct Cells {
    lines: LineSpan,
    cells: Vec<String>,
}

/// The changes of a block, if it is such a table.
pub fn rows(block: &Block<'_>) -> Option<Vec<TableRow>> {
    match block.kind {
        BlockKind::Table => pipe_rows(block.lines),
        BlockKind::HtmlTable => html_rows(block.lines),
        _ => None,
    }
}

fn pipe_rows(lines: &[Line<'_>]) -> Option<Vec<TableRow>> {
    let rows = lines
        .iter()
        .filter(|line| !line.is_table_rule())
        .map(|line| {
            let escaped = line.text.replace("\\|", "\0");
            let inner = escaped.strip_prefix('|').unwrap_or(&escaped);
            let cells = inner
                .strip_suffix('|')
                .unwrap_or(inner)
                .split('|')
                .map(|cell| cell.trim().replace('\0', "|"));
            Cells {
                lines: LineSpan::single(line.number),
                cells: cells.collect(),
            }
        });
    changes(rows)
}

fn html_rows(lines: &[Line<'_>]) -> Option<Vec<TableRow>> {
    let mut rows: Vec<(LineSpan, String)> = Vec::new();
    for line in lines {
        for (index, part) in line.text.split("<tr").enumerate() {
            rows.extend((index > 0).then(|| (LineSpan::single(line.number), String::new())));
            if let Some((lines, html)) = rows.last_mut().filter(|_| !part.is_empty()) {
                lines.last = line.number;
                html.extend([part, " "]);
            }
        }
    }
    changes(rows.into_iter().map(|(lines, html)| {
        let html = html.replace("<th>", "<td>").replace("<th ", "<td ");
        Cells {
            lines,
            cells: html.split("<td").skip(1).map(cell_to_markdown).collect(),
        }
    }))
}

fn cell_to_markdown(html: &str) -> String {
    let inner = html.split_once('>').map_or("", |(_, inner)| inner);
    let inner = ["</td>", "</th>", "</tr>"]
        .iter()
        .fold(inner, |inner, closer| {
            inner.split(closer).next().unwrap_or(inner)
        });
    // A badge is a link to the commit whose title is the kind.
    match (
        richtext::attribute(inner, "href"),
        richtext::attribute(inner, "title"),
    ) {
        (Some(url), Some(title)) if inner.contains("<img") => format!("[commit]({url})\0{title}"),
        _ => inner.replace("<br />", " ").trim().to_owned(),
    }
}

fn changes(rows: impl Iterator<Item = Cells>) -> Option<Vec<TableRow>> {
    let (mut changes, mut group) = (Vec::new(), String::new());
    let mut header: Option<Vec<String>> = None;
    for Cells { lines, cells } in rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty())) {
        let names = || {
            cells
                .iter()
                .map(|cell| richtext::plain(cell).text.trim().to_lowercase())
        };
        if cells.len() == 1 && cells[0].starts_with("<h") {
            (group, header) = (names().collect(), None);
            continue;
        }
        let Some(header) = &header else {
            let names: Vec<String> = names().collect();
            let has = |known: &[&str]| names.iter().any(|name| known.contains(&name.as_str()));
            header = Some(
                (has(&TEXT_COLUMNS) && (has(&CREDIT_COLUMNS) || has(&KIND_COLUMNS)))
                    .then_some(names.clone())?,
            );
            continue;
        };
        let mut row = TableRow {
            lines,
            markdown: String::new(),
            kinds: Kinds::default(),
            group: crate::model::head(&group, 100).into(),
        };
        let mut rest: Vec<&str> = Vec::new();
        for (at, cell) in cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
        {
            let name = header.get(at).map_or("", String::as_str);
            let (cell, badge) = cell.split_once('\0').unwrap_or((cell, ""));
            let meaning = vocabulary::read(if KIND_COLUMNS.contains(&name) {
                cell
            } else {
                badge
            });
            row.kinds.add(meaning.kinds);
            if TEXT_COLUMNS.contains(&name) && row.markdown.is_empty() {
                row.markdown = cell.into();
            } else if !(KIND_COLUMNS.contains(&name) && meaning.is_pure && meaning.marks.is_empty())
            {
                rest.push(cell);
            }
        }
        // The commit goes last, from where it is stripped out as a credit.
        let (commits, others): (Vec<&str>, Vec<&str>) =
            rest.into_iter().partition(|cell| cell.contains("/commit/"));
        others
            .iter()
            .chain(&commits)
            .for_each(|cell| row.markdown.extend([" (", cell, ")"]));
        changes.push(row);
    }
    Some(changes).filter(|changes| !changes.is_empty())
}
