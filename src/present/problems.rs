//! Why an input was refused or could not be had. What `Display` gives here completes "FILE …".

use std::fmt::{self, Display, Formatter};

use super::numbers::{grouped, size};
use crate::limits;
use crate::model::{
    AddressProblem, BinaryKind, FetchError, Foreign, IoFault, JsonFault, LinkError, Refusal,
    SpanProblem, Warning,
};

const MB: usize = 1_000_000;

pub fn refused(name: &str, refusal: &Refusal) -> String {
    match refusal {
        Refusal::Link(error) => link_problem(*error),
        _ => format!("{name} {refusal}."),
    }
}

/// One sentence for several files that are refused for one cause.
pub fn refused_alike(names: &[&str], refusal: &Refusal) -> String {
    match names {
        [name] => refused(name, refusal),
        _ => format!(
            "Each of {} {refusal}: {}.",
            super::numbers::counted(names.len(), "file"),
            super::numbers::listed(names)
        ),
    }
}

pub fn warned(name: &str, warning: Warning) -> String {
    match warning {
        Warning::DamagedBytes { line } => format!(
            "{name} has the character \u{fffd}, first on line {line}. If it stands for a letter, the file was saved in \
             another encoding: save it as UTF-8 to read that."
        ),
        Warning::Unread { line } => {
            format!("{name} has text that could not be read as notes, first on line {line}.")
        }
        Warning::CutOff => {
            format!("{name} is cut off: its table of contents lists releases that it lacks.")
        }
        Warning::MayNotBeNotes => format!("{name} may not be release notes."),
    }
}

fn link_problem(error: LinkError) -> String {
    match error {
        LinkError::Damaged => "This link is cut off or damaged, so its notes cannot be read. Chat tools often shorten \
                               long links; ask the sender for it again, or for an export."
            .into(),
        LinkError::Newer => {
            "This link was made by a newer version of relsift. Reload the page, or open the link where it was made.".into()
        }
        LinkError::TooLarge => format!(
            "This link's content is larger than the limit of {} MB once unpacked, {} files or {} entries.",
            limits::LINK_INFLATED_BYTES / MB,
            limits::LINK_FILES,
            grouped(limits::LINK_ENTRIES)
        ),
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "is empty"),
            Self::Document(BinaryKind::Archive) => {
                write!(f, "is an archive; unpack it, and load the notes inside")
            }
            Self::Document(kind) => write!(
                f,
                "is {kind}, not text; save or copy the notes as markdown or plain text"
            ),
            Self::Binary => write!(
                f,
                "is binary, or UTF-16 without a byte order mark; save it as UTF-8 text"
            ),
            Self::Html => write!(
                f,
                "is an HTML page; use the raw markdown, or copy the page's text and paste it"
            ),
            Self::Feed => write!(
                f,
                "is an Atom or RSS feed, which holds only the newest releases; use the changelog itself"
            ),
            Self::NotNotes(kind) => write!(f, "is {kind}, not release notes"),
            Self::Json(JsonFault::CutOff) => write!(f, "is JSON that is cut off before its end"),
            Self::Json(JsonFault::Malformed { line }) => {
                write!(f, "is JSON with a mistake on line {line}")
            }
            Self::Json(JsonFault::BadRecord { line }) => write!(
                f,
                "is JSON with a record near line {line} that cannot be read"
            ),
            Self::Json(JsonFault::UnknownKind) => write!(
                f,
                "is JSON, but not release notes, advisories or a lock file"
            ),
            Self::TooLarge => write!(
                f,
                "is larger than the limit of {} MB a file",
                limits::FILE_BYTES / MB
            ),
            Self::TooManyLines => write!(
                f,
                "has more than the limit of {} lines",
                grouped(limits::FILE_LINES)
            ),
            Self::NoRoom => write!(
                f,
                "would pass the limit of {} MB or {} notes in all; remove another file first",
                limits::TOTAL_BYTES / MB,
                grouped(limits::TOTAL_NOTES)
            ),
            Self::NoRoomForOwn => write!(
                f,
                "would pass the limit of {} own files or {} MB, so none was read",
                grouped(limits::OWN_FILES),
                limits::OWN_BYTES / MB
            ),
            Self::DamagedLock => write!(
                f,
                "is a lock file that cannot be read; it may be cut off, or have the marks of a merge conflict"
            ),
            Self::NotALock => write!(
                f,
                "is no lock file of Cargo, npm, pnpm, Yarn, Bun, Go, uv, Poetry or PDM, no workflow, and no requirements.txt that pins every package"
            ),
            Self::UnsupportedLock(name) => write!(
                f,
                "is a {name}, a kind of lock file that relsift does not read"
            ),
            Self::GoSum => write!(
                f,
                "is a go.sum, which holds checksums of unused versions too. Give the go.mod beside it"
            ),
            Self::UnlikeLocks => write!(f, "is of another ecosystem than the other lock file"),
            Self::Unreadable => write!(
                f,
                "cannot be read; it may be a folder, or have moved or changed since it was chosen"
            ),
            Self::Io(fault) => f.write_str(match fault {
                IoFault::NotFound => {
                    "cannot be read: there is no such file, or it is a link to none"
                }
                IoFault::NoPermission => "cannot be read: you have no permission to read it",
                IoFault::NotAFile => "cannot be read: it is no ordinary file",
                IoFault::Other => "cannot be read: the system reported an error",
            }),
            Self::EmptyFolder => write!(f, "is a folder that holds no files"),
            Self::StopsWorker => {
                write!(f, "stopped the background worker twice, so it was left out")
            }
            Self::Link(error) => f.write_str(&link_problem(*error)),
        }
    }
}

