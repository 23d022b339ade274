//! What the page tells its user about things that have just happened.

use std::fmt::{self, Display, Formatter};

use super::numbers::{counted, grouped, listed};
use super::problems::{refused, warned};
use crate::limits;
use crate::model::{AddressProblem, FetchError, Refusal, Warning};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Refused {
        name: String,
        refusal: Refusal,
    },
    Warned {
        name: String,
        warning: Warning,
    },
    NotFetched {
        address: String,
        error: FetchError,
    },
    /// Without the address, which may hold a password.
    BadAddress(AddressProblem),
    TooManyAddresses,
    FolderTooLarge {
        most: usize,
    },
    EmptyFolder,
    OwnFilesSkipped {
        names: Vec<String>,
    },
    OwnFilesReplaced {
        names: Vec<String>,
    },
    OwnFilesNumbered {
        names: Vec<String>,
    },
    NotSaved,
    NotForgotten,
    TickNotSaved,
    WorkerRestarted,
    WorkerKeepsStopping,
    WorkerNotStarted,
    Outdated,

    AlreadyLoaded {
        name: String,
        known_as: String,
        is_saved: bool,
    },
    LeftOut {
        names: Vec<String>,
    },
    KeptCopy {
        address: String,
    },
    SearchNotKept,
    LabelsNotPublished,
    ViewerLinkNarrowed,
    Forgotten {
        names: Vec<String>,
    },
    Replaced {
        name: String,
    },
    TicksCleared {
        count: usize,
    },
}

impl Notice {
    pub fn is_problem(&self) -> bool {
        !matches!(
            self,
            Self::AlreadyLoaded { .. }
                | Self::LeftOut { .. }
                | Self::OwnFilesSkipped { .. }
                | Self::OwnFilesReplaced { .. }
                | Self::OwnFilesNumbered { .. }
                | Self::KeptCopy { .. }
                | Self::SearchNotKept
                | Self::LabelsNotPublished
                | Self::ViewerLinkNarrowed
                | Self::Forgotten { .. }
                | Self::Replaced { .. }
                | Self::TicksCleared { .. }
        )
    }
}

impl Display for Notice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { name, refusal } => f.write_str(&refused(name, refusal)),
            Self::Warned { name, warning } => f.write_str(&warned(name, *warning)),
            Self::NotFetched { address, error } => write!(f, "{address} {error}."),
            Self::BadAddress(problem) => write!(f, "The address {problem}."),
            Self::TooManyAddresses => {
                write!(
                    f,
                    "This link names more than the limit of {} addresses; the rest were left out.",
                    limits::LINK_ADDRESSES
                )
            }
            Self::FolderTooLarge { most } => {
                write!(
                    f,
                    "The folder has more than the limit of {} files, so none was loaded.",
                    grouped(*most)
                )
            }
            Self::OwnFilesSkipped { names } => write!(
                f,
                "Not checked, since they are not text, are too large or cannot be read: {}.",
                listed(names)
            ),
            Self::OwnFilesReplaced { names } => write!(
                f,
                "Given again with other text, and checked in place of the earlier copy: {}.",
                listed(names)
            ),
            Self::OwnFilesNumbered { names } => write!(
                f,
                "Files with the same name were all checked, and numbered: {}. To replace a file, remove your files and give them again.",
                listed(names)
            ),
            Self::EmptyFolder => write!(f, "The folder holds no files."),
            Self::NotSaved => write!(
                f,
                "This browser's storage is full or unavailable, so files that you add are gone when you leave the page."
            ),
            Self::NotForgotten => write!(
                f,
                "This browser's storage is unavailable, so a saved copy may remain. Clear this site's data to be sure."
            ),
            Self::TickNotSaved => write!(
                f,
                "This browser would not store the tick, so it lasts only until you leave the page."
            ),
            Self::WorkerRestarted => write!(
                f,
                "The background worker stopped. It has been restarted with your sources."
            ),
            Self::WorkerKeepsStopping => write!(
                f,
                "The background worker keeps stopping. Reload the page to try again."
            ),
            Self::WorkerNotStarted => write!(
                f,
                "A part of relsift could not be fetched. Check the connection and try again."
            ),
            Self::Outdated => {
                write!(
                    f,
                    "relsift has been updated. Reload the page to go on; your saved files and this view are kept."
                )
            }
            Self::AlreadyLoaded {
                name,
                known_as,
                is_saved,
            } => {
                write!(f, "{name} is already loaded")?;
                if name != known_as {
                    write!(f, ", as {known_as}")?;
                }
                f.write_str(if *is_saved {
                    ". It is saved for your next visit."
                } else {
                    "."
                })
            }
            Self::LeftOut { names } => write!(
                f,
                "Version history and installed packages were left out: {}.",
                listed(names)
            ),
            Self::KeptCopy { address } => write!(
                f,
                "{address} cannot be reached, so this is the copy from your last visit."
            ),
            Self::ViewerLinkNarrowed => write!(
                f,
                "That viewer shows notes that match any of the link’s filters. relsift shows those that match all of \
                 them, and has no filter for documentation, so you may see other notes than the sender did."
            ),
            Self::LabelsNotPublished => write!(
                f,
                "The publisher has no JSON for some of these releases, so their checklist rests on the changelog alone."
            ),
            Self::SearchNotKept => write!(
                f,
                "What OSV and GitHub answered last time is not kept, so it is no part of this view. Ask again to see it."
            ),
            Self::Forgotten { names } => write!(f, "Forgot {}.", listed(names)),
            Self::Replaced { name } => {
                write!(f, "An older copy of {name} was replaced by the newer one.")
            }
            Self::TicksCleared { count } => write!(f, "Cleared {}.", counted(*count, "tick")),
        }
    }
}

/// The notices' sentences, with those about files that are refused for one cause joined.
pub fn sentences<'a>(notices: impl Iterator<Item = &'a Notice>) -> Vec<String> {
    let (mut sentences, mut refused) = (Vec::new(), Vec::<(&Refusal, Vec<&str>)>::new());
    for notice in notices {
        match notice {
            Notice::Refused { name, refusal } => {
                match refused.iter_mut().find(|(known, _)| *known == refusal) {
                    Some((_, names)) => names.push(name),
                    None => refused.push((refusal, vec![name])),
                }
            }
            other => sentences.push(other.to_string()),
        }
    }
    refused
        .iter()
        .map(|(refusal, names)| super::problems::refused_alike(names, refusal))
        .chain(sentences)
        .collect()
}
