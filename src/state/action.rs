//! Everything that can happen to the page.

use std::ops::Range;

use super::dialog::Dialog;
use super::effect::{Place, Visit};
use super::source::{Bytes, Saved};
use crate::engine::{Response, Toggle};
use crate::link::{Link, View};
use crate::locate::{Ask, Lookup, Reply};
use crate::model::{FetchError, LoadId, StableId};
use crate::present::Notice;
use crate::query::Field;

#[derive(Clone, Debug)]
pub enum Action {
    /// `caret` is a byte offset.
    Typed {
        query: String,
        caret: usize,
    },
    /// Ends a burst of typing, so that the next one gets a history entry of its own.
    StoppedTyping,
    Search(String),
    ToggleValue(Field, String),
    NarrowTo(Field, String),
    /// An empty value removes the field.
    SetValue(Field, String),
    ChooseProject(String),
    ShowView(View),
    Toggle(Toggle),
    SearchFacet(Field, String),
    ToggleFilters,
    /// `top` is the first row that the header does not cover.
    Scrolled {
        wanted: Range<usize>,
        top: usize,
        /// How many rows like the present ones fill the screen when the list is at its start.
        first_screen: usize,
    },
    CommandList(Option<ListCommand>),

    Tick {
        ids: Vec<StableId>,
        ticked: bool,
    },
    ClearTicks,
    TicksRead(Vec<StableId>),

    Open(Dialog),
    Close,
    Drafted(String),
    Dragging(bool),
    Notify(Notice),
    Dismiss {
        problems: bool,
    },
    Undo,
    Navigated(Place),
    Source(SourceAction),
    Own(OwnAction),
    Tour(Tour),
    Worker(WorkerEvent),
}

/// Something for the list to do once the rows for it have arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListCommand {
    JumpTo(usize),
    Print { with_findings: bool },
}

#[derive(Clone, Debug)]
pub enum SourceAction {
    /// What earlier visits left.
    Restored {
        saved: Vec<Saved>,
        visit: Visit,
    },
    /// The keys that the store holds now.
    Listed(Vec<String>),
    AddFiles(Batch),
    /// Notes, an address or a link. `bytes` holds the same text.
    AddText {
        text: String,
        bytes: Bytes,
        is_deliberate: bool,
    },
    /// Its sources, and its query if it has one.
    AddLink(Link),
    /// Starts, allows or retries downloads.
    Fetch(Vec<LoadId>),
    Progress {
        load: LoadId,
        received: usize,
    },
    Fetched {
        load: LoadId,
        result: Result<Bytes, FetchError>,
    },
    Remove(Vec<LoadId>),
    /// Ends what is under way. A search keeps what it has found.
    Cancel(Vec<LoadId>),
    Allow(Lookup),
    /// The release notes that the upgrade in view lacks, and OSV's records.
    FetchNotesAndCves,
    LeaveOut(String),
    SwapLocks,
    DismissFailures(LoadId),
    /// Asks again for what failed, from now on with this token if it is not empty.
    SearchAgain {
        load: LoadId,
        token: String,
    },
    Replied {
        ask: Ask,
        outcome: Result<Reply, FetchError>,
    },
    /// Saves files that would not be saved unasked.
    Keep(Vec<LoadId>),
    /// Leaves a link's content for the user's own files.
    LeaveLink,
}

#[derive(Clone, Debug)]
pub enum OwnAction {
    Add(Batch),
    Clear,
    DownloadPatch,
}

/// What the sample can show besides its notes.
#[derive(Clone, Copy, Debug)]
pub enum Tour {
    Cluster,
    Update,
}

/// Files that came at once, each with its path.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub files: Vec<(String, Bytes)>,
    /// About what was not taken.
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug)]
pub enum WorkerEvent {
    Ready,
    /// The worker is from another deployment than the page.
    Mismatch,
    Answer(Box<Response>),
    Died,
    /// The worker for notes has handed over, and the full one is on its way.
    Fetching,
    /// Its code did not arrive, or did not run.
    NotStarted,
    /// The user wants another try at that.
    Retry,
}

impl From<SourceAction> for Action {
    fn from(action: SourceAction) -> Self {
        Self::Source(action)
    }
}
