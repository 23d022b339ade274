//! [`Request`] → [`Response`]. Owns the sources, and answers with one screen of rows at a time.

mod chart;
mod details;
mod facets;
mod loading;
mod protocol;
mod share;
mod shelf;
mod view;

pub use crate::model::Nature;
pub use crate::parse::Admission;
pub use protocol::*;
pub use shelf::{Added, LoadId, Shelf};

use crate::export;
use crate::query;

const SAMPLE: &str = include_str!("sample.md");

#[derive(Default)]
pub struct Engine {
    shelf: Shelf,
    /// The view last asked for, so that scrolling runs no query.
    shown: view::Shown,
}

impl Engine {
    pub fn answer(&mut self, request: Request) -> Response {
        match request {
            Request::LoadSample(id) => {
                self.load(id, "CHANGELOG-sample.md", Admission::NotesOnly, SAMPLE.len(), || Ok(SAMPLE.into()))
            }
            Request::LoadLink(id, data) => {
                self.shown = view::Shown::default();
                Response::Loaded(id, loading::from_link(&mut self.shelf, id, &data))
            }
            Request::Remove(id) => {
                self.shown = view::Shown::default();
                self.shelf.remove(id);
                Response::Done
            }
            Request::View(settings, rows) => {
                let (overview, shown) = view::show(self.shelf.catalog(), &settings);
                self.shown = shown;
                Response::View(Box::new(overview), self.shown.rows(self.shelf.catalog(), rows))
            }
            Request::Rows(rows) => Response::Rows(self.shown.rows(self.shelf.catalog(), rows)),
            Request::Complete(text, caret) => {
                let completions = query::complete(self.shelf.catalog(), &text, caret);
                Response::Completions(text, completions)
            }
            Request::Lines(change) => Response::Lines(details::lines(self.shelf.catalog(), change)),
            Request::History(name) => Response::History(details::history(self.shelf.catalog(), &name)),
            Request::Export(text, format, ticks) => Response::Export(
                format,
                export::export(self.shelf.catalog(), &text, format, &ticks).map(|export| export.text),
            ),
            Request::Share(asked) => Response::Share(asked.clone(), share::offers(&self.shelf, &asked)),
        }
    }

    /// Loads a file of `bytes` bytes. `read` gives its text or says why it cannot; it is not called past a limit.
    pub fn load(
        &mut self,
        id: LoadId,
        name: &str,
        admission: Admission,
        bytes: usize,
        read: impl FnOnce() -> Result<String, String>,
    ) -> Response {
        self.shown = view::Shown::default();
        let text = self.shelf.check_room(bytes).map_err(|refusal| refusal.to_string()).and_then(|()| read());
        Response::Loaded(id, text.and_then(|text| loading::from_text(&mut self.shelf, id, name, text, admission)))
    }
}
