//! Trains the strangers, which stand for the Latin and Cyrillic languages that the model lacks.

use charsetd::detect::model::ngrams::{BOUNDARY, Ngram};
use charsetd::detect::model::{OUTLANDISH, Script, UNSEEN};
use charsetd::encoding::Encoding;
use rustc_hash::FxHashMap;

use super::Trained;
use super::smoothing::{Frequencies, Weight, cost};
use crate::letters::{is_common, plain, stranger_letters, to_char};
use crate::pages::can_write;

/// The share of each letter that only some languages have, and the least of any other.
const SPECIAL: f32 = 0.012;
const RAREST: f32 = 0.003;
/// How much a letter keeps the company that it does in known languages, not its plain form's.
const OWN_COMPANY: f32 = 0.25;
/// The share of a letter's uses that follow no rule.
const LAWLESS: f32 = 0.02;
/// Bigrams alone understate what a letter's place says of it.
const EMPHASIS: f32 = 1.15;
/// Two letters that would meet less often than this by chance have not been seen enough.
const SELDOM: f32 = 1e-7;

/// How likely a stranger is to be kin to a language that windows-1252 cannot write, against one
/// that it can. The model has nearly all the users of the other Latin pages, and few of that one's.
const EASTERN: f32 = 0.025;
const CYRILLIC: f32 = 0.3;
/// The same for having no kin at all, and so any letters in any code page.
pub const ORPHAN: f32 = 0.15;
/// What each letter costs then, in nats.
const ANY_LETTER: f32 = 2.0;
/// The share of a stranger's special letters that its relative lacks.
const NEW: f32 = 0.2;
/// The least chance of a letter that its relative's code page has, and of any other.
const WRITABLE: f32 = 7e-4;
const ANY: f32 = 3e-4;
/// How many special letters a stranger is expected to have.
const LETTERS: f32 = 4.0;

/// A stranger's n-grams: any letter that only some languages have is as likely as any other.
pub fn weights(languages: &[&Trained], script: Script) -> Vec<Weight> {
    let members = languages.iter().filter(|each| each.script == script);
    let blend = Frequencies::blend(members.map(|each| (&each.frequencies, 1.0)));
    let own = Affinities::of(&blend, |letter| letter);
    let plain = Affinities::of(&blend, plain);
    let letters: Vec<_> = stranger_letters(script).chain([BOUNDARY]).collect();
    let mut weights = Vec::new();
    for &letter in &letters {
        let ngram = Ngram(letter.into());
        let share = if is_common(letter) { blend.share(ngram).max(RAREST) } else { SPECIAL };
        weights.push(Weight { ngram, nats: cost(share) - UNSEEN, share });
        for &next in letters.iter().filter(|&&next| (letter, next) != (BOUNDARY, BOUNDARY)) {
            let base = plain.between(letter, next).unwrap_or(1.0);
            let known = base + OWN_COMPANY * (own.between(letter, next).unwrap_or(base) - base);
            let affinity = (1.0 - LAWLESS) * known + LAWLESS;
            let nats = -EMPHASIS * affinity.ln();
            weights.push(Weight { ngram: ngram.then(next), nats, share });
        }
    }
    weights
}

/// How many times more often than by chance one letter follows another.
struct Affinities {
    spell: fn(u16) -> u16,
    pairs: FxHashMap<[u16; 2], f32>,
    letters: FxHashMap<u16, f32>,
}

impl Affinities {
    fn of(blend: &Frequencies, spell: fn(u16) -> u16) -> Self {
        let (mut pairs, mut letters) = (FxHashMap::default(), FxHashMap::default());
        for (pair, share) in blend.bigrams() {
            *pairs.entry(pair.map(spell)).or_default() += share;
            *letters.entry(spell(pair[0])).or_default() += share;
        }
        Self { spell, pairs, letters }
    }

    /// Nothing, if the two are too rare to tell.
    fn between(&self, first: u16, second: u16) -> Option<f32> {
        let pair = [first, second].map(self.spell);
        let by_chance = self.letters.get(&pair[0])? * self.letters.get(&pair[1])?;
        (by_chance > SELDOM).then(|| self.pairs.get(&pair).unwrap_or(&0.0) / by_chance)
    }
}

/// How likely a stranger is to be a relative of `kin`, before its letters are seen.
pub fn kinship(kin: &Trained) -> f32 {
    match kin.script {
        Script::Latin if kin.language.usual() == Encoding::WINDOWS_1252.into() => 1.0,
        Script::Latin => EASTERN,
        Script::Cyrillic => CYRILLIC,
        _ => 0.0,
    }
}

/// What it costs for a relative of `kin` to have each letter beyond ASCII.
pub fn alphabet(kin: &Trained, all: &[&Trained]) -> Vec<Weight> {
    let letters: Vec<_> = stranger_letters(kin.script).filter(|&letter| letter > 0x7F).collect();
    // New letters come from the languages that share its encoding.
    let usual = kin.language.usual();
    let family = all.iter().filter(|each| each.language.usual() == usual);
    let family: Vec<_> = family.map(|each| special_shares(each, &letters)).collect();
    let own = special_shares(kin, &letters);
    let weight = |(at, &letter): (usize, &u16)| {
        let new = family.iter().map(|shares| shares[at]).sum::<f32>() / family.len() as f32;
        let least = ANY + WRITABLE * f32::from(can_write(usual, to_char(letter)));
        let chance = (1.0 - NEW) * own[at] + NEW * new + least;
        let nats = if is_common(letter) { 0.0 } else { -(LETTERS * chance).ln() };
        Weight { ngram: Ngram::in_alphabet(letter), nats: nats - OUTLANDISH, share: 1.0 }
    };
    letters.iter().enumerate().map(weight).collect()
}

/// The same for a Latin stranger with no kin.
pub fn any_alphabet() -> impl Iterator<Item = Weight> {
    let letters = stranger_letters(Script::Latin).filter(|&letter| letter > 0x7F);
    let nats = ANY_LETTER - OUTLANDISH;
    letters.map(move |letter| Weight { ngram: Ngram::in_alphabet(letter), nats, share: 1.0 })
}

/// The share of each of `letters` among a language's special ones, with the rare made less so.
fn special_shares(trained: &Trained, letters: &[u16]) -> Vec<f32> {
    let share = |&letter: &u16| {
        let is_special = !is_common(letter) && trained.language.owns(to_char(letter));
        f32::from(is_special) * trained.frequencies.share(Ngram(letter.into())).sqrt()
    };
    let total = letters.iter().map(share).sum::<f32>().max(f32::MIN_POSITIVE);
    letters.iter().map(|letter| share(letter) / total).collect()
}
