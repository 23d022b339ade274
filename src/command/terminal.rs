//! Standard error.

use std::io::{self, Write};

use crate::present;

/// With nowhere to write, the exit code must do.
pub fn say(message: &str) {
    writeln!(io::stderr(), "relsift: {}", present::printable(message)).ok();
}
