//! Trains the screen: what each byte costs under each encoding.

use charsetd::detect::model::screen::{FEATURES, ascii_letters_beside, byte_of, features};
use charsetd::detect::model::symbols::{
    self,
    Neighbour::{Gap, Latin},
};
use charsetd::detect::model::{CONTESTANTS, Contestant, Script};
use rustc_hash::FxHashMap;

use super::{Trained, priors, stored};
use crate::corpus::Corpus;
use crate::letters::letter;
use crate::pages;

/// The commonest words of a language are enough.
const WORDS: usize = 20_000;
/// The share of a byte's count that is spread over all of its contexts.
const SPREAD: f32 = 0.1;
/// How much less likely a word is in capitals.
const CAPITALS: f32 = 0.6;
/// The least that a byte can cost, in nats.
const ANY_BYTE: f32 = 2.8;
// The most that a byte can cost, in nats.
const ANY_LETTER: f32 = 8.5;
const ANY_PAIR: f32 = 7.0;
const DRAWING: f32 = 5.5;
const NOTHING: f32 = 16.0;
/// What each ASCII letter beside it adds to that, for a letter of another alphabet.
const OUT_OF_SCRIPT: f32 = 6.0;
/// The screen charges a letter nothing for the word around it, so a symbol gets this much off.
const HANDICAP: f32 = 3.0;

/// For each contestant that the language is at all likely to be in, the chance of each feature.
pub fn chances(corpus: &Corpus, shares: &[f32]) -> Vec<Vec<f32>> {
    let mut words: Vec<_> =
        corpus.words.iter().map(|(word, &count)| (word.clone(), count)).collect();
    words.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    words.truncate(WORDS);
    let capitals: Vec<_> =
        words.iter().map(|(word, count)| (word.to_uppercase(), *count)).collect();
    let train = |(encoding, &share): (Contestant, &f32)| {
        if share < priors::UNUSUAL / 200.0 {
            return Vec::new();
        }
        let pairs = measure(&words, encoding).into_iter().zip(measure(&capitals, encoding));
        pairs.map(|(plain, upper)| plain.max(CAPITALS * upper)).collect()
    };
    Contestant::all().zip(shares).map(train).collect()
}

fn measure(words: &[(String, f32)], encoding: Contestant) -> Vec<f32> {
    let mut counts = vec![0.0; FEATURES];
    let mut codes = FxHashMap::default();
    let mut bytes = Vec::new();
    for (word, count) in words {
        bytes.clear();
        for c in word.chars() {
            let encode = || pages::encode(encoding, &c.to_string()).unwrap_or(b"?".into());
            bytes.extend_from_slice(codes.entry(c).or_insert_with(encode));
        }
        features(&bytes).for_each(|feature| counts[feature] += count);
    }
    let total = counts.iter().sum::<f32>().max(1.0);
    let by_byte: Vec<f32> =
        (0..128).map(|byte| counts.iter().skip(byte).step_by(128).sum()).collect();
    let contexts = (FEATURES / 128) as f32;
    let chance = |(feature, count): (usize, &f32)| {
        ((1.0 - SPREAD) * count + SPREAD * by_byte[feature % 128] / contexts) / total
    };
    counts.iter().enumerate().map(chance).collect()
}

/// The screen as the model stores it.
pub fn table(languages: &[&Trained]) -> Vec<u8> {
    let mut table = vec![0; FEATURES * CONTESTANTS];
    for (contestant, encoding) in Contestant::all().enumerate() {
        let users = languages.iter().filter(|each| !each.screens[contestant].is_empty());
        let weight = |each: &Trained| (each.language.weight * each.shares[contestant]).sqrt();
        let total = users.clone().map(|each| weight(each)).sum::<f32>().max(f32::MIN_POSITIVE);
        for feature in 0..FEATURES {
            let chance = |each: &Trained| each.screens[contestant][feature];
            // The best language spares small ones. But a multi-byte encoding has so many, in so
            // many scripts, that one would suit any byte.
            let chance = match encoding.table() {
                Some(_) => users.clone().map(|each| chance(each)).fold(0.0, f32::max),
                None => users.clone().map(|each| weight(each) / total * chance(each)).sum(),
            };
            let cost = (-chance.ln()).min(ceiling(encoding, feature)).max(ANY_BYTE);
            table[feature * CONTESTANTS + contestant] = stored(cost);
        }
    }
    table
}

/// The most that a feature costs, however rare it is in the training text.
fn ceiling(encoding: Contestant, feature: usize) -> f32 {
    let Some(table) = encoding.table() else { return ANY_PAIR };
    let Some(c) = table[usize::from(byte_of(feature))].filter(|c| !c.is_control()) else {
        return NOTHING;
    };
    let beside = ascii_letters_beside(feature);
    match letter(c) {
        Some((Script::Latin, _)) => ANY_LETTER,
        Some(_) => ANY_LETTER + OUT_OF_SCRIPT * beside.map(f32::from).iter().sum::<f32>(),
        None => {
            let [left, right] = beside.map(|is_letter| if is_letter { Latin } else { Gap });
            let cost = symbols::cost(left, c, right) - HANDICAP;
            if matches!(c, '\u{2500}'..='\u{259F}') { cost.min(DRAWING) } else { cost }
        }
    }
}
