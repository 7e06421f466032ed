//! Chooses between the Big5s, which differ on the codes that Windows leaves to its users.

use std::io;
use std::ops::{ControlFlow, Range};

use super::contest::TEMPERATURE;
use super::model::Model;
use super::preview::Spot;
use super::score::Score;
use super::source::Source;
use super::statistics::{self, SURE, logistic};
use super::windows::{self, Window};
use super::words::{self, Word};
use super::{Basis, Detection};
use crate::encoding::Encoding;

/// The distinct codes that are judged.
const CODES: usize = 24;
/// What a hint for one of the two is worth, in log odds.
const HINTED: f32 = 5.0;

/// One such code, with a character or two on either side.
struct Occurrence {
    code: [u8; 2],
    bytes: Vec<u8>,
    offset: u64,
}

/// Narrows a `detection` of Big5 to Hong Kong's or to Windows', if the file's text depends on it.
pub fn refine(
    model: &Model,
    detection: Detection,
    hinted: &[Encoding],
    source: &mut Source,
) -> io::Result<Detection> {
    let occurrences = occurrences(source)?;
    if occurrences.is_empty() {
        return Ok(detection);
    }
    let spots = || {
        occurrences.iter().map(|Occurrence { bytes, offset, .. }| Spot {
            word: Word::at(bytes, 0..bytes.len()),
            offset: *offset,
        })
    };
    let mut text = String::new();
    let [hong_kong, windows] = [Encoding::BIG5_HKSCS, Encoding::CP950].map(|encoding| {
        let costs = spots().map(|Spot { word, .. }| {
            word.decode(encoding, &mut text);
            Score::of(model, &text, word).cost_alone(model)
        });
        costs.sum::<f32>() / TEMPERATURE - f32::from(hinted.contains(&encoding)) * HINTED
    });
    let share = |log_odds| detection.probability * logistic(log_odds);
    let mut readings = [
        (Encoding::BIG5_HKSCS, share(windows - hong_kong)),
        (Encoding::CP950, share(hong_kong - windows)),
    ];
    readings.sort_by(|a, b| b.1.total_cmp(&a.1));
    if !detection.sure {
        return Ok(Detection { encoding: Some(readings[0].0), ..detection });
    }
    let sure = logistic((windows - hong_kong).abs()) >= SURE.into();
    let refined = statistics::among(&readings, Basis::Statistics, sure, spots(), source)?;
    Ok(Detection { language: detection.language, ..refined })
}

fn occurrences(source: &mut Source) -> io::Result<Vec<Occurrence>> {
    let mut found: Vec<Occurrence> = Vec::new();
    source.scan(0, |block, offset| {
        // A character starts here, which bounds the look back for the start of another.
        let mut known_start = 0;
        windows::search(block, 0, (is_user_defined, may_start_character), |lead| {
            let is_start = words::starts_pair(&block[known_start..], lead - known_start);
            known_start = lead + usize::from(!is_start);
            let code = [block[lead], block[lead + 1]];
            if is_start && found.iter().all(|known| known.code != code) {
                let range = with_neighbours(block, lead);
                let offset = offset + range.start as u64;
                found.push(Occurrence { code, bytes: block[range].to_vec(), offset });
            }
            if found.len() < CODES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    })?;
    Ok(found)
}

/// Whether a byte and the next are a user-defined code, if a character starts there.
#[inline(always)]
fn is_user_defined(window: Window) -> bool {
    let within = |byte: u8, first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    let (lead, trail) = (window.after(0), window.after(1));
    let is_high_trail = within(trail, 0xA1, 0xFE);
    let whole_row = within(lead, 0x81, 0xA0) | within(lead, 0xC7, 0xC8) | within(lead, 0xFA, 0xFE);
    whole_row & (is_high_trail | within(trail, 0x40, 0x7E)) | (lead == 0xC6) & is_high_trail
}

/// Rules out a byte that an odd number of high ones, up to seven, make the second of a code.
#[inline(always)]
fn may_start_character(window: Window) -> bool {
    let high = |distance| !window.before(distance).is_ascii();
    let is_odd = |distance, further: bool| high(distance) & (!high(distance + 1) | further);
    !is_odd(1, is_odd(3, is_odd(5, is_odd(7, false))))
}

/// The code at `lead`, and the double-byte characters next to it.
fn with_neighbours(block: &[u8], lead: usize) -> Range<usize> {
    let is_pair = |at: usize| at + 1 < block.len() && !block[at].is_ascii();
    let has_before = lead >= 2 && is_pair(lead - 2) && words::starts_pair(block, lead - 2);
    lead - 2 * usize::from(has_before)..lead + 2 + 2 * usize::from(is_pair(lead + 2))
}
