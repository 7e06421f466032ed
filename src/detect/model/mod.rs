//! The trained model, read in place. `cargo xtask train` writes it through these same definitions.
//!
//! A word's cost in a language is minus the logarithm of its probability there. The backed-off
//! trigram models are stored so that this cost is a plain sum: [`UNSEEN`] for each letter, plus a
//! weight for each n-gram that the table holds. One look-up then serves every language at once.

mod characters;
pub mod ngrams;
pub mod screen;
pub mod symbols;

use std::array;
use std::sync::LazyLock;

pub use characters::{Case, Character, Script};
use ngrams::{Ngram, Ngrams};

use crate::encoding::Encoding;

/// The number of languages, a few of which stand for mixtures and variant spellings.
pub const LANGUAGES: usize = 80;
/// The place of English, whose words turn up in every language's files.
pub const ENGLISH: usize = 0;
/// Stored costs count eighths of a nat.
pub const STEPS: f32 = 8.0;
/// The cost, in nats, of a letter that a language has never used.
pub const UNSEEN: f32 = 16.0;
/// The room for a language's code, which is padded with NULs.
pub const CODE_LEN: usize = 8;

/// The number of multi-byte encodings, which come first among the contestants.
pub const MULTI_BYTE: usize = 6;
/// The encodings that statistics choose between.
#[rustfmt::skip]
pub const CONTESTANTS: [Encoding; 50] = {
    use Encoding as E;
    [
        E::UTF_8, E::GBK, E::BIG5, E::SHIFT_JIS, E::EUC_JP, E::EUC_KR,
        E::WINDOWS_1252, E::WINDOWS_1250, E::WINDOWS_1251, E::WINDOWS_1253, E::WINDOWS_1254,
        E::WINDOWS_1255, E::WINDOWS_1256, E::WINDOWS_1257, E::WINDOWS_1258, E::WINDOWS_874,
        E::ISO_8859_2, E::ISO_8859_3, E::ISO_8859_4, E::ISO_8859_5, E::ISO_8859_6, E::ISO_8859_7,
        E::ISO_8859_8, E::ISO_8859_10, E::ISO_8859_13, E::ISO_8859_14, E::ISO_8859_15,
        E::ISO_8859_16, E::KOI8_R, E::KOI8_U, E::MACINTOSH, E::X_MAC_CYRILLIC,
        E::IBM437, E::IBM720, E::IBM737, E::IBM775, E::IBM850, E::IBM852, E::IBM855, E::IBM857,
        E::IBM858, E::IBM860, E::IBM861, E::IBM862, E::IBM863, E::IBM864, E::IBM865, E::IBM866,
        E::IBM869, E::CP1125,
    ]
};

/// One value for each language.
pub type PerLanguage<T> = [T; LANGUAGES];

/// The parts of a model's file.
pub struct Model<'a> {
    codes: &'a [[u8; CODE_LEN]],
    /// What it costs a language to use a word of another.
    pub borrowing: PerLanguage<i16>,
    /// What it costs for that other to be this one.
    pub lending: PerLanguage<i16>,
    /// What a language gets back on each word, for being shown only words that are not ASCII.
    pub lift: PerLanguage<i16>,
    priors: &'a [[u8; 4]],
    /// What it costs, in nats, for a file to be in each contestant, whatever its language.
    pub rarity: [f32; CONTESTANTS.len()],
    /// The costs of bytes under each contestant, by [`screen::features`].
    pub screen: &'a [[u8; screen::WIDTH]],
    characters: &'a [[u8; 4]],
    /// The weights of letter sequences.
    pub ngrams: Ngrams<'a>,
}

impl<'a> Model<'a> {
    /// The model that ships in the binary.
    pub fn built_in() -> &'static Model<'static> {
        /// Keeps each bucket and each row of the screen within one line of the cache.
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
            lift: costs(&mut file),
            priors: take(&mut file, CONTESTANTS.len() * LANGUAGES),
            rarity: [0.0; CONTESTANTS.len()],
            ngrams: Ngrams { buckets, rows: file },
        };
        model.rarity = array::from_fn(|each| -model.priors(each).iter().sum::<f32>().ln());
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

    /// What `c` costs in `language`, in nats, with no credit for what stands around it. That is much
    /// the same for all of a language's own letters, and [`UNSEEN`] for what is not a letter.
    pub fn letter_cost(&self, c: char, language: usize) -> f32 {
        let mut costs = [steps(UNSEEN); LANGUAGES];
        let letter = Ngram(self.character(c as u16).folded.into());
        self.ngrams.add(self.ngrams.find(letter), &mut costs);
        nats(costs[language])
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
