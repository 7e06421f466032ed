//! Tables from keys to output bytes, which remember what the reference codecs answered.
//!
//! Nothing is built ahead: a table starts as untouched zero pages and learns each character when
//! it is first met. A decoding table learns from the reference decoder and an encoding table from
//! the reference encoder, so that a wrong entry in one cannot be hidden by the other.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::{Layout, Route};
use crate::encoding::Encoding;
use crate::encoding::catalog::COUNT;

/// Until a process has converted this many bytes one way, page faults and learning would cost it
/// more than the table saves.
const WORTHWHILE: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Decode,
    Encode,
}

/// One to four output bytes in the low half, the first lowest, and their number in the high half.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

impl Entry {
    pub const LONGEST: usize = 4;

    fn new(bytes: &[u8]) -> Option<Self> {
        let mut padded = [0; Self::LONGEST];
        padded.get_mut(..bytes.len())?.copy_from_slice(bytes);
        let entry = (bytes.len() as u64) << 32 | u64::from(u32::from_le_bytes(padded));
        (entry != 0).then_some(Self(entry))
    }

    #[inline(always)]
    pub fn padded_bytes(self) -> [u8; Self::LONGEST] {
        (self.0 as u32).to_le_bytes()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn code(self) -> u32 {
        u32::from_be_bytes(self.padded_bytes()) >> (8 * (Self::LONGEST - self.len()))
    }
}

/// In the place of an entry: the reference codec found a fault, or lacks the character.
const REFUSED: u64 = 1;

/// Zero stands for a key not yet learned. An entry is whole in itself and only ever given one
/// value, so threads need no ordering.
pub(super) struct Entries([AtomicU64; 1 << 16]);

impl Entries {
    #[inline(always)]
    pub fn get(&self, key: u16) -> Option<Entry> {
        let entry = Entry(self.0[usize::from(key)].load(Relaxed));
        (entry.len() != 0).then_some(entry)
    }
}

pub(super) struct Table {
    pub encoding: Encoding,
    pub direction: Direction,
    pub input: Layout,
    pub output: Layout,
    /// Whether ASCII can be copied without a look at the table.
    pub copies_ascii: bool,
    pub entries: Box<Entries>,
    #[cfg(target_arch = "x86_64")]
    pub shortcut: OnceLock<Option<super::shortcut::Shortcut>>,
}

struct Slot {
    table: OnceLock<Table>,
    /// Bytes converted before there was a table.
    demand: AtomicUsize,
}

static SLOTS: [[Slot; 2]; COUNT] =
    [const { [const { Slot { table: OnceLock::new(), demand: AtomicUsize::new(0) } }; 2] }; COUNT];

impl Table {
    /// The process's table, for an encoding that the kernel converts.
    pub fn of(encoding: Encoding, direction: Direction) -> Option<&'static Self> {
        let layout = Layout::of(encoding)?;
        Some(SLOTS[encoding.index()][direction as usize].table.get_or_init(|| Self {
            encoding,
            direction,
            input: if direction == Direction::Decode { layout } else { Layout::Utf8 },
            output: if direction == Direction::Encode { layout } else { Layout::Utf8 },
            copies_ascii: encoding.is_ascii_compatible(),
            // SAFETY: zero is a valid `AtomicU64`.
            #[allow(unsafe_code)]
            entries: unsafe { Box::new_zeroed().assume_init() },
            #[cfg(target_arch = "x86_64")]
            shortcut: OnceLock::new(),
        }))
    }

    /// The table, once the work at hand and the work so far are enough to repay it.
    pub fn if_worthwhile(
        encoding: Encoding,
        direction: Direction,
        len: usize,
    ) -> Option<&'static Self> {
        let slot = &SLOTS[encoding.index()][direction as usize];
        slot.table.get().or_else(|| {
            Layout::of(encoding)?;
            let demand = slot.demand.fetch_add(len, Relaxed) + len;
            (demand >= WORTHWHILE).then(|| Self::of(encoding, direction))?
        })
    }

    /// Whether the reference codec was asked for this key, and refused it.
    pub fn refused(&self, key: u16) -> bool {
        self.entries.0[usize::from(key)].load(Relaxed) == REFUSED
    }

    /// Asks the reference codec for a key's entry. There is none for what it refuses, nor for a
    /// character whose bytes depend on what follows it.
    #[cold]
    pub fn learn(&self, key: u16) -> Option<Entry> {
        if self.refused(key) {
            return None;
        }
        let (input, slot) = (self.input.bytes(key), &self.entries.0[usize::from(key)]);
        let (mut text, mut bytes) = (String::new(), Vec::new());
        let output = match self.direction {
            Direction::Decode => {
                let decoded = self.encoding.reference_decoder().decode(&input, true, &mut text);
                decoded.malformed.is_none().then_some(text.as_bytes())
            }
            Direction::Encode => {
                let mut encoder = self.encoding.encoder_on(Route::REFERENCE);
                let encoded = encoder.encode(str::from_utf8(&input).ok()?, false, &mut bytes);
                encoded.missing.is_none().then_some(&bytes[..])
            }
        };
        let Some(output) = output else {
            slot.store(REFUSED, Relaxed);
            return None;
        };
        Entry::new(output).inspect(|entry| slot.store(entry.0, Relaxed))
    }
}
