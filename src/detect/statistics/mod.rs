//! Turns a ranking of readings into an answer: how sure it is, and what to show a person.

pub mod big5;
mod contest;
mod fit;
mod group;
mod lanes;
pub mod priors;
pub mod score;
mod screen;
mod shape;
mod stranger;
mod substitution;

use std::io;

use super::model::{Contestant, LATIN_STRANGER, Model, STRANGERS};
use super::preview::{self, Spot};
use super::survey::sample::Sample;
use super::survey::source::Source;
use super::{Basis, Candidate, Detection};
use crate::encoding::Encoding;
use contest::{Pace, Ranking};
use group::Reading;
use priors::{Priors, stand_in};

/// The probability from which an answer is sure.
pub const SURE: f32 = 0.99;
/// The same for an answer that the file declares.
const SURE_IF_DECLARED: f32 = 0.9;
/// The most excess cost, in nats, that ordinary text has.
const ORDINARY_EXCESS: f32 = 4.0;
/// A winner with more than this must beat every contestant, screened or not.
const SECOND_LOOK: f32 = 7.0;
/// The most probability that is left to a reading which is far worse than the winner.
const OUTCLASSED: f64 = 0.05;
/// The least probability of a rival that is shown beside a sure answer.
const NOTABLE: f64 = 1e-4;
/// The most rivals shown, and the fewest beside an unsure answer.
const MOST_RIVALS: usize = 5;
const FEWEST_RIVALS: usize = 3;

/// The result of a contest.
pub struct Verdict {
    /// The readings with their shares, likeliest first. There is at least one.
    shares: Vec<(Encoding, f64)>,
    /// How much more the winner costs than ordinary text would at most, in nats.
    excess: f32,
    /// The chance that the winner is text at all, rather than noise or an encoding that we lack.
    pub fit: f64,
    /// The code page that we lack, if it is surely that.
    pub decoy: Option<Contestant>,
    pub is_declared: bool,
    /// The probability from which it is sure.
    needed: f32,
    pub language: Option<String>,
}

impl Verdict {
    pub fn of(sample: &Sample, priors: &Priors, declared: &[Encoding]) -> Self {
        let judge = |ranking| Self::judge(ranking, sample, priors.model, declared);
        let mut ranking =
            contest::rank(sample, priors, screen::survivors(sample, priors), Pace::Quick);
        if ranking.winner.language == LATIN_STRANGER {
            // The screen does not know which accents it has.
            ranking = contest::rank(sample, priors, priors.entered(), Pace::Quick);
        }
        let first = judge(ranking);
        if first.excess <= SECOND_LOOK && first.fit >= SURE.into() {
            return first;
        }
        // The text is odd, so the screen or the first few words may have misled.
        judge(contest::rank(sample, priors, priors.entered(), Pace::Patient))
    }

    fn judge(ranking: Ranking, sample: &Sample, model: &Model, declared: &[Encoding]) -> Self {
        let Ranking { winner, mut shares, decoy } = ranking;
        let agrees = |&&name: &&Encoding| sample.agree(stand_in(name).into(), winner.contestant);
        let name = declared.iter().find(agrees);
        shares[0].0 = name.copied().unwrap_or(shares[0].0);
        let fit = fit::chance(model, sample, &winner, name.is_some());

        let decoy = decoy.filter(|it| differ_in_letters(sample, it.contestant, winner.contestant));
        let fit = fit.min(1.0 - decoy.as_ref().map_or(0.0, |it| it.probability));
        // Reading better than the others is not enough to be named as the cause.
        let is_convincing = |it: &Reading| {
            it.excess <= 0.0
                && model.code(it.language).is_some()
                && it.probability * fit::chance(model, sample, it, false) >= SURE.into()
        };
        let decoy = decoy.filter(is_convincing);
        // A few words under a false declaration often read as a stranger's.
        let is_trusted = name.is_some() && !STRANGERS.contains(&winner.language);
        Self {
            shares,
            excess: winner.excess,
            fit,
            decoy: decoy.as_ref().map(|it| it.contestant),
            is_declared: name.is_some(),
            needed: if is_trusted { SURE_IF_DECLARED } else { SURE },
            language: model.code(decoy.unwrap_or(winner).language).map(String::from),
        }
    }

    pub fn winner(&self) -> Encoding {
        self.shares[0].0
    }

    /// Whether the winner reads as ordinary text, and far better than `rival` does.
    pub fn outclasses(&self, rival: Encoding) -> bool {
        let is_close = |&(each, share): &(Encoding, f64)| each == rival && share > OUTCLASSED;
        self.excess <= ORDINARY_EXCESS && !self.shares.iter().any(is_close)
    }

    /// The same verdict, but with enough given to `rival` to make it unsure.
    pub fn doubted(mut self, rival: Encoding) -> Self {
        const DOUBT: f64 = 0.05;
        for (each, share) in &mut self.shares {
            *share = *share * (1.0 - DOUBT) + f64::from(*each == rival) * DOUBT;
        }
        self.shares[1..].sort_by(|a, b| b.1.total_cmp(&a.1));
        self
    }

    pub fn is_sure(&self) -> bool {
        self.shares[0].1 * self.fit >= self.needed.into()
    }

    /// The answer, with previews of the rivals worth showing.
    pub fn detection(&self, sample: &Sample, source: &mut Source) -> io::Result<Detection> {
        let sure = self.is_sure();
        let fewest = if sure { 0 } else { FEWEST_RIVALS };
        let notable = self.shares.iter().take_while(|each| each.1 >= NOTABLE).count();
        let shown = self.shares.iter().take(notable.clamp(1 + fewest, 1 + MOST_RIVALS));
        let shares: Vec<_> = shown.map(|&(each, share)| (each, share * self.fit)).collect();
        let basis = if self.is_declared { Basis::Declaration } else { Basis::Statistics };
        let spots = sample.words().map(|(word, place)| Spot { word, offset: place.offset });
        Ok(Detection {
            language: self.language.clone(),
            ..among(&shares, basis, sure, spots, source)?
        })
    }
}

/// A decoy that only mends signs is passed over. Stray signs are common in real files, and some
/// decoy would mend any of them.
fn differ_in_letters(sample: &Sample, a: Contestant, b: Contestant) -> bool {
    let (Some(a), Some(b)) = (a.table(), b.table()) else { return true };
    let letter = |c: Option<char>| c.filter(|c| c.is_alphabetic());
    sample.values().any(|byte| letter(a[byte]) != letter(b[byte]))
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
