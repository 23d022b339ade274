//! Why a file was refused, or a part of it set aside.

use super::grouped;
use crate::limits;

/// Why a whole file cannot be read. The text completes "FILE …".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("is empty")]
    Empty,
    #[error("is {0}, not text; save or copy the notes as markdown or plain text")]
    Document(&'static str),
    #[error("is binary, or UTF-16 without a byte order mark; save it as UTF-8 text")]
    Binary,
    #[error("is an HTML page; use the raw markdown, or copy the page's text and paste it")]
    Html,
    #[error("is {}, not release notes", .0.describe())]
    NotNotes(Foreign),
    #[error("is JSON, but not Kubernetes' release-notes JSON: {0}")]
    Json(String),
    #[error("is larger than the limit of {} MB a file", limits::FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("has more than the limit of {} lines", grouped(limits::FILE_LINES))]
    TooManyLines,
    #[error(
        "would pass the limit of {} MB or {} notes in all; remove another file first",
        limits::TOTAL_BYTES / 1_000_000,
        grouped(limits::TOTAL_NOTES)
    )]
    NoRoom,
}

/// Whether a file is release notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Nature {
    #[default]
    Notes,
    /// Text with no release in it, which does not read as a list of notes either.
    Doubtful,
    Foreign(Foreign),
}

/// A kind of file that lies beside changelogs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Foreign {
    Manifest,
    LockFile,
    Key,
    SourceCode,
    Configuration,
    Data,
}

impl Foreign {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Manifest => "a manifest",
            Self::LockFile => "a lock file",
            Self::Key => "a key or certificate",
            Self::SourceCode => "source code",
            Self::Configuration => "configuration",
            Self::Data => "data or a key",
        }
    }
}

/// Why lines are not notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Contents,
    Downloads,
    Introduction,
    Contributors,
    LinksOnly,
    Placeholder,
    Comment,
    FrontMatter,
    PageControls,
}

impl Reason {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Contents => "table of contents",
            Self::Downloads => "download tables",
            Self::Introduction => "introduction",
            Self::Contributors => "lists of contributors",
            Self::LinksOnly => "lines of links or images only",
            Self::Placeholder => "placeholders such as “nothing has changed”",
            Self::Comment => "comments",
            Self::FrontMatter => "front matter",
            Self::PageControls => "buttons and captions of a copied page",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetAside {
    pub reason: Reason,
    /// First and last line, from 1.
    pub lines: (u32, u32),
}
