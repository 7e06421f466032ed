//! Ranks the readings of a sample by their posterior probability.
//!
//! The contestants are grouped by the text that they give, and the groups are scored word by word.
//! One that falls far behind drops out.

use super::group::{Group, Reading};
use super::lanes::{least, lowest};
use super::logistic;
use super::priors::Priors;
use super::score::Score;
use crate::detect::model::{Contestant, LANGUAGES, Model, PerLanguage, nats};
use crate::detect::survey::sample::{Sample, high_values};
use crate::detect::survey::words::Word;
use crate::encoding::Encoding;

// Costs are in nats.
/// How far behind the leader a reading may fall.
const BEAM: f32 = 21.0;
/// How much less a decoy may, since it is rare.
const DECOY_HANDICAP: f32 = 12.0;
/// How far behind a stranger may be for its alphabet to be worth looking at.
const STRANGE: f32 = 20.0;
/// After this many bytes, only words on which the readings differ are scored.
const ENOUGH: usize = 64;
/// The chance that what reads as a stranger's is only odd words of a known language.
const JARGON: f64 = 0.02;
/// ASCII words count for less: they are often a program's, not the writer's.
const COMPANION_WEIGHT: f32 = 0.7;

/// The outcome of a contest.
pub struct Ranking {
    /// The likeliest reading that charsetd can give.
    pub winner: Reading,
    /// Every such reading with its share among them, likeliest first.
    pub shares: Vec<(Encoding, f64)>,
    /// The likeliest decoy, with the chance that some decoy is right.
    pub decoy: Option<Reading>,
}

/// How readily a contest gives up on a reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Quick,
    /// It reads on for longer and drops fewer.
    Patient,
}

/// Ranks the contestants at `places`.
pub fn rank(
    sample: &Sample,
    priors: &Priors,
    places: impl Iterator<Item = usize>,
    pace: Pace,
) -> Ranking {
    let model = priors.model;
    let mut groups = group(sample, places, &priors.bans);
    let Race { dropped, scored } = Race::run(model, sample, &mut groups, pace);

    let readable = groups.partition_point(Group::is_readable);
    let reach = least(groups[..readable].iter().map(|group| group.least)) + STRANGE;
    groups.iter_mut().for_each(|group| group.close(model, reach));
    let is_settled = groups.len() == 1 && scored >= ENOUGH / 2;
    let hint = if is_settled { [0.0; LANGUAGES] } else { companions(sample, model) };
    let (readable, decoys) = groups.split_at(readable);
    let (mut readings, evidence) = weigh(readable, priors, &hint, scored);
    let (decoys, against) = weigh(decoys, priors, &hint, scored);

    let kept = readings.iter().map(|reading| (reading.contestant, reading.probability));
    let all = kept.chain(dropped.into_iter().rev().map(|contestant| (contestant, 0.0)));
    let shares = all.filter_map(|(each, share)| Some((each.encoding()?, share))).collect();
    let probability = logistic(against - evidence);
    let decoy = decoys.into_iter().next().map(|best| Reading { probability, ..best });
    Ranking { winner: readings.swap_remove(0), shares, decoy }
}

/// What is left to know of the scoring, besides the groups that lasted.
struct Race {
    /// The groups that fell behind, in that order.
    dropped: Vec<Contestant>,
    /// The number of bytes that were scored.
    scored: usize,
}

impl Race {
    fn run(model: &Model, sample: &Sample, groups: &mut Vec<Group>, pace: Pace) -> Self {
        let patience = 1 + usize::from(pace == Pace::Patient);
        let mut race = Self { dropped: Vec::new(), scored: 0 };
        let mut scores: Vec<Score> = Vec::with_capacity(groups.len());
        for (word, place) in sample.words() {
            let has_enough = race.scored >= patience * ENOUGH;
            if groups.len() == 1 && has_enough {
                break;
            }
            if place.is_fragment && groups.iter().any(|group| group.contestant.table().is_none()) {
                continue;
            }
            if race.scored > 0 {
                groups.iter_mut().for_each(|group| word.decode(group.contestant, &mut group.text));
            }
            if has_enough && groups.iter().all(|group| group.text == groups[0].text) {
                continue;
            }
            race.scored += word.bytes.len();
            let values = high_values(word.bytes) & !high_values(sample.separator.as_slice());
            scores.clear();
            for (at, group) in groups.iter().enumerate() {
                scores.push(match groups[..at].iter().position(|other| other.text == group.text) {
                    Some(twin) => scores[twin].clone(),
                    None => Score::of_fields(
                        model,
                        &group.text,
                        word,
                        sample.separator_in(group.contestant),
                    ),
                });
            }
            groups.iter_mut().zip(&scores).for_each(|(group, score)| group.add(score, values));
            // A leader that is itself not like text rules out less, and a decoy rules out nothing.
            let leaders = groups.iter().filter(|group| group.is_readable());
            let limit = least(leaders.map(|group| group.least + group.excess().max(0.0)))
                + patience as f32 * BEAM;
            let handicap = |group: &Group| f32::from(!group.is_readable()) * DECOY_HANDICAP;
            let behind = groups.extract_if(.., |group| group.least + handicap(group) > limit);
            race.dropped.extend(behind.map(|group| group.contestant));
        }
        race
    }
}

/// The readings of `groups`, likeliest first, and the logarithm of their weight together.
fn weigh(
    groups: &[Group],
    priors: &Priors,
    hint: &PerLanguage<f32>,
    scored: usize,
) -> (Vec<Reading>, f32) {
    let costs: Vec<_> = groups.iter().map(|group| group.final_costs(priors.model, hint)).collect();
    let floor = least(costs.iter().map(lowest));
    let weigh = |(group, costs): (&Group, _)| group.weigh(priors, costs, floor, scored);
    let mut readings: Vec<_> = groups.iter().zip(&costs).map(weigh).collect();
    let total: f64 = readings.iter().map(|reading| reading.probability).sum();
    let known: f64 = readings.iter().map(|reading| reading.if_known).sum();
    for reading in &mut readings {
        reading.probability /= total;
        if known > 0.0 {
            reading.probability += JARGON * (reading.if_known / known - reading.probability);
        }
    }
    readings.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    (readings, total.ln() as f32 - floor)
}

fn group(
    sample: &Sample,
    places: impl Iterator<Item = usize>,
    bans: &PerLanguage<f32>,
) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::with_capacity(32);
    let mut text = String::new();
    for place in places {
        let contestant = Contestant::at(place);
        // One word is enough to tell most apart.
        sample.whole_words().take(1).for_each(|word| word.decode(contestant, &mut text));
        let is_twin =
            |group: &&mut Group| group.text == text && sample.agree(group.contestant, contestant);
        match groups.iter_mut().find(is_twin) {
            // A decoy that gives the same text as a readable encoding is no obstacle.
            Some(group) if group.is_readable() && contestant.encoding().is_none() => {}
            Some(group) => group.members |= 1 << place,
            None => groups.push(Group::new(place, bans, std::mem::take(&mut text))),
        }
    }
    groups
}

/// What the ASCII words cost in each language.
pub fn companions(sample: &Sample, model: &Model) -> PerLanguage<f32> {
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
