//! [`Request`] → [`Response`]. Owns all that is loaded, and answers with one screen of rows at a time.

mod chart;
mod details;
mod facets;
mod library;
mod overview;
mod protocol;
mod rows;
mod session;
mod share;
mod view;

pub use library::Library;
pub use overview::*;
pub use protocol::*;
pub use session::Engine;
