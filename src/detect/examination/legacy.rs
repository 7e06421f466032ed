//! A file that is not valid UTF-8, for which statistics decide.

use std::io;

use super::Examination;
use crate::detect::statistics::priors::{Priors, stand_in};
use crate::detect::statistics::{Verdict, big5};
use crate::detect::structure::binary;
use crate::detect::survey::Survey;
use crate::detect::survey::sample::Sample;
use crate::detect::{Basis, Detection, Finding, preview};
use crate::encoding::Encoding;
use crate::sniff::Environment;

impl Examination<'_, '_> {
    pub(super) fn legacy(&mut self, survey: Survey, declared: &[Encoding]) -> io::Result<Finding> {
        // A file with no line of UTF-8 has already contradicted a claim to be UTF-8.
        let mut declared = declared.to_vec();
        declared.retain(|&each| each != Encoding::UTF_8 || !survey.utf8_lines.is_empty());
        let priors = Priors::new(self.model, self.hints, &declared);
        let verdict = Verdict::of(&survey.sample, &priors, &declared);
        if binary::looks_like_ebcdic(self.source.head(1), verdict.is_sure()) {
            return Ok(self.ebcdic());
        }
        let detection = verdict.detection(&survey.sample, self.source)?;
        if let Some(decoy) = verdict.decoy {
            let what = format!(
                "it looks like {decoy}, a code page that charsetd does not read; \
                 convert it with another program, or if that is wrong, name its encoding with from"
            );
            return Ok(Finding::unsupported(detection, &what));
        }
        let detection =
            self.choose_variant(detection, verdict.winner(), &survey.sample, declared)?;
        self.check_for_mixing(detection, &verdict, survey)
    }

    /// Chooses among the encodings for which `winner` stood in the contest.
    fn choose_variant(
        &mut self,
        detection: Detection,
        winner: Encoding,
        sample: &Sample,
        mut hinted: Vec<Encoding>,
    ) -> io::Result<Detection> {
        let named = self.hints.candidates.iter().map(|candidate| candidate.widest());
        let named: Vec<_> = named.filter(|&each| stand_in(each) == stand_in(winner)).collect();
        let variant = match (&named[..], winner) {
            (&[only], _) => only,
            _ if stand_in(winner) == Encoding::BIG5 => {
                let Environment { parent, cached, default, .. } = self.hints.environment;
                hinted.extend([parent, cached, default].into_iter().flatten());
                return big5::refine(self.model, detection, &hinted, self.source);
            }
            (_, Encoding::GBK) if sample.has_four_byte_code() => Encoding::GB18030,
            _ => winner,
        };
        Ok(Detection { encoding: Some(variant), ..detection })
    }

    /// The pages differ in a few signs, which nothing in the file can settle.
    fn ebcdic(&self) -> Finding {
        let mut named = self.hints.candidates.iter().filter(|candidate| candidate.is_ebcdic());
        if let (Some(&only), None) = (named.next(), named.next()) {
            return Detection::plain(only, Basis::Named).into();
        }
        let guess = Detection {
            sure: false,
            probability: 0.5,
            preview: Some(preview::start(Encoding::IBM037, self.source.head(1))),
            ..Detection::plain(Encoding::IBM037, Basis::Statistics)
        };
        let what = "it looks like EBCDIC; name its code page with from, such as IBM037 or IBM500";
        Finding::unsupported(guess, what)
    }
}
