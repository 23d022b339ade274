//! What the page knows.

use std::ops::Range;
use std::rc::Rc;

use super::action::ListCommand;
use super::dialog::Dialog;
use super::effect::Effect;
use super::source::{Bytes, Origin, PageSource, Saved, Snapshot, Status};
use crate::engine::{Mishap, Overview, Request, Response, Settings, Toggle};
use crate::link::Link;
use crate::model::{AddressProblem, LoadId, Package, StableId, Unread};
use crate::present::{Notice, Row, SourceSummary, Suggestion};
use crate::query::Field;

#[derive(Default)]
pub struct State {
    /// What the address bar says.
    pub link: Link,
    pub sources: Vec<PageSource>,
    pub own: Own,
    /// The files that the user wants kept, in view or not.
    pub saved: Vec<Saved>,
    /// The keys of those that the store is known to hold; `None` until it has been read.
    pub stored_keys: Option<Vec<String>>,
    pub ticks: Rc<Vec<StableId>>,

    pub overview: Rc<Overview>,
    pub window: Rc<Window>,
    pub toggled: Vec<Toggle>,
    pub facet_searches: Vec<(Field, String)>,
    pub suggestions: Rc<Vec<Suggestion>>,
    pub list_command: Option<ListCommand>,
    /// On a narrow screen, whether the facets are unfolded.
    pub shows_filters: bool,
    pub is_dragging: bool,
    pub worker_code: WorkerCode,

    pub notices: Vec<Notice>,
    pub undo: Option<Undo>,
    pub dialog: Option<Dialog>,
    /// The worker's last answer for the open dialog.
    pub dialog_answer: Option<Rc<Response>>,
    /// What is typed in the Paste dialog, which outlives it.
    pub draft: String,
    /// For GitHub's API alone. It is never stored.
    pub token: String,
    /// The names, scopes and prefixes of packages that must not be named to a service, as typed.
    pub left_out: String,
    /// What the worker was last told is unread.
    pub(super) unread: Vec<Unread>,

    pub(super) resolve: Option<Resolver>,
    pub(super) effects: Vec<Effect>,
    pub(super) worker: Worker,
    pub(super) restarts: u8,
    /// Counts the changes to what the worker holds.
    pub(super) revision: usize,
    /// What `overview` and `window` answer.
    pub(super) shown: Question,
    /// With the revision at which it was sent.
    pub(super) dialog_request: Option<(Request, usize)>,
    pub(super) wanted_rows: Range<usize>,
    /// How many rows a new list starts with, once some have been measured.
    pub(super) first_screen: Option<usize>,
    /// Set while suggestions are wanted.
    pub(super) caret: Option<usize>,
    pub(super) history: History,
    pub(super) top_row: usize,
    /// For earlier queries, the row that was at the top, so that Back returns to it.
    pub(super) top_rows: Vec<(String, usize)>,
    /// The row to jump to once the next view has arrived.
    pub(super) start_row: Option<usize>,
    /// The keys of the saved files that the current history entry had in view.
    pub(super) entry_keys: Vec<String>,
    /// The addresses that the user had allowed in the current history entry.
    pub(super) entry_allowed: Vec<String>,
    /// Saving competes with the worker for the processor, so these wait while it reads.
    pub(super) unsaved: Vec<Saved>,
    pub(super) loads_made: usize,
}

#[derive(Default)]
pub struct Own {
    /// The files are kept, each with its path, so that a new worker can read them again.
    pub files: Vec<(String, Bytes)>,
    pub sent: usize,
    /// Whether the next answer may fill in the versions from what the files say.
    pub(super) may_prefill: bool,
    pub has_sample: bool,
    /// Those that were given and never handed to the worker.
    pub(super) unread: Vec<Unread>,
    pub(super) is_reading: bool,
    pub(super) mishaps: Vec<(String, Mishap)>,
}

impl Own {
    pub fn is_given(&self) -> bool {
        self.has_sample || !self.files.is_empty()
    }
    pub fn is_loading(&self) -> bool {
        self.is_reading || self.sent < self.files.len()
    }
}

/// Reads an address as the browser would.
pub type Resolver = fn(&str) -> Result<Address, AddressProblem>;

/// An address that may be fetched.
pub struct Address {
    pub url: String,
    pub host: String,
    /// Whether a link may fetch it without asking.
    pub is_trusted: bool,
}

/// One view is asked for at a time, so a query that goes stale meanwhile never runs.
#[derive(Debug, Default, PartialEq)]
pub enum Worker {
    #[default]
    Idle,
    Answering(Question),
    Stopped,
}

/// The full worker is fetched when it is first needed. Whatever was asked meanwhile waits for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WorkerCode {
    #[default]
    Present,
    Fetching,
    NotFetched,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub settings: Settings,
    pub rows: Range<usize>,
    pub revision: usize,
}

