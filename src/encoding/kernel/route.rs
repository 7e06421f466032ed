//! The instruction sets that the kernel is compiled for, and the choice among them at run time.

#![allow(unsafe_code)]

use std::fmt;
use std::sync::LazyLock;

use super::blocks::{self, Block, Stop};
use super::table::Table;

/// A way to run a codec. All give the same results: choose one only to test or to measure it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route(
    /// Only ever instructions that this processor has.
    Instructions,
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Reference,
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Route {
    /// The reference codecs, with no table and no kernel.
    pub const REFERENCE: Self = Self(Instructions::Reference);

    /// The kernels that this processor can run, slowest first.
    pub fn kernels() -> impl Iterator<Item = Self> {
        [
            Some(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Instructions::Avx512),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    pub(super) fn fastest() -> Self {
        static FASTEST: LazyLock<Route> =
            LazyLock::new(|| Route::kernels().last().expect("one kernel is portable"));
        *FASTEST
    }

    pub(super) fn convert(self, table: &Table, input: &[u8], output: &mut Vec<u8>) -> Stop {
        match self.0 {
            // SAFETY: a route is only made for instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::convert_avx2(table, input, output) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::convert_avx512(table, input, output) },
            _ => blocks::convert(table, input, output, at_least),
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Instructions::Reference => "reference",
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "AVX-512",
        })
    }
}

/// A bit for each byte of `floor` or more, eight bytes at a time. `floor` is not ASCII.
#[inline(always)]
fn at_least(block: &Block, floor: u8) -> u64 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    const GATHER_HIGH_BITS: u64 = 0x0002_0408_1020_4081;
    block.as_chunks().0.iter().rev().fold(0, |mask, &word| {
        let word = u64::from_le_bytes(word);
        let raised = (word & (0x7F * EACH)) + u64::from(floor.wrapping_neg()) * EACH;
        mask << 8 | (raised & word & (0x80 * EACH)).wrapping_mul(GATHER_HIGH_BITS) >> 56
    })
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Block, Stop, Table, blocks};

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx512() -> bool {
        has_avx2()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn convert_avx2(table: &Table, input: &[u8], output: &mut Vec<u8>) -> Stop {
        blocks::convert(table, input, output, |block, floor| {
            // SAFETY: any 64 bytes are two valid vectors.
            let [low, high] = unsafe { transmute::<Block, [__m256i; 2]>(*block) };
            let floor = _mm256_set1_epi8(floor.cast_signed());
            let mask = |half| {
                let at_least = _mm256_cmpeq_epi8(_mm256_max_epu8(half, floor), half);
                u64::from(_mm256_movemask_epi8(at_least).cast_unsigned())
            };
            mask(high) << 32 | mask(low)
        })
    }

    #[target_feature(enable = "avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn convert_avx512(table: &Table, input: &[u8], output: &mut Vec<u8>) -> Stop {
        blocks::convert(table, input, output, |block, floor| {
            // SAFETY: any 64 bytes are a valid vector.
            let block = unsafe { transmute::<Block, __m512i>(*block) };
            _mm512_cmpge_epu8_mask(block, _mm512_set1_epi8(floor.cast_signed()))
        })
    }
}
