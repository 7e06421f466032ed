//! Trains each language by itself, then assembles any set of them into a model's file.

mod priors;
mod screen;
mod smoothing;
mod stranger;
mod table;

use anyhow::{Result, ensure};
use charsetd::detect::model::ngrams::Ngram;
use charsetd::detect::model::{CODE_LEN, LANGUAGES, LETTERS, STEPS, STRANGERS, Script};

use crate::corpus::{self, Corpus};
use crate::languages::Language;
use crate::letters::CHARACTERS;
use crate::packages::Packages;
use smoothing::{Frequencies, Weight};

/// What it costs, in nats, for a word to be foreign to its file.
const BORROWING: f32 = 4.0;
/// The share of a language's lift that is granted: all of it would suit only tables and logs.
const LIFT: f32 = 0.6;
/// The least share of a language's words that are taken not to be ASCII.
const RAREST: f32 = 0.02;
/// How often a file is a list of names from everywhere, in the units of a language's weight.
const MIXTURE_WEIGHT: f32 = 4.0;
/// The same for a blend of all the Latin languages, which suits names from anywhere.
const BLEND_WEIGHT: f32 = 1.0;
/// The share of words that are not ASCII in those two, and in the Latin stranger.
const TYPICAL_RATE: f32 = 0.2;

/// All that one language adds to a model.
pub struct Trained<'a> {
    pub language: &'a Language,
    script: Script,
    frequencies: Frequencies,
    /// The share of its words that are not ASCII.
    rate: f32,
    /// The share of its files in each contestant.
    shares: Vec<f32>,
    /// The chances of the screen's features, for each contestant that is likely enough.
    screens: Vec<Vec<f32>>,
}

/// One language's place in the model, or a mixture's.
#[derive(Default)]
struct Lane {
    code: &'static str,
    weight: f32,
    borrowing: f32,
    rate: f32,
    kinship: f32,
    letters: Vec<u16>,
    shares: Vec<f32>,
    weights: Vec<Weight>,
}

pub fn each<'a>(languages: &'a [Language], packages: &Packages) -> Result<Vec<Trained<'a>>> {
    let english = corpus::english(packages)?;
    let train = |language| {
        let corpus = Corpus::of(language, packages, &english)?;
        let script = corpus.script();
        let frequencies = Frequencies::of(&corpus.counts, script);
        let shares = priors::shares(language, &frequencies);
        let is_latin = script == Script::Latin;
        let rate = if is_latin { (1.0 - corpus.seen_ascii / corpus.seen).max(RAREST) } else { 1.0 };
        let screens = screen::chances(&corpus, &shares);
        Ok(Trained { language, script, frequencies, rate, shares, screens })
    };
    languages.iter().map(train).collect()
}

/// The model's file, for the languages whose places `is_kept` accepts.
pub fn assemble(trained: &[Trained], is_kept: impl Fn(usize) -> bool) -> Result<Vec<u8>> {
    let kept: Vec<_> =
        (0..trained.len()).filter(|&at| is_kept(at)).map(|at| &trained[at]).collect();
    let mut lanes = lanes(&kept);
    let room = LANGUAGES - STRANGERS.len();
    ensure!(lanes.len() <= room, "the model has room for {room} languages and mixtures");
    lanes.resize_with(room, || Lane { borrowing: f32::INFINITY, rate: 1.0, ..Lane::default() });
    lanes.extend(strangers(&kept));
    let total: f32 = lanes.iter().map(|lane| lane.weight).sum();
    let all_kin: f32 = lanes.iter().map(|lane| lane.kinship).sum();

    let (mut file, rows) = table::pack(lanes.iter().map(|lane| &lane.weights[..]))?;
    file.extend(screen::table(&kept));
    file.extend(characters(&kept));
    for lane in &lanes {
        file.extend(format!("{:\0<CODE_LEN$}", lane.code).bytes());
    }
    file.extend(lanes.iter().map(|lane| stored(lane.borrowing)));
    file.extend(lanes.iter().map(|lane| stored(-(lane.weight / total).ln())));
    file.extend(lanes.iter().map(|lane| stored(-LIFT * lane.rate.max(RAREST).ln())));
    file.extend(lanes.iter().map(|lane| stored(-(lane.kinship / all_kin).ln())));
    for lane in &lanes {
        let padded = lane.letters.iter().copied().chain(std::iter::repeat(0));
        file.extend(padded.take(LETTERS).flat_map(u16::to_le_bytes));
    }
    for contestant in 0..kept[0].shares.len() {
        let prior = |lane: &Lane| lane.shares.get(contestant).unwrap_or(&0.0) * lane.weight / total;
        file.extend(lanes.iter().flat_map(|lane| prior(lane).to_le_bytes()));
    }
    file.extend(rows);
    Ok(file)
}

