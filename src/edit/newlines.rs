//! Makes every line end the same.

use super::{EditKind, Editor, Edits};

/// Turns LF, CRLF and a lone CR into one line end.
pub struct Unify {
    line_end: &'static str,
    /// EBCDIC's own line end is U+0085. Anywhere else that is more likely damage than a line end.
    next_line: bool,
}

impl Unify {
    /// An editor that writes `line_end`, also in place of U+0085 if `next_line`.
    pub fn new(line_end: &'static str, next_line: bool) -> Self {
        Self { line_end, next_line }
    }
}

impl Editor for Unify {
    fn propose(&mut self, text: &str, last: bool, edits: &mut Edits) -> usize {
        // A final CR may be half of a CRLF.
        let settled = text.len() - usize::from(!last && text.ends_with('\r'));
        let bytes = &text.as_bytes()[..settled];
        let third = if self.next_line { 0x85 } else { b'\n' };
        for end in memchr::memchr3_iter(b'\r', b'\n', third, bytes) {
            let start = match (bytes[..end].last(), bytes[end]) {
                (_, b'\r') if bytes.get(end + 1) == Some(&b'\n') => continue,
                (Some(b'\r'), b'\n') | (Some(0xC2), 0x85) => end - 1,
                (_, 0x85) => continue,
                _ => end,
            };
            if &bytes[start..=end] != self.line_end.as_bytes() {
                edits.push(EditKind::Newlines, start..end + 1, self.line_end);
            }
        }
        settled
    }
}
