//! Answers one request after another.

use super::library::{Added, Library};
use super::protocol::{Fetching, FileLoad, Loaded, Request, Response};
use super::rows::Layout;
use super::{details, lookups, own, sample, share, snapshot, view};
use crate::import::{Admission, Input};
use crate::locate::Search;
use crate::model::{LoadId, Refusal};
use crate::present::{self, Answer, Suggestion};
use crate::{link, query};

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
                let file = FileLoad {
                    load,
                    name: "CHANGELOG-sample.md".into(),
                    admission: Admission::NotesOnly,
                };
                self.load(&file, sample::NOTES.len(), || Some(sample::NOTES.into()))
            }
            Request::LoadLink { load, data } => Response::Loaded {
                load,
                result: self.open_link(load, &data),
            },
            Request::Remove(load) => {
                self.search.cancel(load);
                self.library_to_change().remove(load);
                Response::Done
            }
            Request::View { settings, rows } => {
                let (mut overview, layout) = view::show(self.library.catalog(), &settings);
                overview.locks = self.library.locks();
                self.layout = layout;
                Response::View {
                    overview: Box::new(overview),
                    rows: self.layout.rows(self.library.catalog(), rows),
                }
            }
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
            Request::NotRead(unread) => {
                self.library.set_not_handed_over(unread);
                Response::Done
            }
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
            Request::Rows(rows) => Response::Rows(self.layout.rows(self.library.catalog(), rows)),
            Request::Complete { query, caret } => {
                let completions = query::complete(self.library.catalog(), &query, caret);
                Response::Suggestions {
                    query,
                    suggestions: completions.into_iter().map(Suggestion::from).collect(),
                }
            }
            Request::Lines(change) => {
                Response::Lines(details::lines(self.library.catalog(), change))
            }
            Request::History(name) => {
                Response::History(details::history(self.library.catalog(), &name))
            }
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
        let library = self.library_to_change();
        let text = library
            .check_room(bytes)
            .and_then(|()| read().ok_or(Refusal::Unreadable));
        let added = text.and_then(|text| library.read(file.load, &file.name, text, file.admission));
        Response::Loaded {
            load: file.load,
            result: added.map(|added| loaded(&file.name, &[added])),
        }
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
        let added = self
            .library_to_change()
            .add(load, Input::Notes(source.into()));
        Response::Loaded {
            load,
            result: added.map(|added| loaded(&name, &[added])),
        }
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

fn loaded(name: &str, added: &[Added]) -> Loaded {
    Loaded {
        sources: added
            .iter()
            .filter_map(|added| added.summary(name))
            .collect(),
    }
}
