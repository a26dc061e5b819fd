//! Checks that decoding any fragment returns without a panic, and that a decoded link round-trips.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Crc;
use libfuzzer_sys::fuzz_target;
use unseen_render::link::{LessonStep, Link, LinkError, View};

fuzz_target!(|bytes: &[u8]| {
    check_round_trip(&String::from_utf8_lossy(bytes));
    // Random bytes almost never have a valid checksum, so `bytes` is also used as the compressed and as the
    // uncompressed payload.
    check_round_trip(&build_fragment(bytes.to_vec()));
    check_round_trip(&build_fragment(build_stored_block(bytes)));
});

/// Wraps `payload` in a stored (uncompressed) deflate block.
fn build_stored_block(payload: &[u8]) -> Vec<u8> {
    let length = u16::try_from(payload.len()).unwrap_or(u16::MAX);
    [&[1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), &payload[..length.into()]].concat()
}

fn build_fragment(mut deflated: Vec<u8>) -> String {
    let mut crc = Crc::new();
    crc.update(&deflated);
    deflated.extend(crc.sum().to_le_bytes());
    format!("#v=1&d={}", URL_SAFE_NO_PAD.encode(deflated))
}

fn check_round_trip(fragment: &str) {
    let Ok(mut link) = Link::decode(fragment) else { return };
    if link.view != Some(View::Lesson) {
        link.lesson_step = LessonStep::default();
    }
    match link.encode() {
        Ok(encoded) => assert_eq!(Link::decode(&encoded), Ok(link)),
        Err(error) => assert_eq!(error, LinkError::TooLarge),
    }
}
