//! Gathers one language's training text as counts.
//!
//! | Source | What it gives |
//! | --- | --- |
//! | `lingua` | The n-grams of news and web prose, from a model crate. Never its test data. |
//! | `office`, `firefox` | The translations of LibreOffice and Firefox |
//! | `cldr` | The names of places, units and emoji, which are all that some small languages have |
//! | `jieba`, `ipadic` | Chinese and Japanese words, personal names and place names |
//! | `unihan` | The Chinese characters in common use in each region |

mod dictionaries;
mod lingua;
mod spellings;
pub mod translations;

use anyhow::{Result, bail};
use charsetd::detect::model::Script;
use charsetd::detect::model::ngrams::BOUNDARY;
use rustc_hash::{FxHashMap, FxHashSet};

pub use spellings::legacy_spelling;

use crate::languages::Language;
use crate::letters::{letter, to_char};
use crate::packages::Packages;

/// Stands for a neighbour that the source does not tell.
pub const UNKNOWN: u16 = 0;
/// Counts are raised to this power, since detection sees each distinct word once.
const DAMPING: f32 = 0.75;
/// What a letter that is not the language's own counts for. Many are mojibake in the source.
const FOREIGN_LETTER: f32 = 0.005;
// How many letters each source counts for at most. Small numbers make for cautious models.
const LINGUA_SIZE: f32 = 1500e3;
const TRANSLATION_SIZE: f32 = 120e3;
const CLDR_SIZE: f32 = 60e3;

/// How often each letter stands between two others.
#[derive(Default)]
pub struct Counts(pub FxHashMap<[u16; 3], f32>);

/// One language's training text.
#[derive(Default)]
pub struct Corpus {
    pub counts: Counts,
    /// Its space-separated words that are not ASCII, as they were written.
    pub words: FxHashMap<String, f32>,
    /// How many words there were, and how many of them ASCII.
    pub seen: f32,
    pub seen_ascii: f32,
}

impl Counts {
    /// Counts the letters of a word, which has `edge` on either side.
    fn add_word(&mut self, letters: &[u16], edge: u16, weight: f32) {
        let padded = [&[edge], letters, &[edge]].concat();
        padded.array_windows().for_each(|&window| self.add(window, weight));
    }

    fn add(&mut self, window: [u16; 3], weight: f32) {
        *self.0.entry(window).or_default() += weight;
    }

    fn total(&self) -> f32 {
        self.0.values().map(|&count| f64::from(count)).sum::<f64>() as f32
    }

    /// Adds `other`, scaled to `size` letters.
    fn blend(&mut self, other: &Self, size: f32) {
        let scale = size / other.total();
        other.0.iter().for_each(|(&window, count)| self.add(window, count * scale));
    }
}

impl Corpus {
    /// `english` is the vocabulary of strings that translators left alone.
    pub fn of(
        language: &Language,
        packages: &Packages,
        english: &FxHashSet<String>,
    ) -> Result<Self> {
        let mut corpus = Self::default();
        let no_words = FxHashSet::default();
        let english = if language.code == "en" { &no_words } else { english };
        for &(source, name) in &language.sources {
            match source {
                "lingua" => {
                    corpus.counts.blend(&lingua::counts(&packages.lingua(name)?)?, LINGUA_SIZE)
                }
                "office" => corpus.add_text(
                    &translations::office(packages, name)?,
                    english,
                    TRANSLATION_SIZE,
                ),
                "firefox" => corpus.add_text(
                    &translations::firefox(packages, name)?,
                    english,
                    TRANSLATION_SIZE,
                ),
                "cldr" => corpus.add_text(&translations::cldr(packages, name)?, english, CLDR_SIZE),
                "jieba" => dictionaries::jieba(&mut corpus, packages, name == "traditional")?,
                "ipadic" => dictionaries::ipadic(&mut corpus, packages, name == "half-width")?,
                "unihan" => dictionaries::unihan(&mut corpus, packages, language, name)?,
                _ => bail!("no source is called {source}"),
            }
        }
        corpus.keep_own_script();
        spellings::add_variants(&mut corpus, language);
        for (window, count) in &mut corpus.counts.0 {
            let is_own = |&unit: &u16| language.owns(to_char(unit));
            if !window.iter().all(is_own) {
                *count *= FOREIGN_LETTER;
            }
        }
        Ok(corpus)
    }

    fn add_text(&mut self, text: &str, english: &FxHashSet<String>, most: f32) {
        let mut words = FxHashMap::<&str, f32>::default();
        text.split_whitespace().for_each(|word| *words.entry(word).or_default() += 1.0);
        let mut counts = Counts::default();
        for (word, count) in words {
            let bare = word.trim_matches(|c: char| !c.is_alphabetic());
            if bare.is_empty() || english.contains(&bare.to_ascii_lowercase()) {
                continue;
            }
            let weight = count.powf(DAMPING);
            self.seen += weight;
            if word.is_ascii() {
                self.seen_ascii += weight;
            } else {
                *self.words.entry(word.into()).or_default() += weight;
            }
            runs(word).iter().for_each(|run| counts.add_word(run, BOUNDARY, weight));
        }
        self.counts.blend(&counts, counts.total().min(most));
    }

    /// The script of most of its letters.
    pub fn script(&self) -> Script {
        let mut totals: Vec<(Script, f32)> = Vec::new();
        for (window, count) in &self.counts.0 {
            let script = script_of(window[1]);
            match totals.iter_mut().find(|total| total.0 == script) {
                Some(total) => total.1 += count,
                None => totals.push((script, *count)),
            }
        }
        totals.iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a language has text").0
    }

    fn keep_own_script(&mut self) {
        let own = self.script();
        let belongs = |script| script == own || (own, script) == (Script::Hangul, Script::Han);
        self.counts.0.retain(|window, _| belongs(script_of(window[1])));
    }
}

fn script_of(unit: u16) -> Script {
    letter(to_char(unit)).map_or(Script::Other, |(script, _)| script)
}

/// The folded letters of `text`, cut wherever detection cuts them.
fn runs(text: &str) -> Vec<Vec<u16>> {
    let letters = text.chars().map(letter).filter(|each| !matches!(each, Some((Script::Point, _))));
    let letters: Vec<_> = letters.collect();
    let runs = letters.chunk_by(|a, b| a.map(|a| a.0) == b.map(|b| b.0));
    let folded = runs.map(|run| run.iter().flatten().map(|letter| letter.1).collect::<Vec<_>>());
    folded.filter(|run| !run.is_empty()).collect()
}

/// The longer words of the programs' English.
pub fn english(packages: &Packages) -> Result<FxHashSet<String>> {
    let text =
        translations::office(packages, "en-gb")? + &translations::firefox(packages, "en-gb")?;
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 3);
    Ok(words.map(str::to_ascii_lowercase).collect())
}
