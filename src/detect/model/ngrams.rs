//! The table from a sequence of one to three letters to its weight in each language.
//!
//! It is a hash table with no probing and no keys: a bucket holds eight slots, each a fingerprint
//! and a payload. The trainer drops what does not fit, least useful first. About one look-up in
//! 700 of an absent n-gram finds another's weights, which is noise well below the model's own.

use super::{LANGUAGES, PerLanguage};

/// The number of buckets.
pub const BUCKETS: usize = 48_000;
/// The slots in a bucket. An empty slot is zero.
pub const SLOTS: usize = 8;
/// A slot's low bits are its payload, and the others its fingerprint.
pub const PAYLOAD_BITS: u32 = 20;
/// Marks a payload that is one language and its weight, a byte each. Any other is a row's place.
pub const INLINE: u32 = 1 << (PAYLOAD_BITS - 1);
/// Rows start at multiples of this.
pub const ROW_ALIGNMENT: usize = 4;
/// A row's first byte counts its pairs of language and weight, unless it is this: then a weight
/// follows for every language.
pub const DENSE: u8 = 0;
/// Stands before and after each word.
pub const BOUNDARY: u16 = b' ' as u16;

/// Up to three folded letters, the last in the lowest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ngram(pub u64);

impl Ngram {
    /// The key for a letter's place in alphabets. No text has it.
    pub fn in_alphabet(letter: u16) -> Self {
        Self(1).then(letter)
    }

    /// This with `letter` after it, and without its first letter if it had three.
    pub fn then(self, letter: u16) -> Self {
        Self(self.0 << 16 | u64::from(letter)).last(3)
    }

    /// Its last `count` letters.
    pub fn last(self, count: usize) -> Self {
        Self(self.0 & ((1 << (16 * count)) - 1))
    }

    /// Its bucket, and its fingerprint, which is never zero.
    pub fn place(self) -> (usize, u32) {
        let product = u128::from(self.0 ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let bucket = ((hash >> 32) * BUCKETS as u64) >> 32;
        (bucket as usize, (hash as u32 >> PAYLOAD_BITS).max(1))
    }
}

/// The table.
pub struct Ngrams<'a> {
    pub(super) buckets: &'a [[u8; 4 * SLOTS]],
    pub(super) rows: &'a [u8],
}

impl Ngrams<'_> {
    /// The sum of the weights of the n-grams, up to `order` long, that end at each of `letters`.
    /// A boundary is taken to stand before them.
    #[inline(always)]
    pub(crate) fn weigh(&self, letters: &[u16], order: usize) -> PerLanguage<i16> {
        const BATCH: usize = 12;
        let mut costs = [0; LANGUAGES];
        let mut window = Ngram(BOUNDARY.into());
        for batch in letters.chunks(BATCH) {
            // Look-ups miss the cache. With no branch between them, their waits overlap.
            let (mut payloads, mut found) = ([0; 3 * BATCH], 0);
            for &letter in batch {
                window = window.then(letter);
                let longest = if window == window.last(2) { 2 } else { order };
                for count in 1..=longest {
                    payloads[found] = self.find(window.last(count));
                    found += usize::from(payloads[found] != 0);
                }
            }
            // So do the rows, whose kinds are read before any branch depends on one.
            let mut kinds = [0; 3 * BATCH];
            for (kind, &payload) in kinds.iter_mut().zip(&payloads[..found]) {
                *kind = self.row(payload)[0];
            }
            for (&kind, &payload) in kinds.iter().zip(&payloads[..found]) {
                self.add(payload, kind, &mut costs);
            }
        }
        costs
    }

    /// The payload of `ngram`, or zero.
    #[inline(always)]
    fn find(&self, ngram: Ngram) -> u32 {
        let (bucket, fingerprint) = ngram.place();
        let slots = self.buckets[bucket].as_chunks().0.iter().map(|&slot| u32::from_le_bytes(slot));
        let matching = slots.map(|slot| if slot >> PAYLOAD_BITS == fingerprint { slot } else { 0 });
        matching.fold(0, |found, slot| found | slot) & ((1 << PAYLOAD_BITS) - 1)
    }

    /// Adds the weights of `ngram` to `costs`.
    pub(super) fn add_weights(&self, ngram: Ngram, costs: &mut PerLanguage<i16>) {
        let payload = self.find(ngram);
        self.add(payload, self.row(payload)[0], costs);
    }

    /// The row at `payload`, or else any bytes.
    #[inline(always)]
    fn row(&self, payload: u32) -> &[u8] {
        &self.rows[usize::from(payload & INLINE == 0) * payload as usize * ROW_ALIGNMENT..]
    }

    /// Adds the weights that a payload stands for to `costs`, given its row's first byte.
    #[inline(always)]
    fn add(&self, payload: u32, kind: u8, costs: &mut PerLanguage<i16>) {
        let add = |cost: &mut i16, weight: u8| *cost = cost.wrapping_add((weight as i8).into());
        if payload & INLINE != 0 {
            add(&mut costs[usize::from((payload >> 8) as u8)], payload as u8);
        } else if payload != 0 {
            let row = self.row(payload);
            if kind == DENSE {
                costs.iter_mut().zip(&row[1..=LANGUAGES]).for_each(|(cost, &w)| add(cost, w));
            } else {
                for &[language, weight] in &row[1..].as_chunks().0[..kind.into()] {
                    add(&mut costs[usize::from(language)], weight);
                }
            }
        }
    }
}
