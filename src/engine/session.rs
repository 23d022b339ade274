//! Answers one request after another.

use std::ops::Range;

use super::library::{Added, Library};
use super::overview::Overview;
use super::protocol::{Fetching, FileLoad, Loaded, Request, Response, Settings};
use super::rows::Layout;
use super::{details, lookups, own, sample, share, snapshot, view};
use crate::catalog::Catalog;
use crate::import::{self, Admission, Input};
use crate::link::{self, View};
use crate::locate::Search;
use crate::model::{ChangeId, LoadId, Refusal, Unread};
use crate::present::{self, Answer, Suggestion};
use crate::query;

#[derive(Default)]
pub struct Engine {
    library: Library,
    /// The rows of the last view are kept, so that scrolling runs no query.
    layout: Layout,
    search: Search,
}

impl Engine {
    pub fn answer(&mut self, request: Request) -> Response {
        match request {
            Request::LoadSample(load) => {
                let notes = || Some(sample::NOTES.into());
                self.load(&sample::notes_file(load), sample::NOTES.len(), notes)
            }
            Request::LoadLink { load, data } => Response::Loaded {
                load,
                result: self.open_link(load, &data),
            },
            Request::Remove(load) => self.remove(load),
            Request::View { settings, rows } => match settings.view {
                View::Notes => self.show(view::notes, &settings, rows),
                View::Upgrade => self.show(view::upgrade, &settings, rows),
            },
            Request::Fetch { load, lookup } => {
                self.library_to_change().remove(load);
                self.search
                    .start(load, lookups::goals(self.library.catalog(), &lookup));
                self.go_on_fetching()
            }
            Request::Replied { ask, outcome } => {
                self.search.receive(ask, outcome);
                self.go_on_fetching()
            }
            Request::StopFetching(load) => {
                self.search.cancel(load);
                self.go_on_fetching()
            }
            Request::NotRead(unread) => self.note_unread(unread),
            Request::ClearOwn => {
                self.library_to_change().clear_own();
                Response::Done
            }
            Request::LoadSampleCluster => {
                self.load_own(sample::CLUSTER.map(|(path, text)| (path.into(), Some(text.into()))))
            }
            Request::SwapLocks => {
                self.library_to_change().swap_locks();
                Response::Done
            }
            Request::LoadSampleUpdate(load) => {
                let library = self.library_to_change();
                let added: Result<Vec<Added>, Refusal> = sample::UPDATE
                    .iter()
                    .map(|(name, text)| {
                        library.read(load, name, (*text).into(), Admission::NotesOrLock)
                    })
                    .collect();
                Response::Loaded {
                    load,
                    result: added.map(|added| loaded("", &added)),
                }
            }
            Request::Rows(rows) => self.rows(rows),
            Request::Complete { query, caret } => self.complete(query, caret),
            Request::Lines(change) => self.lines(change),
            Request::History(name) => self.history(&name),
            Request::Export(asked) => {
                let answer = Answer::of(self.library.catalog(), &asked.query)
                    .with_findings(asked.with_findings)
                    .exportable();
                Response::Export {
                    text: answer.map(|answer| present::export(&answer, &asked.options)),
                    asked,
                }
            }
            Request::Share(asked) => Response::Share {
                offers: share::offers(&self.library, &asked),
                asked,
            },
        }
    }

    /// Loads a file of `bytes` bytes. `read` gives its text, if it can; it is not called past a limit.
    pub fn load(
        &mut self,
        file: &FileLoad,
        bytes: usize,
        read: impl FnOnce() -> Option<String>,
    ) -> Response {
        let input = self
            .text_within_limits(bytes, read)
            .and_then(|text| import::read(&file.name, text, file.admission));
        self.add(file.load, &file.name, input)
    }

    /// `None` unless the load is one file of notes.
    pub fn snapshot(&self, load: LoadId) -> Option<Vec<u8>> {
        match self.library.loaded_as(load) {
            [Added::Notes(source)] => snapshot::take(source),
            _ => None,
        }
    }

    pub fn restore(&mut self, load: LoadId, snapshot: &[u8]) -> Response {
        let Some(source) = snapshot::open(snapshot) else {
            return Response::UnreadableSnapshot(load);
        };
        let name = source.name.clone();
        self.add(load, &name, Ok(Input::Notes(source.into())))
    }

