//! Any bytes: sniffing ends, and gives one answer however the bytes arrive.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/markup/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [depth, step, page @ ..] = bytes else { return };
    invariants::check_sniffing(page, usize::from(*depth), usize::from(step % 16) + 1);
});
