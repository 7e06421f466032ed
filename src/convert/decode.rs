//! The stage that turns source bytes into text, and notes those that mean nothing.

use super::admission::Plan;
use super::{Reason, ReasonCode};
use crate::detect;
use crate::encoding::{Decoder, Encoding};
use crate::proof::{Leftover, Passage, Position, Reading, Run, SourceClaim};

/// How much of a line is looked at to tell whether it is UTF-8.
const LINE_SAMPLE: usize = 4096;

pub struct Decode {
    claim: SourceClaim,
    decoder: Decoder,
    text_start: u64,
    text_end: u64,
    /// Read, but not yet decoded; and where that begins in the source.
    unread: Vec<u8>,
    offset: u64,
    position: Position,
    /// In a mixed file, the encoding of the line under way.
    line_encoding: Option<Encoding>,
    replaced: u64,
    faults: Option<Faults>,
}

/// The bytes that hold the file.
struct Faults {
    count: u64,
    first: Vec<u8>,
    position: Position,
    offset: u64,
    cut: bool,
}

impl Decode {
    pub fn new(plan: &Plan) -> Self {
        Self {
            claim: plan.source,
            decoder: plan.source.encoding.decoder(),
            text_start: plan.bom,
            text_end: plan.source.bytes - plan.padding,
            unread: Vec::new(),
            offset: 0,
            position: Position::default(),
            line_encoding: None,
            replaced: 0,
            faults: None,
        }
    }

    pub fn run(&mut self, passage: &mut Passage) {
        let Passage { source, runs, text, start, .. } = passage;
        runs.clear();
        text.clear();
        *start = self.position;
        let joined = self.unread.rejoin(source);
        let mut bytes = &*joined;
        while let Some(run) = self.next_run(bytes, text) {
            bytes = &bytes[run.bytes..];
            self.offset += run.bytes as u64;
            match runs.last_mut() {
                Some(open) if open.reading == run.reading => {
                    open.bytes += run.bytes;
                    open.text += run.text;
                }
                _ => runs.push(run),
            }
        }
        self.unread = bytes.to_vec();
        self.position = self.position.after(text);
    }

    /// How many U+FFFD in the text are ours.
    pub fn replaced(&self) -> u64 {
        self.replaced
    }

    /// Whether the file will be held. It is still read to its end, to count the faults.
    pub fn has_failed(&self) -> bool {
        self.faults.is_some()
    }

    pub fn reason(&self) -> Option<Reason> {
        let Faults { count, first, position, offset, cut } = self.faults.as_ref()?;
        let encoding = self.claim.encoding;
        let first: Vec<_> = first.iter().map(|byte| format!("{byte:02X}")).collect();
        let first = format!("{} at {position} (offset {offset})", first.join(" "));
        let (code, cause, remedy) = match (cut, count) {
            (true, _) => (
                ReasonCode::Truncated,
                format!("it ends inside a character of {encoding}: {first}"),
                "send it again",
            ),
            (_, 1) => (
                ReasonCode::InvalidBytes,
                format!("1 byte sequence is not valid {encoding}: {first}"),
                "name another encoding with from",
            ),
            _ => (
                ReasonCode::InvalidBytes,
                format!("{count} byte sequences are not valid {encoding}, the first {first}"),
                "name another encoding with from",
            ),
        };
        let message = format!("{cause}; {remedy}, or set on-invalid to replace");
        Some(Reason { offset: Some(*offset), ..Reason::new(code, message).at(*position) })
    }

    /// Reads the start of `bytes`, unless more must come first.
    fn next_run(&mut self, bytes: &[u8], text: &mut String) -> Option<Run> {
        let not_text = |reading, bytes| Run { reading, bytes, text: 0 };
        let run = if self.offset < self.text_start {
            let bom = bytes.get(..self.text_start as usize)?;
            not_text(Reading::Bom, bom.len())
        } else if self.offset >= self.text_end {
            not_text(Reading::Padding, bytes.len())
        } else {
            let left = self.text_end - self.offset;
            let last = left <= bytes.len() as u64;
            let bytes = if last { &bytes[..left as usize] } else { bytes };
            if self.claim.mixes_lines {
                self.read_line(bytes, last, text)?
            } else {
                self.read(self.claim.encoding, bytes, last, text)
            }
        };
        (run.bytes > 0).then_some(run)
    }

    fn read_line(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Option<Run> {
        let line = &bytes[..memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1)];
        let whole = last || line.ends_with(b"\n");
        let legacy = self.claim.encoding;
        let encoding = match self.line_encoding {
            Some(encoding) => encoding,
            None if !whole && line.len() <= LINE_SAMPLE => return None,
            None => match line_sample(line) {
                ascii if ascii.is_ascii() => return Some(self.read(legacy, ascii, true, text)),
                sample if detect::line_is_utf8(sample, legacy) => Encoding::UTF_8,
                _ => legacy,
            },
        };
        self.line_encoding = (!whole).then_some(encoding);
        Some(self.read(encoding, line, whole, text))
    }

    fn read(&mut self, encoding: Encoding, bytes: &[u8], last: bool, text: &mut String) -> Run {
        let before = text.len();
        let mut foreign = (encoding != self.claim.encoding).then(|| encoding.decoder());
        let mut read = 0;
        loop {
            let decoder = foreign.as_mut().unwrap_or(&mut self.decoder);
            let decoded = decoder.decode(&bytes[read..], last, text);
            read += decoded.read;
            let Some(malformed) = decoded.malformed else { break };
            let cut = malformed.truncated && self.offset + read as u64 == self.text_end;
            if self.claim.replaces_invalid || self.claim.replaces_cut && cut {
                self.replaced += 1;
            } else {
                let start = read.saturating_sub(malformed.len);
                let faults = self.faults.get_or_insert_with(|| Faults {
                    count: 0,
                    first: bytes[start..read].to_vec(),
                    position: self.position.after(text),
                    offset: self.offset + start as u64,
                    cut,
                });
                faults.count += 1;
            }
            text.push(char::REPLACEMENT_CHARACTER);
        }
        Run { reading: Reading::Text(encoding), bytes: read, text: text.len() - before }
    }
}

/// The start of `line`, cut where it splits no UTF-8 character.
fn line_sample(line: &[u8]) -> &[u8] {
    if line.len() <= LINE_SAMPLE {
        return line;
    }
    let starts_character = |&end: &usize| line[end] & 0xC0 != 0x80;
    &line[..(LINE_SAMPLE - 3..=LINE_SAMPLE).rfind(starts_character).unwrap_or(LINE_SAMPLE)]
}
