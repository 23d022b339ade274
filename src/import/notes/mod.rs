//! A changelog's text to notes: lines → blocks → outline → notes. Odd markdown never fails; it is read or skipped.

mod advisory_block;
mod block;
mod date;
mod debian;
mod front_matter;
mod heading;
pub mod heading_tail;
mod item;
mod ledger;
mod outline;
mod packages;
mod prose;
mod reader;
mod references;
mod release_heading;
mod releases;
mod scanner;
mod scope;
mod skipped;
mod table;

pub use date::find as find_date;
pub use reader::{read, read_release};
pub use release_heading::{Form, versioned};
pub use scanner::SHORTEST_WRAPPED_LINE;

use crate::classify;
use crate::model::{Detail, Note, Source};

/// Stores a note that was read from a changelog earlier, and has its labels.
pub fn restore_note(source: &mut Source, mut note: Note, findable: &str) {
    note.detail = advisory_block::read(&note.markdown).map(Detail::Advisory);
    classify::store_labelled(source, note, findable);
}

/// Reads one line as if it were a release's heading.
pub fn release_candidate(line: &str) -> Option<release_heading::Candidate> {
    release_heading::read(&crate::richtext::plain_line(line))
}
