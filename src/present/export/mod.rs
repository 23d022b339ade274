//! An answer as markdown, JSON or CSV. The page and the command share these, byte for byte.

mod csv;
mod json;
mod json_own;
mod markdown;
mod markup;
mod options;
mod patch;
mod printable;
mod sarif;

use std::io::{self, Write};

pub use options::{ExportOptions, Format};
pub use printable::printable;

use super::answer::Answer;

/// Writes row by row, so that a large export is never held whole.
pub fn write_export(
    answer: &Answer<'_>,
    options: &ExportOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    match options.format {
        Format::Markdown => markdown::write(answer, options, out),
        Format::Json => json::write(answer, options, out),
        Format::Sarif => sarif::write(answer, out),
        Format::Patch => patch::write(answer, &options.decisions, out),
        Format::Csv => csv::write(answer, options, out),
    }
}

pub fn export(answer: &Answer<'_>, options: &ExportOptions) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail, and every writer writes text.
    write_export(answer, options, &mut bytes).ok();
    String::from_utf8(bytes).unwrap_or_default()
}
