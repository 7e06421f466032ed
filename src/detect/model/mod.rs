//! The trained model, read in place. `cargo xtask train` writes it through these same definitions.
//!
//! A word's cost in a language is minus the logarithm of its probability there. The backed-off
//! trigram models are stored so that this cost is a plain sum: [`UNSEEN`] for each letter, plus a
//! weight for each n-gram that the table holds. One look-up then serves every language at once.

mod characters;
mod contestants;
pub mod ngrams;
pub mod screen;
pub mod symbols;

use std::array;
use std::sync::LazyLock;

pub use characters::{Case, Character, Script};
pub use contestants::{CONTESTANTS, Contestant, MULTI_BYTE, READABLE, Table};
use ngrams::{Ngram, Ngrams};

/// The number of languages, a few of which stand for mixtures and variant spellings.
pub const LANGUAGES: usize = 96;
/// The place of English, whose words turn up in every language's files.
pub const ENGLISH: usize = 0;
/// The place of the stranger that stands for the Latin languages which the model lacks.
pub const LATIN_STRANGER: usize = LANGUAGES - 2;
/// It and the Cyrillic one, which come last.
pub const STRANGERS: [usize; 2] = [LATIN_STRANGER, LANGUAGES - 1];
/// Stored costs count eighths of a nat.
pub const STEPS: f32 = 8.0;
/// The cost, in nats, of a letter that a language has never used.
pub const UNSEEN: f32 = 16.0;
/// The cost of a stranger having a letter that has no [`Ngram::in_alphabet`] weight.
pub const OUTLANDISH: f32 = 9.0;
/// The room for a language's code, which is padded with NULs.
pub const CODE_LEN: usize = 8;
/// The room for a language's letters, which is padded likewise.
pub const LETTERS: usize = 80;

/// One value for each language.
pub type PerLanguage<T> = [T; LANGUAGES];

/// The parts of a model's file.
pub struct Model<'a> {
    codes: &'a [[u8; CODE_LEN]],
    /// What it costs a language to use a word of another.
    pub borrowing: PerLanguage<i16>,
    /// What it costs for that other to be this one.
    pub lending: PerLanguage<i16>,
    /// The sum of its priors.
    pub weights: PerLanguage<f32>,
    /// What a language gets back on each word, for being shown only words that are not ASCII.
    pub lift: PerLanguage<i16>,
    /// What it costs for a stranger to be this language's relative.
    pub kinship: PerLanguage<i16>,
    letters: &'a [[u8; 2]],
    priors: &'a [[u8; 4]],
    /// What it costs, in nats, for a file to be in each contestant, whatever its language.
    pub rarity: [f32; CONTESTANTS],
    /// The costs of bytes under each contestant, by [`screen::features`].
    pub screen: &'a [[u8; CONTESTANTS]],
    characters: &'a [[u8; 4]],
    /// The weights of letter sequences.
    pub ngrams: Ngrams<'a>,
}

impl<'a> Model<'a> {
    /// The model that ships in the binary.
    pub fn built_in() -> &'static Model<'static> {
        /// Keeps each bucket within one line of the cache.
        #[repr(align(64))]
        struct Aligned<T: ?Sized>(T);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("model.bin"));
        static MODEL: LazyLock<Model> = LazyLock::new(|| Model::new(&FILE.0));
        &MODEL
    }

    /// Finds the parts of a model's file, and panics if it is too short to be one.
    pub fn new(mut file: &'a [u8]) -> Self {
        fn take<'a, const N: usize>(file: &mut &'a [u8], count: usize) -> &'a [[u8; N]] {
            file.split_off(..count * N).expect("the model is whole").as_chunks().0
        }
        let costs = |file: &mut &[u8]| take::<LANGUAGES>(file, 1)[0].map(i16::from);
        let buckets = take(&mut file, ngrams::BUCKETS);
        let mut model = Self {
            screen: take(&mut file, screen::FEATURES),
            characters: take(&mut file, 1 << 16),
            codes: take(&mut file, LANGUAGES),
            borrowing: costs(&mut file),
            lending: costs(&mut file),
            weights: [f32::MIN_POSITIVE; LANGUAGES],
            lift: costs(&mut file),
            kinship: costs(&mut file),
            letters: take(&mut file, LANGUAGES * LETTERS),
            priors: take(&mut file, CONTESTANTS * LANGUAGES),
            rarity: [0.0; CONTESTANTS],
            ngrams: Ngrams { buckets, rows: file },
        };
        for contestant in 0..CONTESTANTS {
            let priors = model.priors(contestant);
            model.rarity[contestant] = -priors.iter().sum::<f32>().ln();
            model.weights.iter_mut().zip(priors).for_each(|(sum, prior)| *sum += prior);
        }
        model
    }

    /// A language's code. A mixture has none.
    pub fn code(&self, language: usize) -> Option<&'a str> {
        let code = str::from_utf8(&self.codes[language]).ok()?.trim_end_matches('\0');
        (!code.is_empty()).then_some(code)
    }

    /// The chance, for each language, that a file is in it and in that contestant.
    pub fn priors(&self, contestant: usize) -> PerLanguage<f32> {
        let row = &self.priors[contestant * LANGUAGES..][..LANGUAGES];
        array::from_fn(|language| f32::from_le_bytes(row[language]))
    }

    /// The folded letters beyond ASCII that `language` has, commonest first.
    pub fn letters(&self, language: usize) -> impl Iterator<Item = u16> {
        let row = self.letters[language * LETTERS..][..LETTERS].iter();
        row.map(|&letter| u16::from_le_bytes(letter)).take_while(|&letter| letter != 0)
    }

    /// Adds what it costs for a relative of each language to have a folded `letter`.
    pub fn add_to_alphabet(&self, letter: u16, costs: &mut PerLanguage<i16>) {
        costs.iter_mut().for_each(|cost| *cost += steps(OUTLANDISH));
        self.ngrams.add_weights(Ngram::in_alphabet(letter), costs);
    }

    /// What is known of a character of the Basic Multilingual Plane.
    #[inline]
    pub fn character(&self, unit: u16) -> Character {
        Character::from_bytes(self.characters[usize::from(unit)])
    }
}

/// A cost in nats, as stored.
#[inline]
pub fn steps(nats: f32) -> i16 {
    (nats * STEPS) as i16
}

/// A stored cost, in nats.
#[inline]
pub fn nats(steps: i16) -> f32 {
    f32::from(steps) / STEPS
}
