//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use clap_complete::Shell;

use crate::present::Format;
use crate::upgrade::gate::Concern;

/// Filters release notes, and says what an upgrade or a dependency update does to you.
#[derive(Parser)]
#[command(name = "relsift", version, args_override_self = true, arg_required_else_help = true, after_help = AFTER_HELP)]
pub struct Arguments {
    /// Such as 'sig:node kind:fix cgroup' or 'from:1.24.3 to:1.27.4'; several are joined
    #[arg(short, long, value_name = "Q", allow_hyphen_values = true)]
    pub query: Vec<String>,

    /// [default: text on a terminal, otherwise markdown]
    #[arg(short, long, value_name = "F")]
    pub format: Option<FormatName>,

    /// Your own files, to be checked against the notes and Kubernetes' built-in facts: a file, a folder, or -
    #[arg(long, value_name = "PATH")]
    pub mine: Vec<PathBuf>,

    /// Writes the edits that keep the meaning; with =all, also those that need a decision
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "safe", requires = "mine")]
    pub fix: Option<FixName>,
    /// Reviews every lock file that differs from this git revision, and checks the source in the current folder
    #[arg(long, value_name = "REV", conflicts_with = "before")]
    pub base: Option<String>,

    /// The old lock file, or - for standard input; repeat with --after for more pairs
    #[arg(long, value_name = "LOCK", requires = "after")]
    pub before: Vec<PathBuf>,

    /// The new lock file
    #[arg(long, value_name = "LOCK", requires = "before")]
    pub after: Vec<PathBuf>,

    /// Allows requests for missing notes and for advisories; without it, none is made
    #[arg(long)]
    pub fetch: bool,

    /// Packages that --fetch must not name: a name, an @scope or a prefix*
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub private: Vec<String>,

    /// Exit with 1 if the upgrade has any of these, or if its answer is incomplete
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    pub fail_on: Vec<ConcernName>,

    /// A finding, CVE, package or unread file that stays listed but does not fail the gate
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub accept: Vec<String>,
    /// Prints the completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,

    /// Release notes, GitHub's releases JSON or OSV records: a file, a folder, or - for standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["base", "before", "mine", "completions"])]
    pub files: Vec<PathBuf>,
}

impl Arguments {
    pub fn has_locks(&self) -> bool {
        self.base.is_some() || !self.before.is_empty()
    }
}

const AFTER_HELP: &str = "\
Examples:
  relsift -q 'kind:fix cgroup' CHANGELOG.md
  relsift -q 'from:1.24.3 to:1.27.4' --mine deploy/ --fix
  relsift --base main --fetch

Exits with 0; with 1 for --fail-on; or with 2 if a file or the query was refused, though the
other files are still read. GITHUB_TOKEN lifts GitHub's limit, and NO_COLOR turns colour off.";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FormatName {
    #[value(alias = "md")]
    Markdown,
    Json,
    Csv,
    Sarif,
    Text,
    /// The edits as a diff for git apply; nothing is written
    Patch,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FixName {
    Safe,
    All,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ConcernName {
    Action,
    Mine,
    Cve,
    /// Only CVEs that the step opens
    NewCve,
}

impl FormatName {
    /// `None` for text, which is no export.
    pub fn export(self) -> Option<Format> {
        match self {
            Self::Markdown => Some(Format::Markdown),
            Self::Json => Some(Format::Json),
            Self::Csv => Some(Format::Csv),
            Self::Sarif => Some(Format::Sarif),
            Self::Patch => Some(Format::Patch),
            Self::Text => None,
        }
    }
}

impl From<ConcernName> for Concern {
    fn from(name: ConcernName) -> Self {
        match name {
            ConcernName::Action => Self::Action,
            ConcernName::Mine => Self::Mine,
            ConcernName::Cve => Self::Cve,
            ConcernName::NewCve => Self::NewCve,
        }
    }
}
