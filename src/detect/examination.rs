//! The order in which the evidence is weighed.

use std::io;
use std::ops::ControlFlow;

use super::model::Model;
use super::priors::{Priors, stand_in};
use super::source::Source;
use super::statistics::{SURE, Verdict, logistic, rounded};
use super::survey::Survey;
use super::utf8_lines::Judge;
use super::wide::{self, NOISY_BYTE, TEXT_BYTE};
use super::words::Word;
use super::{
    Basis, Candidate, Detection, Finding, Hints, Obstacle, big5, binary, preview, seven_bit,
};
use crate::encoding::Encoding;
use crate::markup;

/// Valid UTF-8 with more high bytes than this is not so by chance.
const THIN: usize = 24;
/// The odds on UTF-8 for a file that is valid in it.
const VALID_UTF8: f32 = 100.0;
/// The log odds against UTF-16 with no mark, when the other choice is text, and when it is not.
const UNMARKED: f32 = 5.0;
const UNMARKED_OR_BINARY: f32 = 2.0;
/// What it is worth that the user or the transport names UTF-16.
const NAMED_WIDE: f32 = 15.0;

/// The examination of one file that has no byte order mark.
pub struct Examination<'a, 'f> {
    pub model: &'a Model<'a>,
    pub hints: &'a Hints,
    pub source: &'a mut Source<'f>,
}

impl Examination<'_, '_> {
    pub fn run(&mut self) -> io::Result<Finding> {
        let Source { end, len, .. } = *self.source;
        if let Some(format) = binary::format(self.source.head(1)) {
            return Ok(Finding::binary(Some(format)));
        }
        if let Some(wide) = wide::by_zeros(self.source) {
            let basis = if self.hints.from == Some(wide) { Basis::Named } else { Basis::Structure };
            return Ok(Detection::plain(wide, basis).into());
        }
        let survey = Survey::of(self.source, self.hints.from.is_some())?;
        let is_binary = survey.has_nul || end == 0 && len > 0;
        let (finding, high_byte) = match self.hints.from {
            Some(from) if is_wide(from) => return Ok(self.named_wide(from, &survey)),
            _ if is_binary => (Finding::binary(None), NOISY_BYTE),
            Some(from) => (self.named(from, survey)?, TEXT_BYTE),
            None => self.unnamed(survey)?,
        };
        Ok(self.as_utf16(&finding, high_byte).map_or(finding, Finding::from))
    }

    /// The answer that the file is UTF-16, if it reads better so than as `other` has it.
    fn as_utf16(&self, other: &Finding, high_byte: f32) -> Option<Detection> {
        let head = self.source.head(2);
        let reading = wide::Reading::of(self.model, head)?;
        let other = &other.detection;
        let mut log_odds = reading.advantage(high_byte);
        log_odds -= if other.encoding.is_some() { UNMARKED } else { UNMARKED_OR_BINARY };
        log_odds -= (self.source.len % 2) as f32 * UNMARKED;
        if self.hints.environment.transport().is_some_and(is_wide)
            || self.hints.candidates.contains(&reading.encoding)
        {
            log_odds += NAMED_WIDE;
        } else if matches!(other.basis, Basis::Named | Basis::Declaration) {
            log_odds -= NAMED_WIDE;
        }
        let probability = logistic(log_odds);
        if probability <= 0.5 || self.source.end == 0 {
            return None;
        }
        let mut detection = Detection::plain(reading.encoding, Basis::Statistics);
        detection.probability = rounded(probability);
        // Printable ASCII is never given up unattended.
        let is_printable = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let could_be_ascii = other.basis == Basis::Ascii && head.iter().all(is_printable);
        detection.sure = probability >= SURE.into() && !could_be_ascii;
        if !detection.sure {
            detection.preview = Some(preview::start(reading.encoding, head));
            let rival = other.encoding.map(|rival| Candidate::new(rival, 1.0 - probability, head));
            detection.candidates.extend(rival);
        }
        Some(detection)
    }

