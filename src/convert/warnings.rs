//! The stage that watches for what a reader of the output should know.

use super::admission::Plan;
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
        Self {
            replacements: (source.is_unicode()
                || source == Encoding::GB18030
                || source == Encoding::GBK)
                .then_some(0),
            double_encoding: source.is_unicode().then(Watch::default),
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
            source.feed(&passage.source);
            output.feed(&passage.output);
            self.records.take_if(|(source, _)| source.uneven);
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

/// The lengths of a file's lines in bytes, without their ends.
struct Records {
    line_feed: u8,
    to_skip: usize,
    open: u64,
    previous_byte: u8,
    first: Option<u64>,
    count: u64,
    uneven: bool,
}

impl Records {
    /// Fewer or shorter lines have one length by chance.
    const FEWEST: u64 = 3;
    const SHORTEST: u64 = 16;

    /// `None` for an encoding in which nobody counts fields in bytes.
    fn new(encoding: Encoding, bom: usize) -> Option<Self> {
        const EBCDIC_LINE_FEED: u8 = 0x25;
        (encoding == Encoding::UTF_8 || !encoding.is_unicode()).then_some(Self {
            line_feed: if encoding.is_ebcdic() { EBCDIC_LINE_FEED } else { b'\n' },
            to_skip: bom,
            open: 0,
            previous_byte: 0,
            first: None,
            count: 0,
            uneven: false,
        })
    }

    fn feed(&mut self, bytes: &[u8]) {
        let skipped = self.to_skip.min(bytes.len());
        self.to_skip -= skipped;
        let mut rest = &bytes[skipped..];
        while !self.uneven && !rest.is_empty() {
            let end = memchr::memchr(self.line_feed, rest);
            let line = &rest[..end.unwrap_or(rest.len())];
            self.open += line.len() as u64;
            self.previous_byte = line.last().copied().unwrap_or(self.previous_byte);
            let Some(end) = end else { break };
            let length = std::mem::take(&mut self.open)
                - u64::from(std::mem::take(&mut self.previous_byte) == b'\r');
            self.uneven = *self.first.get_or_insert(length) != length;
            self.count += 1;
            rest = &rest[end + 1..];
        }
    }

    fn fixed_length(&self) -> Option<u64> {
        self.first.filter(|&length| {
            !self.uneven && self.count >= Self::FEWEST && length >= Self::SHORTEST
        })
    }
}
