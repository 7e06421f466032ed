//! Converts Chinese between its scripts.
//!
//! A [`Survey`] reads the file first. [`Convert`] then judges each line or sentence by its own
//! characters, and by the survey's verdict where they show nothing. The words come from OpenCC's
//! dictionaries, which the build script compiles.

mod characters;
mod convert;
mod dictionary;
mod goal;
mod layout;
mod lexicon;
mod options;
mod passages;
mod survey;
mod tally;
mod urls;

pub use convert::Convert;
pub use dictionary::{Dictionary, DictionaryError};
pub use options::{Engine, Options, Script};
pub use survey::Survey;

pub(crate) use characters::{signs, simplest};
pub(crate) use goal::{Goal, taiwan_form};
pub(crate) use layout::{LONGEST_WORD, sign};
