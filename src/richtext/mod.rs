//! A note's markdown as plain text, or as a small tree that is safe to draw.

mod html;
mod pieces;
mod plain;
mod simple;
mod walk;

pub use html::attribute;
pub use pieces::{Piece, pieces};
pub use plain::{Plain, plain, plain_line};
pub use walk::{Tag, is_safe_url};
