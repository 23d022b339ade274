//! An edit is a range of bytes with its new text. All else keeps every byte.

use std::ops::Range;

use crate::model::Order;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// `None` if two of the edits contradict each other. Insertions at one place keep their order.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> Option<String> {
    edits.order_by_key(|edit| (edit.range.start, edit.range.end));
    edits.dedup();
    let mut edited = String::with_capacity(text.len());
    let (mut done, mut was_deletion) = (0, false);
    for edit in edits {
        // Neighbouring deletions may both take the space between them.
        if !(edit.range.start < done && was_deletion && edit.text.is_empty()) {
            edited += text.get(done..edit.range.start)?;
        }
        edited += &edit.text;
        (done, was_deletion) = (done.max(edit.range.end), edit.text.is_empty());
    }
    Some(edited + text.get(done..)?)
}
