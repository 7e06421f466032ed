//! Recognises UTF-16 and UTF-32 that have no byte order mark.

use memchr::memmem;

use super::binary::is_odd_control;
use crate::detect::model::symbols::{self, MALFORMED};
use crate::detect::model::{Model, Script, nats};
use crate::detect::statistics::score::OTHER_LETTER;
use crate::detect::survey::source::Source;
use crate::encoding::Encoding;

/// The code units that are scored.
const UNITS: usize = 200;
/// The cost in nats of a high byte in data that is not text, and in text that is not UTF-16.
pub const NOISY_BYTE: f32 = 5.2;
pub const TEXT_BYTE: f32 = 3.6;
/// A reading that is this many nats behind is given up.
const HOPELESS: f32 = -25.0;
/// The fewest bytes in which single-byte text is told from UTF-16 around it.
const NARROW_LINES: usize = 20;

/// The encoding that the zeros at the start of the file show.
pub fn by_zeros(source: &Source) -> Option<Encoding> {
    memchr::memchr(0, source.head(1))?;
    let quads = source.head(4).as_chunks().0.iter().copied();
    let orders: [(_, fn(_) -> _); 2] =
        [(Encoding::UTF_32LE, u32::from_le_bytes), (Encoding::UTF_32BE, u32::from_be_bytes)];
    for (encoding, read) in orders {
        let units = quads.clone().map(read);
        // Beyond the third plane there is hardly a character, but there are pairs of UTF-16's.
        let is_fault = |&unit: &u32| unit >= 0x4_0000 || char::from_u32(unit).is_none();
        let faults = units.clone().filter(is_fault).count();
        if faults * 50 < units.len() && is_text(units) {
            return Some(encoding);
        }
    }
    let pairs: &[[u8; 2]] = source.head(2).as_chunks().0;
    let percent = |side: usize| 100 * pairs.iter().filter(|pair| pair[side] == 0).count();
    let is_lopsided =
        |high: usize| percent(high) > 30 * pairs.len() && percent(1 - high) < 5 * pairs.len();
    [(Encoding::UTF_16LE, 1), (Encoding::UTF_16BE, 0)].into_iter().find_map(|(encoding, high)| {
        let units = pairs.iter().map(|pair| u32::from(unit(pair, high)));
        (is_lopsided(high) && is_text(units)).then_some(encoding)
    })
}

/// Tells text from an array of numbers, which can have the same zeros. Among numbers, control codes
/// are as common as any other value, and spaces, commas and line ends are as rare.
fn is_text(units: impl ExactSizeIterator<Item = u32>) -> bool {
    /// Fewer units may be one word or field.
    const LONGEST_WORD: usize = 200;
    let count = units.len();
    let (mut controls, mut gaps, mut is_ascii) = (0, 0, true);
    for c in units.filter_map(char::from_u32) {
        let is_gap = c.is_whitespace()
            || matches!(
                c,
                ',' | ';' | '\x1C'..='\x1F' | '、' | '。' | '，' | '\u{200B}' | '\u{F0B}'
            );
        gaps += usize::from(is_gap);
        controls += usize::from(c.is_control() && !is_gap && !matches!(c, '\x1A' | '\x1B'));
        is_ascii &= c.is_ascii();
    }
    let has_words = gaps * 100 >= count && gaps > controls;
    controls * 10 < count && (count < LONGEST_WORD || is_ascii || has_words)
}

/// Whether `bytes`, which start at a code unit of UTF-16, hold lines of single-byte text.
pub fn has_narrow_lines(model: &Model, bytes: &[u8]) -> bool {
    let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
    let stretches = bytes.as_chunks::<2>().0.split(|pair| !pair.iter().all(is_text));
    stretches.map(<[_]>::as_flattened).filter(|it| it.len() >= NARROW_LINES).any(|stretch| {
        let count = |byte| bytecount::count(stretch, byte);
        // Every letter of Devanagari has a tab for its high byte, and of Gurmukhi a line feed.
        (1..stretch.len() / 3).contains(&(count(b'\n') + count(b'\t')))
            && (count(b' ') >= 3 || memmem::find(stretch, b"\r\n").is_some())
            && Reading::of(model, stretch).is_none()
    })
}

