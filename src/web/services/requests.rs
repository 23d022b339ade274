//! Sends what a search asks for.

use gloo::net::http::Method;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::AbortController;

use super::fetch;
use crate::locate::{Ask, Headers, Reply};
use crate::model::FetchError;
use crate::state::SourceAction;
use crate::web::dispatch::Dispatch;

/// The requests that are under way.
#[derive(Default)]
pub struct Requests(Vec<AbortController>);

impl Requests {
    pub fn send(&mut self, dispatch: Dispatch, ask: Ask, token: Option<String>) {
        let Ok(control) = AbortController::new() else {
            return;
        };
        self.0.retain(|earlier| !earlier.signal().aborted());
        self.0.push(control.clone());
        spawn_local(async move {
            let outcome = exchange(&ask, token, &control).await;
            control.abort();
            dispatch.emit(SourceAction::Replied { ask, outcome });
        });
    }

    pub fn abort(&mut self) {
        self.0.drain(..).for_each(|control| control.abort());
    }
}

async fn exchange(
    ask: &Ask,
    token: Option<String>,
    control: &AbortController,
) -> Result<Reply, FetchError> {
    let mut request = fetch::request(&ask.url, control);
    // A header with other characters would throw.
    if let Some(token) = token.filter(|token| token.bytes().all(|b| b.is_ascii_graphic())) {
        request = request.header("authorization", &format!("Bearer {token}"));
    }
    let request = match &ask.body {
        Some(body) => request.method(Method::POST).body(body),
        None => request.build(),
    };
    let sent = request.map_err(|_| FetchError::Unreachable)?.send();
    let response = fetch::wait_up_to(ask.patience_seconds(), sent, control).await?;
    let body = fetch::body(&response, control, &drop).await?;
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
