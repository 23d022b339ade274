//! The last copy of each file that was fetched, for when its host cannot be reached. Where the browser has no cache to
//! offer, there is simply no copy.

use gloo::utils::window;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Cache, Response};

use super::files;
use crate::state::Bytes;

const CACHE: &str = "relsift-fetched-1";

pub async fn keep(url: String, bytes: Bytes) {
    let response =
        files::blob(&bytes).and_then(|blob| Response::new_with_opt_blob(Some(&blob)).ok());
    if let Some((cache, response)) = cache().await.zip(response) {
        JsFuture::from(cache.put_with_str(&url, &response))
            .await
            .ok();
    }
}

pub async fn find(url: &str) -> Option<Blob> {
    let response: Response = JsFuture::from(cache().await?.match_with_str(url))
        .await
        .ok()?
        .dyn_into()
        .ok()?;
    JsFuture::from(response.blob().ok()?)
        .await
        .ok()?
        .dyn_into()
        .ok()
}

pub async fn remove(url: String) {
    if let Some(cache) = cache().await {
        JsFuture::from(cache.delete_with_str(&url)).await.ok();
    }
}

async fn cache() -> Option<Cache> {
    let caches = window()
        .caches()
        .ok()
        .filter(|caches| !caches.is_undefined())?;
    JsFuture::from(caches.open(CACHE))
        .await
        .ok()
        .map(JsCast::unchecked_into)
}
