//! The instruction sets that the kernel is compiled for, and the choice among them at run time.

#![allow(unsafe_code)]

use std::fmt;
use std::sync::LazyLock;

use super::blocks::{self, Stop};
use super::table::Table;
use super::vectors::Portable;
#[cfg(target_arch = "x86_64")]
use super::vectors::x86::{Avx2, Avx512};

/// A way to run a codec. All give the same results: choose one only to test or to measure it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Reference,
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Route {
    /// The reference codecs, with no table and no kernel.
    pub const REFERENCE: Self = Self(Instructions::Reference);

    /// The kernels that this processor can run, slowest first.
    pub fn kernels() -> impl Iterator<Item = Self> {
        [
            Some(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Instructions::Avx512),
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
            // SAFETY: `vectors` is proof of the instructions that the function is compiled for.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(vectors) => unsafe { with_avx2(vectors, table, input, output) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(vectors) => unsafe { with_avx512(vectors, table, input, output) },
            _ => blocks::convert(Portable, table, input, output),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2(vectors: Avx2, table: &Table, input: &[u8], output: &mut Vec<u8>) -> Stop {
    blocks::convert(vectors, table, input, output)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vl,avx512bw,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx512(vectors: Avx512, table: &Table, input: &[u8], output: &mut Vec<u8>) -> Stop {
    blocks::convert(vectors, table, input, output)
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Instructions::Reference => "reference",
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "AVX-512",
        })
    }
}
