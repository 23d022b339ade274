//! Registers the service worker, which keeps the site's files so that it opens offline.

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::web::wire::BUILD;

/// The service worker fetches the full worker's code too, which must not compete with the first answer.
const DELAY_MS: u32 = 3_000;

/// Where service workers are unavailable, the app still works online.
pub fn prepare() {
    let register = || {
        let workers = window().navigator().service_worker();
        if !workers.is_undefined() {
            let registration = JsFuture::from(workers.register(&format!("./offline.js?v={BUILD}")));
            spawn_local(async { drop(registration.await) });
        }
    };
    Timeout::new(DELAY_MS, register).forget();
}
