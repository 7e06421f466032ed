//! How likely a decoded word is, in every language at once.

use super::shape::Shape;
use crate::detect::model::ngrams::BOUNDARY;
use crate::detect::model::symbols::{self, Neighbour};
use crate::detect::model::{
    Case, Character, ENGLISH, LANGUAGES, LATIN_STRANGER, Model, PerLanguage, Script, UNSEEN, nats,
    steps,
};
use crate::detect::survey::separator;
use crate::detect::survey::words::{LONGEST, Word};
use crate::encoding::vectorized;

// Costs are in nats.
const CHANGE_OF_ALPHABET: f32 = 8.0;
/// East Asian text runs on into other scripts and into digits.
const RUN_ON: f32 = 1.5;
const LETTER_BY_DIGIT: f32 = 4.0;
const POINT: f32 = 2.5;
/// Some programs part fields with one byte, whatever it is in the file's code page.
const ODD_SEPARATOR: f32 = 3.0;
/// A Latin `i` in a Cyrillic word.
const LOOKALIKE: f32 = 3.5;
/// Two letters set as one, as the Macintosh has them.
const LIGATURE: f32 = 4.0;
/// The first letter of a script that the model lacks, and each further one.
const OTHER_SCRIPT: f32 = 14.0;
pub const OTHER_LETTER: f32 = 4.5;
/// A name that is the Latin stranger's own, rather than some known language's.
const STRANGE_NAME: f32 = 6.0;
/// An English word in another language's file.
const ENGLISH_WORD: f32 = 2.5;
/// Any file may hold some junk, so no word costs more than this and so much for each byte.
const JUNK: f32 = 16.0;
const JUNK_BYTE: f32 = 5.5;

// What a word may cost and still look like text: so much for it and for each part.
const USUAL_WORD: f32 = 3.0;
const USUAL_RUN: f32 = 2.0;
/// A word with a capital may be a name, and names follow few rules.
const USUAL_NAME: f32 = 3.0;
const USUAL_ASCII: f32 = 2.4;
const USUAL_LETTER: f32 = 3.2;
/// Its languages are many, so that some one of them half suits any letters.
const USUAL_CYRILLIC: f32 = 2.7;
const USUAL_THAI: f32 = 3.7;
const USUAL_HAN: f32 = 8.0;
const USUAL_HANGUL: f32 = 6.5;
const USUAL_SYMBOL: f32 = 10.0;
const USUAL_REPEAT: f32 = 2.0;
/// Less than junk, whatever the shape.
const USUAL_JUNK: f32 = 5.0;
const USUAL_BYTE: f32 = 4.0;

/// The verdict on one word.
#[derive(Clone)]
pub struct Score {
    /// Its stored cost in each language.
    pub costs: PerLanguage<i16>,
    /// What ordinary text of its shape costs at most, in nats.
    pub usual: f32,
    /// Its ASCII letters, and its other Latin ones.
    pub ascii: u8,
    pub accented: u8,
    /// Whether it has a capital among Latin letters.
    pub may_be_name: bool,
    pub in_capitals: bool,
    pub is_malformed: bool,
}

