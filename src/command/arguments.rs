//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::present::Format;

/// Prints the changes in release notes that match a query.
#[derive(Parser)]
#[command(name = "relsift", version, args_override_self = true, arg_required_else_help = true, after_help = AFTER_HELP)]
pub struct Arguments {
    /// Such as 'sig:node kind:fix cgroup' or 'from:1.24.3 to:1.27.4'; several are joined
    #[arg(short, long, value_name = "Q", allow_hyphen_values = true)]
    pub query: Vec<String>,

    #[arg(short, long, value_name = "F", default_value = "markdown")]
    pub format: FormatName,

    /// Allows requests for missing notes and for advisories; without it, none is made
    #[arg(long)]
    pub fetch: bool,

    /// Release notes or OSV records: a file, a folder, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

const AFTER_HELP: &str =
    "Exits with 0, or with 2 if a file or the query was refused. The other files are still read.";

#[derive(Clone, Copy, ValueEnum)]
pub enum FormatName {
    #[value(alias = "md")]
    Markdown,
    Json,
    Csv,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Markdown => Self::Markdown,
            FormatName::Json => Self::Json,
            FormatName::Csv => Self::Csv,
        }
    }
}