    /// Each path comes with its content, if that could be read.
    pub fn load_own(
        &mut self,
        files: impl IntoIterator<Item = (String, Option<Vec<u8>>)>,
    ) -> Response {
        let library = self.library_to_change();
        let mishaps = files
            .into_iter()
            .filter_map(|(path, bytes)| own::add(library, path, bytes));
        Response::OwnLoaded(mishaps.collect())
    }

    /// A link opens whole or not at all.
    fn open_link(&mut self, load: LoadId, data: &str) -> Result<Loaded, Refusal> {
        let library = self.library_to_change();
        let added: Result<Vec<Added>, Refusal> = link::open(data)?
            .into_iter()
            .map(|input| library.add(load, input))
            .collect();
        added
            .map(|added| loaded("Advisories", &added))
            .inspect_err(|_| library.remove(load))
    }

    fn go_on_fetching(&mut self) -> Response {
        let advance = self.search.advance();
        let has_found_more = !advance.found.is_empty();
        for (load, input) in advance.found {
            // What finds no room is missing from the report, which says so.
            self.library_to_change().add(load, input).ok();
        }
        let loads = self
            .search
            .take_progress()
            .into_iter()
            .map(|(load, progress)| {
                let has_ended = progress.done == progress.total;
                (
                    load,
                    progress,
                    has_ended.then(|| loaded("OSV", self.library.loaded_as(load))),
                )
            });
        Response::Fetching(Fetching {
            asks: advance.asks,
            loads: loads.collect(),
            has_found_more,
        })
    }

    fn library_to_change(&mut self) -> &mut Library {
        self.layout = Layout::default();
        &mut self.library
    }
}

/// The steps that the engine for notes shares.
impl Engine {
    pub(super) fn around(library: Library) -> Self {
        Self {
            library,
            layout: Layout::default(),
            search: Search::default(),
        }
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    pub(super) fn text_within_limits(
        &self,
        bytes: usize,
        read: impl FnOnce() -> Option<String>,
    ) -> Result<String, Refusal> {
        self.library.check_room(bytes)?;
        read().ok_or(Refusal::Unreadable)
    }

    pub(super) fn add(
        &mut self,
        load: LoadId,
        name: &str,
        input: Result<Input, Refusal>,
    ) -> Response {
        let library = self.library_to_change();
        let added = input.and_then(|input| library.add(load, input));
        Response::Loaded {
            load,
            result: added.map(|added| loaded(name, &[added])),
        }
    }

    pub(super) fn remove(&mut self, load: LoadId) -> Response {
        self.search.cancel(load);
        self.library_to_change().remove(load);
        Response::Done
    }

    pub(super) fn note_unread(&mut self, unread: Vec<Unread>) -> Response {
        self.library.set_not_handed_over(unread);
        Response::Done
    }

    pub(super) fn show(
        &mut self,
        view: fn(&Catalog, &Settings) -> (Overview, Layout),
        settings: &Settings,
        rows: Range<usize>,
    ) -> Response {
        let (mut overview, layout) = view(self.library.catalog(), settings);
        overview.locks = self.library.locks();
        self.layout = layout;
        Response::View {
            overview: Box::new(overview),
            rows: self.layout.rows(self.library.catalog(), rows),
        }
    }

    pub(super) fn rows(&self, rows: Range<usize>) -> Response {
        Response::Rows(self.layout.rows(self.library.catalog(), rows))
    }

    pub(super) fn complete(&self, query: String, caret: usize) -> Response {
        let completions = query::complete(self.library.catalog(), &query, caret);
        Response::Suggestions {
            query,
            suggestions: completions.into_iter().map(Suggestion::from).collect(),
        }
    }

    pub(super) fn lines(&self, change: ChangeId) -> Response {
        Response::Lines(details::lines(self.library.catalog(), change))
    }

    pub(super) fn history(&self, name: &str) -> Response {
        Response::History(details::history(self.library.catalog(), name))
    }
}

fn loaded(name: &str, added: &[Added]) -> Loaded {
    Loaded {
        sources: added
            .iter()
            .filter_map(|added| added.summary(name))
            .collect(),
    }
}
