//! What is expected of a file before its words are read: the model's priors, bent by the hints.

use crate::detect::Hints;
use crate::detect::model::{CONTESTANTS, LANGUAGES, Model, PerLanguage, READABLE};
use crate::encoding::Encoding;

/// The odds on a declared encoding against all others together.
const DECLARED: f32 = 1000.0;
/// The least share that any language has of a declared or otherwise singled-out encoding.
const ANY_LANGUAGE: f32 = 1e-4;
/// The odds on what the same file was last time, which are enough to settle a toss-up.
const CACHED: f32 = 200.0;
/// The odds on a parent's or a default encoding, and on a locale's.
const CUSTOMARY: f32 = 10.0;
const LOCAL: f32 = 3.0;

/// The prior of each pair of encoding and language.
pub struct Priors<'a> {
    pub model: &'a Model<'a>,
    entered: [bool; CONTESTANTS],
    /// The odds that hints add to each contestant.
    odds: [f32; CONTESTANTS],
    /// An infinite cost for each language that the user has ruled out, and zero for the others.
    pub bans: PerLanguage<f32>,
}

impl<'a> Priors<'a> {
    /// Every encoding in every language.
    pub fn neutral(model: &'a Model) -> Self {
        let (entered, odds) = ([true; CONTESTANTS], [0.0; CONTESTANTS]);
        Self { model, entered, odds, bans: [0.0; LANGUAGES] }
    }

    pub fn new(model: &'a Model, hints: &Hints, declared: &[Encoding]) -> Self {
        let mut priors = Self::neutral(model);
        if !hints.candidates.is_empty() {
            priors = priors.among(&hints.candidates);
        }
        let is_named = |language| hints.languages.iter().any(|code| names(model, code, language));
        if (0..LANGUAGES).any(is_named) {
            priors.bans =
                std::array::from_fn(|each| if is_named(each) { 0.0 } else { f32::INFINITY });
        }
        let environment = &hints.environment;
        let surroundings = [
            (environment.cached, CACHED),
            (environment.parent, CUSTOMARY),
            (environment.default, CUSTOMARY),
            (environment.locale_default(), LOCAL),
        ];
        for (encoding, odds) in surroundings {
            encoding.into_iter().for_each(|encoding| priors.favour(encoding, odds));
        }
        declared.iter().for_each(|&encoding| priors.favour(encoding, DECLARED));
        priors
    }

    /// Leaves only UTF-8 and `encodings` in the contest, and so no decoy.
    pub fn among(self, encodings: &[Encoding]) -> Self {
        let stays = |contestant| encodings.iter().any(|&named| stand_in(named) == contestant);
        let enters = |&each: &Encoding| each == Encoding::UTF_8 || stays(each);
        Self { entered: std::array::from_fn(|at| READABLE.get(at).is_some_and(enters)), ..self }
    }

    pub fn favour(&mut self, encoding: Encoding, odds: f32) {
        if let Some(contestant) = READABLE.iter().position(|&each| each == stand_in(encoding)) {
            self.odds[contestant] += odds;
        }
    }

    pub fn entered(&self) -> impl Iterator<Item = usize> {
        (0..CONTESTANTS).filter(|&contestant| self.entered[contestant])
    }

    pub fn is_favoured(&self, contestant: usize) -> bool {
        self.odds[contestant] > 0.0
    }

    pub fn of(&self, contestant: usize) -> PerLanguage<f32> {
        let mut priors = self.model.priors(contestant);
        if self.is_favoured(contestant) {
            let total: f32 = priors.iter().sum();
            for prior in &mut priors {
                *prior += self.odds[contestant] * (*prior / total + ANY_LANGUAGE);
            }
        }
        priors
    }
}

/// The contestant that speaks for `encoding`.
pub fn stand_in(encoding: Encoding) -> Encoding {
    match encoding.widest() {
        Encoding::GB18030 => Encoding::GBK,
        Encoding::CP950 | Encoding::BIG5_HKSCS => Encoding::BIG5,
        Encoding::ISO_8859_8_I => Encoding::ISO_8859_8,
        other => other,
    }
}

/// Whether a user's `code` names `language`. A region or a script after it is passed over.
pub fn names(model: &Model, code: &str, language: usize) -> bool {
    let wanted = code.split(['-', '_']).next().unwrap_or(code);
    model.code(language).is_some_and(|known| {
        let macrolanguage = if matches!(known, "nb" | "nn") { "no" } else { known };
        wanted.eq_ignore_ascii_case(known) || wanted.eq_ignore_ascii_case(macrolanguage)
    })
}
