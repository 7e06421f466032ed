//! The guards on `from`, so that a sender's move to UTF-8 does not get everything encoded twice.

use std::io;

use super::Examination;
use crate::detect::statistics::Verdict;
use crate::detect::statistics::priors::Priors;
use crate::detect::structure::wide::{self, TEXT_BYTE};
use crate::detect::survey::Survey;
use crate::detect::survey::utf8_lines::Judge;
use crate::detect::{Basis, Detection, Finding};
use crate::encoding::Encoding;

/// How many nats worse than single bytes a file may read as UTF-16, and still be taken as named.
const BENEFIT_OF_DOUBT: f32 = 5.0;
/// A cut file with no more high bytes than one character has shows nothing of UTF-8.
const ONE_CHARACTER: usize = 3;

impl Examination<'_, '_> {
    /// For UTF-16 and UTF-32.
    pub(super) fn named_wide(&self, from: Encoding, survey: &Survey) -> Detection {
        let reading = wide::Reading::of(self.model, self.source.head(2));
        let reads_wide = reading.is_some_and(|it| it.advantage(TEXT_BYTE) > -BENEFIT_OF_DOUBT);
        let has_zeros = survey.has_nul || self.source.end < self.source.len;
        match survey.is_utf8 && !has_zeros && !reads_wide && self.source.len > 0 {
            true => Detection::utf8(),
            false => Detection::plain(from, Basis::Named),
        }
    }

    /// For a legacy encoding.
    pub(super) fn named(&mut self, from: Encoding, survey: Survey) -> io::Result<Finding> {
        let named = Detection::plain(from, Basis::Named);
        let is_utf8 = if survey.is_ascii() {
            // EBCDIC has no letters or digits below 0x80, and no use for these two.
            from.is_ebcdic() && memchr::memchr2(b' ', b'\n', self.source.head(1)).is_some()
        } else if survey.is_utf8 {
            let sample = survey.utf8_lines.sample();
            Judge::new(self.model, from).advantage(sample.whole_words()) >= 0.0
        } else if !survey.utf8_lines.is_empty() {
            return self.check_for_mixing(named, &self.against_utf8(from, &survey), survey);
        } else {
            survey.is_cut_utf8
                && survey.sample.high_bytes > ONE_CHARACTER
                && self.against_utf8(from, &survey).winner() == Encoding::UTF_8
        };
        Ok(if is_utf8 { Detection::utf8() } else { named }.into())
    }

    fn against_utf8(&self, from: Encoding, survey: &Survey) -> Verdict {
        Verdict::of(&survey.sample, &Priors::neutral(self.model).among(&[from]), &[])
    }
}
