//! Restores the characters that were encoded twice.

use std::ops::Range;

use super::evidence::{has_damage, is_evident, is_likely};
use super::sequence::Misreading;
use crate::edit::{EditKind, Editor, Edits};

/// The most bytes that are weighed together. A block ends with a line where it can.
const BLOCK: usize = 8 << 10;

/// With this much evident damage and nothing sound, a file was encoded twice as a whole.
const EVIDENCE_FOR_A_FILE: usize = 2;

/// Repairs evident damage, and doubtful sequences in a word, a line or a file that has evident
/// damage and no sound character beyond ASCII.
#[derive(Default)]
pub struct Repair {
    /// The misreading that was last found.
    misreading: Option<Misreading>,
    evident: usize,
    has_sound_text: bool,
    is_past_start: bool,
}

/// A sequence, or else a character beyond ASCII that is in none.
struct Piece {
    range: Range<usize>,
    restored: Option<char>,
    is_evident: bool,
    is_likely: bool,
    starts_word: bool,
    starts_line: bool,
}

impl Repair {
    /// A repair for one file.
    pub fn new() -> Self {
        Self::default()
    }

    fn repair(&mut self, block: &str, offset: usize, edits: &mut Edits) {
        let starts_file = !std::mem::replace(&mut self.is_past_start, true);
        let Some((misreading, pieces)) = self.likeliest_reading(block) else {
            self.has_sound_text |= !block.is_ascii();
            return;
        };
        self.misreading = Some(misreading);
        self.evident += pieces.iter().filter(|piece| piece.is_evident).count();
        self.has_sound_text |= sound(&pieces) > 0;
        let whole_file = self.evident >= EVIDENCE_FOR_A_FILE && !self.has_sound_text;

        for line in pieces.chunk_by(|_, next| !next.starts_line) {
            let whole_line = whole_file || is_all_damage(line);
            for word in line.chunk_by(|_, next| !next.starts_word) {
                let whole_word = is_all_damage(word);
                for Piece { range, restored, is_evident, is_likely, .. } in word {
                    let is_due = *is_evident || whole_word || whole_line && *is_likely;
                    let Some(restored) = restored.filter(|_| is_due) else { continue };
                    // This was the BOM of the first encoding, and no part of the text.
                    let is_bom = restored == '\u{FEFF}' && starts_file && range.start == 0;
                    let mut buffer = [0; 4];
                    let new = if is_bom { "" } else { restored.encode_utf8(&mut buffer) };
                    let old = offset + range.start..offset + range.end;
                    edits.push(EditKind::DoubleEncoded, old, new);
                }
            }
        }
    }

    /// Of the misreadings for which there is evidence, the one that explains the most of `block`.
    fn likeliest_reading(&self, block: &str) -> Option<(Misreading, Vec<Piece>)> {
        let has_damage = has_damage(block, 0);
        let earlier = self.misreading.filter(|_| !self.has_sound_text);
        (Misreading::ALL.into_iter())
            .filter(|&misreading| has_damage || earlier == Some(misreading))
            .map(|misreading| (misreading, pieces(misreading, block)))
            .filter(|(misreading, pieces)| {
                earlier == Some(*misreading) || pieces.iter().any(|piece| piece.is_evident)
            })
            .min_by_key(|(_, pieces)| sound(pieces))
    }
}

impl Editor for Repair {
    fn propose(&mut self, text: &str, last: bool, edits: &mut Edits) -> usize {
        let mut at = 0;
        while text.len() - at > if last { 0 } else { BLOCK } {
            let block = first_block(&text[at..]);
            self.repair(block, at, edits);
            at += block.len();
        }
        at
    }
}

fn first_block(text: &str) -> &str {
    if text.len() <= BLOCK {
        return text;
    }
    let block = &text[..text.floor_char_boundary(BLOCK)];
    let after = |at| at + 1;
    let starts_sequence = |&at: &usize| {
        at > 0 && Misreading::ALL.iter().any(|it| it.sequence(&block[at..]).is_some())
    };
    let end = (block.rfind('\n').map(after))
        .or_else(|| block.rfind(|c: char| c.is_ascii_punctuation() || c == ' ').map(after))
        .or_else(|| block.char_indices().map(|(at, _)| at).rfind(starts_sequence));
    &block[..end.unwrap_or(block.len())]
}

fn pieces(misreading: Misreading, block: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut end = 0;
    while let Some((gap, c)) = block[end..].char_indices().find(|(_, c)| !c.is_ascii()) {
        let (between, start) = (&block[end..end + gap], end + gap);
        let sequence = misreading.sequence(&block[start..]);
        let follows_damage = gap == 0 && pieces.last().is_some_and(|last| last.is_evident);
        end = start + sequence.map_or(c.len_utf8(), |sequence| sequence.len);
        pieces.push(Piece {
            range: start..end,
            restored: sequence.map(|sequence| sequence.restored),
            is_evident: sequence.is_some()
                && (follows_damage || is_evident(misreading, block, start)),
            is_likely: sequence.is_some_and(|it| is_likely(misreading, block, start, it)),
            starts_word: !between.bytes().all(|byte| byte.is_ascii_alphabetic()),
            starts_line: between.contains(['\n', '\r']),
        });
    }
    pieces
}

fn sound(pieces: &[Piece]) -> usize {
    pieces.iter().filter(|piece| piece.restored.is_none()).count()
}

fn is_all_damage(pieces: &[Piece]) -> bool {
    sound(pieces) == 0 && pieces.iter().any(|piece| piece.is_evident)
}