    /// A named UTF-16 or UTF-32 stands, unless the file is UTF-8 and reads better so.
    fn named_wide(&self, from: Encoding, survey: &Survey) -> Finding {
        let reading = wide::Reading::of(self.model, self.source.head(2));
        let reads_wide = reading.is_some_and(|reading| reading.advantage(TEXT_BYTE) > -UNMARKED);
        if survey.is_utf8 && !survey.has_nul && !reads_wide && self.source.end == self.source.len {
            return Detection::plain(Encoding::UTF_8, Basis::Structure).into();
        }
        Detection::plain(from, Basis::Named).into()
    }

    fn named(&mut self, from: Encoding, survey: Survey) -> io::Result<Finding> {
        let named = Detection::plain(from, Basis::Named);
        let utf8 = Detection::plain(Encoding::UTF_8, Basis::Structure);
        if survey.is_ascii() {
            // EBCDIC has no letters or digits below 0x80, and no use for these two.
            let has_gaps = memchr::memchr2(b' ', b'\n', self.source.head(1)).is_some();
            return Ok(if from.is_ebcdic() && has_gaps { utf8 } else { named }.into());
        }
        if from == Encoding::UTF_8 || survey.utf8_lines.is_empty() {
            return Ok(named.into());
        }
        if survey.is_utf8 {
            let sample = survey.utf8_lines.sample(4 * THIN);
            let mut judge = Judge::new(self.model, from);
            let advantage: f32 = sample.whole_words().map(|word| judge.advantage_on(word)).sum();
            return Ok(if advantage >= 0.0 { utf8 } else { named }.into());
        }
        let verdict = Verdict::of(&survey.sample, &Priors::neutral(self.model).among(&[from]), &[]);
        self.check_for_mixing(named, &verdict, survey)
    }

    /// The finding, and what a high byte costs in its text.
    fn unnamed(&mut self, survey: Survey) -> io::Result<(Finding, f32)> {
        let needs_none = survey.is_ascii() && !survey.has_tilde_brace;
        let declared = if needs_none { Vec::new() } else { self.declarations()? };
        if survey.is_seven_bit()
            && let Some(found) = seven_bit::examine(self.model, &survey, &declared, self.source)?
        {
            return Ok((found, TEXT_BYTE));
        }
        if survey.is_ascii() {
            return Ok((Detection::plain(Encoding::UTF_8, Basis::Ascii).into(), TEXT_BYTE));
        }
        let (mut finding, high_byte) = if survey.is_utf8 {
            (self.valid_utf8(&survey, &declared)?.into(), TEXT_BYTE)
        } else {
            self.legacy(survey, &declared)?
        };
        if let (Some(&wrong), Some(found)) = (declared.first(), finding.detection.encoding)
            && declared.iter().all(|&each| stand_in(each) != stand_in(found))
        {
            finding.overruled = Some(format!("it is declared to be {wrong}, but reads as {found}"));
        }
        Ok((finding, high_byte))
    }

    /// What the transport says of the file, then what the file says of itself.
    fn declarations(&mut self) -> io::Result<Vec<Encoding>> {
        let own = markup::declared(self.hints.kind, self.source.rewound()?)?;
        let both = [self.hints.environment.transport(), own].into_iter().flatten();
        Ok(both.map(Encoding::widest).collect())
    }

    fn valid_utf8(&mut self, survey: &Survey, declared: &[Encoding]) -> io::Result<Detection> {
        let sample = survey.utf8_lines.sample(THIN);
        let mut priors = Priors::new(self.model, self.hints, declared);
        priors.favour(Encoding::UTF_8, VALID_UTF8);
        if sample.high_bytes > THIN || declared.contains(&Encoding::UTF_8) {
            priors = priors.among(&[]);
        }
        let verdict = Verdict::of(&sample, &priors, declared);
        let is_utf8 = verdict.winner() == Encoding::UTF_8;
        if is_utf8 || !verdict.outclasses(Encoding::UTF_8) {
            let language = verdict.language.clone().filter(|_| is_utf8 && verdict.fit > 0.5);
            return Ok(Detection {
                language,
                ..Detection::plain(Encoding::UTF_8, Basis::Structure)
            });
        }
        // Without a hint, a few characters are never enough to be sure that UTF-8 is chance.
        let is_hinted = verdict.is_declared
            || !self.hints.candidates.is_empty()
            || !self.hints.languages.is_empty();
        let verdict = if is_hinted { verdict } else { verdict.doubted(Encoding::UTF_8) };
        verdict.detection(&sample, self.source)
    }