/// The languages, then a blend of the Latin ones, then one that only borrows.
fn lanes(kept: &[&Trained]) -> Vec<Lane> {
    let of_script = |script| kept.iter().copied().filter(move |each| each.script == script);
    let blend = |script| {
        Frequencies::blend(
            of_script(script).map(|each| (&each.frequencies, each.language.weight.sqrt())),
        )
    };
    let latin = blend(Script::Latin);
    let cyrillic = blend(Script::Cyrillic);
    let arabic = blend(Script::Arabic);
    let lane = |each: &&Trained| {
        let relatives = match each.script {
            Script::Latin => &latin,
            Script::Cyrillic => &cyrillic,
            Script::Arabic => &arabic,
            _ => &each.frequencies,
        };
        let mut weights = each.frequencies.weights(relatives);
        weights.extend(stranger::alphabet(each, kept));
        Lane {
            kinship: stranger::kinship(each),
            letters: each.frequencies.alphabet(each.language),
            code: each.language.code,
            weight: each.language.weight,
            borrowing: BORROWING,
            rate: each.rate,
            shares: each.shares.clone(),
            weights,
        }
    };
    let mut lanes: Vec<_> = kept.iter().map(lane).collect();
    let shares = priors::average(of_script(Script::Latin));
    let unnamed = |weight, borrowing, shares, weights| Lane {
        code: "",
        weight,
        borrowing,
        rate: TYPICAL_RATE,
        shares,
        weights,
        ..Lane::default()
    };
    lanes.extend([
        unnamed(BLEND_WEIGHT, BORROWING, shares.clone(), latin.weights(&latin)),
        unnamed(MIXTURE_WEIGHT, 0.0, shares, Vec::new()),
    ]);
    lanes
}

/// They lend no words. The Latin one's priors and kinship are those of a language with no kin.
fn strangers(kept: &[&Trained]) -> [Lane; 2] {
    let latin = kept.iter().copied().filter(|each| each.script == Script::Latin);
    let orphan = Lane {
        weight: f32::EPSILON,
        borrowing: BORROWING,
        rate: TYPICAL_RATE,
        kinship: stranger::ORPHAN,
        shares: priors::flattened(&priors::average(latin)),
        weights: stranger::weights(kept, Script::Latin)
            .into_iter()
            .chain(stranger::any_alphabet())
            .collect(),
        ..Lane::default()
    };
    let weights = stranger::weights(kept, Script::Cyrillic);
    [orphan, Lane { borrowing: BORROWING, rate: 1.0, weights, ..Lane::default() }]
}

fn characters(kept: &[&Trained]) -> Vec<u8> {
    let entries = CHARACTERS.iter().map(|&(mut character)| {
        let letter = Ngram(character.folded.into());
        let best = kept.iter().map(|each| each.frequencies.share(letter)).fold(0.0, f32::max);
        character.cost = stored(smoothing::cost(best));
        character.to_bytes()
    });
    entries.flatten().collect()
}

/// A cost in nats as a byte, which saturates.
fn stored(nats: f32) -> u8 {
    (nats * STEPS).round() as u8
}
