//! Checks that every route gives what the reference codecs give, wherever the chunks are cut.
//! The fuzz targets use this too.

use charsetd::encoding::{Decoder, Encoder, Encoding, Malformed, Route};

/// The text, and each fault with the place where it ends in the bytes and in the text.
type Reading = (String, Vec<(usize, usize, Malformed)>);

/// The bytes, and each missing character with the place where it ends in the text.
type Writing = (Vec<u8>, Vec<(usize, char)>);

/// All but `replacement`, which has no codes: its one fault is as long as the chunk.
pub fn encodings() -> impl Iterator<Item = Encoding> {
    Encoding::all().filter(|&encoding| encoding != Encoding::REPLACEMENT)
}

pub fn check_reading(encoding: Encoding, bytes: &[u8], cuts: &[usize]) {
    let expected = read(encoding.reference_decoder(), bytes, &[]);
    for route in routes() {
        let same = read(encoding.decoder_on(route), bytes, cuts) == expected;
        assert!(same, "{encoding} {route:?} {cuts:?} {:02X?}", &bytes[..bytes.len().min(999)]);
    }
}

/// Also checks that the bytes, which it returns, read back as the text.
pub fn check_writing(encoding: Encoding, text: &str, cuts: &[usize]) -> Vec<u8> {
    let expected = write(encoding.encoder_on(Route::REFERENCE), text, &[]);
    let read_back = read(encoding.reference_decoder(), &expected.0, &[]);
    assert!(read_back == (written_part(text, &expected.1), vec![]), "{encoding} {text:.999}");
    for route in routes() {
        let same = write(encoding.encoder_on(route), text, cuts) == expected;
        assert!(same, "{encoding} {route:?} {cuts:?} {text:.999}");
    }
    expected.0
}

fn routes() -> impl Iterator<Item = Route> {
    Route::kernels().chain([Route::REFERENCE])
}

/// Decodes `bytes`, which arrive cut at each of the ascending `cuts`.
fn read(mut decoder: Decoder, bytes: &[u8], cuts: &[usize]) -> Reading {
    let (mut text, mut faults, mut at) = (String::new(), Vec::new(), 0);
    for (end, last) in chunk_ends(cuts, bytes.len()) {
        loop {
            let decoded = decoder.decode(&bytes[at..end], last, &mut text);
            at += decoded.read;
            let Some(fault) = decoded.malformed else { break };
            assert!((1..=decoded.read).contains(&fault.len));
            faults.push((at, text.len(), fault));
        }
        assert!(end - at <= if last { 0 } else { 3 }, "only a cut character is left unread");
    }
    assert!(str::from_utf8(text.as_bytes()).is_ok());
    (text, faults)
}

/// Encodes `text`, which arrives cut at the character boundary before each of the `cuts`.
fn write(mut encoder: Encoder, text: &str, cuts: &[usize]) -> Writing {
    let (mut bytes, mut missing, mut at) = (Vec::new(), Vec::new(), 0);
    for (end, last) in chunk_ends(cuts, text.len()) {
        loop {
            let encoded =
                encoder.encode(&text[at..text.floor_char_boundary(end)], last, &mut bytes);
            at += encoded.read;
            let Some(c) = encoded.missing else { break };
            missing.push((at, c));
        }
    }
    assert_eq!(at, text.len());
    (bytes, missing)
}

/// `text` without the characters that were missing.
fn written_part(text: &str, missing: &[(usize, char)]) -> String {
    let is_missing = |end| missing.binary_search_by_key(&end, |&(end, _)| end).is_ok();
    text.char_indices().filter(|(at, c)| !is_missing(at + c.len_utf8())).map(|(_, c)| c).collect()
}

fn chunk_ends(cuts: &[usize], len: usize) -> impl Iterator<Item = (usize, bool)> {
    cuts.iter().map(move |&cut| (cut.min(len), false)).chain([(len, true)])
}
