//! The conversion loop. All of it is inlined into one function per instruction set and layout, so
//! that the compiler specializes it for each.
//!
//! Mispredicted branches are what makes a converter slow. Where text is nearly ASCII, the loop
//! copies it and branches only for the other characters. Elsewhere it first lists the keys of many
//! characters, ASCII too, and then looks them all up alike.

#![allow(unsafe_code)]

use super::cursor::Cursor;
use super::layout::{Layout, NO_KEY};
use super::table::{Entries, Entry, Table};
use super::vectors::{BLOCK, Bits, Block, Vectors};
use crate::encoding::unicode::Order::{self, Big, Little};

/// A block and what follows it, so that a block's length can be read from anywhere in the first.
type Window = [u8; 2 * BLOCK];

/// A block with up to this many bytes outside ASCII is nearly ASCII.
const SPARSE: u32 = 16;

/// How many blocks' keys are listed before they are looked up.
const BATCH: usize = 8;

/// Where a conversion ended.
pub(super) struct Stop {
    pub read: usize,
    /// The key of the next character, if the table lacks it.
    pub unknown: Option<u16>,
}

#[inline(always)]
pub(super) fn convert(
    vectors: impl Vectors,
    table: &Table,
    input: &[u8],
    output: &mut Vec<u8>,
) -> Stop {
    use Layout::{DoubleByte, ShiftJis, SingleByte, Utf8, Utf16, Utf32};
    let (entries, copies_ascii) = (&*table.entries, table.copies_ascii);
    let converter = |layout| Converter { vectors, layout, table, entries, copies_ascii };
    // Each arm makes the layout a constant.
    match table.input {
        Utf8 => converter(Utf8).convert(input, output),
        SingleByte => converter(SingleByte).convert(input, output),
        DoubleByte => converter(DoubleByte).convert(input, output),
        ShiftJis => converter(ShiftJis).convert(input, output),
        Utf16(Little) => converter(Utf16(Little)).convert(input, output),
        Utf16(Big) => converter(Utf16(Big)).convert(input, output),
        Utf32(Little) => converter(Utf32(Little)).convert(input, output),
        Utf32(Big) => converter(Utf32(Big)).convert(input, output),
    }
}

#[derive(Clone, Copy)]
struct Converter<'a, V> {
    vectors: V,
    layout: Layout,
    table: &'a Table,
    // Copies of the table's fields, which the compiler can then keep in registers.
    entries: &'a Entries,
    copies_ascii: bool,
}

/// The whole characters of a block.
struct Cut {
    /// A bit for the first byte of each.
    starts: u64,
    len: usize,
}

