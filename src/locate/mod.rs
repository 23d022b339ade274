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
mod vet;

pub use advisories::Subject;
pub use exchange::{Ask, Failure, Headers, Reply};
pub use goal::{Goal, Wish};
pub use search::{Progress, Search};

pub use github::Repository;
pub use vet::{Unnamed, Wanted, read_notes};
