//! Small jobs on the document.

use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, Event, HtmlAnchorElement, HtmlElement, HtmlInputElement, Url};

use crate::web::record::field;
use crate::web::wire::BUILD;

const DOWNLOAD_LIFETIME_MS: u32 = 60_000;

pub fn by_id(id: &str) -> Option<Element> {
    document().get_element_by_id(id)
}

pub fn all(selector: &str) -> Vec<HtmlElement> {
    let Ok(nodes) = document().query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|at| nodes.get(at)).map(JsCast::unchecked_into).collect()
}

pub fn focus(selector: &str) {
    all(selector).first().map(HtmlElement::focus);
}

/// The first of these rows that the sticky header does not cover.
pub fn first_below_header(rows: &[HtmlElement]) -> Option<usize> {
    let line = all("header").first()?.get_bounding_client_rect().bottom();
    rows.iter().position(|row| row.get_bounding_client_rect().top() >= line)
}

pub fn file_input() -> Option<HtmlInputElement> {
    by_id("files").map(JsCast::unchecked_into)
}

/// The `value` of an input, text area or select.
pub fn value_of(element: &JsValue) -> String {
    field(element, "value").as_string().unwrap_or_default()
}

pub fn target_value(event: &Event) -> String {
    event.target().map(|target| value_of(&target)).unwrap_or_default()
}

pub fn is_inside(event: &Event, selector: &str) -> bool {
    let element = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    element.is_some_and(|element| element.closest(selector).is_ok_and(|found| found.is_some()))
}

pub fn text_blob(text: &str) -> Option<Blob> {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).ok()
}

/// False where the browser refuses, or has no clipboard because the page is not served securely.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn download(name: &str, text: &str) -> Option<()> {
    let url = Url::create_object_url_with_blob(&text_blob(text)?).ok()?;
    let anchor: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(DOWNLOAD_LIFETIME_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Some(())
}

/// Where service workers are unavailable, the app still works online.
pub fn prepare_for_offline() {
    let workers = window().navigator().service_worker();
    if !workers.is_undefined() {
        let registration = JsFuture::from(workers.register(&format!("./offline.js?v={BUILD}")));
        wasm_bindgen_futures::spawn_local(async { drop(registration.await) });
    }
}
