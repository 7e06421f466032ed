//! From counts to a Witten-Bell model, and from that to weights that only need adding up.

use charsetd::detect::model::ngrams::{BOUNDARY, Ngram};
use charsetd::detect::model::{Script, UNSEEN};
use rustc_hash::FxHashMap;

use crate::corpus::{Counts, UNKNOWN};
use crate::languages::Language;
use crate::letters::to_char;

/// How many times more than Witten-Bell a context leaves to the unseen: names are not like prose.
const CAUTION: f32 = 4.5;
/// The share of a language's letters that are drawn from its relatives.
const BORROWED: f32 = 0.002;
/// The least count of an n-gram that is kept: if it is ASCII, if it is East Asian, and otherwise.
const LEAST_ASCII: f32 = 4.0;
const LEAST_EAST_ASIAN: f32 = 4.0;
const LEAST: f32 = 0.3;
/// East Asian text is taken to have a break after so many characters, at most.
const RUN_LENGTH: f32 = 7.0;
/// A letter with a smaller share than this is foreign to a language.
const OWN: f32 = 4e-5;
/// How many letters a blend counts for.
const BLEND_SIZE: f32 = 500e3;

/// The counts of a language's unigrams, bigrams and trigrams.
pub struct Frequencies {
    counts: FxHashMap<Ngram, f32>,
    total: f32,
    is_east_asian: bool,
}

/// What one n-gram adds to a word's cost.
pub struct Weight {
    pub ngram: Ngram,
    pub nats: f32,
    /// How often it occurs, in the language's letters.
    pub share: f32,
}

/// The cost of what has this probability.
pub fn cost(probability: f32) -> f32 {
    (-probability.ln()).min(UNSEEN)
}

fn order(ngram: Ngram) -> usize {
    (1..3).find(|&count| ngram.last(count) == ngram).unwrap_or(3)
}

fn is_ascii(ngram: Ngram) -> bool {
    ngram.0 & 0xFF80_FF80_FF80 == 0
}

fn context(ngram: Ngram) -> Ngram {
    Ngram(ngram.0 >> 16)
}

impl Frequencies {
    pub fn of(windows: &Counts, script: Script) -> Self {
        let mut counts = FxHashMap::<Ngram, f32>::default();
        let mut total = 0.0;
        for (&[before, letter, after], &count) in &windows.0 {
            let mut add = |letters: &[u16]| {
                let ngram = letters.iter().fold(Ngram::default(), |ngram, &next| ngram.then(next));
                *counts.entry(ngram).or_default() += count;
            };
            total += f64::from(count);
            add(&[letter]);
            if before == BOUNDARY {
                add(&[before]);
                add(&[before, letter]);
            }
            if after != UNKNOWN {
                add(&[letter, after]);
            }
            if script.order() == 3 && before != UNKNOWN && after != UNKNOWN {
                add(&[before, letter, after]);
            }
        }
        let is_east_asian = script.order() == 2;
        let breaks = counts.entry(Ngram(BOUNDARY.into())).or_default();
        if is_east_asian {
            *breaks = breaks.max(total as f32 / RUN_LENGTH);
        }
        Self { total: total as f32 + *breaks, counts, is_east_asian }
    }

