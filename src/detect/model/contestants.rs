//! The encodings that statistics choose between.

use std::array;
use std::fmt;
use std::sync::OnceLock;

use crate::encoding::Encoding;

/// The number of multi-byte encodings, which come first among the contestants.
pub const MULTI_BYTE: usize = 6;
/// The contestants that charsetd can read.
#[rustfmt::skip]
pub const READABLE: [Encoding; 50] = {
    use Encoding as E;
    [
        E::UTF_8, E::GBK, E::BIG5, E::SHIFT_JIS, E::EUC_JP, E::EUC_KR,
        E::WINDOWS_1252, E::WINDOWS_1250, E::WINDOWS_1251, E::WINDOWS_1253, E::WINDOWS_1254,
        E::WINDOWS_1255, E::WINDOWS_1256, E::WINDOWS_1257, E::WINDOWS_1258, E::WINDOWS_874,
        E::ISO_8859_2, E::ISO_8859_3, E::ISO_8859_4, E::ISO_8859_5, E::ISO_8859_6, E::ISO_8859_7,
        E::ISO_8859_8, E::ISO_8859_10, E::ISO_8859_13, E::ISO_8859_14, E::ISO_8859_15,
        E::ISO_8859_16, E::KOI8_R, E::KOI8_U, E::MACINTOSH, E::X_MAC_CYRILLIC,
        E::IBM437, E::IBM720, E::IBM737, E::IBM775, E::IBM850, E::IBM852, E::IBM855, E::IBM857,
        E::IBM858, E::IBM860, E::IBM861, E::IBM862, E::IBM863, E::IBM864, E::IBM865, E::IBM866,
        E::IBM869, E::CP1125,
    ]
};
/// The rows of decoys.tsv.
const DECOYS: usize = 32;
/// The number of contestants: the readable ones, then the decoys.
pub const CONTESTANTS: usize = READABLE.len() + DECOYS;

/// The character of each byte.
pub type Table = [Option<char>; 256];

/// One way to read bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contestant {
    /// An encoding that charsetd reads.
    Readable(Encoding),
    /// A code page that it lacks. Its files would otherwise go to its nearest readable relative.
    Decoy(Decoy),
}

/// A row of decoys.tsv.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Decoy(usize);

impl Contestant {
    /// The one at `place` in the model's tables.
    pub fn at(place: usize) -> Self {
        match place.checked_sub(READABLE.len()) {
            None => Self::Readable(READABLE[place]),
            Some(row) => Self::Decoy(Decoy(row)),
        }
    }

    /// All of them, in the model's order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CONTESTANTS).map(Self::at)
    }

    /// Its encoding, unless it is a decoy.
    pub fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Readable(encoding) => Some(encoding),
            Self::Decoy(_) => None,
        }
    }

    /// Its table, if each of its characters is one byte.
    pub fn table(self) -> Option<&'static Table> {
        match self {
            Self::Readable(encoding) => encoding.single_byte_table(),
            Self::Decoy(decoy) => Some(decoy.table()),
        }
    }
}

impl From<Encoding> for Contestant {
    fn from(encoding: Encoding) -> Self {
        Self::Readable(encoding)
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Readable(encoding) => encoding.fmt(out),
            Self::Decoy(decoy) => decoy.row().0.fmt(out),
        }
    }
}

impl Decoy {
    /// Its name, and the upper half of its table.
    fn row(self) -> (&'static str, &'static str) {
        let mut rows = include_str!("decoys.tsv").lines().filter_map(|row| row.split_once('\t'));
        rows.nth(self.0).expect("every decoy has a row")
    }

    fn table(self) -> &'static Table {
        static TABLES: [OnceLock<Box<Table>>; DECOYS] = [const { OnceLock::new() }; DECOYS];
        TABLES[self.0].get_or_init(|| {
            let mut characters = ('\0'..='\x7F').chain(self.row().1.chars());
            let next = |_| characters.next().filter(|&c| c != char::REPLACEMENT_CHARACTER);
            Box::new(array::from_fn(next))
        })
    }
}
