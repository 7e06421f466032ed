//! UTF-16 that neither a mark nor its zeros give away, and UTF-16 that is only part of a file.

use std::io;

use super::Examination;
use crate::detect::statistics::{SURE, logistic, rounded};
use crate::detect::structure::wide::{self, NOISY_BYTE, TEXT_BYTE};
use crate::detect::{Basis, Candidate, Detection, Finding, preview};
use crate::encoding::Encoding;

/// The log odds against it when the other answer is text, and when that is binary.
const RATHER_THAN_TEXT: f32 = 5.0;
const RATHER_THAN_BINARY: f32 = 2.0;
/// The log odds against a file that ends inside a code unit.
const ODD_LENGTH: f32 = 5.0;
/// What it is worth that one of the two answers was named or declared.
const NAMED: f32 = 15.0;

impl Examination<'_, '_> {
    /// A program that appends to another's log may not share its width. Any two bytes are valid
    /// UTF-16, so no decoder would object to its lines. They are sought at both ends of the file.
    pub(super) fn check_for_narrow_lines(&mut self, finding: Finding) -> io::Result<Finding> {
        let found = finding.detection.encoding;
        if self.hints.obey || !matches!(found, Some(Encoding::UTF_16LE | Encoding::UTF_16BE)) {
            return Ok(finding);
        }
        let (head, end) = (self.source.head(2), self.source.end);
        let tail = end.saturating_sub(head.len() as u64).next_multiple_of(2)..end;
        let is_mixed = wide::has_narrow_lines(self.model, head)
            || tail.start > 0 && wide::has_narrow_lines(self.model, &self.source.read(tail)?);
        let what = "only part of it is UTF-16, as when two programs append to one log; \
                    split it, or have both write one encoding";
        Ok(match is_mixed {
            true => Finding { bom: finding.bom, ..Finding::unsupported(finding.detection, what) },
            false => finding,
        })
    }

    /// The answer that the file is UTF-16, if it reads better so than as `other` has it.
    pub(super) fn utf16_instead_of(&self, other: &Detection) -> Option<Detection> {
        let head = self.source.head(2);
        let reading = wide::Reading::of(self.model, head)?;
        let mut log_odds = match other.encoding {
            Some(_) if other.probability > 0.5 => reading.advantage(TEXT_BYTE) - RATHER_THAN_TEXT,
            Some(_) => reading.advantage(NOISY_BYTE) - RATHER_THAN_TEXT,
            None => reading.advantage(NOISY_BYTE) - RATHER_THAN_BINARY,
        };
        log_odds -= (self.source.len % 2) as f32 * ODD_LENGTH;
        if self.hints.environment.transport().is_some_and(Encoding::is_wide)
            || self.hints.candidates.contains(&reading.encoding)
        {
            log_odds += NAMED;
        } else if matches!(other.basis, Basis::Named | Basis::Declaration) {
            log_odds -= NAMED;
        }
        let probability = logistic(log_odds);
        if probability <= 0.5 || head.is_empty() {
            return None;
        }
        // Printable ASCII is never given up unattended.
        let is_printable = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let could_be_ascii = other.basis == Basis::Ascii && head.iter().all(is_printable);
        let mut detection = Detection {
            sure: probability >= SURE.into() && !could_be_ascii,
            probability: rounded(probability),
            ..Detection::plain(reading.encoding, Basis::Statistics)
        };
        if !detection.sure {
            detection.preview = Some(preview::start(reading.encoding, head));
            let rival = other.encoding.map(|rival| Candidate::new(rival, 1.0 - probability, head));
            detection.candidates.extend(rival);
        }
        Some(detection)
    }
}