    /// One language made of several, each with a weight.
    pub fn blend<'a>(parts: impl Iterator<Item = (&'a Self, f32)> + Clone) -> Self {
        let sum: f32 = parts.clone().map(|part| part.1).sum();
        let mut counts = FxHashMap::<Ngram, f32>::default();
        for (part, weight) in parts {
            let scale = BLEND_SIZE * weight / sum / part.total;
            part.counts
                .iter()
                .for_each(|(&ngram, n)| *counts.entry(ngram).or_default() += n * scale);
        }
        Self { counts, total: BLEND_SIZE, is_east_asian: false }
    }

    /// The own letters beyond ASCII of the `language` that these count, commonest first.
    pub fn alphabet(&self, language: &Language) -> Vec<u16> {
        let is_own = |&letter: &Ngram| {
            !is_ascii(letter) && self.share(letter) > OWN && language.owns(to_char(letter.0 as u16))
        };
        let mut letters: Vec<_> = self.letters().filter(is_own).collect();
        letters.sort_by(|a, b| self.share(*b).total_cmp(&self.share(*a)).then(a.cmp(b)));
        letters.into_iter().map(|letter| letter.0 as u16).collect()
    }

    /// Its pairs of letters, each with its share.
    pub fn bigrams(&self) -> impl Iterator<Item = ([u16; 2], f32)> {
        let bigrams = self.counts.iter().filter(|entry| order(*entry.0) == 2);
        bigrams.map(|(&pair, count)| ([context(pair).0 as u16, pair.0 as u16], count / self.total))
    }

    pub fn share(&self, ngram: Ngram) -> f32 {
        self.counts.get(&ngram).map_or(0.0, |count| count / self.total)
    }

    /// Its letters, and the boundary.
    pub fn letters(&self) -> impl Iterator<Item = Ngram> {
        self.counts.keys().copied().filter(|&ngram| order(ngram) == 1)
    }

    /// An n-gram's weight is what knowing it changes: its last letter's cost against the cost that
    /// backing off would give, plus the cost of backing off from it for the next letter.
    pub fn weights(&self, relatives: &Self) -> Vec<Weight> {
        let mut followers = FxHashMap::<Ngram, f32>::default();
        for (&ngram, count) in self.counts.iter().filter(|entry| order(*entry.0) > 1) {
            *followers.entry(context(ngram)).or_default() += count.min(1.0);
        }
        let mut kept: Vec<_> =
            self.counts.keys().copied().filter(|&each| self.keeps(each)).collect();
        // This puts shorter n-grams first.
        kept.sort();
        let own_part = |ngram: Ngram| {
            let context = context(ngram);
            self.counts[&ngram] / (self.counts[&context] + CAUTION * followers[&context])
        };
        let mut left_over = FxHashMap::<Ngram, f32>::default();
        for &ngram in &kept {
            *left_over.entry(context(ngram)).or_insert(1.0) -= own_part(ngram);
        }
        let left_over = |ngram| left_over.get(&ngram).map_or(1.0, |share| share.max(1e-3));

        let mut chances = FxHashMap::<Ngram, f32>::default();
        let mut weights = Vec::new();
        let mut add = |ngram, change: f32| {
            let nats = change - left_over(ngram).ln();
            weights.push(Weight { ngram, nats, share: self.share(ngram) });
        };
        for letter in relatives.letters() {
            let chance = (1.0 - BORROWED) * self.share(letter) + BORROWED * relatives.share(letter);
            chances.insert(letter, (-cost(chance)).exp());
            add(letter, cost(chance) - UNSEEN);
        }
        for ngram in kept {
            let shorter = (1..order(ngram)).rev().find_map(|count| {
                let skipped =
                    if count + 1 < order(ngram) { left_over(context(ngram.last(2))) } else { 1.0 };
                Some(skipped * chances.get(&ngram.last(count))?)
            });
            let backed_off = left_over(context(ngram)) * shorter.unwrap_or((-UNSEEN).exp());
            let chance = own_part(ngram) + backed_off;
            chances.insert(ngram, chance);
            add(ngram, (backed_off / chance).ln());
        }
        weights
    }

    /// Whether a bigram or trigram is common enough to keep.
    fn keeps(&self, ngram: Ngram) -> bool {
        let least = match order(ngram) {
            1 => return false,
            3 if is_ascii(ngram) => LEAST_ASCII,
            _ if self.is_east_asian => LEAST_EAST_ASIAN,
            _ => LEAST,
        };
        self.counts[&ngram] >= least && self.counts.contains_key(&context(ngram))
    }
}
