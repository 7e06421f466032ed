//! The operations for which the kernel needs vector instructions, in each instruction set.

#![allow(unsafe_code)]

use super::table::Table;

/// The number of bytes that the kernel looks at together.
pub(super) const BLOCK: usize = 64;
pub(super) type Block = [u8; BLOCK];
pub(super) type Keys = [u16; BLOCK];

pub(super) trait Vectors: Copy {
    /// A bit for each byte of `floor` or more. `floor` is not ASCII.
    fn at_least(self, block: &Block, floor: u8) -> u64;

    /// Puts the keys whose bits are `wanted` at the start of `selected`, and anything after them.
    fn select(self, keys: &Keys, wanted: u64, selected: &mut Keys);

    /// Appends the entries of a leading part of `keys`, if these instructions have a faster way
    /// than one by one, and returns its length.
    #[inline(always)]
    fn look_up(self, _table: &Table, _keys: &[u16], _output: &mut Vec<u8>) -> usize {
        0
    }
}

/// The places of a mask's bits, lowest first.
pub(super) struct Bits(pub u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let at = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(at as usize)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vectors for Portable {
    #[inline(always)]
    fn at_least(self, block: &Block, floor: u8) -> u64 {
        const EACH: u64 = 0x0101_0101_0101_0101;
        const GATHER_HIGH_BITS: u64 = 0x0002_0408_1020_4081;
        block.as_chunks().0.iter().rev().fold(0, |mask, &word| {
            let word = u64::from_le_bytes(word);
            let raised = (word & (0x7F * EACH)) + u64::from(floor.wrapping_neg()) * EACH;
            mask << 8 | (raised & word & (0x80 * EACH)).wrapping_mul(GATHER_HIGH_BITS) >> 56
        })
    }

    #[inline(always)]
    fn select(self, keys: &Keys, wanted: u64, selected: &mut Keys) {
        let mut len = 0;
        for (at, &key) in keys.iter().enumerate() {
            selected[len] = key;
            len += (wanted >> at & 1) as usize;
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::arch::x86_64::*;

    use super::{Block, Keys, Table, Vectors};
    use crate::encoding::kernel::shortcut::Shortcut;

    /// Proof that the processor has AVX2 and the bit instructions of its generation.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Avx2(());

    /// Proof that the processor has AVX-512 with VBMI2, and all of [`Avx2`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Avx512(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            let found = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            found.then_some(Self(()))
        }

        /// Runs `work`, whose inlined parts are compiled for these instructions.
        #[inline(always)]
        pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn enabled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `self` vouches for the instructions.
            unsafe { enabled(work) }
        }
    }

    impl Avx512 {
        pub fn detect() -> Option<Self> {
            let found = is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vbmi")
                && is_x86_feature_detected!("avx512vbmi2");
            Avx2::detect().and(found.then_some(Self(())))
        }

        /// Runs `work`, whose inlined parts are compiled for these instructions.
        #[inline(always)]
        pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(
                enable = "avx512vl,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt"
            )]
            fn enabled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `self` vouches for the instructions.
            unsafe { enabled(work) }
        }
    }

    /// For each choice among eight keys, the shuffle that moves the chosen ones to the front.
    static SHUFFLES: [[u8; 16]; 256] = {
        let mut shuffles = [[0; 16]; 256];
        let mut step = 0;
        while step < 256 * 16 {
            let (choice, byte) = (step / 16, step % 16);
            let chosen_before = (choice & ((1_usize << (byte / 2)) - 1)).count_ones() as usize;
            shuffles[choice][2 * chosen_before + byte % 2] = byte as u8;
            step += 1;
        }
        shuffles
    };

    impl Vectors for Avx2 {
        #[inline(always)]
        fn at_least(self, block: &Block, floor: u8) -> u64 {
            let mut mask = 0;
            for half in block.as_chunks::<32>().0.iter().rev() {
                // SAFETY: `self` vouches for the instructions, and `half` is as long as a vector.
                let bits = unsafe {
                    let half = _mm256_loadu_si256(half.as_ptr().cast());
                    let raised = _mm256_max_epu8(half, _mm256_set1_epi8(floor.cast_signed()));
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(raised, half))
                };
                mask = mask << 32 | u64::from(bits.cast_unsigned());
            }
            mask
        }

        #[inline(always)]
        fn select(self, keys: &Keys, wanted: u64, selected: &mut Keys) {
            let mut len = 0;
            for (eight, choice) in keys.as_chunks::<8>().0.iter().zip(wanted.to_le_bytes()) {
                let (shuffle, slots) = (&SHUFFLES[usize::from(choice)], &mut selected[len..][..8]);
                // SAFETY: `self` vouches for the instructions, and each array is 16 bytes long.
                unsafe {
                    let eight = _mm_loadu_si128(eight.as_ptr().cast());
                    let shuffle = _mm_loadu_si128(shuffle.as_ptr().cast());
                    _mm_storeu_si128(slots.as_mut_ptr().cast(), _mm_shuffle_epi8(eight, shuffle));
                }
                len += choice.count_ones() as usize;
            }
        }
    }

    impl Vectors for Avx512 {
        #[inline(always)]
        fn look_up(self, table: &Table, keys: &[u16], output: &mut Vec<u8>) -> usize {
            let shortcut = table.shortcut.get_or_init(|| Shortcut::of(table));
            // SAFETY: `self` vouches for the instructions.
            shortcut.as_ref().map_or(0, |shortcut| unsafe { shortcut.look_up(keys, output) })
        }

        #[inline(always)]
        fn at_least(self, block: &Block, floor: u8) -> u64 {
            // SAFETY: `self` vouches for the instructions, and a block is as long as a vector.
            unsafe {
                let block = _mm512_loadu_si512(block.as_ptr().cast());
                _mm512_cmpge_epu8_mask(block, _mm512_set1_epi8(floor.cast_signed()))
            }
        }

        #[inline(always)]
        fn select(self, keys: &Keys, wanted: u64, selected: &mut Keys) {
            let (choices, mut len) = ([wanted as u32, (wanted >> 32) as u32], 0);
            for (half, choice) in keys.as_chunks::<32>().0.iter().zip(choices) {
                let slots = &mut selected[len..][..32];
                // SAFETY: `self` vouches for the instructions, and each array is 64 bytes long.
                unsafe {
                    let half = _mm512_loadu_si512(half.as_ptr().cast());
                    let chosen = _mm512_maskz_compress_epi16(choice, half);
                    _mm512_storeu_si512(slots.as_mut_ptr().cast(), chosen);
                }
                len += choice.count_ones() as usize;
            }
        }
    }
}
