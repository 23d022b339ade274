//! The downloads of sources that are under way.

use wasm_bindgen_futures::spawn_local;
use web_sys::{AbortController, Blob};

use super::{copies, fetch, files};
use crate::model::{FetchError, LoadId};
use crate::present::Notice;
use crate::state::{Action, SourceAction};
use crate::web::dispatch::Dispatch;

#[derive(Default)]
pub struct Downloads(Vec<(LoadId, AbortController)>);

impl Downloads {
    pub fn start(&mut self, load: LoadId, url: String, dispatch: Dispatch) {
        let Ok(control) = AbortController::new() else {
            return;
        };
        self.0.retain(|(_, earlier)| !earlier.signal().aborted());
        self.0.push((load, control.clone()));
        spawn_local(async move {
            let progress =
                |received: usize| dispatch.emit(SourceAction::Progress { load, received });
            let fetched = fetch::download(&url, &control, &progress).await;
            control.abort();
            let result = or_kept_copy(url, fetched, &dispatch).await;
            dispatch.emit(SourceAction::Fetched {
                load,
                result: result.map(files::bytes),
            });
        });
    }

    pub fn cancel(&mut self, load: LoadId) {
        self.0
            .extract_if(.., |(own, _)| *own == load)
            .for_each(|(_, control)| control.abort());
    }
}

async fn or_kept_copy(
    url: String,
    fetched: Result<Blob, FetchError>,
    dispatch: &Dispatch,
) -> Result<Blob, FetchError> {
    match fetched {
        Err(
            error @ (FetchError::Offline
            | FetchError::Unreachable
            | FetchError::Stalled
            | FetchError::Status(500..)),
        ) => {
            let copy = copies::find(&url).await.ok_or(error)?;
            dispatch.emit(Action::Notify(Notice::KeptCopy { address: url }));
            Ok(copy)
        }
        other => other,
    }
}
