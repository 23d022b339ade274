//! The query language: one string holds the whole filter.

mod complete;
mod edit;
mod evaluate;
mod field;
mod hint;
mod matches;
mod syntax;
mod values;

pub use complete::{Completion, Detail, complete};
pub use field::{FIELDS, FORMS, Field};
pub use hint::Hint;
pub use matches::{Matches, WayOut};
pub use syntax::{Query, Term, Test};
