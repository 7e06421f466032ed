//! Proves that the bytes for the output read back as the edited text.

use super::{Algorithm, Digest, Failure, Hasher, Leftover, Passage, Position};
use crate::encoding::{Decoder, Encoding};
use crate::markup::Kind;

/// How an output is said to have been written.
#[derive(Clone, Copy, Debug)]
pub struct OutputClaim {
    /// Its encoding.
    pub encoding: Encoding,
    /// Whether it starts with a byte order mark.
    pub bom: bool,
    /// Its kind, which tells who will read it.
    pub kind: Kind,
    /// Whether the user chose to leave its declarations, right or wrong.
    pub keeps_declarations: bool,
    /// The checksum that will identify it.
    pub checksum: Algorithm,
}

const LONGEST_BOM: usize = 4;

pub(super) struct OutputCheck {
    claim: OutputClaim,
    decoder: Decoder,
    hasher: Hasher,
    /// The output's first bytes, where a reader looks for a byte order mark.
    head: Vec<u8>,
    /// The end of the output so far, if it stops inside a character.
    unread: Vec<u8>,
    /// Whichever of the two is ahead keeps its lead here; the other is empty.
    expected: String,
    found: String,
    at: Position,
    bytes_proven: u64,
    characters: u64,
    ended: bool,
}

impl OutputCheck {
    pub fn new(claim: OutputClaim) -> Self {
        Self {
            claim,
            decoder: claim.encoding.decoder(),
            hasher: Hasher::new(claim.checksum),
            head: Vec::new(),
            unread: Vec::new(),
            expected: String::new(),
            found: String::new(),
            at: Position::default(),
            bytes_proven: 0,
            characters: 0,
            ended: false,
        }
    }

    pub fn check(&mut self, passage: &Passage) -> Result<(), Failure> {
        let (text, mut bytes) = (passage.final_text(), &passage.output[..]);
        self.hasher.update(bytes);
        let first = self.head.is_empty();
        self.head.extend(bytes.iter().take(LONGEST_BOM - self.head.len()));
        if first && self.claim.bom {
            let bom = self.claim.encoding.bom().and_then(|bom| bytes.strip_prefix(bom));
            bytes = bom.ok_or_else(|| Failure::overall("the byte order mark is missing"))?;
        }
        self.ended = passage.last;

        let level = self.unread.is_empty() && self.expected.is_empty() && self.found.is_empty();
        if level && self.claim.encoding == Encoding::UTF_8 && bytes == text.as_bytes() {
            // The text is kept in UTF-8, so here the weight rests on the check of the source.
            self.pass(text);
            return Ok(());
        }
        self.read_back(bytes, passage.last)?;
        if self.expected.is_empty() && self.found == text {
            self.found.clear();
            self.pass(text);
            return Ok(());
        }
        self.expected.push_str(text);
        let common = self.expected.len().min(self.found.len());
        if passage.last && self.expected != self.found
            || self.expected.as_bytes()[..common] != self.found.as_bytes()[..common]
        {
            return Err(Failure::difference(self.at, &self.expected, &self.found));
        }
        let lead = self.expected.split_off(common);
        let agreed = std::mem::replace(&mut self.expected, lead);
        self.pass(&agreed);
        self.found.drain(..common);
        Ok(())
    }

    pub fn has_bom(&self) -> bool {
        self.claim.bom
    }

    /// The output's digest and its count of characters, if it holds all `offered` bytes of text.
    pub fn conclude(self, offered: u64) -> Result<(Digest, u64), Failure> {
        if !self.ended || self.bytes_proven != offered {
            return Err(Failure::at(self.at, "the output ends before the text does"));
        }
        match Encoding::for_bom(&self.head) {
            Some((named, _)) if named != self.claim.encoding => Err(Failure::overall(format!(
                "the output starts like a byte order mark, so readers would take it for {named}"
            ))),
            _ => Ok((self.hasher.digest(), self.characters)),
        }
    }

    fn read_back(&mut self, bytes: &[u8], last: bool) -> Result<(), Failure> {
        let bytes = self.unread.rejoin(bytes);
        let decoded = self.decoder.decode(&bytes, last, &mut self.found);
        if decoded.malformed.is_some() {
            let problem = format!("the output is not valid {}", self.claim.encoding);
            return Err(Failure::at(self.at.after(&self.found), problem));
        }
        self.unread = bytes[decoded.read..].to_vec();
        Ok(())
    }

    fn pass(&mut self, text: &str) {
        self.at = self.at.after(text);
        self.bytes_proven += text.len() as u64;
        self.characters += bytecount::num_chars(text.as_bytes()) as u64;
    }
}
