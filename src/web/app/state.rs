//! What the page knows, and every action that changes it.

use std::rc::Rc;

use web_sys::{AbortController, Blob};
use yew::Callback;

use crate::engine::{Excerpt, History, LoadId, Offers, Overview, Row, RowRange, Sharing, Summary};
use crate::export::Format;
use crate::link::{Link, View};
use crate::query::{Completion, Field};
use crate::web::browser::client::WorkerEvent;
use crate::web::browser::fetch::FetchError;
use crate::web::browser::files::Batch;
use crate::web::browser::store::Saved;

pub type Dispatch = Callback<Action>;

#[derive(Default)]
pub struct State {
    /// What the address bar says.
    pub link: Link,
    pub slots: Vec<Slot>,
    /// The user's own files, saved or not, in view or not.
    pub own: Vec<Saved>,
    /// Whether the saved files have been looked for.
    pub has_restored: bool,
    pub overview: Rc<Overview>,
    pub window: Rc<Window>,
    /// Whether sources are loading, or the list does not show them all yet.
    pub is_busy: bool,
    pub toggled: Vec<String>,
    pub facet_searches: Vec<(Field, String)>,
    pub completions: Rc<Vec<Completion>>,
    pub ticks: Rc<Vec<String>>,
    pub notices: Vec<Notice>,
    pub dialog: Option<Dialog>,
    pub errand: Option<Errand>,
    pub is_dragging: bool,
    /// On a narrow screen, whether the facets are unfolded.
    pub shows_filters: bool,
}

/// The rows that the page holds.
#[derive(Default, PartialEq, Eq)]
pub struct Window {
    pub first: usize,
    pub rows: Vec<Rc<Row>>,
}

/// Something for the list to do once the rows for it have arrived.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    JumpTo(usize),
    Print,
}

/// A source, from when it is asked for.
pub struct Slot {
    pub id: LoadId,
    pub name: String,
    pub origin: Origin,
    pub status: Status,
    /// Kept so that a new worker can read it again.
    pub bytes: Option<Blob>,
    pub crashes: u8,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Origin {
    /// Dropped or pasted; with its key once that is known.
    Own(Option<String>),
    /// As the link spells it.
    Address(String),
    /// The link's `data`.
    Link,
}

pub enum Status {
    /// Waiting for leave to contact this host.
    Asking(String),
    /// With the bytes so far.
    Fetching(AbortController, usize),
    Waiting,
    Reading,
    Ready(Vec<Summary>),
    /// A whole sentence.
    Failed(String),
    /// An optional file that is not there.
    Absent,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

/// The `Option`s fill in when the worker answers.
#[derive(Clone, PartialEq, Eq)]
pub enum Dialog {
    Sources,
    Paste,
    Address,
    Kubernetes,
    Help,
    /// What is wanted, and the last answer with what it was for.
    Share(Sharing, Option<Rc<(Sharing, Offers)>>),
    Export(Format, Option<Result<Rc<str>, String>>),
    /// With the change's index.
    Lines(usize, Option<Vec<Excerpt>>),
    History(String, Option<Rc<History>>),
}

#[derive(Clone)]
pub enum Action {
    /// The query and the caret's byte offset.
    Typed(String, usize),
    /// Ends a burst of typing, so that the next one gets a history entry of its own.
    StoppedTyping,
    Search(String),
    ToggleValue(Field, String),
    /// An empty value removes the field.
    SetValue(Field, String),
    ShowView(View),
    Toggle(String),
    SearchFacet(Field, String),
    ToggleFilters,
    Want(RowRange),
    SetErrand(Option<Errand>),
    Tick(Vec<String>, bool),
    TicksChanged,
    Show(Option<Dialog>),
    Dragging(bool),
    Dismiss(bool),
    Notify(Notice),
    Navigated,
    Source(SourceAction),
    Worker(WorkerEvent),
}

#[derive(Clone)]
pub enum SourceAction {
    Restored(Option<Vec<Saved>>),
    AddFiles(Batch),
    /// Notes, or an address.
    AddText(String),
    /// Its sources, and its query if it has one.
    AddLink(Link),
    /// Starts, allows or retries a download.
    Fetch(Vec<LoadId>),
    Progress(LoadId, usize),
    Fetched(LoadId, Result<Blob, FetchError>),
    Remove(Vec<LoadId>),
    /// Saves a file that may not be release notes.
    Keep(LoadId),
    ForgetAll,
    /// Leaves a link's content for the user's own files.
    LeaveLink,
}

impl From<SourceAction> for Action {
    fn from(action: SourceAction) -> Self {
        Self::Source(action)
    }
}

impl Dialog {
    pub fn share(query: String) -> Self {
        Self::Share(Sharing { query, ..Sharing::default() }, None)
    }
}

impl Slot {
    pub fn is_loading(&self) -> bool {
        matches!(self.status, Status::Fetching(..) | Status::Waiting | Status::Reading)
    }

    pub fn summaries(&self) -> &[Summary] {
        if let Status::Ready(summaries) = &self.status { summaries } else { &[] }
    }

    pub fn size(&self) -> usize {
        self.bytes.as_ref().map_or(0, |bytes| bytes.size() as usize)
    }
}

impl State {
    /// Whether there is anything to show in place of the first screen.
    pub fn has_sources(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_loading() || !slot.summaries().is_empty())
    }

    pub fn is_vouched(&self, slot: &Slot) -> bool {
        self.own
            .iter()
            .any(|saved| saved.vouched && matches!(&slot.origin, Origin::Own(Some(key)) if *key == saved.key))
    }

    pub fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.slots.iter().flat_map(Slot::summaries)
    }

    pub fn notify(&mut self, text: String, is_problem: bool) {
        let notice = Notice { text, is_problem };
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}