impl Display for BinaryKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pdf => "a PDF document",
            Self::Zip => "a Word document or another zip archive",
            Self::Word => "a Word document",
            Self::RichText => "a rich text (RTF) document",
            Self::Archive => "an archive",
            Self::Image => "an image",
        })
    }
}

impl Display for Foreign {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Manifest => "a manifest",
            Self::LockFile => "a lock file",
            Self::Key => "a key or certificate",
            Self::SourceCode => "source code",
            Self::Configuration => "configuration",
            Self::Data => "data or a key",
        })
    }
}

impl Display for FetchError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound => write!(
                f,
                "was not found (404). Check the address; private repositories look like this too"
            ),
            Self::RateLimit { status } => write!(
                f,
                "was refused by a rate limit ({status}). Wait a few minutes, then retry"
            ),
            Self::Forbidden { status } => write!(
                f,
                "was refused ({status}): it needs a login, or you have met a rate limit. Download it and drop it here"
            ),
            Self::Status(status) => write!(
                f,
                "could not be fetched: the server answered with error {status}"
            ),
            Self::Cors => write!(
                f,
                "is on a server that does not let other sites read it (CORS). Download it and drop it here"
            ),
            Self::BadReply => write!(f, "gave a reply that cannot be read"),
            Self::Offline => write!(f, "could not be fetched because you are offline"),
            Self::Unreachable => write!(
                f,
                "could not be fetched: the server cannot be reached, or the connection broke"
            ),
            Self::Stalled => write!(
                f,
                "stalled: nothing arrived for {} seconds",
                limits::STALL_SECONDS
            ),
            Self::TooLarge => write!(
                f,
                "is larger than the limit of {}",
                size(limits::FILE_BYTES)
            ),
        }
    }
}

impl Display for AddressProblem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "is not a web address",
            Self::NotHttps => "is not an https address, so it was not fetched",
            Self::HasCredentials => "holds a user name or password, which relsift never sends",
        })
    }
}

/// A whole sentence.
impl Display for SpanProblem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAVersion { typed } if typed.is_empty() => {
                write!(f, "Give a version, such as 1.30.")
            }
            Self::NotAVersion { typed } => write!(
                f,
                "“{typed}” is not a version with a changelog. Write it like 1.30 or 1.30.4."
            ),
            Self::TooWide { most } => write!(
                f,
                "That is more than {most} minor versions. Check the two numbers."
            ),
        }
    }
}
