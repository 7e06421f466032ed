//! Searches at memory speed for a byte that stands among certain others.

use std::ops::ControlFlow;

use crate::encoding::vectorized;

/// How many bytes a [`Window`] sees on either side.
const REACH: usize = 8;
/// How many places are tested at once.
const STRIDE: usize = 256;

/// A place in a text. Beyond the text are spaces.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    run: &'a [u8; STRIDE + 2 * REACH],
    at: usize,
}

impl Window<'_> {
    /// The byte so far before the place, or at it.
    #[inline(always)]
    pub fn before(self, distance: usize) -> u8 {
        self.run[self.at + REACH - distance]
    }

    /// The byte so far after the place, or at it.
    #[inline(always)]
    pub fn after(self, distance: usize) -> u8 {
        self.run[self.at + REACH + distance]
    }
}

/// Calls `visit` with each place from `start` on that passes both tests. The second is skipped
/// over stretches where the first finds nothing. To be vectorised, they must be inlined and must
/// not branch.
pub fn search(
    text: &[u8],
    start: usize,
    (quick, thorough): (impl Fn(Window) -> bool, impl Fn(Window) -> bool),
    mut visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut padded = [b' '; STRIDE + 2 * REACH];
    let mut hits = [0; STRIDE];
    vectorized(
        #[inline(always)]
        || {
            for first in (start..text.len()).step_by(STRIDE) {
                let whole = text.get(first.wrapping_sub(REACH)..).and_then(<[u8]>::first_chunk);
                let run = whole.unwrap_or_else(|| pad(text, first, &mut padded));
                if (0..STRIDE).fold(0, |any, at| any | u8::from(quick(Window { run, at }))) == 0 {
                    continue;
                }
                let mut any = 0;
                for (at, hit) in hits.iter_mut().enumerate() {
                    let window = Window { run, at };
                    *hit = u8::from(quick(window) & thorough(window));
                    any |= *hit;
                }
                if any != 0 {
                    memchr::memchr_iter(1, &hits).try_for_each(|at| visit(first + at))?;
                }
            }
            ControlFlow::Continue(())
        },
    )
}

/// The stride at `first`, which is near an end of `text`.
fn pad<'a, const N: usize>(text: &[u8], first: usize, room: &'a mut [u8; N]) -> &'a [u8; N] {
    let there = &text[first.saturating_sub(REACH)..text.len().min(first + STRIDE + REACH)];
    room.fill(b' ');
    room[REACH.saturating_sub(first)..][..there.len()].copy_from_slice(there);
    room
}
