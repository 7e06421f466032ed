//! What is known of single characters.

/// The bytes of a table that the build script made.
macro_rules! table {
    ($($name:literal),+) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $($name),+))
    };
}
pub(super) use table;

static SIGNS: &[u8; 0x10000] = table!("signs");
static CODES: &[[u8; 2]] = table!("codes").as_chunks().0;
static SIMPLEST: &[[u8; 4]] = table!("simplest").as_chunks().0;

/// What `c` says about the text around it, in the bits of [`super::layout::sign`].
#[inline]
pub fn signs(c: char) -> u8 {
    SIGNS.get(c as usize).copied().unwrap_or(0)
}

/// The number under which the lexicons know the code point `c`, or 0.
#[inline]
pub(super) fn code(c: impl Into<u32>) -> u16 {
    CODES.get(c.into() as usize).map_or(0, |&code| u16::from_le_bytes(code))
}

/// The Simplified form of `c`, which all the forms of one character share: 发 for 發, 髮 and 発.
#[inline]
pub fn simplest(c: char) -> char {
    let simpler = u32::from_le_bytes(SIMPLEST[usize::from(code(c))]);
    char::from_u32(simpler).filter(|_| simpler != 0).unwrap_or(c)
}
