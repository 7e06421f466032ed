//! The instruction sets that the kernel is compiled for, and the choice among them at run time.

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
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(vectors) => vectors.run(
                #[inline(always)]
                || blocks::convert(vectors, table, input, output),
            ),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(vectors) => vectors.run(
                #[inline(always)]
                || blocks::convert(vectors, table, input, output),
            ),
            _ => blocks::convert(Portable, table, input, output),
        }
    }
}

/// Runs `work` as compiled for the widest vectors that this processor has. That goes only for code
/// that is inlined, so mark the closure, and what its loops call, `#[inline(always)]`.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    match Route::fastest().0 {
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2(vectors) => vectors.run(work),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx512(vectors) => vectors.run(work),
        _ => work(),
    }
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