/// How well the start of a file reads as UTF-16.
pub struct Reading {
    pub encoding: Encoding,
    gain: f32,
    high_bytes: f32,
}

impl Reading {
    /// The better of the two byte orders, unless both are hopeless.
    pub fn of(model: &Model, head: &[u8]) -> Option<Self> {
        let all = head.as_chunks().0;
        let pairs = &all[..all.len().min(UNITS)];
        let orders = [(Encoding::UTF_16LE, 1), (Encoding::UTF_16BE, 0)];
        let readings = orders.into_iter().filter_map(|(encoding, high)| {
            let units = all.iter().map(|pair| u32::from(unit(pair, high)));
            let gain = gain(model, pairs, high).filter(|_| is_text(units))?;
            let high_bytes = pairs.as_flattened().iter().filter(|byte| !byte.is_ascii()).count();
            Some(Self { encoding, gain, high_bytes: high_bytes as f32 })
        });
        readings.max_by(|a, b| a.gain.total_cmp(&b.gain))
    }

    /// How many nats better it is than single bytes, if each high one costs `high_byte`.
    pub fn advantage(&self, high_byte: f32) -> f32 {
        self.gain - self.high_bytes * (NOISY_BYTE - high_byte)
    }
}

fn unit(pair: &[u8; 2], high: usize) -> u16 {
    u16::from_be_bytes([pair[high], pair[1 - high]])
}

/// How much less the pairs cost as characters than as bytes.
fn gain(model: &Model, pairs: &[[u8; 2]], high: usize) -> Option<f32> {
    let mut gain = 0.0;
    let mut previous = 0;
    // Scripts that the model lacks have spaces, and without them are too like single letters between tabs.
    let has_spaces = pairs.as_flattened().contains(&0);
    for (at, pair) in pairs.iter().enumerate() {
        let unit = unit(pair, high);
        let character = model.character(unit);
        let cost = match (unit, character.script) {
            (0x01..0x80, _) if is_odd_control(unit as u8) => symbols::cost_alone(MALFORMED),
            (0x01..0x80, _) => byte_cost(unit as u8),
            (0xD800..0xDC00, _) => 8.0,
            (0xDC00..0xE000, _) if (0xD800..0xDC00).contains(&previous) => 4.0,
            (_, Some(Script::Other)) if has_spaces && unit >> 7 == previous >> 7 => OTHER_LETTER,
            (_, Some(_)) => nats(character.cost.into()),
            (0 | 0xDC00..0xE000, None) => symbols::cost_alone(MALFORMED),
            (_, None) => symbols::cost_alone(char::from_u32(unit.into())?) + 1.0,
        };
        let saved = byte_cost(pair[0]) + byte_cost(pair[1]) - cost;
        // A pattern that repeats is no more evidence than it was the first time.
        let is_repeat = || unit >= 0x80 && pairs[..at].contains(pair);
        gain += if saved > 0.0 && is_repeat() { 0.0 } else { saved };
        if gain < HOPELESS {
            return None;
        }
        previous = unit;
    }
    Some(gain)
}

/// What a byte costs, in nats, in a file that is not UTF-16.
fn byte_cost(byte: u8) -> f32 {
    match byte {
        b'a'..=b'z' | b'0'..=b'9' | b' ' | b'\n' | b'\r' => 3.0,
        b'A'..=b'Z' | b',' | b'.' | b'\t' | 0 => 4.0,
        b'!'..=b'~' => 5.0,
        0x80.. => NOISY_BYTE,
        _ => 7.5,
    }
}
