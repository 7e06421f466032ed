//! The order in which the evidence is weighed.

mod legacy;
mod mixed;
mod named;
mod utf16;
mod utf8;

use std::io;

use super::model::Model;
use super::statistics::priors::stand_in;
use super::structure::{binary, seven_bit, wide};
use super::survey::Survey;
use super::survey::source::Source;
use super::{Basis, Detection, Finding, Hints};
use crate::encoding::Encoding;
use crate::markup;

/// The examination of one file.
pub struct Examination<'a, 'f> {
    pub model: &'a Model<'a>,
    pub hints: &'a Hints,
    pub source: &'a mut Source<'f>,
}

impl Examination<'_, '_> {
    pub fn run(&mut self) -> io::Result<Finding> {
        let finding = self.find_encoding()?;
        self.check_for_narrow_lines(finding)
    }

    fn find_encoding(&mut self) -> io::Result<Finding> {
        if let Some((encoding, bom)) = Encoding::for_bom(self.source.head(4)) {
            let finding = if encoding == Encoding::UTF_8 && !self.hints.obey {
                let survey = Survey::of(self.source, bom as u64, false)?;
                self.claimed_utf8(survey, Basis::Bom)?
            } else {
                Detection::plain(encoding, Basis::Bom).into()
            };
            return Ok(Finding { bom, ..finding });
        }
        if let Some(from) = self.hints.from.filter(|_| self.hints.obey) {
            return Ok(Detection::plain(from, Basis::Named).into());
        }
        if let Some(format) = binary::format(self.source.head(1)) {
            return Ok(Finding::binary(Some(format)));
        }
        if let Some(wide) = wide::by_zeros(self.source) {
            let basis = if self.hints.from == Some(wide) { Basis::Named } else { Basis::Structure };
            return Ok(Detection::plain(wide, basis).into());
        }
        let is_named = self.hints.from.is_some_and(|from| from != Encoding::UTF_8);
        let survey = Survey::of(self.source, 0, is_named)?;
        let is_only_nuls = self.source.end == 0 && self.source.len > 0;
        let finding = match self.hints.from {
            Some(from) if from.is_wide() => return Ok(self.named_wide(from, &survey).into()),
            _ if survey.has_nul || is_only_nuls => Finding::binary(None),
            Some(Encoding::UTF_8) => self.claimed_utf8(survey, Basis::Named)?,
            Some(from) => self.named(from, survey)?,
            None => self.unnamed(survey)?,
        };
        // Chinese or Japanese UTF-16 has few zeros or none, so it can pass for any of those.
        Ok(self.utf16_instead_of(&finding.detection).map_or(finding, Finding::from))
    }

    fn unnamed(&mut self, survey: Survey) -> io::Result<Finding> {
        let needs_none = survey.is_ascii() && !survey.has_tilde_brace;
        let declared = if needs_none { Vec::new() } else { self.declarations()? };
        if survey.is_seven_bit()
            && let Some(found) = seven_bit::examine(self.model, &survey, &declared, self.source)?
        {
            return Ok(found);
        }
        if survey.is_ascii() {
            return Ok(Detection::plain(Encoding::UTF_8, Basis::Ascii).into());
        }
        let mut finding = match survey.is_utf8 {
            true => self.valid_utf8(&survey, &declared)?.into(),
            false => self.legacy(survey, &declared)?,
        };
        if let (Some(&wrong), Some(found)) = (declared.first(), finding.detection.encoding)
            && declared.iter().all(|&each| stand_in(each) != stand_in(found))
        {
            finding.overruled = Some(format!("it is declared to be {wrong}, but reads as {found}"));
        }
        Ok(finding)
    }

    /// What the transport says of the file, then what the file says of itself.
    fn declarations(&mut self) -> io::Result<Vec<Encoding>> {
        let own = markup::declared(self.hints.kind, self.source.rewound()?)?;
        let both = [self.hints.environment.transport(), own].into_iter().flatten();
        Ok(both.map(Encoding::widest).collect())
    }
}
