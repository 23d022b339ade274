//! [`Request`] → [`Response`]. Owns all that is loaded, and answers with one screen of rows at a time.
//!
//! The [`Library`] holds the inputs and builds the catalog when it is first needed. The worker runs an [`Engine`] around
//! it; the command and the public API use the library directly.

mod chart;
mod details;
mod earlier_ids;
mod facets;
mod library;
mod locks;
mod lookups;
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
pub use overview::*;
pub use protocol::*;
pub use session::Engine;