impl<V: Vectors> Converter<'_, V> {
    #[inline(always)]
    fn convert(self, input: &[u8], output: &mut Vec<u8>) -> Stop {
        let input = &input[..input.len() - input.len() % self.layout.width().unwrap_or(1)];
        let (mut read, mut spare) = (0, None);
        while read < input.len() {
            let rest = &input[read..];
            let window = window(rest, &mut spare);
            let high = self.vectors.at_least(block_at(window, 0), 0x80);
            let stop = if !self.copies_ascii || high.count_ones() > SPARSE {
                // The first batch is short, lest much be listed in vain between close stops.
                self.dense(rest, if read == 0 { 1 } else { BATCH }, output)
            } else if high == 0 && rest.len() >= BLOCK {
                output.extend_from_slice(block_at(window, 0));
                Stop { read: BLOCK, unknown: None }
            } else {
                self.sparse(window, self.cut(window, rest.len()), high, output)
            };
            read += stop.read;
            if stop.unknown.is_some() {
                return Stop { read, ..stop };
            }
        }
        Stop { read, unknown: None }
    }

    /// Converts one block, in which the bytes that are not `high` may be copied.
    #[inline(always)]
    fn sparse(self, window: &Window, cut: Cut, high: u64, output: &mut Vec<u8>) -> Stop {
        let mut out = Cursor::new(output, BLOCK * Entry::LONGEST + BLOCK);
        let mut run = 0;
        for at in Bits(cut.starts & high) {
            // SAFETY: no byte of the block gives more than an entry, so a block's room is left.
            unsafe { out.put(*block_at(window, run), at - run) };
            let key = self.key_at(window, at);
            let Some(entry) = self.entries.get(key) else {
                return Stop { read: at, unknown: Some(key) };
            };
            // SAFETY: likewise.
            unsafe { out.put(entry.padded_bytes(), entry.len()) };
            run = cut.len.min(at + 1 + (cut.starts >> at >> 1).trailing_zeros() as usize);
        }
        // SAFETY: likewise.
        unsafe { out.put(*block_at(window, run), cut.len - run) };
        Stop { read: cut.len, unknown: None }
    }

    /// Converts up to this many `blocks`.
    #[inline(always)]
    fn dense(self, input: &[u8], blocks: usize, output: &mut Vec<u8>) -> Stop {
        let mut keys = [0; BATCH * BLOCK];
        let (mut read, mut count, mut spare) = (0, 0, None);
        for _ in 0..blocks.min(input.len().div_ceil(BLOCK)) {
            let window = window(&input[read..], &mut spare);
            let cut = self.cut(window, input.len() - read);
            let slots = keys[count..].first_chunk_mut().expect("a block has at most a key a byte");
            let step = self.layout.width().unwrap_or(1);
            let mut all = [0; BLOCK];
            for (index, key) in all[..BLOCK / step].iter_mut().enumerate() {
                *key = self.key_at(window, index * step);
            }
            match self.layout.width() {
                Some(_) => *slots = all,
                None => self.vectors.select(&all, cut.starts, slots),
            }
            count += cut.starts.count_ones() as usize;
            read += cut.len;
        }
        let done = match self.table.output {
            Layout::Utf16(order) => copy_as_utf16(order, &keys[..count], output),
            _ => self.vectors.look_up(self.table, &keys[..count], output),
        };
        match self.look_up(&keys[done..count], output).map_err(|index| done + index) {
            Ok(()) => Stop { read, unknown: None },
            Err(index) => Stop { read: self.place_of(index, input), unknown: Some(keys[index]) },
        }
    }

    /// Appends each key's entry, or fails with the index of the first that the table lacks.
    #[inline(always)]
    fn look_up(self, keys: &[u16], output: &mut Vec<u8>) -> Result<(), usize> {
        // The compiler does not unroll a loop with two exits by itself.
        const GROUP: usize = 8;
        let mut out = Cursor::new(output, keys.len() * Entry::LONGEST);
        let mut put = |key, index| {
            let entry = self.entries.get(key).ok_or(index)?;
            // SAFETY: there is room for an entry for each key.
            unsafe { out.put(entry.padded_bytes(), entry.len()) };
            Ok::<_, usize>(())
        };
        let (groups, rest) = keys.as_chunks::<GROUP>();
        for (number, group) in groups.iter().enumerate() {
            for (index, &key) in group.iter().enumerate() {
                put(key, number * GROUP + index)?;
            }
        }
        rest.iter().zip(groups.len() * GROUP..).try_for_each(|(&key, index)| put(key, index))
    }

    /// Where the character with this index begins.
    #[inline(always)]
    fn place_of(self, mut index: usize, input: &[u8]) -> usize {
        let (mut read, mut spare) = (0, None);
        loop {
            let cut = self.cut(window(&input[read..], &mut spare), input.len() - read);
            if let Some(at) = Bits(cut.starts).nth(index) {
                return read + at;
            }
            index -= cut.starts.count_ones() as usize;
            read += cut.len;
        }
    }

    /// Cuts the block at the start of `window`, of which `available` bytes are input.
    #[inline(always)]
    fn cut(self, window: &Window, available: usize) -> Cut {
        let starts = self.layout.starts(self.vectors, block_at(window, 0));
        // Where lengths vary, the last character may end beyond the block, so it waits.
        let len = if self.layout.width().is_some() { BLOCK } else { (starts | 1).ilog2() as usize };
        let len = len.min(available);
        Cut { starts: starts & u64::MAX.unbounded_shr((BLOCK - len) as u32), len }
    }

    #[inline(always)]
    fn key_at(self, window: &Window, at: usize) -> u16 {
        self.layout.key([window[at], window[at + 1], window[at + 2], window[at + 3]])
    }
}

/// Appends code points as UTF-16, unless one needs surrogates, and returns how many.
#[inline(always)]
fn copy_as_utf16(order: Order, keys: &[u16], output: &mut Vec<u8>) -> usize {
    if keys.contains(&NO_KEY) {
        return 0;
    }
    let start = output.len();
    output.resize(start + 2 * keys.len(), 0);
    for (unit, key) in output[start..].as_chunks_mut().0.iter_mut().zip(keys) {
        *unit = if order == Big { key.to_be_bytes() } else { key.to_le_bytes() };
    }
    keys.len()
}

/// The start of `input`, padded in `spare` if it is short. No longer code ends in a zero, so one
/// that is cut off has no entry.
#[inline(always)]
fn window<'a>(input: &'a [u8], spare: &'a mut Option<Window>) -> &'a Window {
    input.first_chunk().unwrap_or_else(|| {
        let padded = spare.insert([0; 2 * BLOCK]);
        padded[..input.len()].copy_from_slice(input);
        padded
    })
}

#[inline(always)]
fn block_at(window: &Window, at: usize) -> &Block {
    window[at..].first_chunk().expect("a place in the first block")
}
