//! What the state asks the browser to do.

use super::source::{Bytes, Saved};
use crate::engine::{FileLoad, Request};
use crate::link::Link;
use crate::locate::Ask;
use crate::model::{LoadId, StableId};

#[derive(Debug, PartialEq)]
pub enum Effect {
    Ask(Request),
    Read {
        file: FileLoad,
        bytes: Bytes,
    },
    ReadOwn(Vec<(String, Bytes)>),
    Restore {
        load: LoadId,
        snapshot: Bytes,
    },
    /// To be stored beside the saved file of this key and name.
    TakeSnapshot {
        load: LoadId,
        key: String,
        name: String,
    },
    RestartWorker,
    /// Unlike a restart, this keeps what the worker has yet to be given.
    FetchWorker,
    StopWorker,
    PrepareForOffline,

    Download {
        load: LoadId,
        url: String,
    },
    CancelDownload(LoadId),
    /// Ends every request that `Send` has begun.
    AbortRequests,
    Send {
        ask: Ask,
        token: Option<String>,
    },
    /// Keeps a copy of fetched release notes, for when its host cannot be reached.
    KeepCopy {
        url: String,
        bytes: Bytes,
    },
    DropCopy {
        url: String,
    },

    Save(Vec<Saved>),
    Forget {
        keys: Vec<String>,
    },
    ListSaved,
    StoreTicks {
        ids: Vec<StableId>,
        ticked: bool,
    },
    RememberVisit(Visit),

    WriteAddress {
        place: Place,
        entry: HistoryEntry,
    },
    /// Offers the text as a download.
    SaveAs {
        name: &'static str,
        text: String,
    },
    GoBack,
    ScrollToTop,
}

/// What one entry of the browser's history holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub link: Link,
    /// The keys of the saved files that were in view. A link from someone else has none.
    pub saved_keys: Vec<String>,
    /// Whether services had been asked. What they gave is not stored, so a reload must say that it is gone.
    pub had_search: bool,
    /// The link's addresses that the user has typed or allowed, so that a reload need not ask again.
    pub allowed: Vec<String>,
    /// The first row on the screen.
    pub top_row: usize,
}
/// The upgrade to come back to on the next visit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    /// Empty if there is none.
    pub query: String,
    /// The addresses that were loaded beside the saved files.
    pub sources: Vec<String>,
    pub had_search: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryEntry {
    New,
    Same,
    /// The same entry, once the typing pauses: the browser's work for each address would slow every keystroke.
    SameSoon,
}
