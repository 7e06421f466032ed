//! The little that a lexer remembers of the bytes it has passed.

/// The start of a name in lower case: enough of it to tell any name that we know from all others.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::markup) struct Name {
    bytes: [u8; 23],
    len: u8,
}

impl Name {
    #[inline]
    pub fn push(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(usize::from(self.len)) {
            *slot = byte.to_ascii_lowercase();
            self.len += 1;
        }
    }

    /// Takes bytes from `at` on, and returns the position of the first that `ends` the name.
    #[inline]
    pub fn read(&mut self, bytes: &[u8], mut at: usize, ends: impl Fn(u8) -> bool) -> usize {
        while let Some(&byte) = bytes.get(at).filter(|&&byte| !ends(byte)) {
            self.push(byte);
            at += 1;
        }
        at
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn get(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }
}

/// The last few bytes of a construct, so that its closing mark is seen across chunks.
#[derive(Clone, Copy, Debug)]
pub(in crate::markup) struct Tail([u8; 4]);

impl Tail {
    /// Stands for the construct's start. UTF-8 has no such byte.
    pub const START: u8 = 0xFF;
    pub const EMPTY: Self = Self([Self::START; 4]);

    pub fn extend(&mut self, bytes: &[u8]) {
        for &byte in &bytes[bytes.len().saturating_sub(self.0.len())..] {
            self.0 = [self.0[1], self.0[2], self.0[3], byte];
        }
    }

    pub fn ends_with(&self, suffix: &[u8]) -> bool {
        self.0.ends_with(suffix)
    }

    /// Reads on from `at`, and returns the position after the first `>` that `closes` accepts,
    /// given what stands before it.
    pub fn close(
        &mut self,
        bytes: &[u8],
        mut at: usize,
        closes: impl Fn(&Self) -> bool,
    ) -> Option<usize> {
        while let Some(distance) = memchr::memchr(b'>', &bytes[at..]) {
            self.extend(&bytes[at..at + distance]);
            at += distance + 1;
            if closes(self) {
                return Some(at);
            }
            self.extend(b">");
        }
        self.extend(&bytes[at..]);
        None
    }
}
