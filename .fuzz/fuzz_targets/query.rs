//! Any query runs on the sample, and reads back the same once printed.

#![no_main]

mod exercise;

use std::cell::RefCell;

use relsift::internal::Query;
use relsift::internal::engine::{Engine, Request};

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new({
        let mut engine = Engine::default();
        engine.answer(Request::LoadSample(1.into()));
        engine
    });
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let query = Query::parse(text);
    assert_eq!(Query::parse(&query.to_string()), query);
    ENGINE.with_borrow_mut(|engine| exercise::exercise(engine, text, text.len() % 8 == 0));
});
