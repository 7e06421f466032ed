//! The format of the tables, which the build script writes and this module's siblings read.
//!
//! A lexicon is a double-array trie over the codes of characters. Each word leads to a row of
//! spans, one for each column, and a span points at a replacement in a text that all lexicons
//! share. Numbers are little-endian.

/// No word is longer, in bytes.
pub const LONGEST_WORD: usize = 256;

/// The columns of a lexicon that leads to Traditional script. Simplified has the first two.
/// A column with regional vocabulary follows the one without.
pub mod column {
    pub const PLAIN: usize = 0;
    pub const TAIWAN: usize = 1;
    pub const HONG_KONG: usize = 3;
}

/// A `u64` in a trie. A node's child lies at the node's base plus the child's code. No two nodes
/// share a base, so the code in the low bits shows whose child a slot is. The root's base is 0.
pub mod slot {
    /// Where the base starts. It takes 24 bits.
    pub const BASE: u32 = 16;
    /// The base of every node that has no children.
    pub const LEAF: usize = 1;
    /// A slot that no code leads to. Any base plus any code is within the trie.
    pub const EMPTY: u64 = u16::MAX as u64 | (LEAF as u64) << BASE;
    /// Set when the columns differ. Otherwise the row is one span.
    pub const VARIES: u64 = 1 << 40;
    /// Where the index of the row's first span starts. Span 0 is always absent.
    pub const ROW: u32 = 41;
}

/// A `u32` for a replacement, whose length is in the low byte: 0 for a word that stays as it is.
pub mod span {
    /// The column lacks the word.
    pub const ABSENT: u32 = 0;
    /// Set for another word, and clear for other forms of the same characters.
    pub const REWORDED: u32 = 1 << 8;
    /// Where the offset starts.
    pub const OFFSET: u32 = 9;
}

/// What a character says about the text around it, as the bits of a byte.
pub mod sign {
    pub const HAN: u8 = 1;
    /// Traditional text has no use for it.
    pub const SIMPLIFIED: u8 = 1 << 1;
    /// Simplified text has no use for it.
    pub const TRADITIONAL: u8 = 1 << 2;
    /// Chinese has it, and Japanese seldom or never.
    pub const CHINESE: u8 = 1 << 3;
    /// Kana, and the kanji that Chinese lacks.
    pub const JAPANESE: u8 = 1 << 4;
    /// It ends a line, a sentence or the text before a tag.
    pub const STOP: u8 = 1 << 5;
}
