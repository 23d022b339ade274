//! Markdown as lines, as plain text, or as a small tree that is safe to draw.
//!
//! Notes are untrusted, so only this module interprets their markup, and no HTML passes through it.

mod html;
pub mod lines;
mod parsed;
mod pieces;
mod plain;
mod simple;
pub mod sphinx;
mod tag;
mod walk;

pub use html::attribute;
pub use parsed::Plain;
pub use pieces::{Piece, pieces};
pub use plain::{plain, plain_line};
pub use tag::{Tag, is_safe_url};
