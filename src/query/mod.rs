//! The query language: one string holds the whole filter.
//!
//! One table of fields drives parsing, printing, completion and help. Evaluating a query against the catalog gives its
//! matches and, if it has `from:`, the path of the upgrade.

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
