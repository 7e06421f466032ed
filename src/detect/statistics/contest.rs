//! Ranks the readings of a sample by their posterior probability.
//!
//! A screen on single bytes rules out most encodings. Those left are grouped by the text that they
//! give, and the groups are scored word by word. One that falls far behind drops out.

use std::array;

use super::priors::Priors;
use super::score::{CAPITALS, Score};
use crate::detect::model::{CONTESTANTS, LANGUAGES, MULTI_BYTE, Model, PerLanguage, nats, screen};
use crate::detect::survey::sample::{Sample, members};
use crate::detect::survey::words::Word;
use crate::encoding::Encoding;

/// The most high bytes that the screen sees. The true encoding suits any part of a file.
const SCREENED: usize = 120;
// Costs are in nats.
/// How far behind the screen's best an encoding may be, and how much more for each byte.
const SCREEN_MARGIN: f32 = 9.0;
const SCREEN_MARGIN_PER_BYTE: f32 = 0.5;
/// Single bytes say less of a multi-byte encoding, so it is allowed this much more for each.
const SCREEN_MARGIN_IF_MULTI_BYTE: f32 = 0.8;
/// How much of an encoding's prior the screen heeds.
const SCREEN_RARITY: f32 = 0.8;
/// A winner with more excess than this must beat every encoding, screened or not.
const SECOND_LOOK: f32 = 7.0;
/// How far behind the leader a reading may fall.
const BEAM: f32 = 21.0;
/// After this many bytes, only words on which the readings differ are scored.
const ENOUGH: usize = 64;
/// Costs are divided by this, since the models know less than they think.
pub const TEMPERATURE: f32 = 1.3;
/// ASCII words count for less: they are often a program's, not the writer's.
const COMPANION_WEIGHT: f32 = 0.7;
/// The cost of a file being damaged at all, on top of that of each fault.
const DAMAGE: f32 = 8.0;
const STILL_CAPITALS: f32 = 0.5;
/// No prior makes up for a cost this far above the least.
const NIL: f32 = 24.0;

/// One text that the sample may be.
pub struct Reading {
    /// The likeliest of the encodings that give it.
    pub encoding: Encoding,
    /// Its share among the readings, which says nothing of encodings outside the contest.
    pub probability: f64,
    pub language: usize,
    /// How much more it costs than ordinary text would at most, in nats.
    pub excess: f32,
    /// Its cost in nats, and the number of bytes that were scored.
    pub cost: f32,
    pub bytes: usize,
}

/// The encodings that give one text, and that text's costs so far.
struct Group {
    /// The contestants, as a set of bits.
    members: u64,
    costs: PerLanguage<f32>,
    least: f32,
    usual: f32,
    words: f32,
    in_capitals: bool,
    is_damaged: bool,
    /// Its reading of the word in hand.
    text: String,
}

/// The readings worth considering, likeliest first. There is at least one.
pub fn rank(sample: &Sample, priors: &Priors) -> Vec<Reading> {
    let readings = rank_among(sample, priors, screen(sample, priors));
    if readings[0].excess <= SECOND_LOOK {
        return readings;
    }
    // The text is odd, so the screen may have been wrong about it.
    rank_among(sample, priors, priors.entered())
}

fn rank_among(
    sample: &Sample,
    priors: &Priors,
    contestants: impl Iterator<Item = usize>,
) -> Vec<Reading> {
    let model = priors.model;
    let mut groups = group(sample, contestants, &priors.bans);
    let mut dropped = Vec::new();
    let mut scores: Vec<Score> = Vec::with_capacity(groups.len());
    let mut scored = 0;
    for (word, place) in sample.words() {
        if groups.len() == 1 && scored >= ENOUGH {
            break;
        }
        if place.is_fragment && groups.iter().any(Group::is_multi_byte) {
            continue;
        }
        if scored > 0 {
            groups.iter_mut().for_each(|group| word.decode(group.encoding(), &mut group.text));
        }
        if scored >= ENOUGH && groups.iter().all(|group| group.text == groups[0].text) {
            continue;
        }
        scored += word.bytes.len();
        scores.clear();
        for (at, group) in groups.iter().enumerate() {
            scores.push(match groups[..at].iter().position(|other| other.text == group.text) {
                Some(twin) => scores[twin].clone(),
                None => Score::of(model, &group.text, word),
            });
        }
        groups.iter_mut().zip(&scores).for_each(|(group, score)| group.add(score));
        // A leader that is itself not like text rules out less.
        let limit = least(groups.iter().map(|group| group.least + group.excess().max(0.0))) + BEAM;
        dropped.extend(
            groups.extract_if(.., |group| group.least > limit).map(|group| group.encoding()),
        );
    }

    let is_settled = groups.len() == 1 && scored >= ENOUGH / 2;
    let hint = if is_settled { [0.0; LANGUAGES] } else { companions(sample, model) };
    let costs: Vec<_> = groups.iter().map(|group| group.final_costs(model, &hint)).collect();
    let floor = least(costs.iter().map(lowest));
    let weigh = |(group, costs): (&Group, _)| group.weigh(priors, costs, floor, scored);
    let mut readings: Vec<_> = groups.iter().zip(&costs).map(weigh).collect();
    let total: f64 = readings.iter().map(|reading| reading.probability).sum();
    readings.iter_mut().for_each(|reading| reading.probability /= total);
    readings.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    readings.extend(dropped.into_iter().rev().map(|encoding| Reading {
        encoding,
        probability: 0.0,
        language: 0,
        excess: f32::INFINITY,
        cost: f32::INFINITY,
        bytes: 0,
    }));
    readings
}