    fn legacy(&mut self, survey: Survey, declared: &[Encoding]) -> io::Result<(Finding, f32)> {
        // A file with no line of UTF-8 has already contradicted a claim to be UTF-8.
        let is_credible =
            |&each: &Encoding| each != Encoding::UTF_8 || !survey.utf8_lines.is_empty();
        let credible: Vec<_> = declared.iter().copied().filter(is_credible).collect();
        let priors = Priors::new(self.model, self.hints, &credible);
        let verdict = Verdict::of(&survey.sample, &priors, &credible);
        if !verdict.is_sure() && binary::looks_like_ebcdic(self.source.head(1)) {
            return Ok((self.ebcdic(), TEXT_BYTE));
        }
        let mut detection = verdict.detection(&survey.sample, self.source)?;
        let winner = verdict.winner();
        let named = self.hints.candidates.iter().map(|candidate| candidate.widest());
        let named: Vec<_> = named.filter(|&each| stand_in(each) == stand_in(winner)).collect();
        if let [only] = named[..] {
            detection.encoding = Some(only);
        } else if stand_in(winner) == Encoding::BIG5 {
            let environment = &self.hints.environment;
            let customary = [environment.parent, environment.cached, environment.default];
            let hinted: Vec<_> =
                credible.into_iter().chain(customary.into_iter().flatten()).collect();
            detection = big5::refine(self.model, detection, &hinted, self.source)?;
        } else if winner == Encoding::GBK && survey.sample.has_four_byte_code() {
            detection.encoding = Some(Encoding::GB18030);
        }
        let high_byte = if verdict.fit > 0.5 { TEXT_BYTE } else { NOISY_BYTE };
        Ok((self.check_for_mixing(detection, &verdict, survey)?, high_byte))
    }

    fn ebcdic(&self) -> Finding {
        let mut named = self.hints.candidates.iter().filter(|candidate| candidate.is_ebcdic());
        if let (Some(&only), None) = (named.next(), named.next()) {
            return Detection::plain(only, Basis::Named).into();
        }
        let start = self.source.head(1);
        let guess = Detection {
            sure: false,
            probability: 0.5,
            preview: Some(preview::start(Encoding::IBM037, start)),
            ..Detection::plain(Encoding::IBM037, Basis::Statistics)
        };
        let what = "it looks like EBCDIC; name its code page with from, such as IBM037 or IBM500";
        Finding::unsupported(guess, what)
    }

    /// Looks for true UTF-8 in a file of which `verdict` has judged the other lines. If there is
    /// some, the file is either mixed or damaged UTF-8.
    fn check_for_mixing(
        &mut self,
        detection: Detection,
        verdict: &Verdict,
        survey: Survey,
    ) -> io::Result<Finding> {
        let utf8 = Detection::plain(Encoding::UTF_8, Basis::Structure);
        let Some(legacy) = detection.encoding.filter(|&found| found != Encoding::UTF_8) else {
            // Noise has a few short lines that are valid by chance.
            let is_vouched_for = survey.utf8_lines.len() >= survey.sample.high_bytes;
            return Ok(if is_vouched_for { utf8 } else { detection }.into());
        };
        let genuine = survey.utf8_lines.first_genuine(self.model, legacy, self.source)?;
        let Some(offset) = genuine else { return Ok(detection.into()) };
        let is_stray_byte = survey.sample.high_bytes == 1
            && (!verdict.is_sure() || survey.sample.whole_words().all(Word::stands_alone));
        if verdict.winner() == Encoding::UTF_8 || is_stray_byte || survey.is_cut_utf8 {
            return Ok(utf8.into());
        }
        let mut line = 1;
        self.source.scan(0, |block, start| {
            let before = &block[..block.len().min((offset - start) as usize)];
            line += bytecount::count(before, b'\n') as u64;
            if before.len() < block.len() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(Finding { obstacle: Some(Obstacle::Mixed { line, offset }), ..detection.into() })
    }
}

fn is_wide(encoding: Encoding) -> bool {
    encoding.is_unicode() && encoding != Encoding::UTF_8
}
