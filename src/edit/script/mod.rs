//! Converts Chinese between its scripts.

mod dictionary;
mod options;

pub use dictionary::{Dictionary, DictionaryError};
pub use options::{Engine, Options, Script};
