//! What a person needs in order to settle a held file: the reason in plain words, and its readings.

mod advice;
mod page;
mod readings;

pub use advice::Advice;
pub use page::page;
pub use readings::{Reading, offered, readings};
