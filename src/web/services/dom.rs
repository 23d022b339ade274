//! Small jobs on the document.

use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, Event, HtmlAnchorElement, HtmlElement, HtmlInputElement, Url};

use super::files;

const DOWNLOAD_LIFETIME_MS: u32 = 60_000;

pub fn by_id(id: &str) -> Option<Element> {
    document().get_element_by_id(id)
}

pub fn all(selector: &str) -> Vec<HtmlElement> {
    let Ok(nodes) = document().query_selector_all(selector) else {
        return Vec::new();
    };
    (0..nodes.length())
        .filter_map(|at| nodes.get(at))
        .map(JsCast::unchecked_into)
        .collect()
}

pub fn focus(selector: &str) {
    all(selector).first().map(HtmlElement::focus);
}

/// If the element that had the focus goes with the drawing that is under way, the focus moves to what surrounded it.
pub fn rescue_focus(focused: Element) {
    spawn_local(async move {
        let is_lost = !focused.is_connected()
            && document().active_element() == document().body().map(Element::from);
        if is_lost
            && let Some(refuge) = ["dialog .close", "#results", "#files"]
                .iter()
                .find_map(|selector| all(selector).pop())
        {
            let options = web_sys::FocusOptions::new();
            options.set_prevent_scroll(true);
            refuge.focus_with_options(&options).ok();
        }
    });
}

pub fn header_bottom() -> f64 {
    all("header")
        .first()
        .map_or(0.0, |header| header.get_bounding_client_rect().bottom())
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn show_landing(is_shown: bool) {
    by_id("landing").map(|landing| landing.toggle_attribute_with_force("hidden", !is_shown));
}

pub fn set_title(title: &str) {
    if document().title() != title {
        document().set_title(title);
    }
}

pub fn file_input() -> Option<HtmlInputElement> {
    by_id("files").map(JsCast::unchecked_into)
}

/// The `value` of an input, text area or select.
pub fn value_of(field: &HtmlElement) -> String {
    field.unchecked_ref::<HtmlInputElement>().value()
}

pub fn target_value(event: &Event) -> String {
    event
        .target()
        .map(|target| value_of(target.unchecked_ref()))
        .unwrap_or_default()
}

pub fn is_inside(event: &Event, selector: &str) -> bool {
    let element = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    element.is_some_and(|element| element.closest(selector).is_ok_and(|found| found.is_some()))
}

/// False where the browser refuses, or has no clipboard because the page is not served securely.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn download(name: &str, text: &str) -> Option<()> {
    let url = Url::create_object_url_with_blob(&files::text_blob(text)?).ok()?;
    let anchor: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(DOWNLOAD_LIFETIME_MS, move || {
        drop(Url::revoke_object_url(&url))
    })
    .forget();
    Some(())
}
