//! Who and what a note is credited to: pull requests, issues, authors and commits.

mod collect;
mod credit;
mod lift;
mod revise;

pub use collect::collect;
pub use credit::{cites_pr, ends_with_credit};
pub use lift::lift;

pub use revise::{after_leading_number, revise};

pub mod teams;
pub mod trailer;
