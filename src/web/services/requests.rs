//! Sends what a search asks for.

use gloo::net::http::Method;
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortController;

use super::fetch;
use crate::locate::{Ask, Headers, Reply};
use crate::model::FetchError;
use crate::state::SourceAction;
use crate::web::dispatch::Dispatch;

pub async fn send(dispatch: Dispatch, ask: Ask, token: Option<String>) {
    let outcome = exchange(&ask, token).await;
    dispatch.emit(SourceAction::Replied { ask, outcome });
}

async fn exchange(ask: &Ask, token: Option<String>) -> Result<Reply, FetchError> {
    let control = AbortController::new().map_err(|_| FetchError::Unreachable)?;
    let mut request = fetch::request(&ask.url, &control);
    // A header with other characters would throw.
    if let Some(token) = token.filter(|token| token.bytes().all(|b| b.is_ascii_graphic())) {
        request = request.header("authorization", &format!("Bearer {token}"));
    }
    let request = match &ask.body {
        Some(body) => request.method(Method::POST).body(body),
        None => request.build(),
    };
    let response = fetch::wait(
        request.map_err(|_| FetchError::Unreachable)?.send(),
        &control,
    )
    .await?;
    let body = fetch::body(&response, &control, &drop).await?;
    let now = (js_sys::Date::now() / 1000.0) as u64;
    Ok(Reply {
        status: response.status(),
        headers: Headers::read(|name| response.headers().get(name), now),
        body: JsFuture::from(body.text())
            .await
            .ok()
            .and_then(|text| text.as_string())
            .ok_or(FetchError::BadReply)?,
    })
}
