//! Keeps users' text and file names from steering a terminal or forging a line of a log.

use std::borrow::Cow;
use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use serde::Serialize;

/// `text`, with its control characters spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, steers, |c, out| out.extend(c.escape_default()))
}

/// `path`, with its control characters and any bytes that are not UTF-8 spelled out.
pub fn printable_path(path: &Path) -> String {
    let pieces = path.as_os_str().as_bytes().utf8_chunks();
    pieces.fold(String::new(), |shown, piece| {
        shown + &printable(piece.valid()) + &piece.invalid().escape_ascii().to_string()
    })
}

/// `value` as JSON on one line, without its end.
pub fn json_line(value: &impl Serialize) -> String {
    escape_json(serde_json::to_string(value))
}

pub(super) fn json_file(value: &impl Serialize) -> String {
    escape_json(serde_json::to_string_pretty(value)) + "\n"
}

/// JSON must escape the controls below U+0020, and leaves the others raw.
fn escape_json(json: serde_json::Result<String>) -> String {
    let json = json.expect("our records have string keys and cannot fail to serialize");
    let escape = |c, out: &mut String| _ = write!(out, "\\u{:04x}", c as u32);
    match spell_out(&json, |c| c > '~' && steers(c), escape) {
        Cow::Owned(escaped) => escaped,
        Cow::Borrowed(_) => json,
    }
}

/// Controls, line separators, and the marks that reorder what follows them.
fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn spell_out(
    text: &str,
    unsafe_to_show: impl Fn(char) -> bool,
    escape: impl Fn(char, &mut String),
) -> Cow<'_, str> {
    if !text.contains(&unsafe_to_show) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if unsafe_to_show(c) { escape(c, &mut shown) } else { shown.push(c) }
    }
    shown.into()
}

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;

    use super::*;

    #[test]
    fn controls_and_stray_bytes_are_spelled_out() {
        let name = Path::new(OsStr::from_bytes(b"K\xC3\xB6ln\n\x1B[2J\xFF"));
        assert_eq!(printable_path(name), r"Köln\n\u{1b}[2J\xff");
        assert_eq!(json_line(&"\u{9B}2J\u{202E}é\n"), r#""\u009b2J\u202eé\n""#);
    }
}
