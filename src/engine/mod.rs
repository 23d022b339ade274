//! [`Request`] → [`Response`]. Owns all that is loaded, and answers with one screen of rows at a time.

mod chart;
mod details;
mod facets;
mod library;
mod locks;
mod overview;
mod own;
mod protocol;
mod rows;
mod sample;
mod session;
mod share;
mod snapshot;
mod view;
mod wishes;

pub use library::{Added, Library};
pub use overview::*;
pub use protocol::*;
pub use session::Engine;
pub use wishes::goals;
