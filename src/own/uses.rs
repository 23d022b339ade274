//! Gathers what was found in each file under its names, and works out lines, columns and quotations.

use std::collections::BTreeMap;

use crate::model::{
    Name, Order, OwnFile, Quote, Unread, Use, UsedName, Version, head, stable_hash, tail,
};

const QUOTED_BEFORE: usize = 28;
const QUOTED_AFTER: usize = 60;

/// What one file holds.
#[derive(Default)]
pub struct Scan {
    /// Each use has its range, and is given its file and line by [`collect`].
    pub uses: Vec<(Name, Use)>,
    /// The ranges of the file that must not be quoted.
    pub secrets: Vec<std::ops::Range<usize>>,
    /// What the file only points at, or has in a form that cannot be read.
    pub unread: Vec<Unread>,
    /// The versions that it says are running.
    pub versions: Vec<Version>,
}

pub fn collect<'a>(scans: impl Iterator<Item = (&'a OwnFile, &'a mut Scan)>) -> Vec<UsedName> {
    let mut by_name: BTreeMap<Name, (Vec<Use>, u64)> = BTreeMap::new();
    for (file, scan) in scans.filter(|(_, scan)| !scan.uses.is_empty()) {
        let hash = stable_hash(file.text.as_bytes(), stable_hash(file.path.as_bytes(), 0));
        scan.uses.order_by_key(|(_, found)| found.range.start);
        scan.secrets.order_by_key(|secret| secret.start);
        let mut position = Position::default();
        for (name, mut found) in scan.uses.drain(..) {
            position.move_to(&file.text, found.range.start);
            let width = head(&file.text[found.range.clone()], QUOTED_AFTER)
                .encode_utf16()
                .count();
            let secret = scan.secrets[..scan
                .secrets
                .partition_point(|secret| secret.start <= found.range.start)]
                .last();
            if !secret.is_some_and(|secret| secret.contains(&found.range.start)) {
                found.quote = quote(&file.text, &found);
            }
            (found.file, found.line) = (file.path.clone(), position.line + 1);
            found.columns = position.column + 1..position.column + 1 + width.max(1);
            let (uses, files) = by_name.entry(name).or_default();
            match uses.last().filter(|last| last.file == found.file) {
                Some(last) if last.range == found.range => continue,
                Some(_) => {}
                None => *files = files.wrapping_add(hash),
            }
            uses.push(found);
        }
    }
    by_name
        .into_iter()
        .map(|(name, (uses, files))| UsedName { name, uses, files })
        .collect()
}

/// It only moves forward, so that a file of one long line is read once. The line and the column count from 0.
#[derive(Default)]
struct Position {
    offset: usize,
    line: usize,
    column: usize,
}

impl Position {
    fn move_to(&mut self, text: &str, offset: usize) {
        for (at, c) in text[self.offset..offset].char_indices() {
            let ends_line =
                c == '\n' || (c == '\r' && !text[self.offset + at..].starts_with("\r\n"));
            self.line += usize::from(ends_line);
            self.column = if ends_line || c == '\u{feff}' {
                0
            } else {
                self.column + c.len_utf16()
            };
        }
        self.offset = offset;
    }
}

/// A long line is cut between its words or values.
fn quote(text: &str, found: &Use) -> Quote {
    const GAPS: [char; 2] = [' ', ','];
    const LINE_ENDS: [char; 3] = ['\r', '\n', '\u{feff}'];
    let before = tail(&text[..found.range.start], 4 * QUOTED_BEFORE)
        .rsplit(LINE_ENDS)
        .next()
        .unwrap_or_default()
        .trim_start();
    let after = head(&text[found.range.end..], 2 * QUOTED_AFTER)
        .split(LINE_ENDS)
        .next()
        .unwrap_or_default()
        .trim_end();
    Quote {
        before: match tail(before, QUOTED_BEFORE) {
            whole if whole == before => whole.into(),
            end => format!("…{}", &end[end.find(GAPS).unwrap_or(0)..]),
        },
        name: head(&text[found.range.clone()], 2 * QUOTED_AFTER).into(),
        after: match head(after, QUOTED_AFTER) {
            whole if whole == after => whole.into(),
            start => format!(
                "{}…",
                &start[..start.rfind(GAPS).map_or(start.len(), |at| at + 1)]
            ),
        },
    }
}
