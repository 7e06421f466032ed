//! The fast route. One loop serves every encoding, in both directions: it cuts a block of input
//! into characters, makes a 16-bit key of each, and copies out what a table holds for that key.
//!
//! The kernel knows no mapping. Its tables are filled from the reference codecs, and it stops at
//! whatever they cannot hold, faults included, to leave that to the reference codecs too.

mod blocks;
mod cursor;
mod layout;
mod route;
mod search;
#[cfg(target_arch = "x86_64")]
mod shortcut;
mod table;
mod vectors;
mod window;

use layout::Layout;
pub use route::{Route, vectorized};
pub use search::find_high_byte;
use table::Table;
pub use window::find_window;

use super::Encoding;

/// Converts one encoding to or from UTF-8.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    table: &'static Table,
    route: Route,
}

impl Kernel {
    /// The kernel with which to decode `len` bytes, unless the reference codec should.
    pub fn decoding(encoding: Encoding, route: Option<Route>, len: usize) -> Option<Self> {
        Self::new(encoding, table::Direction::Decode, route, len)
    }

    /// The kernel with which to encode `len` bytes, unless the reference codec should.
    pub fn encoding(encoding: Encoding, route: Option<Route>, len: usize) -> Option<Self> {
        Self::new(encoding, table::Direction::Encode, route, len)
    }

    fn new(
        encoding: Encoding,
        direction: table::Direction,
        route: Option<Route>,
        len: usize,
    ) -> Option<Self> {
        let table = match route {
            Some(Route::REFERENCE) => return None,
            Some(_) => Table::of(encoding, direction)?,
            None => Table::if_worthwhile(encoding, direction, len)?,
        };
        Some(Self { table, route: route.unwrap_or_else(Route::fastest) })
    }

    /// Decodes a leading part of `bytes`, and returns its length.
    pub fn decode(self, bytes: &[u8], text: &mut String) -> usize {
        assert!(self.table.direction == table::Direction::Decode);
        // SAFETY: all that gets appended is ASCII and whole entries of a decoding table, each of
        // which was a `String`.
        #[allow(unsafe_code)]
        self.convert(bytes, unsafe { text.as_mut_vec() })
    }

    /// Encodes a leading part of `text`, and returns its length.
    pub fn encode(self, text: &str, bytes: &mut Vec<u8>) -> usize {
        self.convert(text.as_bytes(), bytes)
    }

    /// A character's bytes as a big-endian number, if an encoding table can hold it.
    #[inline]
    pub fn code(self, c: char) -> Option<u32> {
        let key = u16::try_from(c).ok()?;
        self.table.entries.get(key).or_else(|| self.table.learn(key)).map(table::Entry::code)
    }

    /// Whether the character is already known to be missing. Finding that out again would cost
    /// the reference codec a search of its whole index.
    pub fn lacks(self, c: char) -> bool {
        u16::try_from(c).is_ok_and(|key| self.table.refused(key))
    }

    fn convert(self, input: &[u8], output: &mut Vec<u8>) -> usize {
        let mut read = 0;
        loop {
            let stop = self.route.convert(self.table, &input[read..], output);
            read += stop.read;
            if stop.unknown.and_then(|key| self.table.learn(key)).is_none() {
                return read;
            }
        }
    }
}