impl Score {
    /// Scores `text`, which is one reading of `word`.
    pub fn of(model: &Model, text: &str, word: Word) -> Self {
        let mut scorer = Scorer::new(model);
        let mut left = ascii_neighbour(word.before);
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let after = |rest: &str| match rest.chars().next() {
                Some(next) => neighbour(model, next),
                None => ascii_neighbour(word.after),
            };
            let this = neighbour(model, first);
            scorer.shared += meeting(left, this);
            match script(model, first).filter(|&script| script != Script::Point) {
                Some(script) => rest = scorer.letters(script, rest),
                None => {
                    let seen = &text[..text.len() - rest.len()];
                    rest = &rest[first.len_utf8()..];
                    let cost = match first {
                        // Catalan writes this inside words.
                        '·' if seen.ends_with(['l', 'L']) && rest.starts_with(['l', 'L']) => POINT,
                        _ => symbols::cost(left, first, after(rest)),
                    };
                    scorer.shared += cost;
                    scorer.score.is_malformed |= first == symbols::MALFORMED;
                    let most = if left == this { USUAL_REPEAT } else { USUAL_SYMBOL };
                    scorer.score.usual +=
                        most.min(symbols::cost_alone(first) + 1.0).min(cost + 1.0);
                }
            }
            left = this;
        }
        scorer.shared += meeting(left, ascii_neighbour(word.after));
        let shared = steps(scorer.shared);
        let junk = JUNK + JUNK_BYTE * word.bytes.len() as f32;
        let most = steps(symbols::cost_of_unit(ascii_neighbour(word.before), text).unwrap_or(junk));
        let mut score = scorer.score;
        score.usual =
            USUAL_WORD + score.usual.min(USUAL_JUNK + USUAL_BYTE * word.bytes.len() as f32);
        score.costs.iter_mut().for_each(|cost| *cost = cost.saturating_add(shared).min(most));
        score
    }

    /// The same, but a `separator` is read as the end of a field wherever that costs less.
    pub fn of_fields(model: &Model, text: &str, word: Word, separator: Option<char>) -> Self {
        let whole = Self::of(model, text, word);
        let Some(separator) = separator.filter(|&c| text.contains(c)) else { return whole };
        let mut parted = Self::of(model, &text.replace(separator, " "), word);
        let price = steps(f32::from(!separator::is_customary(separator)) * ODD_SEPARATOR);
        for (cost, &whole) in parted.costs.iter_mut().zip(&whole.costs) {
            *cost = cost.saturating_add(price).min(whole);
        }
        parted
    }

    /// Its cost in nats when nothing is known of the file's language.
    pub fn cost_alone(&self, model: &Model) -> f32 {
        nats(cheapest_loan(model, &self.costs))
    }
}

struct Scorer<'a> {
    model: &'a Model<'a>,
    score: Score,
    /// The part of the cost that is the same in all languages, in nats.
    shared: f32,
}

impl<'a> Scorer<'a> {
    fn new(model: &'a Model) -> Self {
        let score = Score {
            costs: [0; LANGUAGES],
            usual: 0.0,
            ascii: 0,
            accented: 0,
            may_be_name: false,
            in_capitals: false,
            is_malformed: false,
        };
        Self { model, score, shared: 0.0 }
    }

    /// Scores the letters of `script` that start `text`, and returns the rest.
    fn letters<'t>(&mut self, script: Script, text: &'t str) -> &'t str {
        let mut folded = [BOUNDARY; LONGEST + 1];
        let mut shape = Shape::default();
        let mut end = text.len();
        for (at, c) in text.char_indices() {
            match character(self.model, c) {
                _ if matches!(c, 'ﬁ' | 'ﬂ')
                    && script == Script::Latin
                    && shape.letters < LONGEST - 1 =>
                {
                    for letter in ['f', if c == 'ﬁ' { 'i' } else { 'l' }] {
                        folded[shape.letters] = letter as u16;
                        shape.add(letter, Case::Lower);
                    }
                    self.shared += LIGATURE;
                    self.score.usual += LIGATURE;
                }
                Some(letter) if letter.script == Some(script) && shape.letters < LONGEST => {
                    folded[shape.letters] = letter.folded;
                    shape.add(c, letter.case);
                }
                _ if script == Script::Cyrillic
                    && shape.letters < LONGEST
                    && starts_with_lookalike(self.model, &text[at..]) =>
                {
                    folded[shape.letters] = 'і' as u16;
                    shape.add('і', Case::Neither);
                    self.shared += LOOKALIKE;
                    self.score.usual += LOOKALIKE;
                }
                Some(Character { script: Some(Script::Point), .. }) if takes_point(script, c) => {
                    self.shared += POINT;
                    self.score.usual += POINT;
                }
                _ => {
                    end = at;
                    break;
                }
            }
        }

        if script == Script::Other {
            self.shared += OTHER_SCRIPT + OTHER_LETTER * (shape.letters - 1) as f32;
        } else {
            self.shared += shape.cost_of_case();
            let may_be_name = script == Script::Latin && shape.capitals > 0;
            self.score.may_be_name |= may_be_name;
            vectorized(
                #[inline(always)]
                || {
                    let own = self.model.ngrams.weigh(&folded[..=shape.letters], script.order());
                    self.add_with_loans(own, &shape, may_be_name);
                },
            );
        }
        let usual_letter = match script {
            Script::Han => USUAL_HAN,
            Script::Hangul => USUAL_HANGUL,
            Script::Thai => USUAL_THAI,
            Script::Cyrillic => USUAL_CYRILLIC,
            _ => USUAL_LETTER,
        };
        self.score.usual += USUAL_RUN
            + USUAL_ASCII * shape.ascii as f32
            + usual_letter * (shape.letters - shape.ascii) as f32;
        if shape.capitals > 0 && shape.changes == 0 {
            self.score.usual += USUAL_NAME;
        }
        self.score.ascii += shape.ascii as u8;
        if script == Script::Latin {
            self.score.accented += (shape.letters - shape.ascii) as u8;
        }
        self.score.in_capitals |= shape.in_capitals();
        &text[end..]
    }

    /// Charges each language for a run of letters, as its own word or as a foreign one.
    #[inline(always)]
    fn add_with_loans(&mut self, mut own: PerLanguage<i16>, shape: &Shape, may_be_name: bool) {
        let unseen = steps(UNSEEN * (shape.letters + 1) as f32);
        own.iter_mut().for_each(|cost| *cost = cost.saturating_add(unseen));
        let loan = cheapest_loan(self.model, &own);
        if may_be_name {
            // Names fit no language well, so a list of them would pass for the stranger's.
            own[LATIN_STRANGER] = loan.min(own[LATIN_STRANGER].saturating_add(steps(STRANGE_NAME)));
        }
        let is_ascii = shape.ascii == shape.letters;
        let english =
            if is_ascii { own[ENGLISH].saturating_add(steps(ENGLISH_WORD)) } else { i16::MAX };
        let (totals, borrowing) = (&mut self.score.costs, &self.model.borrowing);
        for language in 0..LANGUAGES {
            let borrowed = loan.saturating_add(borrowing[language]).min(english);
            totals[language] = totals[language].saturating_add(own[language].min(borrowed));
        }
    }
}

