//! Any fragment parses, and any content opens or is refused.

#![no_main]

mod exercise;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use relsift::internal::engine::{Engine, Request, Response};
use relsift::internal::link::{self, Link};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let link = Link::parse(&text);
    assert_eq!(Link::parse(&link.to_fragment()), link);
    link::raw_address(&text);
    link::from_viewer(&text);
    link::decode(&text).ok();

    // The checksum would stop nearly every input, so the bytes are also tried as what lies behind it.
    let checksum = (xxhash_rust::xxh64::xxh64(bytes, 0) as u32).to_le_bytes();
    let data = format!(
        "{}.{}",
        1 + bytes.len() % 2,
        URL_SAFE_NO_PAD.encode(
            [
                &checksum[..],
                &miniz_oxide::deflate::compress_to_vec(bytes, 0)
            ]
            .concat()
        )
    );
    let mut engine = Engine::default();
    if let Response::Loaded { result: Ok(_), .. } = engine.answer(Request::LoadLink {
        load: 1.into(),
        data,
    }) {
        exercise::exercise(
            &mut engine,
            ["", "from:0.0.1"][bytes.len() % 2],
            bytes.len() % 7 == 0,
        );
    }
});
