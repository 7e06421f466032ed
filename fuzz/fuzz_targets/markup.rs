//! Any text, as any kind: chunks do not matter, and a browser's tokenizer agrees with our lexer.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/markup/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [pick, step, text @ ..] = bytes else { return };
    let kind = invariants::KINDS[usize::from(*pick) % invariants::KINDS.len()];
    let (text, step) = (String::from_utf8_lossy(text), usize::from(step % 16) + 1);
    invariants::check_chunks(kind, &text, step);
    invariants::check_conversions(kind, &text);
    // This takes a hundred times as long.
    if *pick >= 224 {
        invariants::check_chunks_past_the_head(kind, &text, step);
    }
});
