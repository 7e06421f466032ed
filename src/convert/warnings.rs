//! The stage that watches for what a reader of the output should know.

use super::admission::Plan;
use super::records::Records;
use super::{Warning, WarningCode};
use crate::edit::double_encoded::Watch;
use crate::encoding::Encoding;
use crate::proof::Passage;

pub struct Lookout {
    /// How many U+FFFD the text holds, if the source encoding has that character.
    replacements: Option<u64>,
    double_encoding: Option<Watch>,
    /// Of the source and of the output, while the source's records have one length.
    records: Option<(Records, Records)>,
}

impl Lookout {
    pub fn new(plan: &Plan) -> Self {
        let (source, output) = (plan.source.encoding, plan.output.encoding);
        let output_bom = output.bom().filter(|_| plan.output.bom).map_or(0, <[u8]>::len);
        let has_unicode = source.is_unicode() || plan.source.mixes_lines;
        let has_replacement = has_unicode || [Encoding::GB18030, Encoding::GBK].contains(&source);
        Self {
            replacements: has_replacement.then_some(0),
            double_encoding: has_unicode.then(Watch::default),
            records: Records::new(source, plan.bom as usize).zip(Records::new(output, output_bom)),
        }
    }

    pub fn run(&mut self, passage: &Passage) {
        if let Some(count) = &mut self.replacements {
            *count += memchr::memmem::find_iter(passage.text.as_bytes(), "\u{FFFD}").count() as u64;
        }
        if let Some(watch) = &mut self.double_encoding {
            watch.feed(passage.final_text());
        }
        if let Some((source, output)) = &mut self.records {
            source.feed(&passage.source, passage.last);
            output.feed(&passage.output, passage.last);
            self.records.take_if(|(source, _)| source.is_uneven());
        }
    }

    /// `replaced` of the U+FFFD in the text stand for invalid bytes.
    pub fn conclude(self, replaced: u64, warnings: &mut Vec<Warning>) {
        let mut warn = |code, message| warnings.push(Warning { code, message });
        if let Some(count) = self.replacements.filter(|&count| count > replaced) {
            let count = count - replaced;
            let message =
                format!("the source holds {count} U+FFFD, so text was lost before it came");
            warn(WarningCode::AlreadyDamaged, message);
        }
        if self.double_encoding.is_some_and(|watch| watch.found()) {
            let message = "the text looks like UTF-8 that was encoded twice; \
                           add double-encoded to repair to mend it";
            warn(WarningCode::DoubleEncoded, message.into());
        }
        if let Some((source, output)) = self.records
            && let Some(length) = source.fixed_length()
            && output.fixed_length() != Some(length)
        {
            let message = format!(
                "every record of the source has {length} bytes, but not so in the output; \
                 a reader that counts bytes will misplace fields"
            );
            warn(WarningCode::RecordLength, message);
        }
    }
}
