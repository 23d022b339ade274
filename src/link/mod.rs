//! Links: the view's state in a URL fragment, content inside a link, and addresses of sources.
//!
//! Content is packed, compressed and versioned. Every version that was ever released must still open.

mod address;
mod content;
mod envelope;
mod format_1;
mod fragment;
mod open;
mod pack;
mod packed;
mod shortcuts;
mod unpack;

pub use address::{raw_address, typed_address};
pub use content::{Attachments, Content, decode, encode};
pub use fragment::{Link, Need, SAMPLE, View};
pub use open::open;
pub use pack::{attachments, extract, shown_changes};
pub use packed::{File, Notes};
pub use shortcuts::{from_span, from_viewer};
