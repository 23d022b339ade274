//! Who and what a note is credited to: pull requests, issues, authors and commits.
//!
//! They are taken out of the note's text, so that the same fix reads the same on every branch.

mod collect;
mod credit;
mod revise;
mod strip;

pub use collect::collect;
pub use credit::{cites_pr, ends_with_credit};
pub use strip::strip;

pub use revise::{after_leading_number, revise};

pub mod teams;
pub mod trailer;
