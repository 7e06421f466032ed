//! Tells whether a file's lines all have one length in bytes, as fixed-width records do.

use crate::encoding::Encoding;

/// Fewer or shorter lines have one length by chance.
const FEWEST: u64 = 3;
const SHORTEST: u64 = 16;

/// CR, LF and NL. ASCII has no third.
const ASCII_ENDS: [u8; 3] = *b"\r\n\n";
const EBCDIC_ENDS: [u8; 3] = [0x0D, 0x25, 0x15];

/// The lengths of a file's lines, without their ends. Blank lines do not count.
pub struct Records {
    ends: [u8; 3],
    /// What is still to come of the byte order mark.
    to_skip: usize,
    /// The length of the line under way, and how much of that is Ctrl-Z or NUL at its end.
    open: u64,
    filler: u64,
    first: Option<u64>,
    count: u64,
    uneven: bool,
}

impl Records {
    /// `None` for an encoding in which nobody counts fields in bytes.
    pub fn new(encoding: Encoding, bom: usize) -> Option<Self> {
        (!encoding.is_wide()).then_some(Self {
            ends: if encoding.is_ebcdic() { EBCDIC_ENDS } else { ASCII_ENDS },
            to_skip: bom,
            open: 0,
            filler: 0,
            first: None,
            count: 0,
            uneven: false,
        })
    }

    pub fn feed(&mut self, bytes: &[u8], last: bool) {
        let skipped = self.to_skip.min(bytes.len());
        self.to_skip -= skipped;
        let mut rest = &bytes[skipped..];
        let [cr, lf, nl] = self.ends;
        while !self.uneven
            && let Some(end) = memchr::memchr3(cr, lf, nl, rest)
        {
            self.end_line(self.open + end as u64);
            rest = &rest[end + 1..];
        }
        let filler = rest.iter().rev().take_while(|&&byte| matches!(byte, 0 | 0x1A)).count();
        self.filler = filler as u64 + if filler == rest.len() { self.filler } else { 0 };
        self.open += rest.len() as u64;
        if last {
            self.end_line(self.open - self.filler);
        }
    }

    pub fn is_uneven(&self) -> bool {
        self.uneven
    }

    pub fn fixed_length(&self) -> Option<u64> {
        self.first.filter(|&length| !self.uneven && self.count >= FEWEST && length >= SHORTEST)
    }

    fn end_line(&mut self, length: u64) {
        (self.open, self.filler) = (0, 0);
        if length > 0 {
            self.uneven |= *self.first.get_or_insert(length) != length;
            self.count += 1;
        }
    }
}
