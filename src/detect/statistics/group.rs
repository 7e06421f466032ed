//! The contestants that give one text, and what that text costs in each language.

use super::lanes::{chances, lowest, place_of_highest, product, sum};
use super::priors::Priors;
use super::score::Score;
use super::shape::CAPITALS;
use super::stranger::{Alphabet, Usage};
use crate::detect::model::{
    Contestant, LANGUAGES, LATIN_STRANGER, Model, PerLanguage, STRANGERS, nats,
};
use crate::detect::survey::sample::members;
use crate::encoding::vectorized;

/// Costs are divided by this, since the models know less than they think.
pub const TEMPERATURE: f32 = 1.3;
// Costs are in nats.
/// The cost of a file being damaged at all, on top of that of each fault.
const DAMAGE: f32 = 8.0;
const STILL_CAPITALS: f32 = 0.5;
/// What the strangers are charged for their alphabets until those are known.
const ALPHABET: f32 = 7.0;
/// What the Latin stranger is excused for each ASCII letter, which says nothing of an encoding.
const STRANGE_ASCII: f32 = 0.5;

/// One text that the sample may be.
pub struct Reading {
    /// The likeliest of the contestants that give it.
    pub contestant: Contestant,
    /// Its share among the readings, which says nothing of encodings outside the contest.
    pub probability: f64,
    /// The same if there were no strangers.
    pub if_known: f64,
    pub language: usize,
    /// How much more it costs than ordinary text would at most, in nats.
    pub excess: f32,
    /// Its cost in nats, and the number of bytes that were scored.
    pub cost: f32,
    pub bytes: usize,
}

/// A reading that is being scored.
pub struct Group {
    /// The first of the contestants.
    pub contestant: Contestant,
    /// The places of all of them, as a set of bits.
    pub members: u128,
    /// Its reading of the word in hand.
    pub text: String,
    /// Its cost in the language that suits it best.
    pub least: f32,
    costs: PerLanguage<f32>,
    usage: Usage,
    alphabet: Option<Box<Alphabet>>,
    usual: f32,
    words: f32,
    ascii_letters: f32,
    in_capitals: bool,
    is_damaged: bool,
}

impl Group {
    pub fn new(place: usize, bans: &PerLanguage<f32>, text: String) -> Self {
        let mut costs = *bans;
        STRANGERS.iter().for_each(|&each| costs[each] += ALPHABET);
        Self {
            contestant: Contestant::at(place),
            members: 1 << place,
            text,
            least: 0.0,
            costs,
            usage: Usage::default(),
            alphabet: None,
            usual: 0.0,
            words: 0.0,
            ascii_letters: 0.0,
            in_capitals: false,
            is_damaged: false,
        }
    }

    pub fn is_readable(&self) -> bool {
        self.contestant.encoding().is_some()
    }

    /// Adds the score of a word that has these high byte `values`.
    pub fn add(&mut self, score: &Score, values: u128) {
        if !score.may_be_name {
            self.usage.values |= values;
            self.usage.accented += f32::from(score.accented);
        }
        let refund = f32::from(self.in_capitals && score.in_capitals) * (CAPITALS - STILL_CAPITALS);
        vectorized(
            #[inline(always)]
            || {
                let sums = self.costs.iter_mut().zip(&score.costs);
                sums.for_each(|(sum, &cost)| *sum += nats(cost) - refund);
                self.least = lowest(&self.costs);
            },
        );
        self.usual += score.usual;
        self.words += 1.0;
        self.ascii_letters += f32::from(score.ascii);
        self.in_capitals = score.in_capitals;
        self.is_damaged |= score.is_malformed;
    }

    pub fn excess(&self) -> f32 {
        self.least.min(self.costs[LATIN_STRANGER] - STRANGE_ASCII * self.ascii_letters) - self.usual
    }

    /// Charges the strangers for their alphabet, or rules them out if they cost `limit` already.
    pub fn close(&mut self, model: &Model, limit: f32) {
        let is_near = STRANGERS.iter().any(|&each| self.costs[each] < limit);
        let table = self.contestant.table().filter(|_| is_near);
        self.alphabet = table.map(|table| Box::new(Alphabet::of(model, table, &self.usage)));
        let cost = self.alphabet.as_ref().map_or(f32::INFINITY, |it| it.cost);
        STRANGERS.iter().for_each(|&each| self.costs[each] += cost - ALPHABET);
        self.least = lowest(&self.costs);
    }

    /// Its tempered cost in each language, where the ASCII words cost `hint`.
    pub fn final_costs(&self, model: &Model, hint: &PerLanguage<f32>) -> PerLanguage<f32> {
        let damage = f32::from(self.is_damaged) * DAMAGE;
        let mut costs = self.costs;
        for ((cost, &lift), hint) in costs.iter_mut().zip(&model.lift).zip(hint) {
            *cost = (*cost + damage - self.words * nats(lift) + hint) * TEMPERATURE.recip();
        }
        costs
    }

    /// The reading, with a probability that is yet to be divided by the sum of all.
    pub fn weigh(
        &self,
        priors: &Priors,
        costs: &PerLanguage<f32>,
        floor: f32,
        bytes: usize,
    ) -> Reading {
        let likelihoods = chances(costs, floor);
        let mut by_language = [0.0; LANGUAGES];
        let mut best = (self.contestant, 0.0);
        for member in members(self.members) {
            let mut shares = priors.of(member);
            let stranger = self.alphabet.as_ref().map_or(0.0, |it| it.prior(&shares));
            STRANGERS.iter().for_each(|&each| shares[each] = stranger);
            let weights = product(&shares, &likelihoods);
            by_language.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight);
            let weight = sum(&weights);
            if weight > best.1 {
                best = (Contestant::at(member), weight);
            }
        }
        let mut known = by_language;
        STRANGERS.iter().for_each(|&each| known[each] = 0.0);
        Reading {
            contestant: best.0,
            if_known: sum(&known).into(),
            probability: sum(&by_language).into(),
            language: place_of_highest(&by_language),
            excess: self.excess(),
            cost: self.least,
            bytes,
        }
    }
}
