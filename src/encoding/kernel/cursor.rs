//! Appending to a vector with stores of a fixed length, which are far cheaper than exact ones.

#![allow(unsafe_code)]

/// Stores more bytes than it counts. The next store overwrites the surplus.
pub(super) struct Cursor<'a> {
    output: &'a mut Vec<u8>,
    start: *mut u8,
    len: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn new(output: &'a mut Vec<u8>, room: usize) -> Self {
        output.reserve(room);
        Self { start: output.as_mut_ptr(), len: output.len(), output }
    }

    /// Appends the first `len` of `bytes`.
    ///
    /// # Safety
    ///
    /// `len` is at most `N`, and `N` bytes of the room are left.
    #[inline(always)]
    pub unsafe fn put<const N: usize>(&mut self, bytes: [u8; N], len: usize) {
        debug_assert!(len <= N && self.len + N <= self.output.capacity());
        // SAFETY: the caller keeps within the room that was reserved.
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
