//! Chooses between the Big5s, which differ on the codes that Windows leaves to its users.

use std::io;
use std::iter::successors;
use std::ops::{ControlFlow, Range};

use super::group::TEMPERATURE;
use super::score::Score;
use super::{SURE, among, logistic};
use crate::detect::model::Model;
use crate::detect::preview::Spot;
use crate::detect::survey::source::Source;
use crate::detect::survey::words::{self, Word};
use crate::detect::{Basis, Detection};
use crate::encoding::{Encoding, find_window};

/// The distinct codes that are judged.
const CODES: usize = 24;
/// What a hint for one of the two is worth, in log odds.
const HINTED: f32 = 5.0;

/// One such code, with a character or two on either side.
struct Occurrence {
    code: [u8; 2],
    bytes: Vec<u8>,
    offset: u64,
    /// Whether its line is valid. After a fault, pairs of bytes are out of step and mean nothing.
    is_sound: bool,
}

/// Narrows a `detection` of Big5 to Hong Kong's or to Windows', if the file's text depends on it.
pub fn refine(
    model: &Model,
    detection: Detection,
    hinted: &[Encoding],
    source: &mut Source,
) -> io::Result<Detection> {
    let mut occurrences = occurrences(source)?;
    occurrences.retain(|occurrence| occurrence.is_sound);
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
    let refined = among(&readings, Basis::Statistics, sure, spots(), source)?;
    Ok(Detection { language: detection.language, ..refined })
}

fn occurrences(source: &mut Source) -> io::Result<Vec<Occurrence>> {
    let mut found: Vec<Occurrence> = Vec::new();
    source.scan(0, |block, offset| {
        // A character starts here, which bounds the look back for the start of another.
        let mut known_start = 0;
        for lead in suspects(block) {
            let is_start = words::starts_pair(&block[known_start..], lead - known_start);
            known_start = lead + usize::from(!is_start);
            let code = [block[lead], block[lead + 1]];
            if is_start && found.iter().all(|known| known.code != code) {
                let range = with_neighbours(block, lead);
                let offset = offset + range.start as u64;
                let line = &block[words::line_around(block, lead).start..range.end];
                let is_sound = Encoding::CP950.decode_all(line).is_some();
                found.push(Occurrence { code, bytes: block[range].to_vec(), offset, is_sound });
            }
            if found.len() == CODES {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    })?;
    Ok(found)
}

/// The places of the byte pairs that are user-defined codes if a character starts there.
fn suspects(block: &[u8]) -> impl Iterator<Item = usize> {
    const BEFORE: usize = 6;
    let test = |window: &[u8; BEFORE + 2]| {
        // An odd number of high bytes before it makes it the second byte of another code.
        let high = |distance: usize| !window[BEFORE - distance].is_ascii();
        let is_odd = |distance, further: bool| high(distance) & (!high(distance + 1) | further);
        is_user_defined([window[BEFORE], window[BEFORE + 1]])
            & !is_odd(1, is_odd(3, is_odd(5, false)))
    };
    let pairs = block.array_windows().take(BEFORE).enumerate();
    let early = pairs.filter_map(|(at, &pair)| is_user_defined(pair).then_some(at));
    let windows =
        successors(find_window(block, 0, test), move |at| find_window(block, at + 1, test));
    early.chain(windows.map(|at| at + BEFORE))
}

#[inline(always)]
fn is_user_defined([lead, trail]: [u8; 2]) -> bool {
    let within = |byte: u8, first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    let is_high_trail = within(trail, 0xA1, 0xFE);
    let whole_row = within(lead, 0x81, 0xA0) | within(lead, 0xC7, 0xC8) | within(lead, 0xFA, 0xFE);
    whole_row & (is_high_trail | within(trail, 0x40, 0x7E)) | (lead == 0xC6) & is_high_trail
}

/// The code at `lead`, and the double-byte characters next to it.
fn with_neighbours(block: &[u8], lead: usize) -> Range<usize> {
    let is_pair = |at: usize| at + 1 < block.len() && !block[at].is_ascii();
    let has_before = lead >= 2 && is_pair(lead - 2) && words::starts_pair(block, lead - 2);
    lead - 2 * usize::from(has_before)..lead + 2 + 2 * usize::from(is_pair(lead + 2))
}
