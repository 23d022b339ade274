//! [`Request`] → [`Response`]. Owns all that is loaded, and answers with one screen of rows at a time.
//!
//! The [`Library`] holds the inputs and builds the catalog when it is first needed. A worker runs an [`Engine`] or the smaller
//! [`NotesEngine`] around it; the command and the public API use the library directly.

mod chart;
mod details;
mod earlier_ids;
mod facets;
mod library;
mod locks;
mod lookups;
mod notes_only;
mod overview;
mod own;
mod protocol;
mod rows;
mod sample;
mod session;
mod share;
mod snapshot;
mod view;

pub use library::{Added, Library};
pub use lookups::goals;
pub use notes_only::{Handover, NotesEngine};
pub use overview::*;
pub use protocol::*;
pub use session::Engine;
