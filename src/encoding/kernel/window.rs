//! Finds rare byte patterns quickly.

use super::vectorized;

/// How many places are tested at once.
const BLOCK: usize = 128;

/// The first place in `bytes` from `start` on whose `N` bytes pass `test`. Zeros follow the end.
///
/// A `test` made of `&`, `|` and comparisons compiles to vector instructions.
pub fn find_window<const N: usize>(
    bytes: &[u8],
    start: usize,
    test: impl Fn(&[u8; N]) -> bool,
) -> Option<usize> {
    vectorized(
        #[inline(always)]
        move || find_by_blocks(bytes, start, test),
    )
}

#[inline(always)]
fn find_by_blocks<const N: usize>(
    bytes: &[u8],
    mut start: usize,
    test: impl Fn(&[u8; N]) -> bool,
) -> Option<usize> {
    while let Some(block) = bytes.get(start..start + BLOCK + N) {
        let mut passes = [0_u8; BLOCK];
        for (passed, window) in passes.iter_mut().zip(block.array_windows()) {
            *passed = test(window).into();
        }
        if passes.iter().fold(0, |any, passed| any | passed) != 0 {
            return memchr::memchr(1, &passes).map(|at| start + at);
        }
        start += BLOCK;
    }
    let padded = |at| std::array::from_fn(|i| bytes.get(at + i).copied().unwrap_or(0));
    (start..bytes.len()).find(|&at| test(&padded(at)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_pattern_at_every_place() {
        for at in 0..3 * BLOCK {
            let mut bytes = vec![1; 3 * BLOCK + 1];
            bytes[at..at + 2].copy_from_slice(b"ab");
            assert_eq!(find_window(&bytes, 0, |pair| pair == b"ab"), Some(at));
            assert_eq!(find_window(&bytes, at + 1, |pair| pair == b"ab"), None);
        }
    }
}