/// What the current entry of the browser's history is for.
#[derive(Debug, Default, PartialEq)]
pub enum History {
    #[default]
    Settled,
    Typing,
    /// It was made so that Back closes the dialog that opened over this link.
    Dialog(Link),
    /// The dialog has closed, and the browser is on its way back out of that entry.
    Returning,
}

/// The rows that the page holds.
#[derive(Default, PartialEq, Eq)]
pub struct Window {
    pub first: usize,
    pub rows: Vec<Rc<Row>>,
}

/// The last thing that was taken away.
#[derive(Debug)]
pub struct Undo {
    pub notice: Notice,
    pub files: Vec<Saved>,
    pub ticks: Vec<StableId>,
    /// The copy that took those files' place.
    pub replacement: Option<LoadId>,
}

impl State {
    pub fn new(resolve: Resolver) -> Self {
        Self {
            resolve: Some(resolve),
            ..Self::default()
        }
    }

    /// Whether there is anything to show in place of the first screen.
    pub fn has_sources(&self) -> bool {
        self.own.is_given()
            || self
                .sources
                .iter()
                .any(|source| source.is_loading() || source.is_in_worker())
    }

    pub fn is_loading(&self) -> bool {
        self.sources.iter().any(PageSource::is_loading) || self.own.is_loading()
    }

    /// Whether sources are loading, or the list does not show them all yet.
    pub fn is_busy(&self) -> bool {
        self.is_loading() || self.shown.revision != self.revision
    }

    /// Whether what is on the screen answers an earlier question, and must until the full worker is there.
    pub fn awaits_worker(&self) -> bool {
        let shown = &self.shown.settings;
        self.worker_code != WorkerCode::Present
            && (shown.view != self.link.view || shown.query != self.link.query)
    }

    pub fn summaries(&self) -> impl Iterator<Item = &SourceSummary> {
        self.sources.iter().flat_map(PageSource::summaries)
    }

    pub fn saved_as(&self, source: &PageSource) -> Option<&Saved> {
        self.saved
            .iter()
            .find(|saved| source.origin.key() == Some(&saved.key))
    }

    pub fn is_stored(&self, source: &PageSource) -> bool {
        self.stored_keys
            .iter()
            .flatten()
            .any(|key| source.origin.key() == Some(key))
    }

    /// Whether the dialog's answer is for its present choices, and for all the sources.
    pub fn is_dialog_current(&self) -> bool {
        match (self.dialog_answer.as_deref(), &self.dialog_request) {
            _ if self.is_loading() => false,
            (Some(Response::Share { asked, .. }), Some((Request::Share(wanted), _))) => {
                asked == wanted
            }
            (Some(Response::Export { asked, .. }), Some((Request::Export(wanted), _))) => {
                asked == wanted
            }
            (answer, _) => answer.is_some(),
        }
    }

    pub fn is_printing(&self) -> bool {
        matches!(self.list_command, Some(ListCommand::Print { .. }))
    }

    /// Printing waits for the view in which every section is open.
    pub fn ready_list_command(&self) -> Option<ListCommand> {
        self.list_command.filter(|&command| {
            !matches!(command, ListCommand::Print { .. }) || self.shown.settings.opens_every_section
        })
    }

    /// Those of the offered packages that the user has not left out. This one list is both shown and sent.
    pub fn allowed_packages(&self, offered: &[String]) -> Vec<String> {
        let is_left_out = |name: &str| {
            self.left_out
                .split([' ', ','])
                .any(|pattern| Package::matches_pattern(name, pattern))
        };
        offered
            .iter()
            .filter(|name| !is_left_out(name))
            .cloned()
            .collect()
    }

    pub(super) fn is_typing(&self) -> bool {
        self.history == History::Typing
    }

    pub(super) fn resolve(&self, typed: &str) -> Result<Address, AddressProblem> {
        self.resolve
            .map_or(Err(AddressProblem::Malformed), |resolve| resolve(typed))
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub(super) fn source(&mut self, id: LoadId) -> Option<&mut PageSource> {
        self.sources.iter_mut().find(|source| source.id == id)
    }

    pub(super) fn add_source(
        &mut self,
        name: String,
        origin: Origin,
        bytes: Option<Bytes>,
    ) -> LoadId {
        self.loads_made += 1;
        let id = LoadId::new(self.loads_made);
        self.sources.push(PageSource {
            id,
            name,
            origin,
            status: Status::Waiting,
            bytes,
            snapshot: Snapshot::Missing,
            has_stopped_worker: false,
            failures: Vec::new(),
        });
        id
    }

    pub(super) fn drop_sources(&mut self, goes: impl Fn(&PageSource) -> bool) {
        for source in self.sources.extract_if(.., |source| goes(source)) {
            if source.is_in_worker() {
                self.effects.push(Effect::Ask(Request::Remove(source.id)));
                self.revision += 1;
            } else if let Status::Fetching { .. } = source.status {
                self.effects.push(Effect::CancelDownload(source.id));
            }
        }
    }
}
