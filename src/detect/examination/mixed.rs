//! A file with some lines of true UTF-8 and some that are not, which is mixed or damaged.

use std::io;

use super::Examination;
use crate::detect::statistics::Verdict;
use crate::detect::survey::Survey;
use crate::detect::survey::words::Word;
use crate::detect::{Basis, Detection, Finding, Obstacle};
use crate::encoding::Encoding;

impl Examination<'_, '_> {
    /// A mark or the user says UTF-8. That stands, unless a legacy program has surely added lines.
    pub(super) fn claimed_utf8(&mut self, survey: Survey, basis: Basis) -> io::Result<Finding> {
        if !survey.is_utf8 && !survey.has_nul && !survey.utf8_lines.is_empty() {
            let finding = self.legacy(survey, &[])?;
            if finding.detection.sure && matches!(finding.obstacle, Some(Obstacle::Mixed { .. })) {
                return Ok(finding);
            }
        }
        Ok(Detection::plain(Encoding::UTF_8, basis).into())
    }

    /// `detection` and `verdict` are about the lines that are not UTF-8.
    pub(super) fn check_for_mixing(
        &mut self,
        detection: Detection,
        verdict: &Verdict,
        Survey { sample, utf8_lines, is_cut_utf8, .. }: Survey,
    ) -> io::Result<Finding> {
        let Some(legacy) = detection.encoding.filter(|&found| found != Encoding::UTF_8) else {
            // Even noise has a few short lines that are valid by chance.
            let is_vouched_for = utf8_lines.len() >= sample.high_bytes;
            return Ok(if is_vouched_for { Detection::utf8() } else { detection }.into());
        };
        let Some(offset) = utf8_lines.first_genuine(self.model, legacy, self.source)? else {
            return Ok(detection.into());
        };
        let is_stray_byte = sample.high_bytes == 1
            && (!verdict.is_sure() || sample.whole_words().all(Word::stands_alone));
        if verdict.winner() == Encoding::UTF_8 || is_stray_byte || is_cut_utf8 {
            return Ok(Detection::utf8().into());
        }
        let line = self.source.line_at(offset)?;
        Ok(Finding { obstacle: Some(Obstacle::Mixed { line, offset }), ..detection.into() })
    }
}
