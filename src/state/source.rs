//! A source, from when it is asked for.

use std::any::Any;
use std::rc::Rc;

use crate::engine::Loaded;
use crate::locate::{Failure, Lookup};
use crate::model::{ContentKind, LoadId};
use crate::present::{Notice, SourceSummary};

/// A file's content, which the browser holds.
#[derive(Clone, Debug)]
pub struct Bytes {
    pub handle: Rc<dyn Any>,
    pub size: usize,
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.handle, &other.handle)
    }
}

/// A file that is kept for the next visit.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    /// Its fingerprint in hex, so equal keys mean equal text.
    pub key: String,
    pub name: String,
    pub bytes: Bytes,
    /// Whether the user has said that a doubtful file is release notes.
    pub vouched: bool,
    /// Its parsed notes, as an earlier visit stored them.
    pub snapshot: Option<Bytes>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Snapshot {
    Missing,
    Found(Bytes),
    /// It has been used, or asked for.
    Settled,
}

#[derive(Debug)]
pub struct PageSource {
    pub id: LoadId,
    pub name: String,
    pub origin: Origin,
    pub status: Status,
    /// Kept so that a new worker can read it again.
    pub bytes: Option<Bytes>,
    pub snapshot: Snapshot,
    pub has_stopped_worker: bool,
    /// The requests of its search that have failed.
    pub failures: Vec<Failure>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Dropped, chosen, or typed into the Paste dialog. It is saved if it proves to be release notes.
    Given,
    /// Pasted on the page, perhaps by accident. It is saved only on the user's word.
    Pasted,
    Saved {
        key: String,
    },
    /// An address, as the link spells it.
    Address(String),
    /// The link's `data`.
    Link,
    /// What outside services gave, on the user's word.
    Search(Lookup),
    /// A lock file, which is never saved.
    Private,
    SampleUpdate,
}

#[derive(Debug, PartialEq)]
pub enum Status {
    /// Waiting for leave to contact this host.
    Asking {
        host: String,
    },
    Fetching {
        received: usize,
    },
    Searching {
        done: usize,
        total: usize,
    },
    Waiting,
    Reading,
    Ready(Loaded),
    Failed(Notice),
    /// An optional file that is not there.
    Absent,
}

impl Origin {
    pub fn is_local_file(&self) -> bool {
        matches!(self, Self::Given | Self::Pasted | Self::Saved { .. })
    }

    pub fn key(&self) -> Option<&str> {
        if let Self::Saved { key } = self {
            Some(key)
        } else {
            None
        }
    }
}

impl PageSource {
    pub fn is_loading(&self) -> bool {
        matches!(
            self.status,
            Status::Fetching { .. } | Status::Waiting | Status::Reading | Status::Searching { .. }
        )
    }

    pub fn is_in_worker(&self) -> bool {
        matches!(
            self.status,
            Status::Reading | Status::Ready(_) | Status::Searching { .. }
        )
    }

    pub fn summaries(&self) -> &[SourceSummary] {
        if let Status::Ready(loaded) = &self.status {
            &loaded.sources
        } else {
            &[]
        }
    }

    pub fn is_notes(&self) -> bool {
        self.summaries()
            .iter()
            .all(|summary| summary.content_kind == ContentKind::Notes)
    }

    /// Whether it is in view, and the user has yet to say if it should be saved.
    pub fn awaits_keeping(&self) -> bool {
        matches!(self.origin, Origin::Given | Origin::Pasted) && !self.summaries().is_empty()
    }

    pub fn size(&self) -> usize {
        self.bytes.as_ref().map_or(0, |bytes| bytes.size)
    }
}
