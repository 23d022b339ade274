//! Standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::present;

/// With nowhere to write, the exit code must do.
pub fn say(message: &str) {
    writeln!(
        io::stderr(),
        "relsift: {}",
        present::printable(message).replace('\n', "\u{fffd}")
    )
    .ok();
}

/// It shows only on a terminal.
pub fn progress(label: &'static str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_message(label)
}
