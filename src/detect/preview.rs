//! Shows the same few lines under each reading, chosen so that no two readings look alike.

use std::io;

use super::Candidate;
use super::statistics::rounded;
use super::survey::source::Source;
use super::survey::words::{self, Word};
use crate::encoding::Encoding;

/// The lines to show. More are shown if it takes more to tell all the readings apart.
const LINES: usize = 3;
/// The most bytes shown on either side of a word.
const CONTEXT: u64 = 48;

/// A word, and where it stands.
pub struct Spot<'a> {
    pub word: Word<'a>,
    pub offset: u64,
}

/// One preview for each of `encodings`.
pub fn of<'a>(
    encodings: &[Encoding],
    spots: impl Iterator<Item = Spot<'a>>,
    source: &mut Source,
) -> io::Result<Vec<String>> {
    let mut previews = vec![String::new(); encodings.len()];
    let mut shown_until = 0;
    let mut text = String::new();
    for spot in choose(encodings, spots) {
        let word_end = spot.offset + spot.word.bytes.len() as u64;
        if word_end <= shown_until {
            continue;
        }
        let start = spot.offset.saturating_sub(CONTEXT);
        let end = source.end.min(word_end + CONTEXT);
        let (starts_file, ends_file) = (start == 0, end == source.end);
        let bytes = source.read(start..end)?;
        let at = (spot.offset - start) as usize;
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let from = match bytes[..at].iter().rposition(is_break) {
            Some(line_break) => line_break + 1,
            None if starts_file => 0,
            // Only after such a byte does a character start in every encoding.
            None => bytes[..at].iter().position(|&byte| byte < b'0').map_or(at, |gap| gap + 1),
        };
        let line_end = bytes[at..].iter().position(is_break).map(|len| at + len);
        let is_cut = line_end.is_none() && !ends_file;
        let excerpt =
            Word { bytes: &bytes[from..line_end.unwrap_or(bytes.len())], is_cut, ..spot.word };
        for (preview, &encoding) in previews.iter_mut().zip(encodings) {
            if shown_until > 0 {
                preview.push('\n');
            }
            excerpt.decode(encoding, &mut text);
            preview.push_str(&words::readable(text.trim_matches([' ', '\t'])));
        }
        shown_until = start + (from + excerpt.bytes.len()) as u64;
    }
    Ok(previews)
}

/// The start of `bytes`, for an encoding whose lines and words are not ASCII's.
pub fn start(encoding: Encoding, bytes: &[u8]) -> String {
    let len = bytes.len().min(2 * CONTEXT as usize);
    let mut text = String::new();
    let excerpt =
        Word { bytes: &bytes[..len], before: b' ', after: b' ', is_cut: len < bytes.len() };
    excerpt.decode(encoding, &mut text);
    words::readable(&text)
}

impl Candidate {
    /// A rival whose preview is the start of `bytes`.
    pub(super) fn new(encoding: Encoding, probability: f64, bytes: &[u8]) -> Self {
        Self { encoding, probability: rounded(probability), preview: start(encoding, bytes) }
    }
}

/// The words that tell apart readings which no earlier word did, then others on which they
/// differ. They are in the file's order.
fn choose<'a>(encodings: &[Encoding], spots: impl Iterator<Item = Spot<'a>>) -> Vec<Spot<'a>> {
    let mut alike: Vec<_> =
        (0..encodings.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let (mut telling, mut spare) = (Vec::new(), Vec::<Spot>::new());
    let mut texts = vec![String::new(); encodings.len()];
    for spot in spots {
        if alike.is_empty() && telling.len() + spare.len() >= LINES {
            break;
        }
        texts.iter_mut().zip(encodings).for_each(|(text, &each)| spot.word.decode(each, text));
        if alike.extract_if(.., |&mut (a, b)| texts[a] != texts[b]).count() > 0 {
            telling.push(spot);
        } else if texts.len() == 1 || texts.iter().any(|text| *text != texts[0]) {
            spare.push(spot);
        }
    }
    spare.truncate(LINES.saturating_sub(telling.len()));
    telling.append(&mut spare);
    telling.sort_by_key(|spot| spot.offset);
    telling
}
