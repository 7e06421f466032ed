//! The JIS characters that Unicode has twice.

use crate::encoding::find_window;

/// Each character as the JIS standard maps its code, and as Windows and browsers do.
pub const TWINS: [(&str, &str); 7] = [
    ("\u{301C}", "\u{FF5E}"), // Wave dash.
    ("\u{2212}", "\u{FF0D}"), // Minus.
    ("\u{2016}", "\u{2225}"), // Double vertical line.
    ("\u{2014}", "\u{2015}"), // Dash.
    ("¢", "￠"),
    ("£", "￡"),
    ("¬", "￢"),
];

/// The twin that the Japanese encodings can write in place of `c`.
pub fn twin(c: char) -> Option<&'static str> {
    TWINS.iter().find(|(standard, _)| standard.starts_with(c)).map(|&(_, twin)| twin)
}

/// The offset of the first character from `start` on that has a twin.
pub fn find(text: &str, start: usize) -> Option<usize> {
    find_window(text.as_bytes(), start, |window: &[u8; 3]| {
        TWINS.iter().fold(false, |found, (standard, _)| {
            found | standard.bytes().zip(window).fold(true, |same, (a, b)| same & (a == *b))
        })
    })
}
