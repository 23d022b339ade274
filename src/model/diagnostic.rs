//! Why an input was refused or could not be had, and why a part of one was skipped.

use serde::{Deserialize, Serialize};

use super::note::LineSpan;

/// Why a whole input cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    Empty,
    Document(BinaryKind),
    Binary,
    Html,
    Feed,
    NotNotes(Foreign),
    Json(JsonFault),
    TooLarge,
    TooManyLines,
    NoRoom,
    NoRoomForOwn,
    /// The lock file is of a known kind, but cut off, edited by hand, or left with the marks of a merge.
    DamagedLock,
    NotALock,
    /// A lock file that relsift does not read, by its usual name.
    UnsupportedLock(String),
    GoSum,
    /// The two lock files are of different ecosystems.
    UnlikeLocks,
    /// The browser would not hand over its bytes.
    Unreadable,
    Io(IoFault),
    EmptyFolder,
    StopsWorker,
    Link(LinkError),
}

/// Why the file system would not hand over a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum IoFault {
    NotFound,
    NoPermission,
    NotAFile,
    Other,
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self::Io(match error.kind() {
            std::io::ErrorKind::NotFound => IoFault::NotFound,
            std::io::ErrorKind::PermissionDenied => IoFault::NoPermission,
            std::io::ErrorKind::IsADirectory => IoFault::NotAFile,
            _ => IoFault::Other,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinaryKind {
    Pdf,
    Zip,
    Word,
    RichText,
    Archive,
    Image,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JsonFault {
    CutOff,
    Malformed {
        line: usize,
    },
    UnknownKind,
    /// The file is of a known kind, but the record that starts on this line is not.
    BadRecord {
        line: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkError {
    Damaged,
    Newer,
    TooLarge,
}

/// What is odd about a file that was read all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Warning {
    DamagedBytes { line: usize },
    MayNotBeNotes,
    Unread { line: usize },
    CutOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FetchError {
    NotFound,
    RateLimit {
        status: u16,
    },
    Forbidden {
        status: u16,
    },
    Status(u16),
    Cors,
    Offline,
    Unreachable,
    Stalled,
    TooLarge,
    /// The reply is not what the service documents.
    BadReply,
}

impl FetchError {
    /// `None` for a success. `is_limit_spent` says that the reply's headers show no requests left.
    pub fn of_status(status: u16, is_limit_spent: bool) -> Option<Self> {
        Some(match status {
            200..300 => return None,
            404 => Self::NotFound,
            429 => Self::RateLimit { status },
            403 if is_limit_spent => Self::RateLimit { status },
            401 | 403 => Self::Forbidden { status },
            _ => Self::Status(status),
        })
    }
}

/// Why an address is not fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressProblem {
    Malformed,
    NotHttps,
    HasCredentials,
}

/// Why typed versions name no files to fetch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpanProblem {
    NotAVersion { typed: String },
    TooWide { most: u32 },
}

/// Whether a file is release notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ContentKind {
    #[default]
    Notes,
    /// Text with no release in it, which does not read as a list of notes either.
    Doubtful,
    Foreign(Foreign),
}

/// A kind of file that lies beside changelogs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foreign {
    Manifest,
    LockFile,
    Key,
    SourceCode,
    Configuration,
    Data,
}

/// Why lines are not notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SkipReason {
    Contents,
    Downloads,
    Introduction,
    Contributors,
    LinksOnly,
    Placeholder,
    Comment,
    FrontMatter,
    PageControls,
    /// It labels the notes below it, or dates their release.
    Heading,
    /// Rules, page markup and the targets of links.
    Layout,
    SignOff,
    Draft,
    NoVersion,
    /// Nothing accounts for it. That is a fault in the reader, which must not pass in silence.
    Unread,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub reason: SkipReason,
    pub lines: LineSpan,
}
