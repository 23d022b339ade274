//! The browser's services. Each runs effects, reports back with actions, and decides nothing.

mod client;
mod copies;
mod database;
pub mod dom;
mod downloads;
mod fetch;
pub mod files;
mod listeners;
mod local;
pub mod location;
mod offline;
mod requests;
mod snapshots;
mod store;

use gloo::events::EventListener;
use wasm_bindgen_futures::spawn_local;

use self::client::{Client, WorkerKind};
use self::downloads::Downloads;
use self::location::AddressBar;
use super::dispatch::Dispatch;
use super::wire::{Packed, ToWorker};
use crate::link::View;
use crate::present::Notice;
use crate::state::{Action, Effect, SourceAction};

pub struct Services {
    dispatch: Dispatch,
    client: Client,
    downloads: Downloads,
    requests: requests::Requests,
    address_bar: AddressBar,
    _listeners: Vec<EventListener>,
}

impl Services {
    /// Also tells the state what the browser holds at the start.
    pub fn start(dispatch: &Dispatch) -> Self {
        let place = location::current();
        // A link that the worker for notes would decline should not wait for both downloads.
        let kind = if place.link.data.is_some() || place.link.view == View::Upgrade {
            WorkerKind::Full
        } else {
            WorkerKind::ForNotes
        };
        let client = Client::start(kind, dispatch);
        dispatch.emit(Action::TicksRead(local::ticks()));
        dispatch.emit(Action::Navigated(place));
        if location::came_from_viewer() {
            dispatch.emit(Action::Notify(Notice::ViewerLinkNarrowed));
        }
        dispatch.emit(SourceAction::AddFiles(files::from_list(
            dom::file_input().and_then(|input| input.files()),
        )));
        spawn_local(store::restore(dispatch.clone(), local::visit()));
        Self {
            dispatch: dispatch.clone(),
            client,
            downloads: Downloads::default(),
            requests: requests::Requests::default(),
            address_bar: AddressBar::new(),
            _listeners: listeners::attach(dispatch),
        }
    }

    pub fn run(&mut self, effect: Effect) {
        let dispatch = self.dispatch.clone();
        match effect {
            Effect::Ask(request) => self.client.ask(request),
            Effect::Read { file, bytes } => {
                files::blob(&bytes).into_iter().for_each(|blob| {
                    self.client
                        .send(&ToWorker::Read(Packed(file.clone()), blob), bytes.size)
                });
            }
            Effect::ReadOwn(own) => {
                let (paths, blobs): (Vec<String>, Vec<_>) = own
                    .iter()
                    .filter_map(|(path, bytes)| Some((path.clone(), files::blob(bytes)?)))
                    .unzip();
                self.client.send(
                    &ToWorker::ReadOwn(Packed(paths), blobs.into_iter().collect()),
                    own.iter().map(|(_, bytes)| bytes.size).sum(),
                );
            }
            Effect::Restore { load, snapshot } => {
                if let Some(blob) = files::blob(&snapshot) {
                    self.client
                        .send(&ToWorker::Restore(Packed(load), blob), snapshot.size);
                }
            }
            Effect::TakeSnapshot { load, key, name } => {
                self.client
                    .send(&ToWorker::TakeSnapshot(Packed((load, key, name))), 0);
            }
            Effect::RestartWorker => self.client.restart(&dispatch),
            Effect::FetchWorker => self.client.fetch_again(),
            Effect::StopWorker => self.client.stop(),
            Effect::PrepareForOffline => offline::prepare(),

            Effect::Download { load, url } => self.downloads.start(load, url, dispatch),
            Effect::Send { ask, token } => self.requests.send(dispatch, ask, token),
            Effect::AbortRequests => self.requests.abort(),
            Effect::CancelDownload(load) => self.downloads.cancel(load),
            Effect::DropCopy { url } => spawn_local(copies::remove(url)),

            Effect::Save(files) => spawn_local(store::save(dispatch, files)),
            Effect::Forget { keys } => spawn_local(store::forget(dispatch, keys)),
            Effect::ListSaved => spawn_local(store::list(dispatch)),
            Effect::StoreTicks { ids, ticked } => {
                if local::store_ticks(&ids, ticked).is_none() {
                    dispatch.emit(Action::Notify(Notice::TickNotSaved));
                }
            }
            Effect::RememberVisit(visit) => local::store_visit(visit),
            Effect::KeepCopy { url, bytes } => spawn_local(copies::keep(url, bytes)),

            Effect::WriteAddress { place, entry } => self.address_bar.write(place, entry),
            Effect::SaveAs { name, text } => dom::download(name, &text).unwrap_or_default(),
            Effect::GoBack => location::go_back(),
            Effect::ScrollToTop => dom::scroll_to_top(),
        }
    }
}
