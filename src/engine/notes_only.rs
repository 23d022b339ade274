//! An engine that only reads and searches release notes, which is all that most first visits ask for.
//!
//! It calls no code for upgrades, own files, lock files, links or exports, so the linker leaves that code out of the
//! worker that runs it. It declines what it cannot do, and its [`Handover`] then brings a full [`Engine`] to the same state.

use super::library::Library;
use super::protocol::{FileLoad, Request, Response, Settings};
use super::session::Engine;
use super::{sample, view};
use crate::link::View;
use crate::model::{LoadId, Refusal};
use crate::{catalog, import};

pub struct NotesEngine {
    engine: Engine,
    last_view: Option<Settings>,
}

/// What a new engine must be given, in this order.
pub struct Handover {
    /// Each is to be restored from its snapshot.
    pub loads: Vec<LoadId>,
    pub requests: Vec<Request>,
}

impl Default for NotesEngine {
    fn default() -> Self {
        Self {
            engine: Engine::around(Library::built_by(catalog::of_notes)),
            last_view: None,
        }
    }
}

impl NotesEngine {
    /// `None` if only a full engine can answer.
    pub fn answer(&mut self, request: Request) -> Option<Response> {
        let engine = &mut self.engine;
        Some(match request {
            Request::LoadSample(load) => {
                let notes = || Some(sample::NOTES.into());
                return self.load(&sample::notes_file(load), sample::NOTES.len(), notes);
            }
            Request::View { settings, rows } if settings.view == View::Notes => {
                engine.show(view::notes, self.last_view.insert(settings), rows)
            }
            Request::Rows(rows) => engine.rows(rows),
            Request::Complete { query, caret } => engine.complete(query, caret),
            Request::Lines(change) => engine.lines(change),
            Request::History(name) => engine.history(&name),
            Request::Remove(load) => engine.remove(load),
            Request::NotRead(unread) => engine.note_unread(unread),
            _ => return None,
        })
    }

    /// `None` unless the file is plainly a changelog, or is refused before its kind matters.
    pub fn load(
        &mut self,
        file: &FileLoad,
        bytes: usize,
        read: impl FnOnce() -> Option<String>,
    ) -> Option<Response> {
        let input: Result<_, Refusal> = self
            .engine
            .text_within_limits(bytes, read)
            .and_then(|text| import::read_changelog(&file.name, text, file.admission));
        Some(self.engine.add(file.load, &file.name, input.transpose()?))
    }

    pub fn snapshot(&self, load: LoadId) -> Option<Vec<u8>> {
        self.engine.snapshot(load)
    }

    pub fn restore(&mut self, load: LoadId, snapshot: &[u8]) -> Response {
        self.engine.restore(load, snapshot)
    }

    pub fn handover(&self) -> Handover {
        let library = self.engine.library();
        // The view is repeated so that the new engine can give more of its rows.
        let view = self.last_view.clone().map(|settings| Request::View {
            settings,
            rows: 0..0,
        });
        let unread = Request::NotRead(library.not_handed_over().to_vec());
        Handover {
            loads: library.loads().collect(),
            requests: [unread].into_iter().chain(view).collect(),
        }
    }
}
