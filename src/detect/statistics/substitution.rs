//! Would the text read far better if a few of its bytes were other characters?
//!
//! That is the mark of a code page that is not in the contest. Its nearest relative reads well but
//! for some bytes, each of which always stands for the same missing letter. The odd letters of
//! foreign names, or of a language that the model lacks, stand for nothing better.

use std::cell::LazyCell;

use super::contest::companions;
use super::group::{Reading, TEMPERATURE};
use super::score::Score;
use crate::detect::model::{LANGUAGES, Model, PerLanguage, Table, nats, symbols};
use crate::detect::survey::sample::Sample;
use crate::detect::survey::words::Word;

/// The signs that stand next to letters in any language.
const PUNCTUATION: [char; 5] = ['’', '“', '„', '–', '\u{A0}'];
/// Later scripts have many rare letters of their own, and few code pages that are near twins.
const BEYOND_CYRILLIC: u16 = 0x530;
/// The languages that are tried when the winner is in none, and the words tried for each byte.
const SUSPECTS: usize = 3;
const WORDS: usize = 6;
/// A byte counts only if it is in more than one word of this many.
const AMONG: usize = 10;
/// It always counts if it is in this many.
const COMMON: usize = 3;
/// The log odds against another code page, before the text is seen.
const UNHEARD_OF: f32 = 14.0;
/// The share of a word's usual cost that the commonest words of its shape have.
const COMMONEST: f32 = 0.6;
// Costs are in nats.
/// A smaller saving leaves the answer sure.
const NEGLIGIBLE: f32 = 11.0;
/// A sign that costs more than this is not an everyday one.
const RARE: f32 = 7.0;
/// The price of changing a byte's character, and what each word with it is excused as foreign.
const CHANGE: f32 = 4.0;
const EXCUSED: f32 = 3.0;

/// The log odds that the file is in some other code page than the reading's `table`.
pub fn log_odds(model: &Model, sample: &Sample, reading: &Reading, table: &Table) -> f32 {
    let trial = Trial { model, sample, table };
    let totals = LazyCell::new(|| trial.totals());
    let named = || (0..LANGUAGES).filter(|&each| model.code(each).is_some());
    // A change must do better than the winner, and than a close language does with none.
    let net_saving = |language: usize| {
        let best = || named().map(|each| totals[each]).fold(totals[reading.language], f32::min);
        trial.saving(language, || totals[language] - best())
    };
    let saved = if model.code(reading.language).is_some() {
        net_saving(reading.language)
    } else {
        let mut suspects: Vec<_> = named().collect();
        suspects.select_nth_unstable_by(SUSPECTS, |&a, &b| totals[a].total_cmp(&totals[b]));
        suspects.into_iter().take(SUSPECTS).map(net_saving).fold(0.0, f32::max)
    };
    saved / TEMPERATURE - UNHEARD_OF
}

/// Only early words count: the sample seeks out rare bytes, and a large file has a few odd ones.
struct Trial<'a> {
    model: &'a Model<'a>,
    sample: &'a Sample,
    table: &'a Table,
}

/// A byte whose character is odd, and some words that have it.
struct Oddity<'a> {
    byte: u8,
    character: char,
    words: Vec<Word<'a>>,
}

impl Trial<'_> {
    /// What the words cost in each language, as they are.
    fn totals(&self) -> PerLanguage<f32> {
        let mut costs = companions(self.sample, self.model);
        for word in self.sample.early_words() {
            let score = self.score(word, self.table);
            costs.iter_mut().zip(score.costs).for_each(|(sum, cost)| *sum += nats(cost));
        }
        costs
    }

    /// What is saved by giving each odd byte, in turn, the character that suits `language` best,
    /// once that has made up for being `behind`.
    fn saving(&self, language: usize, behind: impl FnOnce() -> f32) -> f32 {
        if self.model.letters(language).next().is_some_and(|letter| letter >= BEYOND_CYRILLIC) {
            return 0.0;
        }
        let mut oddities = self.oddities(language);
        let mut hope = 0.0;
        oddities.retain(|oddity| {
            let most = self.most_to_save(oddity, language);
            hope += most.max(0.0);
            most > 0.0
        });
        if hope < NEGLIGIBLE {
            return 0.0;
        }
        let mut saved = -behind();
        if saved + hope < NEGLIGIBLE {
            return 0.0;
        }
        let missing = self.missing(language);
        let mut mended = *self.table;
        for oddity in &oddities {
            let Oddity { byte, character, ref words } = *oddity;
            let mut cost_as = |c: char| -> f32 {
                mended[usize::from(byte)] = Some(c);
                words.iter().map(|&word| nats(self.score(word, &mended).costs[language])).sum()
            };
            let unchanged = (character, cost_as(character));
            let signs = PUNCTUATION.iter().filter(|_| character.is_alphabetic());
            let changes = missing.iter().chain(signs).map(|&c| (c, cost_as(c) + oddity.price()));
            let (best, cost) = changes.fold(unchanged, |a, b| if b.1 < a.1 { b } else { a });
            mended[usize::from(byte)] = Some(best);
            saved += unchanged.1 - cost;
        }
        saved
    }

    fn oddities(&self, language: usize) -> Vec<Oddity<'_>> {
        let is_odd = |&(byte, c): &(u8, char)| {
            let entry = self.model.character(c as u16);
            self.sample.is_telling(byte)
                && match entry.script {
                    None => symbols::cost_alone(c) > RARE,
                    Some(_) => self.model.letters(language).all(|own| own != entry.folded),
                }
        };
        let oddity = |(byte, character)| {
            let holds = |word: &Word| word.bytes.len() > 1 && word.bytes.contains(&byte);
            let words = self.sample.early_words().filter(holds).take(WORDS).collect();
            Oddity { byte, character, words }
        };
        // A letter of the language would turn up about as often as its others do.
        let fewest = (self.sample.early_words().count() / AMONG + 1).min(COMMON);
        let is_common = |oddity: &Oddity| oddity.words.len() >= fewest;
        self.sample.characters(self.table).filter(is_odd).map(oddity).filter(is_common).collect()
    }

    /// What would be saved if its words became the commonest kind.
    fn most_to_save(&self, oddity: &Oddity, language: usize) -> f32 {
        let scores = oddity.words.iter().map(|&word| self.score(word, self.table));
        let most = scores.map(|score| nats(score.costs[language]) - COMMONEST * score.usual);
        most.sum::<f32>() - oddity.price()
    }

    /// The letters of `language` that the reading lacks, in both cases.
    fn missing(&self, language: usize) -> Vec<char> {
        let folded = |(_, c)| self.model.character(c as u16).folded;
        let present: Vec<_> = self.sample.characters(self.table).map(folded).collect();
        let absent = self.model.letters(language).filter(|letter| !present.contains(letter));
        let capital = |c: char| c.to_uppercase().filter(move |&it| it != c && !it.is_ascii());
        let small = absent.filter_map(|letter| char::from_u32(letter.into()));
        small.flat_map(|c| capital(c).chain([c])).collect()
    }

    fn score(&self, word: Word, table: &Table) -> Score {
        let mut text = String::with_capacity(2 * word.bytes.len());
        word.look_up(table, &mut text);
        Score::of(self.model, &text, word)
    }
}

impl Oddity<'_> {
    fn price(&self) -> f32 {
        CHANGE + EXCUSED * self.words.len() as f32
    }
}
