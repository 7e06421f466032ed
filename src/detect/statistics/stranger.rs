//! The alphabet of a language that the model lacks.
//!
//! A stranger's n-grams know only where vowels and consonants go, and charge the same for every
//! accented letter. Which letters it has is paid for here, once for each, however often it recurs.
//! It is taken to be a relative of some known language, with much the same letters and encodings.

use super::lanes::{chances, lowest, product, sum};
use crate::detect::model::{Model, PerLanguage, Script, Table, nats};
use crate::detect::survey::sample::members;

/// The share of files that are in a language which the model lacks.
const SHARE: f32 = 0.003;
/// The accented letters that the n-grams allow for, and those that a sample is taken to miss.
const TYPICAL: f32 = 5.0;
const UNMET: f32 = 2.0;

/// What the words that are not names have beyond ASCII.
#[derive(Default)]
pub struct Usage {
    /// The high byte values, as a set of bits.
    pub values: u128,
    /// How many times a Latin letter with an accent occurs.
    pub accented: f32,
}

/// What a reading's letters say of a stranger.
pub struct Alphabet {
    /// In nats.
    pub cost: f32,
    /// For each language, what turns the priors of its files into the stranger's.
    kin: PerLanguage<f32>,
}

impl Alphabet {
    pub fn of(model: &Model, table: &Table, usage: &Usage) -> Self {
        let mut costs = model.kinship;
        let mut letters = Vec::new();
        let mut accented = 0.0;
        for c in members(usage.values).filter_map(|value| table[0x80 + value]) {
            let letter = model.character(c as u16);
            if letter.script.is_some() && !letters.contains(&letter.folded) {
                letters.push(letter.folded);
                accented += f32::from(letter.script == Some(Script::Latin));
                model.add_to_alphabet(letter.folded, &mut costs);
            }
        }
        let costs = costs.map(nats);
        let least = lowest(&costs);
        let mut kin = chances(&costs, least);
        let total = sum(&kin);
        kin.iter_mut().zip(&model.weights).for_each(|(share, weight)| *share /= weight * total);
        // The fewer letters there are, the likelier each is to be the next.
        let choice = usage.accented * ((accented + UNMET) / (TYPICAL + UNMET)).ln();
        Self { cost: least - total.ln() + choice, kin }
    }

    /// The stranger's prior for an encoding in which the known languages have these.
    pub fn prior(&self, priors: &PerLanguage<f32>) -> f32 {
        SHARE * sum(&product(&self.kin, priors))
    }
}
