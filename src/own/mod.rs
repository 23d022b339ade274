//! Reads and edits a user's own files, whatever they configure.
//!
//! A [`Document`] is a file as a tree of values with their byte ranges. YAML and JSON come from a parser, after any
//! template actions are blanked out; everything else comes from a tolerant reader that builds the same tree. The
//! [`Editor`] turns changes to that tree into byte ranges with new text. What the values mean is not known here.

mod claim;
pub mod command_line;
mod document;
mod edit;
mod editor;
mod offsets;
mod outline;
mod render;
pub mod source;
mod template;
mod tree;
mod uses;
mod yaml;

pub use claim::{Claim, Claims, Form, NoteText};
pub use document::{Document, Node};
pub use edit::apply;
pub use editor::Editor;
pub use render::Fragment;
pub use uses::{Scan, collect};
