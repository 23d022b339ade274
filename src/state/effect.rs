//! What the state asks the browser to do.

use super::slot::{Bytes, Saved};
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
    StopWorker,
    PrepareForOffline,

    Download {
        load: LoadId,
        url: String,
    },
    CancelDownload(LoadId),
    Send {
        ask: Ask,
        token: Option<String>,
    },
    /// Of a file that was fetched.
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
    /// The upgrade to come back to on the next visit.
    RememberUpgrade(String),

    WriteAddress {
        place: Place,
        entry: Entry,
    },
    GoBack,
    ScrollToTop,
}

/// What one entry of the browser's history holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub link: Link,
    /// Of the saved files that were in view. A link from someone else has none.
    pub saved_keys: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    New,
    Same,
    /// The same entry, once the typing pauses: the browser's work for each address would slow every keystroke.
    SameSoon,
}
