//! What a file's bytes show by their pattern, with little or no help from the languages.

pub mod binary;
pub mod seven_bit;
pub mod wide;
