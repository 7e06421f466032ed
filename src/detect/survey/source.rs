//! Reads a file in blocks that end where lines do. A small file is read once.

use std::borrow::Cow;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{ControlFlow, Range};

use super::words::starts_pair;

/// Small enough to stay in the processor's cache while several searches pass over it.
const BLOCK: usize = 128 << 10;
/// How much of the start shows a magic number, or the zeros of UTF-16.
const HEAD: u64 = 4096;

pub trait Input: Read + Seek {}
impl<T: Read + Seek> Input for T {}

/// The file under examination.
pub struct Source<'a> {
    input: &'a mut dyn Input,
    first_block: Vec<u8>,
    /// The file's length.
    pub len: u64,
    /// Its length without its final NULs.
    pub end: u64,
}

impl<'a> Source<'a> {
    pub fn open(input: &'a mut dyn Input) -> io::Result<Self> {
        let len = input.seek(SeekFrom::End(0))?;
        let mut source = Self { input, first_block: Vec::new(), len, end: len };
        source.first_block = source.read(0..BLOCK as u64)?.into_owned();
        while source.end > 0 {
            let start = source.end.saturating_sub(BLOCK as u64);
            let last = source.read(start..source.end)?.iter().rposition(|&byte| byte != 0);
            source.end = last.map_or(start, |at| start + at as u64 + 1);
            if last.is_some() {
                break;
            }
        }
        Ok(source)
    }

    /// The first bytes. Of the final NULs it has only those that complete a `unit` of bytes.
    pub fn head(&self, unit: u64) -> &[u8] {
        &self.first_block[..self.end.next_multiple_of(unit).min(HEAD).min(self.len) as usize]
    }

    /// The file from its start.
    pub fn rewound(&mut self) -> io::Result<impl Read> {
        if (self.first_block.len() as u64) < self.len {
            self.input.seek(SeekFrom::Start(self.first_block.len() as u64))?;
        }
        let rest = self.len - self.first_block.len() as u64;
        Ok(self.first_block.as_slice().chain((&mut *self.input).take(rest)))
    }

    /// The bytes in `range`, as far as the file goes.
    pub fn read(&mut self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let range = range.start..range.end.min(self.len);
        if range.end <= self.first_block.len() as u64 {
            return Ok(self.first_block[range.start as usize..range.end as usize].into());
        }
        let mut bytes = vec![0; (range.end - range.start) as usize];
        self.fill(range.start, &mut bytes)?;
        Ok(bytes.into())
    }

    /// Shows `visit` the text from `offset` on, block by block, each with its own offset.
    pub fn scan(
        &mut self,
        mut offset: u64,
        mut visit: impl FnMut(&[u8], u64) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let mut buffer = Vec::new();
        while offset < self.end {
            let end = self.end.min(offset + BLOCK as u64);
            let mut block = if end <= self.first_block.len() as u64 {
                &self.first_block[offset as usize..end as usize]
            } else {
                buffer.resize((end - offset) as usize, 0);
                self.fill(offset, &mut buffer)?;
                &buffer
            };
            if end < self.end {
                block = &block[..clean_end(block)];
            }
            if visit(block, offset).is_break() {
                break;
            }
            offset += block.len() as u64;
        }
        Ok(())
    }

    /// The number of the line that holds `offset`, counted from 1.
    pub fn line_at(&mut self, offset: u64) -> io::Result<u64> {
        let mut line = 1;
        self.scan(0, |block, start| {
            let before = &block[..(offset - start).min(block.len() as u64) as usize];
            line += bytecount::count(before, b'\n') as u64;
            if before.len() < block.len() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(line)
    }

    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.input.seek(SeekFrom::Start(offset))?;
        self.input.read_exact(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                io::Error::new(error.kind(), "the file ended before its stated length")
            }
            _ => error,
        })
    }

    /// The length of the final NULs and of a Ctrl-Z before them, given how that is written.
    pub fn padding(&mut self, ctrl_z: &[u8]) -> io::Result<u64> {
        let unit = ctrl_z.len() as u64;
        let end = self.end.next_multiple_of(unit);
        if end >= self.len {
            return Ok(0);
        }
        let has_ctrl_z = *self.read(end.saturating_sub(unit)..end)? == *ctrl_z;
        Ok(self.len - end + if has_ctrl_z { unit } else { 0 })
    }
}

/// Where to end a full block: after a line, or else after a word, or else after a character.
fn clean_end(block: &[u8]) -> usize {
    let half = block.len() / 2;
    let gap = memchr::memrchr(b'\n', &block[half..])
        .or_else(|| block[half..].iter().rposition(|&byte| byte < b'0'));
    if let Some(gap) = gap {
        return half + gap + 1;
    }
    // Of the last few starts of double-byte characters, one is a start in UTF-8 too.
    let last = block.len() - 1 - usize::from(!starts_pair(block, block.len() - 1));
    let mut starts = (0..4).map(|back| last - 2 * back).chain(last - 3..last);
    let suits_utf8 = |&at: &usize| !matches!(block[at], 0x80..=0xBF);
    let is_utf8 = simdutf8::compat::from_utf8(block).err().is_none_or(|e| e.error_len().is_none());
    starts.find(suits_utf8).filter(|_| is_utf8).unwrap_or(last)
}
