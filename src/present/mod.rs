//! Every sentence, and every export. The page, markdown, JSON and CSV all draw the same rows.
//!
//! An [`Answer`] holds the typed result of a query. It is laid out in sections, and each item of a section becomes a
//! [`Row`] of words only when it is drawn or written.

mod advice;
mod answer;
mod assessment;
mod card;
mod diff;
mod export;
mod fetching;
mod finding;
#[cfg(feature = "cli")]
pub mod gate;
mod headline;
mod locks;
mod notes;
mod notice;
mod numbers;
mod package;
mod plan;
mod presence;
mod problems;
mod review;
mod row;
mod section;
mod source;
mod summary;
mod unread;
mod warnings;

#[cfg(feature = "cli")]
pub use advice::ask_for_versions;
pub use advice::{Advice, Shortcut, Suggestion};
pub use answer::Answer;
pub use assessment::Assessment;
pub use card::{Anchor, Card, Emphasis};
pub use export::{ExportOptions, Format, export, printable, write_export};
pub use notice::Notice;
pub use numbers::{counted, grouped, size};
pub use problems::{refused, warned};
pub use row::Row;
pub use section::{Heading, Item, Section};
pub use source::SourceSummary;
pub use summary::{Figure, Summary, Tone};
pub use unread::sentences as unread_sentences;

pub use fetching::{
    NOTES_AND_CVES, disclosure, disclosure_of_packages, fetch_failure, named_packages,
    token_request,
};

pub use diff::DiffLine;
pub use finding::{FindingRow, Location};
pub use locks::{ask_for_second_lock, lock_order, lock_remark, unlike_locks};
pub use notice::sentences as notice_sentences;

pub use package::PackageRow;
