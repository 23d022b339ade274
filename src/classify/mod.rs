//! What a note says: its kinds, whether it asks for action, and the names in it. A note is read once, as it is stored.
//!
//! `vocabulary` reads labels and headings, `rules` reads sentences, and `fate` says what a sentence does to each name in it.

mod boilerplate;
mod dependency;
mod fate;
mod grammar;
pub mod mentions;

mod note;
mod phrase_finder;
mod prefix;
mod removal;
mod rules;
pub mod vocabulary;
mod wording;

pub use dependency::verb_for;

pub use grammar::{Part, is_altered, is_topic, part_played};
pub use note::{Surroundings, introduces_breaking_list, store, store_labelled};
pub use phrase_finder::PhraseFinder;
pub use prefix::component;
