//! Keeping the user's own files for their next visit.

use wasm_bindgen_futures::spawn_local;

use super::App;
use super::state::{Action, Notice};
use crate::web::browser::store;

const NOT_SAVED: &str =
    "This browser's storage is full or unavailable, so files that you add are gone when you leave the page.";
const NOT_FORGOTTEN: &str =
    "This browser's storage is unavailable, so a saved copy may remain. Clear this site's data to be sure.";

impl App {
    pub(super) fn save(&mut self) {
        let mut files = std::mem::take(&mut self.unsaved);
        files.retain(|file| self.state.own.iter().any(|own| own.key == file.key));
        if files.is_empty() {
            return;
        }
        if self.state.link.names_content() {
            self.write_address(false);
        }
        let dispatch = self.dispatch.clone();
        spawn_local(async move {
            if store::put(&files).await.is_err() {
                dispatch.emit(Action::Notify(Notice { text: NOT_SAVED.into(), is_problem: true }));
            }
        });
    }

    pub(super) fn forget(&self, key: Option<String>) {
        let dispatch = self.dispatch.clone();
        spawn_local(async move {
            if store::forget(key.as_deref()).await.is_err() {
                dispatch.emit(Action::Notify(Notice { text: NOT_FORGOTTEN.into(), is_problem: true }));
            }
        });
    }
}
