//! Proves that the text is what the source's bytes say.
//!
//! The text is written back in the source encoding and compared with the bytes. Where that gives
//! other bytes, as duplicate codes and damage do, the reference decoder reads them afresh.

use super::{EditCounts, Failure, Leftover, Passage, Position, Reading};
use crate::edit::EditKind;
use crate::encoding::{Decoder, Encoding};

/// How a source is said to have been read.
#[derive(Clone, Copy, Debug)]
pub struct SourceClaim {
    /// Its encoding.
    pub encoding: Encoding,
    /// Its size.
    pub bytes: u64,
    /// Whether invalid bytes may have become U+FFFD.
    pub replaces_invalid: bool,
    /// Whether a character that the end of the file cuts may have become U+FFFD.
    pub replaces_cut: bool,
    /// Whether lines may have been read as UTF-8.
    pub mixes_lines: bool,
    /// Whether padding may have been dropped.
    pub drops_padding: bool,
}

pub(super) struct SourceCheck {
    claim: SourceClaim,
    reference: Decoder,
    /// Read, but not yet in any run.
    unread: Vec<u8>,
    bytes_proven: u64,
    text_proven: u64,
    had_bom: bool,
    padding: u64,
    counts: EditCounts,
    written_back: Vec<u8>,
}

impl SourceCheck {
    pub fn new(claim: SourceClaim) -> Self {
        Self {
            claim,
            reference: claim.encoding.reference_decoder(),
            unread: Vec::new(),
            bytes_proven: 0,
            text_proven: 0,
            had_bom: false,
            padding: 0,
            counts: EditCounts::new(),
            written_back: Vec::new(),
        }
    }

    pub fn check(&mut self, passage: &Passage) -> Result<(), Failure> {
        let joined = self.unread.rejoin(&passage.source);
        let mut bytes = &*joined;
        let mut done = 0;
        for run in &passage.runs {
            let here = || passage.start.after(&passage.text[..done]);
            let (Some(own), Some(text)) =
                (bytes.get(..run.bytes), passage.text.get(done..done + run.text))
            else {
                return Err(Failure::at(here(), "the text runs past the source's bytes"));
            };
            let allowed = match run.reading {
                Reading::Bom => text.is_empty() && self.allows_bom(own),
                Reading::Padding => text.is_empty() && self.allows_padding(own),
                Reading::Text(encoding) => {
                    self.check_text(encoding, own, text, here)?;
                    self.allows_text(encoding, own)
                }
            };
            if !allowed {
                let problem = format!("{} bytes may not be read as {:?}", run.bytes, run.reading);
                return Err(Failure::at(here(), problem));
            }
            bytes = &bytes[run.bytes..];
            done += run.text;
            self.bytes_proven += run.bytes as u64;
        }
        if done < passage.text.len() {
            let at = passage.start.after(&passage.text[..done]);
            return Err(Failure::difference(at, "", &passage.text[done..]));
        }
        self.text_proven += done as u64;
        self.unread = bytes.to_vec();
        Ok(())
    }

    pub fn had_bom(&self) -> bool {
        self.had_bom
    }

    /// How many bytes of text were proven.
    pub fn conclude(self, edits: &mut EditCounts) -> Result<u64, Failure> {
        if self.bytes_proven != self.claim.bytes {
            return Err(Failure::overall(format!(
                "the text accounts for {} of the source's {} bytes",
                self.bytes_proven, self.claim.bytes
            )));
        }
        edits.extend(self.counts);
        edits.insert(EditKind::Padding, self.padding);
        Ok(self.text_proven)
    }

    fn allows_bom(&mut self, bytes: &[u8]) -> bool {
        self.had_bom = true;
        let marked = if self.claim.mixes_lines { Encoding::UTF_8 } else { self.claim.encoding };
        self.bytes_proven == 0 && marked.bom() == Some(bytes)
    }

    fn allows_padding(&mut self, bytes: &[u8]) -> bool {
        const CTRL_Z: u8 = 0x1A;
        // In UTF-32BE, three NULs come before the Ctrl-Z's own byte.
        let ctrl_z_fits = |index: usize| self.padding + (index as u64) < 4;
        let mut indexed = bytes.iter().enumerate();
        let blank = indexed.all(|(index, &b)| b == 0 || b == CTRL_Z && ctrl_z_fits(index));
        self.padding += bytes.len() as u64;
        self.claim.drops_padding && blank
    }

    fn allows_text(&mut self, encoding: Encoding, bytes: &[u8]) -> bool {
        let foreign = encoding != self.claim.encoding;
        if foreign {
            let ends_file = self.bytes_proven + bytes.len() as u64 == self.claim.bytes;
            let unended = ends_file && !bytes.ends_with(b"\n");
            *self.counts.entry(EditKind::MixedLines).or_default() +=
                bytecount::count(bytes, b'\n') as u64 + u64::from(unended);
        }
        (self.padding == 0 || bytes.is_empty())
            && (!foreign || self.claim.mixes_lines && encoding == Encoding::UTF_8)
    }

    fn check_text(
        &mut self,
        encoding: Encoding,
        bytes: &[u8],
        text: &str,
        start: impl Fn() -> Position,
    ) -> Result<(), Failure> {
        if self.writes_back(encoding, text, bytes) {
            return Ok(());
        }
        let mut stateless = encoding.reference_decoder();
        let decoder = if encoding.is_stateful() { &mut self.reference } else { &mut stateless };
        let mut expected = String::new();
        let mut read = 0;
        // A run holds whole characters, so it can be read as if the input ended with it. A shift
        // state must live on, though, so that decoder hears of an end only if something is left.
        let mut last = !encoding.is_stateful();
        loop {
            let decoded = decoder.decode(&bytes[read..], last, &mut expected);
            read += decoded.read;
            match decoded.malformed {
                Some(bad)
                    if self.claim.replaces_invalid || self.claim.replaces_cut && bad.truncated =>
                {
                    expected.push(char::REPLACEMENT_CHARACTER);
                    *self.counts.entry(EditKind::InvalidBytes).or_default() += 1;
                }
                Some(_) => {
                    let problem = format!("the source is not valid {encoding}");
                    return Err(Failure::at(start().after(&expected), problem));
                }
                None if last || read == bytes.len() && expected.len() >= text.len() => break,
                None => last = true,
            }
        }
        if expected == text { Ok(()) } else { Err(Failure::difference(start(), &expected, text)) }
    }

    fn writes_back(&mut self, encoding: Encoding, text: &str, bytes: &[u8]) -> bool {
        if encoding == Encoding::UTF_8 {
            return text.as_bytes() == bytes;
        }
        self.reference.skip_if_written_for(text, bytes, &mut self.written_back)
    }
}
