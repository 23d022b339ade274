//! Fetching the sources that have an address.

use wasm_bindgen_futures::spawn_local;
use web_sys::{AbortController, Blob};

use super::App;
use super::state::{Origin, SourceAction, Status};
use crate::engine::LoadId;
use crate::link::{SAMPLE, kubernetes};
use crate::web::browser::fetch::{FetchError, fetch};
use crate::web::browser::location;

impl App {
    /// Starts a slot's download, if it needs one.
    pub(super) fn start(&mut self, id: LoadId, is_allowed: bool) {
        let dispatch = self.dispatch.clone();
        let Some(slot) = self
            .slot(id)
            .filter(|slot| !matches!(slot.status, Status::Fetching(..) | Status::Reading | Status::Ready(_)))
        else {
            return;
        };
        let Origin::Address(address) = slot.origin.clone() else { return };
        slot.status = match (location::resolve(&address), AbortController::new()) {
            _ if address == SAMPLE => Status::Waiting,
            (Err(problem), _) => Status::Failed(format!("{address} {problem}.")),
            (Ok(address), Ok(control)) if is_allowed || address.is_trusted => {
                slot.name.clone_from(&address.url);
                let status = Status::Fetching(control.clone(), 0);
                spawn_local(async move {
                    let result =
                        fetch(&address.url, &control, &|bytes| dispatch.emit(SourceAction::Progress(id, bytes).into()))
                            .await;
                    dispatch.emit(SourceAction::Fetched(id, result).into());
                });
                status
            }
            (Ok(address), _) => Status::Asking(address.host),
        };
    }

    pub(super) fn on_fetched(&mut self, id: LoadId, result: Result<Blob, FetchError>) {
        let Some(slot) = self.slot(id) else { return };
        (slot.status, slot.bytes) = match result {
            Ok(bytes) => (Status::Waiting, Some(bytes)),
            Err(FetchError::NotFound) if kubernetes::is_optional(&slot.name) => (Status::Absent, None),
            Err(error) => (Status::Failed(format!("{} {error}.", slot.name)), None),
        };
    }
}
