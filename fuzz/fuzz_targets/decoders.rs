//! Any bytes, in any encoding: every route reads them alike, wherever the chunks are cut.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/encodings/streams.rs"]
mod streams;

libfuzzer_sys::fuzz_target!(|case: (u8, [u8; 2], &[u8])| {
    let (pick, [first, second], bytes) = case;
    let Some(encoding) = streams::encodings().nth(pick.into()) else { return };
    let cuts = [first.into(), usize::from(first) + usize::from(second)];
    streams::check_reading(encoding, bytes, &cuts);
});
