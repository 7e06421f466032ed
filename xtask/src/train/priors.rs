//! How likely each encoding is for a language.

use charsetd::detect::model::{CONTESTANTS, Contestant};
use charsetd::encoding::Encoding;

use super::Trained;
use super::smoothing::Frequencies;
use crate::languages::Language;
use crate::letters::to_char;
use crate::pages::can_write;

/// The share of an encoding that can write all of a language's letters but is not usual for it.
pub const UNUSUAL: f32 = 2e-3;
/// The same for an East Asian encoding, which has several alphabets that are little used.
const UNUSUAL_EAST_ASIAN: f32 = 1e-4;
/// The same for a decoy.
const UNUSUAL_DECOY: f32 = 2e-5;
/// The share of any other: a file may hold just a few of the language's words.
const UNFIT: f32 = 2e-6;
/// UTF-8's, among the files that get as far as statistics.
const UNICODE: f32 = 0.3;

/// The share of each contestant.
pub fn shares(language: &Language, frequencies: &Frequencies) -> Vec<f32> {
    let letters =
        frequencies.letters().map(|each| (to_char(each.0 as u16), frequencies.share(each)));
    let letters: Vec<_> = letters.filter(|letter| !letter.0.is_ascii()).collect();
    let total: f32 = letters.iter().map(|letter| letter.1).sum();
    let share = |encoding: Contestant| {
        if let Some(usual) = language.encodings.iter().find(|usual| usual.0 == encoding) {
            return usual.1;
        }
        let written = letters.iter().filter(|letter| can_write(encoding, letter.0));
        let coverage = written.map(|letter| letter.1).sum::<f32>() / total;
        let most = match encoding.table() {
            _ if encoding == Encoding::UTF_8.into() => UNICODE,
            _ if encoding.encoding().is_none() => UNUSUAL_DECOY,
            Some(_) => UNUSUAL,
            None => UNUSUAL_EAST_ASIAN,
        };
        // Writers put up with an encoding that lacks a rare letter, but not a common one.
        (most * coverage.powi(20)).max(UNFIT * (most / UNUSUAL_EAST_ASIAN).min(1.0))
    };
    Contestant::all().map(share).collect()
}

/// The shares over several languages' files together.
pub fn average<'a>(languages: impl Iterator<Item = &'a Trained<'a>> + Clone) -> Vec<f32> {
    let total: f32 = languages.clone().map(|each| each.language.weight).sum();
    let share = |contestant: usize| {
        languages.clone().map(|each| each.shares[contestant] * each.language.weight / total).sum()
    };
    (0..CONTESTANTS).map(share).collect()
}

/// `shares`, with less between the common and the rare.
pub fn flattened(shares: &[f32]) -> Vec<f32> {
    let total: f32 = shares.iter().map(|share| share.sqrt()).sum();
    shares.iter().map(|share| share.sqrt() / total).collect()
}
