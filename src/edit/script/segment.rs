//! Splits a text into words, taking the longest at each place.

use super::lexicon::Word;

/// How many words are found before any is visited. Gathering them takes no unpredictable branch.
const BATCH: usize = 16;

/// Shows `visit` each known word that `longest` finds in `text`, with its offset. Takes no word
/// that starts at or after `stop`, and returns where it left off.
#[inline]
pub fn segment(
    text: &str,
    stop: usize,
    longest: impl Fn(&str) -> Word,
    mut visit: impl FnMut(usize, Word),
) -> usize {
    let bytes = text.as_bytes();
    let mut batch = [(0, Word::default()); BATCH];
    let mut at = 0;
    while at < stop {
        let mut known = 0;
        while at < stop && known < BATCH {
            let mut word;
            if bytes[at].is_ascii() {
                // No word is all ASCII, and only a whole run of letters starts one: B超, not GB超过.
                let ascii = &bytes[at..stop];
                let ascii = &ascii[..ascii.iter().take_while(|byte| byte.is_ascii()).count()];
                let letters =
                    ascii.iter().rev().take_while(|it| it.is_ascii_alphanumeric()).count();
                at += ascii.len() - letters;
                if letters == 0 {
                    continue;
                }
                word = longest(&text[at..]);
                word.len = word.len.max(letters);
            } else {
                word = longest(&text[at..]);
            }
            batch[known] = (at, word);
            known += usize::from(word.is_known());
            at += word.len;
        }
        batch[..known].iter().for_each(|&(at, word)| visit(at, word));
    }
    at
}