/// The contestants under which the sample's bytes are not far from likeliest.
fn screen(sample: &Sample, priors: &Priors) -> impl Iterator<Item = usize> {
    let mut totals = [0u16; screen::WIDTH];
    let mut bytes = 0;
    for word in sample.whole_words() {
        for feature in screen::features(word.bytes).take(SCREENED - bytes) {
            let row = &priors.model.screen[feature];
            totals.iter_mut().zip(row).for_each(|(total, &cost)| *total += u16::from(cost));
            bytes += 1;
        }
        if bytes == SCREENED {
            break;
        }
    }
    let cost = move |contestant: usize| {
        f32::from(totals[contestant]) * nats(1) + SCREEN_RARITY * priors.model.rarity[contestant]
    };
    let limit =
        least(priors.entered().map(cost)) + SCREEN_MARGIN + SCREEN_MARGIN_PER_BYTE * bytes as f32;
    priors.entered().filter(move |&each| {
        let more = f32::from(each < MULTI_BYTE) * SCREEN_MARGIN_IF_MULTI_BYTE * bytes as f32;
        cost(each) <= limit + more || priors.is_favoured(each)
    })
}

fn group(
    sample: &Sample,
    contestants: impl Iterator<Item = usize>,
    bans: &PerLanguage<f32>,
) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::with_capacity(CONTESTANTS.len());
    let mut text = String::new();
    for contestant in contestants {
        let encoding = CONTESTANTS[contestant];
        // One word is enough to tell most apart.
        sample.whole_words().take(1).for_each(|word| word.decode(encoding, &mut text));
        let is_twin =
            |group: &&mut Group| group.text == text && sample.agree(group.encoding(), encoding);
        match groups.iter_mut().find(is_twin) {
            Some(group) => group.members |= 1 << contestant,
            None => groups.push(Group::new(contestant, bans, std::mem::take(&mut text))),
        }
    }
    groups
}

/// What the ASCII words cost in each language.
fn companions(sample: &Sample, model: &Model) -> PerLanguage<f32> {
    let mut costs = [0.0; LANGUAGES];
    let mut text = String::new();
    for bytes in sample.companions() {
        let word = Word::at(bytes, 0..bytes.len());
        word.decode(Encoding::WINDOWS_1252, &mut text);
        let score = Score::of(model, &text, word);
        costs.iter_mut().zip(&score.costs).for_each(|(sum, &c)| *sum += COMPANION_WEIGHT * nats(c));
    }
    costs
}

fn least(costs: impl Iterator<Item = f32>) -> f32 {
    costs.fold(f32::INFINITY, f32::min)
}

/// As [`least`], in a form that is vectorised.
fn lowest(costs: &PerLanguage<f32>) -> f32 {
    let lower =
        |a: [f32; 4], b: &[f32; 4]| array::from_fn(|i| if a[i] < b[i] { a[i] } else { b[i] });
    least(costs.as_chunks().0.iter().fold([f32::INFINITY; 4], lower).into_iter())
}

impl Group {
    fn new(contestant: usize, bans: &PerLanguage<f32>, text: String) -> Self {
        Self {
            members: 1 << contestant,
            costs: *bans,
            least: 0.0,
            usual: 0.0,
            words: 0.0,
            in_capitals: false,
            is_damaged: false,
            text,
        }
    }

    fn first(&self) -> usize {
        self.members.trailing_zeros() as usize
    }

    fn encoding(&self) -> Encoding {
        CONTESTANTS[self.first()]
    }

    fn is_multi_byte(&self) -> bool {
        self.first() < MULTI_BYTE
    }

    fn add(&mut self, score: &Score) {
        let refund = f32::from(self.in_capitals && score.in_capitals) * (CAPITALS - STILL_CAPITALS);
        self.costs
            .iter_mut()
            .zip(&score.costs)
            .for_each(|(sum, &cost)| *sum += nats(cost) - refund);
        self.least = lowest(&self.costs);
        self.usual += score.usual;
        self.words += 1.0;
        self.in_capitals = score.in_capitals;
        self.is_damaged |= score.is_malformed;
    }

    fn excess(&self) -> f32 {
        self.least - self.usual
    }

    fn final_costs(&self, model: &Model, hint: &PerLanguage<f32>) -> PerLanguage<f32> {
        let damage = f32::from(self.is_damaged) * DAMAGE;
        array::from_fn(|language| {
            let lift = self.words * nats(model.lift[language]);
            (self.costs[language] + damage - lift + hint[language]) / TEMPERATURE
        })
    }

    /// The reading, with a probability that is yet to be divided by the sum of all.
    fn weigh(
        &self,
        priors: &Priors,
        costs: &PerLanguage<f32>,
        floor: f32,
        bytes: usize,
    ) -> Reading {
        let likelihoods =
            costs.map(|cost| if cost - floor < NIL { (floor - cost).exp() } else { 0.0 });
        let mut by_language = [0.0; LANGUAGES];
        let mut best = (self.first(), 0.0);
        for member in members(self.members.into()) {
            let mut weights = priors.of(member);
            weights.iter_mut().zip(&likelihoods).for_each(|(weight, chance)| *weight *= chance);
            by_language.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight);
            let weight: f32 = weights.iter().sum();
            if weight > best.1 {
                best = (member, weight);
            }
        }
        let language = (0..LANGUAGES).max_by(|&a, &b| by_language[a].total_cmp(&by_language[b]));
        let language = language.unwrap_or_default();
        Reading {
            encoding: CONTESTANTS[best.0],
            probability: by_language.iter().sum::<f32>().into(),
            language,
            excess: self.excess(),
            cost: self.least,
            bytes,
        }
    }
}
