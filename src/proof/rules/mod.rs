//! The rules that edits must keep, written apart from the editors.

mod double_encoded;
mod fallback;
mod script;

pub use double_encoded::DoubleEncodedRule;
pub use fallback::FallbackRule;
pub use script::ScriptRule;

/// The character of a text that has exactly one.
#[inline]
fn only_character(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.as_str().is_empty())
}
