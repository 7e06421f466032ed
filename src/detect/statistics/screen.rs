//! Rules out most contestants by single bytes, without decoding.

use super::lanes::least;
use super::priors::Priors;
use crate::detect::model::{CONTESTANTS, MULTI_BYTE, READABLE, nats, screen};
use crate::detect::survey::sample::Sample;

/// The most high bytes that the screen sees. The true encoding suits any part of a file.
const SCREENED: usize = 120;
// Costs are in nats.
/// How far behind the best an encoding may be, and how much more for each byte.
const MARGIN: f32 = 9.0;
const MARGIN_PER_BYTE: f32 = 0.5;
/// Single bytes say less of a multi-byte encoding, so it is allowed this much more for each.
const MARGIN_IF_MULTI_BYTE: f32 = 0.8;
/// A decoy that is right suits the bytes best, so its margin need only cover its rarity.
const MARGIN_IF_DECOY: f32 = 10.0;
/// How much of an encoding's prior the screen heeds.
const RARITY: f32 = 0.8;

/// The contestants under which the sample's bytes are not far from likeliest.
pub fn survivors(sample: &Sample, priors: &Priors) -> impl Iterator<Item = usize> {
    let mut totals = [0u16; CONTESTANTS];
    let mut bytes = 0;
    for word in sample.whole_words() {
        let tells = |&feature: &usize| sample.is_telling(screen::byte_of(feature));
        for feature in screen::features(word.bytes).filter(tells).take(SCREENED - bytes) {
            let row = &priors.model.screen[feature];
            totals.iter_mut().zip(row).for_each(|(total, &cost)| *total += u16::from(cost));
            bytes += 1;
        }
        if bytes == SCREENED {
            break;
        }
    }
    let cost = move |contestant: usize| {
        f32::from(totals[contestant]) * nats(1) + RARITY * priors.model.rarity[contestant]
    };
    let readable = priors.entered().take_while(|&each| each < READABLE.len());
    let best = least(readable.map(cost));
    let margin = move |contestant| match contestant {
        ..MULTI_BYTE => MARGIN + (MARGIN_PER_BYTE + MARGIN_IF_MULTI_BYTE) * bytes as f32,
        _ if contestant < READABLE.len() => MARGIN + MARGIN_PER_BYTE * bytes as f32,
        _ => MARGIN_IF_DECOY,
    };
    priors
        .entered()
        .filter(move |&each| cost(each) <= best + margin(each) || priors.is_favoured(each))
}
