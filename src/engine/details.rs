//! A closer look: a change's source lines, and the history of a name.

use super::protocol::{Excerpt, History};
use crate::catalog::{Catalog, Member};
use crate::model::{ChangeId, head, searchable};
use crate::present::{Card, Emphasis};
use crate::{limits, upgrade};

const MOST_EXCERPTS: usize = 24;
const MOST_LINES: usize = 300;
const LONGEST_LINE: usize = 8_000;
const LONGEST_HISTORY: usize = 100;

pub fn lines(catalog: &Catalog, change: ChangeId) -> Vec<Excerpt> {
    let members = if change < catalog.changes.len() {
        catalog.members(change)
    } else {
        &[]
    };
    members
        .iter()
        .take(MOST_EXCERPTS)
        .map(|member| excerpt(catalog, member))
        .collect()
}

fn excerpt(catalog: &Catalog, member: &Member) -> Excerpt {
    let (source, entry) = catalog.entry(member);
    let count = entry.lines.last.saturating_sub(entry.lines.first) + 1;
    let lines = source
        .text
        .lines()
        .skip(entry.lines.first.saturating_sub(1))
        .take(count.min(MOST_LINES));
    let shortened = |line: &str| {
        format!(
            "{}{}",
            head(line, LONGEST_LINE),
            if line.len() > LONGEST_LINE { "…" } else { "" }
        )
    };
    Excerpt {
        release: member
            .release
            .map(|release| catalog.version(release).to_string()),
        file: catalog.file_names[member.source].clone(),
        first_line: entry.lines.first,
        lines: lines.map(shortened).collect(),
        omitted: count.saturating_sub(MOST_LINES),
    }
}

pub fn history(catalog: &Catalog, name: &str) -> History {
    let history = upgrade::history(catalog, name);
    let emphasis = Emphasis {
        needles: vec![searchable::form(name.trim())],
        most_bytes: Some(limits::SHOWN_NOTE_BYTES),
        ..Emphasis::default()
    };
    let cards = history
        .iter()
        .take(LONGEST_HISTORY)
        .map(|&placed| Card::of(catalog, placed, &emphasis));
    History {
        total: history.len(),
        cards: cards.collect(),
    }
}
