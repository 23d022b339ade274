//! Links: the view's state in a URL fragment, content inside a link, and addresses of sources.

mod address;
mod extract;
mod fragment;
pub mod kubernetes;
mod payload;
mod restore;

pub use address::raw_address;
pub use extract::{extract, shown_changes};
pub use fragment::{Link, Need, SAMPLE, View};
pub use payload::{Content, File, LinkError, decode, encode};
pub use restore::restore;
