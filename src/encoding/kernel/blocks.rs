//! The conversion loop, 64 bytes at a time. All of it is inlined into one function per
//! instruction set and layout, so that the compiler specializes it for each.

#![allow(unsafe_code)]

use super::layout::Layout;
use super::table::{Entries, Entry, Table};
use crate::encoding::unicode::Order::{Big, Little};

const BLOCK: usize = 64;
pub(super) type Block = [u8; BLOCK];

/// A block and what follows it, so that a block's length can be read from anywhere in the first.
type Window = [u8; 2 * BLOCK];

/// The most that a block writes: an entry for each byte, or a copy that begins after nearly that.
const ROOM: usize = BLOCK * Entry::LONGEST + BLOCK;

/// Up to this many bytes outside ASCII, it is faster to copy the runs between them than to look
/// up every character of the block.
const SPARSE: u32 = 16;

/// Where a conversion ended.
pub(super) struct Stop {
    pub read: usize,
    /// The key of the next character, if the table lacks it.
    pub unknown: Option<u16>,
}

/// `at_least` gives a bit for each byte of a block that is at least the given one.
#[inline(always)]
pub(super) fn convert(
    table: &Table,
    input: &[u8],
    output: &mut Vec<u8>,
    at_least: impl Fn(&Block, u8) -> u64,
) -> Stop {
    use Layout::{DoubleByte, ShiftJis, SingleByte, Utf8, Utf16, Utf32};
    // Each arm makes the layout a constant.
    match table.layout {
        Utf8 => convert_as(Utf8, table, input, output, at_least),
        SingleByte => convert_as(SingleByte, table, input, output, at_least),
        DoubleByte => convert_as(DoubleByte, table, input, output, at_least),
        ShiftJis => convert_as(ShiftJis, table, input, output, at_least),
        Utf16(Little) => convert_as(Utf16(Little), table, input, output, at_least),
        Utf16(Big) => convert_as(Utf16(Big), table, input, output, at_least),
        Utf32(Little) => convert_as(Utf32(Little), table, input, output, at_least),
        Utf32(Big) => convert_as(Utf32(Big), table, input, output, at_least),
    }
}

#[inline(always)]
fn convert_as(
    layout: Layout,
    table: &Table,
    input: &[u8],
    output: &mut Vec<u8>,
    at_least: impl Fn(&Block, u8) -> u64,
) -> Stop {
    let (entries, copies_ascii) = (&*table.entries, table.copies_ascii);
    let input = &input[..input.len() - input.len() % layout.width().unwrap_or(1)];
    let mut padded;
    let mut read = 0;
    while read < input.len() {
        let rest = &input[read..];
        let window: &Window = match rest.first_chunk() {
            Some(window) => window,
            None => {
                // No code ends in a zero, so a cut one is unknown.
                padded = [0; 2 * BLOCK];
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            }
        };
        let block = block_at(window, 0);
        let mut out = Cursor::new(output);
        let high = at_least(block, 0x80);
        if high == 0 && copies_ascii && rest.len() >= BLOCK {
            out.put_run(block, BLOCK);
            read += BLOCK;
            continue;
        }
        let starts = layout.starts(|floor| at_least(block, floor));
        // Where lengths vary, the last character may end beyond the block, so it waits.
        let end = if layout.width().is_some() { BLOCK } else { (starts | 1).ilog2() as usize };
        let end = end.min(rest.len());
        let wanted = starts & u64::MAX.unbounded_shr((BLOCK - end) as u32);
        let result = if copies_ascii && high.count_ones() <= SPARSE {
            convert_sparse(layout, entries, window, starts, wanted & high, end, &mut out)
        } else if let (Some(width), BLOCK) = (layout.width(), end) {
            convert_fixed(layout, entries, window, width, &mut out)
        } else {
            convert_dense(layout, entries, window, wanted, &mut out)
        };
        if let Err(at) = result {
            return Stop { read: read + at, unknown: Some(key_at(layout, window, at)) };
        }
        read += end;
    }
    Stop { read, unknown: None }
}

/// Looks up the `wanted` characters, and copies the ASCII around them, up to `end`. Like its
/// siblings, it fails with the place of the first character that the table lacks.
#[inline(always)]
fn convert_sparse(
    layout: Layout,
    entries: &Entries,
    window: &Window,
    starts: u64,
    wanted: u64,
    end: usize,
    out: &mut Cursor,
) -> Result<(), usize> {
    let mut run = 0;
    for at in Bits(wanted) {
        out.put_run(block_at(window, run), at - run);
        out.put(entries.get(key_at(layout, window, at)).ok_or(at)?);
        run = at + layout.width().unwrap_or(1 + (starts >> at >> 1).trailing_zeros() as usize);
    }
    out.put_run(block_at(window, run), end - run);
    Ok(())
}

/// Looks up the `wanted` characters, ASCII too, which leaves no branch to mispredict.
#[inline(always)]
fn convert_dense(
    layout: Layout,
    entries: &Entries,
    window: &Window,
    wanted: u64,
    out: &mut Cursor,
) -> Result<(), usize> {
    let mut keys = [0; BLOCK];
    for (at, key) in keys.iter_mut().enumerate() {
        *key = key_at(layout, window, at);
    }
    for at in Bits(wanted) {
        out.put(entries.get(keys[at]).ok_or(at)?);
    }
    Ok(())
}

/// Looks up a whole block of characters of one width.
#[inline(always)]
fn convert_fixed(
    layout: Layout,
    entries: &Entries,
    window: &Window,
    width: usize,
    out: &mut Cursor,
) -> Result<(), usize> {
    for index in 0..BLOCK / width {
        out.put(entries.get(key_at(layout, window, index * width)).ok_or(index * width)?);
    }
    Ok(())
}

#[inline(always)]
fn block_at(window: &Window, at: usize) -> &Block {
    window[at..].first_chunk().expect("a place in the first block")
}

#[inline(always)]
fn key_at(layout: Layout, window: &Window, at: usize) -> u16 {
    layout.key([window[at], window[at + 1], window[at + 2], window[at + 3]])
}

/// The places of a mask's bits, lowest first.
struct Bits(u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let at = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(at as usize)
    }
}

/// Appends one block's output. It always stores a whole entry or a whole block, and then counts
/// only the bytes that belong, since a store of fixed length is far cheaper than an exact one.
///
/// It must be given at most one block's worth of characters and runs, which [`ROOM`] holds.
struct Cursor<'a> {
    output: &'a mut Vec<u8>,
    start: *mut u8,
    len: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn new(output: &'a mut Vec<u8>) -> Self {
        output.reserve(ROOM);
        Self { start: output.as_mut_ptr(), len: output.len(), output }
    }

    #[inline(always)]
    fn put(&mut self, entry: Entry) {
        self.store(entry.padded_bytes(), entry.len());
    }

    #[inline(always)]
    fn put_run(&mut self, run: &Block, len: usize) {
        self.store(*run, len);
    }

    #[inline(always)]
    fn store<const N: usize>(&mut self, bytes: [u8; N], len: usize) {
        debug_assert!(len <= N && self.len + N <= self.output.capacity());
        // SAFETY: `ROOM` bytes were reserved, and one block stores nothing beyond them.
        unsafe { self.start.add(self.len).cast::<[u8; N]>().write(bytes) };
        self.len += len;
    }
}

impl Drop for Cursor<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: every byte that was counted was stored, within the capacity.
        unsafe { self.output.set_len(self.len) };
    }
}
