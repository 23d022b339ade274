//! Any text loads or is refused, and what loads can be shown, exported and shared.

#![no_main]

mod exercise;

use relsift::internal::engine::{Admission, Engine, Request, Response};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, mut engine) = (String::from_utf8_lossy(bytes), Engine::default());
    engine.load(1, "CHANGELOG.md", Admission::Anything, bytes.len(), || Ok(text.to_string()));
    let query = ["", "e", "from:0.0.1"][bytes.len() % 3];
    if let Some(data) = exercise::exercise(&mut engine, query, bytes.len() % 8 == 0) {
        assert!(matches!(Engine::default().answer(Request::LoadLink(1, data)), Response::Loaded(_, Ok(_))));
    }
});
