//! Follows the comments of PHP, JavaScript, Perl, VBScript, JSP and HTML all at once.

use crate::markup::{Region, strip_prefix_ignoring_case};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Code,
    /// A string is taken to end with its line, so that one stray apostrophe does little harm.
    Quoted(u8),
    Escaped(u8),
    LineComment,
    /// With the mark that ends it.
    BlockComment(&'static [u8]),
    /// After a `<!--` in a string or a pattern. It may never be closed, so it ends with its line.
    QuotedComment,
}

#[derive(Debug, Default)]
pub(super) struct Comments {
    state: State,
    /// Between `<%` and `%>`, where an apostrophe starts a comment.
    in_asp: bool,
}

impl Comments {
    /// Reads the first byte of `ahead`, and returns whether it lies outside every comment.
    #[inline]
    pub fn read(&mut self, behind: &[u8], ahead: &[u8], region: Region) -> bool {
        if !ahead[0].is_ascii_alphanumeric() || matches!(self.state, State::Escaped(_)) {
            self.state = self.next(behind, ahead, region);
        }
        !matches!(self.state, State::LineComment | State::BlockComment(_) | State::QuotedComment)
    }

    fn next(&mut self, behind: &[u8], ahead: &[u8], region: Region) -> State {
        if let [b'<', b'%', ..] | [b'%', b'>', ..] = ahead {
            self.in_asp = ahead[0] == b'<';
        }
        // This keeps `http://`, `image/*` and `color=#fff` from opening a comment.
        let stands_apart = || {
            behind.last().is_none_or(|byte| byte.is_ascii_whitespace() || b";{})%?".contains(byte))
        };
        let starts_line =
            || matches!(behind.iter().rfind(|b| !b" \t".contains(b)), None | Some(b'\n'));
        match (self.state, ahead) {
            (State::BlockComment(end), _) if ahead.starts_with(end) => State::Code,
            (State::BlockComment(_), _) => self.state,
            (_, [b'\n' | b'\r', ..] | [b'?' | b'%', b'>', ..]) => State::Code,
            (State::LineComment, _) if ends_embedded_code(ahead) => State::Code,
            (State::QuotedComment, [b'-', b'-', b'>', ..]) => State::Code,
            (State::LineComment | State::QuotedComment, _) => self.state,
            (_, [b'<', b'%', b'-', b'-', ..]) => State::BlockComment(b"--%>"),
            (_, [b'<', b'!', b'-', b'-', next, ..]) if opens_html_comment(behind, *next) => {
                let is_quoted = matches!(self.state, State::Quoted(_));
                let is_pattern = behind.last().is_some_and(|byte| b"/^(|".contains(byte));
                if is_quoted || is_pattern {
                    State::QuotedComment
                } else {
                    State::BlockComment(b"-->")
                }
            }
            _ if region == Region::Text => State::Code,
            (State::Quoted(quote), [b'\\', ..]) => State::Escaped(quote),
            (State::Quoted(quote), [byte, ..]) if *byte == quote => State::Code,
            (State::Quoted(quote) | State::Escaped(quote), _) => State::Quoted(quote),
            // A pattern such as `(a)/*$`.
            (_, [b'/', b'*', next, ..]) if behind.ends_with(b")") && b"\\$[(,/".contains(next) => {
                State::Code
            }
            (_, [b'/', b'*', ..]) if stands_apart() => State::BlockComment(b"*/"),
            (_, [b'/', b'/', ..] | [b'#', b' ', ..]) if stands_apart() => State::LineComment,
            (_, [b'#', ..]) if starts_line() => State::LineComment,
            (_, [b'\'', next, ..]) if self.in_asp && (*next == b' ' || starts_line()) => {
                State::LineComment
            }
            (_, [quote @ (b'"' | b'\''), ..]) => State::Quoted(*quote),
            _ => State::Code,
        }
    }
}

/// It does not if it is a string of its own, or hides a script from the oldest browsers.
fn opens_html_comment(behind: &[u8], next: u8) -> bool {
    let last_tag = behind.rsplit(|&byte| byte == b'<').next().unwrap_or_default();
    let in_script = strip_prefix_ignoring_case(last_tag, "script").is_some();
    !b"\"'".contains(&next) && !in_script
}

fn ends_embedded_code(ahead: &[u8]) -> bool {
    ["</script", "</style"].iter().any(|end| strip_prefix_ignoring_case(ahead, end).is_some())
}
