//! What in a user's own files the notes speak of. The files are read line by line, since many are templates that no
//! YAML parser takes.

mod claims;
mod layout;
mod owner;
mod scan;

pub use claims::{Claim, Claims, Subject};
pub use scan::scan;
