//! Every kernel gives what the reference codecs give, wherever the chunks are cut.

use charsetd::encoding::Encoding;
use fastrand::Rng;

use crate::codes;
use crate::streams::{check_reading, check_writing, encodings};

/// One- to four-byte characters, shifts, and the letters and marks that Big5-HKSCS joins.
const SAMPLE: &str = "Zoë ~{ 5% \\ €ª░ Ґяλ שع ก 中文發发 日本ｶﾅ①丂髙¥ 한글똠 Ê\u{304}ê𨋢😀\u{E000}\u{F7FF}\x1B\0\r\n";

/// Long enough for several of the kernel's batches.
const LEN: usize = 1500;

/// Text of any density, from nearly ASCII to none, in runs of any length.
fn random_text(rng: &mut Rng, alphabet: &[char]) -> String {
    let (ascii_run, other_run) = (1 << rng.usize(..8), 1 << rng.usize(..7));
    let mut text = String::new();
    while text.len() < LEN {
        text.extend((0..rng.usize(..ascii_run)).map(|_| rng.char(' '..='~')));
        text.extend((0..rng.usize(1..=other_run)).filter_map(|_| rng.choice(alphabet)));
    }
    text
}

fn check_random_input(seeds: std::ops::Range<u64>) {
    for encoding in encodings() {
        let alphabet: Vec<_> = SAMPLE.chars().filter(|&c| encoding.can_write(c)).collect();
        for mut rng in seeds.clone().map(Rng::with_seed) {
            let mut cuts: Vec<_> = (0..rng.usize(..4)).map(|_| rng.usize(..LEN)).collect();
            cuts.sort_unstable();
            let mut text = random_text(&mut rng, &alphabet);
            text.insert_str(text.floor_char_boundary(rng.usize(..LEN)), SAMPLE);
            let mut bytes = check_writing(encoding, &text, &cuts);
            for _ in 0..rng.usize(..6) {
                let at = rng.usize(..bytes.len());
                bytes.splice(at..=at, (0..rng.usize(..3)).map(|_| rng.u8(..)));
            }
            bytes.truncate(bytes.len() - rng.usize(..3));
            check_reading(encoding, &bytes, &cuts);
        }
    }
}

#[test]
fn random_and_damaged_input() {
    check_random_input(0..8);
}

#[test]
#[ignore = "needs an optimized build"]
fn much_more_random_and_damaged_input() {
    check_random_input(8..400);
}

#[test]
fn every_split_point() {
    let shared_with_others =
        |e: &Encoding| e.single_byte_table().is_some() && *e != Encoding::IBM864;
    for encoding in encodings().filter(|encoding| !shared_with_others(encoding)) {
        let mut bytes = check_writing(encoding, SAMPLE, &[]);
        bytes.extend(b"\x81\x30\x81 \x8F\xA1 \xFF\xD8\xD8\x1B$~\xF0\x9F\xE3");
        for cut in 0..=bytes.len() {
            check_reading(encoding, &bytes, &[cut]);
        }
        check_reading(encoding, &bytes, &Vec::from_iter(0..bytes.len()));
        for (cut, _) in SAMPLE.char_indices() {
            check_writing(encoding, SAMPLE, &[cut]);
        }
    }
}

#[test]
#[ignore = "needs an optimized build"]
fn every_code_valid_or_not() {
    for encoding in encodings() {
        let candidates = codes::candidates(encoding);
        for code in &candidates {
            check_reading(encoding, code, &[]);
        }
        check_reading(encoding, &candidates.concat(), &[]);
        let valid = codes::repertoire(encoding).into_iter().flat_map(|(code, _)| code);
        check_reading(encoding, &Vec::from_iter(valid), &[]);
    }
}

#[test]
#[ignore = "needs an optimized build"]
fn every_character_missing_or_not() {
    let text: String = codes::characters().collect();
    for encoding in encodings() {
        check_writing(encoding, &text, &[]);
    }
}

#[test]
fn nothing_is_valid_in_replacement() {
    assert_eq!(Encoding::REPLACEMENT.decode_lossy(b"any text"), "\u{FFFD}");
    assert_eq!(Encoding::REPLACEMENT.decode_all(b"").unwrap(), "");
}
