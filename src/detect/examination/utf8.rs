//! Valid UTF-8, which a few characters of another encoding can be by chance.

use std::io;

use super::Examination;
use crate::detect::Detection;
use crate::detect::statistics::Verdict;
use crate::detect::statistics::priors::Priors;
use crate::detect::survey::Survey;
use crate::encoding::Encoding;

/// The odds on UTF-8 for a file that is valid in it.
const VALID: f32 = 100.0;

impl Examination<'_, '_> {
    pub(super) fn valid_utf8(
        &mut self,
        survey: &Survey,
        declared: &[Encoding],
    ) -> io::Result<Detection> {
        let sample = survey.utf8_lines.sample();
        let mut priors = Priors::new(self.model, self.hints, declared);
        priors.favour(Encoding::UTF_8, VALID);
        if !sample.is_thin() || declared.contains(&Encoding::UTF_8) {
            // Only the language is left to find.
            priors = priors.among(&[]);
        }
        let verdict = Verdict::of(&sample, &priors, declared);
        if verdict.winner() == Encoding::UTF_8 {
            let language = verdict.language.filter(|_| verdict.fit > 0.5);
            return Ok(Detection { language, ..Detection::utf8() });
        }
        if !verdict.outclasses(Encoding::UTF_8) {
            return Ok(Detection::utf8());
        }
        // Without a hint, a few characters are never enough to be sure that UTF-8 is chance.
        let is_hinted = verdict.is_declared
            || !self.hints.candidates.is_empty()
            || !self.hints.languages.is_empty();
        let verdict = if is_hinted { verdict } else { verdict.doubted(Encoding::UTF_8) };
        verdict.detection(&sample, self.source)
    }
}
