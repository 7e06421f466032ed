//! The one pass over the whole file. Each block is read once, and searched while it is in cache.

pub mod sample;
pub mod separator;
pub mod source;
pub mod utf8_lines;
pub mod words;

use std::io;
use std::ops::ControlFlow;

use memchr::memmem;

use sample::Sample;
use source::Source;
use utf8_lines::Utf8Lines;

/// A seven-bit file may have this many high bytes, as damage.
const STRAY_BYTES: usize = 2;

/// What the whole file holds, its padding aside.
pub struct Survey {
    /// If so, the survey stopped there.
    pub has_nul: bool,
    pub is_utf8: bool,
    /// Whether its only fault as UTF-8 is an unfinished last character.
    pub is_cut_utf8: bool,
    /// Whether ISO 2022 escapes, or HZ's, were met while the file still looked seven-bit.
    pub has_designation: bool,
    pub has_tilde_brace: bool,
    /// Words from the lines that are not UTF-8.
    pub sample: Sample,
    /// The first lines that are UTF-8 and not ASCII.
    pub utf8_lines: Utf8Lines,
}

impl Survey {
    /// Surveys from `start` on. When the encoding `is_named`, the sample need not see every byte
    /// value.
    pub fn of(source: &mut Source, start: u64, is_named: bool) -> io::Result<Self> {
        let mut survey = Self {
            has_nul: false,
            is_utf8: true,
            is_cut_utf8: false,
            has_designation: false,
            has_tilde_brace: false,
            sample: Sample::new(),
            utf8_lines: Utf8Lines::default(),
        };
        source.scan(start, |block, offset| {
            survey.has_nul = memchr::memchr(0, block).is_some();
            if survey.has_nul {
                return ControlFlow::Break(());
            }
            if !block.is_ascii() {
                let fault = simdutf8::compat::from_utf8(block).err();
                let is_utf8 = fault.is_none();
                let is_cut = fault.is_some_and(|fault| fault.error_len().is_none());
                survey.is_cut_utf8 = survey.is_utf8 && is_cut;
                if !is_utf8 && (survey.is_utf8 || !is_named) {
                    survey.sample.add_legacy_lines(block, offset);
                }
                survey.is_utf8 &= is_utf8;
                survey.utf8_lines.add(block, offset, is_utf8);
            }
            if !is_named && survey.is_seven_bit() && memchr::memchr2(0x1B, b'~', block).is_some() {
                let holds = |escape: &[u8]| memmem::find(block, escape).is_some();
                survey.has_designation |= holds(b"\x1B$") || holds(b"\x1B(I");
                survey.has_tilde_brace |= holds(b"~{");
            }
            ControlFlow::Continue(())
        })?;
        if !survey.is_utf8 {
            survey.sample.separator = separator::find(source.head(1));
        }
        Ok(survey)
    }

    pub fn is_ascii(&self) -> bool {
        self.is_utf8 && self.utf8_lines.is_empty()
    }

    /// Whether it is ASCII but for a stray byte or two.
    pub fn is_seven_bit(&self) -> bool {
        self.utf8_lines.is_empty() && self.sample.high_bytes <= STRAY_BYTES
    }
}
