//! Where notes and advisories live: from the replies so far, the next requests. There is no I/O here.
//!
//! A [`Goal`] is written as plain steps that read replies. A step whose reply has not come stops it, and it is run
//! again from the top once that is there.

mod advisories;
mod exchange;
mod github;
mod goal;
mod notes;
mod search;
mod wanted;

pub use advisories::Subject;
pub use exchange::{Ask, Failure, GITHUB_RAW, Headers, Reply};
pub use goal::{Goal, Lookup};
pub use search::{Progress, Search};

pub use github::Repository;
pub use wanted::{Unnamed, Wanted, read_notes};