#[inline(always)]
fn cheapest_loan(model: &Model, costs: &PerLanguage<i16>) -> i16 {
    let loan = |language: usize| costs[language].saturating_add(model.lending[language]);
    (0..LANGUAGES).fold(i16::MAX, |least, language| least.min(loan(language)))
}

/// Whether `text`, which follows a Cyrillic letter, starts with a lone Latin `i` or its like. That
/// was typed where a code page had no `і`, and for the Caucasian languages' stroke, which none has.
fn starts_with_lookalike(model: &Model, text: &str) -> bool {
    let is_latin = |c: char| script(model, c) == Some(Script::Latin);
    text.strip_prefix(['i', 'I', 'l']).is_some_and(|rest| !rest.starts_with(is_latin))
}

fn takes_point(script: Script, point: char) -> bool {
    script == if point < '\u{600}' { Script::Hebrew } else { Script::Arabic }
}

/// The cost of one thing following another with nothing between. Symbols have their own.
fn meeting(left: Neighbour, right: Neighbour) -> f32 {
    use Neighbour::*;
    match (left, right) {
        (Gap | Symbol(_), _) | (_, Gap | Symbol(_)) | (Digit, Digit) => 0.0,
        (EastAsian, _) | (_, EastAsian) => RUN_ON,
        (Digit, _) | (_, Digit) => LETTER_BY_DIGIT,
        _ => CHANGE_OF_ALPHABET,
    }
}

fn character(model: &Model, c: char) -> Option<Character> {
    Some(model.character(u16::try_from(c).ok()?))
}

fn script(model: &Model, c: char) -> Option<Script> {
    character(model, c)?.script
}

fn neighbour(model: &Model, c: char) -> Neighbour {
    match script(model, c) {
        Some(Script::Latin) => Neighbour::Latin,
        Some(script) if script.is_east_asian() => Neighbour::EastAsian,
        None if c.is_ascii() => ascii_neighbour(c as u8),
        None | Some(Script::Point) => Neighbour::Symbol(c),
        Some(_) => Neighbour::Alphabetic,
    }
}

/// For a byte that is not a letter.
fn ascii_neighbour(byte: u8) -> Neighbour {
    if byte.is_ascii_digit() { Neighbour::Digit } else { Neighbour::Gap }
}
