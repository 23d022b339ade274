//! Requests, without credentials or referrer, and the cause when one fails.

use gloo::net::http::{Method, RequestBuilder, Response};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCredentials, RequestMode,
};

use crate::limits;
use crate::model::FetchError;

/// `progress` gets the bytes so far. Whoever aborts `control` must ignore the result.
pub async fn download(
    url: &str,
    control: &AbortController,
    progress: &dyn Fn(usize),
) -> Result<Blob, FetchError> {
    let response = match wait(request(url, control).send(), control).await {
        Ok(response) => response,
        // A script is not told why a request failed. If one that asks for no access succeeds, the cause was CORS.
        Err(FetchError::Unreachable) => {
            let probe = request(url, control)
                .method(Method::HEAD)
                .mode(RequestMode::NoCors);
            return wait(probe.send(), control).await.and(Err(FetchError::Cors));
        }
        Err(error) => return Err(error),
    };
    let is_limit_spent = response.headers().get("x-ratelimit-remaining").as_deref() == Some("0");
    match FetchError::of_status(response.status(), is_limit_spent) {
        Some(error) => Err(error),
        None => body(&response, control, progress).await,
    }
}

pub fn request(url: &str, control: &AbortController) -> RequestBuilder {
    RequestBuilder::new(url)
        .credentials(RequestCredentials::Omit)
        .referrer_policy(ReferrerPolicy::NoReferrer)
        .abort_signal(Some(&control.signal()))
}

pub async fn body(
    response: &Response,
    control: &AbortController,
    progress: &dyn Fn(usize),
) -> Result<Blob, FetchError> {
    let announced = response
        .headers()
        .get("content-length")
        .and_then(|length| length.parse::<usize>().ok());
    if announced.is_some_and(|length| length > limits::FILE_BYTES) {
        return Err(FetchError::TooLarge);
    }
    let chunks = Array::new();
    let mut received = 0;
    let reader = response.body().map(|body| {
        body.get_reader()
            .unchecked_into::<ReadableStreamDefaultReader>()
    });
    while let Some(reader) = &reader {
        let read: ReadableStreamReadResult = wait(JsFuture::from(reader.read()), control)
            .await?
            .unchecked_into();
        let Ok(chunk) = read.get_value().dyn_into::<Uint8Array>() else {
            break;
        };
        received += chunk.length() as usize;
        if received > limits::FILE_BYTES {
            return Err(FetchError::TooLarge);
        }
        chunks.push(&chunk);
        progress(received);
    }
    Blob::new_with_u8_array_sequence(&chunks).map_err(|_| FetchError::TooLarge)
}

/// Gives a step up if it stalls.
async fn wait<Value, Error>(
    step: impl Future<Output = Result<Value, Error>>,
    control: &AbortController,
) -> Result<Value, FetchError> {
    wait_up_to(limits::STALL_SECONDS, step, control).await
}

pub async fn wait_up_to<Value, Error>(
    seconds: u32,
    step: impl Future<Output = Result<Value, Error>>,
    control: &AbortController,
) -> Result<Value, FetchError> {
    let stalled = control.clone();
    let _deadline = Timeout::new(seconds * 1000, move || stalled.abort());
    step.await.map_err(
        |_| match (control.signal().aborted(), window().navigator().on_line()) {
            (true, _) => FetchError::Stalled,
            (false, true) => FetchError::Unreachable,
            (false, false) => FetchError::Offline,
        },
    )
}
