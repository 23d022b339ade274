//! Any text loads or is refused, and what loads can be shown, exported and shared.

#![no_main]

mod exercise;

use relsift::internal::Admission;
use relsift::internal::engine::{Engine, FileLoad};
use relsift::internal::model::LoadId;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, mut engine) = (String::from_utf8_lossy(bytes), Engine::default());
    let file = FileLoad {
        load: LoadId::new(1),
        name: "CHANGELOG.md".into(),
        admission: Admission::Anything,
    };
    engine.load(&file, bytes.len(), || Some(text.to_string()));
    let query = ["", "e", "from:0.0.1"][bytes.len() % 3];
    if let Some(data) = exercise::exercise(&mut engine, query, bytes.len() % 8 == 0) {
        assert!(relsift::internal::link::open(&data).is_ok());
    }
});
