//! Turns a ranking of readings into an answer: how sure it is, and what to show a person.

pub mod big5;
mod contest;
mod fit;
pub mod priors;
pub mod score;

use std::io;

use super::preview::{self, Spot};
use super::survey::sample::Sample;
use super::survey::source::Source;
use super::{Basis, Candidate, Detection};
use crate::encoding::Encoding;
use contest::Reading;
use priors::{Priors, stand_in};

/// The probability from which an answer is sure.
pub const SURE: f32 = 0.99;
/// The same for an answer that the file declares.
const SURE_IF_DECLARED: f32 = 0.9;
/// The most excess cost, in nats, that ordinary text has.
const ORDINARY_EXCESS: f32 = 4.0;
/// The most probability that is left to a reading which is far worse than the winner.
const OUTCLASSED: f64 = 0.05;
/// The least probability of a rival that is shown beside a sure answer.
const NOTABLE: f64 = 1e-4;
/// The most rivals shown, and the fewest beside an unsure answer.
const MOST_RIVALS: usize = 5;
const FEWEST_RIVALS: usize = 3;

/// The result of a contest.
pub struct Verdict {
    readings: Vec<Reading>,
    /// The chance that the winner is text at all, rather than noise or an encoding that we lack.
    pub fit: f64,
    pub is_declared: bool,
    pub language: Option<String>,
}

impl Verdict {
    pub fn of(sample: &Sample, priors: &Priors, declared: &[Encoding]) -> Self {
        let mut readings = contest::rank(sample, priors);
        let winner = &mut readings[0];
        let agrees = |&&name: &&Encoding| sample.agree(stand_in(name), winner.encoding);
        let name = declared.iter().find(agrees);
        winner.encoding = name.copied().unwrap_or(winner.encoding);
        let fit = fit::chance(priors.model, sample, winner, name.is_some());
        let language = priors.model.code(winner.language).map(String::from);
        Self { readings, fit, is_declared: name.is_some(), language }
    }

    pub fn winner(&self) -> Encoding {
        self.readings[0].encoding
    }

    /// Whether the winner reads as ordinary text, and far better than `rival` does.
    pub fn outclasses(&self, rival: Encoding) -> bool {
        let is_close = |each: &Reading| each.encoding == rival && each.probability > OUTCLASSED;
        self.readings[0].excess <= ORDINARY_EXCESS && !self.readings.iter().any(is_close)
    }

    /// The same verdict, but with enough given to `rival` to make it unsure.
    pub fn doubted(mut self, rival: Encoding) -> Self {
        const DOUBT: f64 = 0.05;
        self.readings.iter_mut().for_each(|reading| reading.probability *= 1.0 - DOUBT);
        if let Some(at) = self.readings.iter().position(|reading| reading.encoding == rival) {
            self.readings[at].probability += DOUBT;
        }
        self.readings[1..].sort_by(|a, b| b.probability.total_cmp(&a.probability));
        self
    }

    pub fn is_sure(&self) -> bool {
        let needed = if self.is_declared { SURE_IF_DECLARED } else { SURE };
        self.readings[0].probability * self.fit >= needed.into()
    }

    /// The answer, with previews of the rivals worth showing.
    pub fn detection(&self, sample: &Sample, source: &mut Source) -> io::Result<Detection> {
        let sure = self.is_sure();
        let fewest = if sure { 0 } else { FEWEST_RIVALS };
        let notable = self.readings.iter().take_while(|each| each.probability >= NOTABLE).count();
        let shown = self.readings.iter().take(notable.clamp(1 + fewest, 1 + MOST_RIVALS));
        let shares: Vec<_> =
            shown.map(|each| (each.encoding, each.probability * self.fit)).collect();
        let basis = if self.is_declared { Basis::Declaration } else { Basis::Statistics };
        let spots = sample.words().map(|(word, place)| Spot { word, offset: place.offset });
        Ok(Detection {
            language: self.language.clone(),
            ..among(&shares, basis, sure, spots, source)?
        })
    }
}

/// The answer that the first of `readings` is right, with the others as its rivals.
pub fn among<'a>(
    readings: &[(Encoding, f64)],
    basis: Basis,
    sure: bool,
    spots: impl Iterator<Item = Spot<'a>>,
    source: &mut Source,
) -> io::Result<Detection> {
    let (winner, probability) = readings[0];
    let mut detection =
        Detection { sure, probability: rounded(probability), ..Detection::plain(winner, basis) };
    if readings.len() > 1 || !sure {
        let encodings: Vec<_> = readings.iter().map(|reading| reading.0).collect();
        let mut previews = preview::of(&encodings, spots, source)?.into_iter();
        detection.preview = previews.next();
        let rival = |(&(encoding, probability), preview)| Candidate {
            encoding,
            probability: rounded(probability),
            preview,
        };
        detection.candidates = readings[1..].iter().zip(previews).map(rival).collect();
    }
    Ok(detection)
}

/// The probability of what has these log odds.
pub fn logistic(log_odds: f32) -> f64 {
    1.0 / (1.0 + f64::from(-log_odds).exp())
}

pub fn rounded(probability: f64) -> f64 {
    (probability * 1e4).round() / 1e4
}
