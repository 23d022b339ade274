//! Keeps the ids that a file's notes had before relsift learned to read that file better.

use crate::catalog::{self, Ingredients};
use crate::model::{EntryId, Order, Source};

/// Each id of the file as it is written goes to the note that now holds its line, or else to the next one.
pub fn carry_over(source: &mut Source) {
    let Some(as_written) = source.as_written.take() else {
        return;
    };
    let earlier = catalog::of_notes(Ingredients {
        sources: vec![as_written.into()],
        ..Ingredients::default()
    });
    let mut ends: Vec<(usize, EntryId)> = source
        .entries
        .iter_enumerated()
        .map(|(id, entry)| (entry.lines.last, id))
        .collect();
    ends.order();
    for change in earlier.changes.indices() {
        let line = earlier.wording(change).1.lines.first;
        if let Some(&(_, heir)) = ends
            .get(ends.partition_point(|(end, _)| *end < line))
            .or(ends.last())
        {
            source
                .earlier_ids
                .extend(earlier.stable_ids(change).map(|id| (heir, id)));
        }
    }
    source.earlier_ids.order_by_key(|(entry, _)| *entry);
}
