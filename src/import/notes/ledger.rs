//! The account of a file's lines: each one with text is in a note, or is skipped for a named reason.

use crate::model::{LineSpan, SkipReason, Skipped, Source, Warning};
use crate::richtext::lines::Line;

pub struct Ledger {
    /// Why each line was skipped, if it was. The first line is at 0.
    reasons: Vec<Option<SkipReason>>,
}

impl Ledger {
    pub fn new(line_count: usize) -> Self {
        Self {
            reasons: vec![None; line_count],
        }
    }

    pub fn skip(&mut self, reason: SkipReason, lines: &[Line<'_>]) {
        for line in lines {
            self.reasons[line.number - 1].get_or_insert(reason);
        }
    }

    /// Records what was skipped, with all that no note and no reason accounts for as unread.
    pub fn close(self, lines: &[Line<'_>], source: &mut Source) {
        let mut is_noted = vec![false; lines.len()];
        for LineSpan { first, last } in source.entries.iter().map(|entry| entry.lines) {
            is_noted[first - 1..last].fill(true);
        }
        let mut previous = None;
        for ((line, reason), is_noted) in lines.iter().zip(self.reasons).zip(is_noted) {
            if line.is_blank() && reason != Some(SkipReason::Layout) {
                continue;
            }
            let reason = (!is_noted).then(|| reason.unwrap_or(SkipReason::Unread));
            match (reason, source.skipped.last_mut()) {
                (Some(_), Some(last)) if reason == previous => last.lines.last = line.number,
                (Some(reason), _) => source.skipped.push(Skipped {
                    reason,
                    lines: LineSpan::single(line.number),
                }),
                (None, _) => {}
            }
            previous = reason;
        }
        let unread = source
            .skipped
            .iter()
            .find(|skipped| skipped.reason == SkipReason::Unread);
        source.warnings.extend(unread.map(|unread| Warning::Unread {
            line: unread.lines.first,
        }));
    }
}
