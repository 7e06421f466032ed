//! Any text, in any encoding: every kernel writes what the reference does, and reads it back.

#![no_main]

#[path = "../../tests/encodings/streams.rs"]
mod streams;

libfuzzer_sys::fuzz_target!(|case: (u8, u8, &[u8])| {
    let (pick, cut, bytes) = case;
    let Some(encoding) = streams::encodings().nth(pick.into()) else { return };
    // The second reading gives long runs of characters that the encoding has.
    for text in [String::from_utf8_lossy(bytes).into_owned(), encoding.decode_lossy(bytes)] {
        let written = streams::check_writing(encoding, &text, &[cut.into()]);
        streams::check_reading(encoding, &written, &[cut.into()]);
    }
});
