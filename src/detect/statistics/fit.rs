//! The absolute test: does the winning reading look like text at all?
//!
//! A contest always has a winner, even when the file is noise or in an encoding that we lack.

use super::group::Reading;
use super::{logistic, substitution};
use crate::detect::model::{Model, Script, Table, symbols};
use crate::detect::survey::sample::Sample;
use crate::detect::survey::words::Word;

// Costs are in nats. An excess is what words cost beyond the most that ordinary text does.
/// The excess at which a reading is as likely to be text as not, and how much more of it changes
/// those odds by a factor of e.
const EVEN_EXCESS: f32 = 30.0;
const EXCESS_SCALE: f32 = 3.0;
/// The cost of a file being noise, and of each byte then.
const NOISE: f32 = 10.0;
const NOISE_BYTE: f32 = 4.9;
/// What a declaration adds to the even point, and to the odds against noise and other pages.
const DECLARED_EXCESS: f32 = 40.0;
/// The most chance that is left to a reading which is suspect for another reason than its cost.
const SUSPECT: f64 = 0.8;
/// From this many lone letters on, a file with few real words is taken for a chart of characters.
const CHART: usize = 6;
/// So many misplaced characters may be slips of the writer's.
const TYPOS: usize = 1;

/// The chance that `reading` is text.
pub fn chance(model: &Model, sample: &Sample, reading: &Reading, is_declared: bool) -> f64 {
    let allowance = f32::from(is_declared) * DECLARED_EXCESS;
    let overall = logistic((EVEN_EXCESS + allowance - reading.excess) / EXCESS_SCALE);
    let Some(table) = reading.contestant.table() else {
        // Nearly any two high bytes are some character, so rare ones must beat mere noise.
        let noise = NOISE + NOISE_BYTE * reading.bytes as f32;
        return overall.min(logistic(noise + allowance - reading.cost));
    };
    // No decoder will object to these, so they would be delivered.
    let has_control = sample.characters(table).any(|(_, c)| c.is_control());
    let other_page = substitution::log_odds(model, sample, reading, table);
    let chance = overall.min(logistic(allowance - other_page));
    let is_lone_letter = |word: &Word| match word.bytes {
        &[byte] => table[usize::from(byte)].is_some_and(char::is_alphabetic),
        _ => false,
    };
    let lone = sample.early_words().filter(is_lone_letter).count();
    let is_chart = !is_declared && lone >= CHART && 2 * lone > sample.early_words().count();
    // Blank disks and flash memory hold one byte throughout. Only a rule looks so in text.
    let is_run = |Word { bytes, is_cut, .. }: Word| {
        let rules_nothing = |c: char| c.is_alphabetic() || c.is_whitespace();
        is_cut
            && bytes.iter().all(|&byte| byte == bytes[0])
            && table[usize::from(bytes[0])].is_some_and(rules_nothing)
    };
    let is_filler = sample.whole_words().all(is_run);
    let is_garbled = !is_declared && misplaced(model, sample, table) > TYPOS;
    if has_control || is_chart || is_filler || is_garbled { chance.min(SUSPECT) } else { chance }
}

/// How often a sign or a capital stands where only a small letter should, among the bytes that
/// often do so. That is how a letter of another page looks, however well the rest reads.
fn misplaced(model: &Model, sample: &Sample, table: &Table) -> usize {
    let read = |byte: u8| table[usize::from(byte)].unwrap_or(' ');
    let script = |c: char| model.character(c as u16).script;
    // For each high byte value, how often it is misplaced, and how often it occurs.
    let mut counts = [(0, 0); 128];
    for Word { bytes, .. } in sample.early_words() {
        for (at, &byte) in bytes.iter().enumerate().filter(|&(_, &byte)| sample.is_telling(byte)) {
            let c = read(byte);
            let is_misplaced = match (&bytes[..at], script(c), bytes.get(at + 1)) {
                // Irish puts one small letter before a capital.
                ([.., _, b'a'..=b'z'], Some(Script::Latin), _) => c.is_uppercase(),
                (&[.., left], None, Some(&right)) if symbols::breaks_words(c) => {
                    script(read(left)).is_some() && read(right).is_lowercase()
                }
                _ => false,
            };
            let (wrong, all) = &mut counts[usize::from(byte - 0x80)];
            *wrong += usize::from(is_misplaced);
            *all += 1;
        }
    }
    counts.iter().filter(|&&(wrong, all)| 3 * wrong > all).map(|(wrong, _)| wrong).sum()
}
