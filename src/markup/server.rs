//! PHP, ASP and JSP code in a web page. It may stand anywhere, even inside a tag.

use super::Region;
use super::lexer::{Lexer, Name, Sink, Syntax, Tail};

/// Lexes a page, with its server code as [`Region::Other`].
#[derive(Clone, Debug)]
pub(super) struct Page {
    lexer: Lexer,
    /// Whether a server removes the code. If not, a browser reads it as markup, and so must we.
    is_served: bool,
    code: Option<Code>,
    /// Whether the last chunk ended in a `<` outside code.
    after_open: bool,
}

impl Page {
    pub fn for_browser() -> Self {
        Self { lexer: Lexer::new(Syntax::Html), is_served: false, code: None, after_open: false }
    }

    pub fn for_server() -> Self {
        Self { is_served: true, ..Self::for_browser() }
    }

    /// Reads `bytes` from `at` on.
    pub fn feed(&mut self, bytes: &[u8], mut at: usize, sink: &mut impl Sink) {
        while at < bytes.len() {
            at = match &mut self.code {
                Some(code) => {
                    let end = code.close(bytes, at, self.is_served);
                    if end.is_some() {
                        self.code = None;
                    }
                    self.pass_code(&bytes[..end.unwrap_or(bytes.len())], at, sink)
                }
                None => self.read_markup(bytes, at, sink),
            };
        }
    }

    fn pass_code(&mut self, bytes: &[u8], at: usize, sink: &mut impl Sink) -> usize {
        if !self.is_served {
            self.lexer.feed(bytes, at, &mut Deaf);
        }
        sink.region(bytes.len(), Region::Other);
        bytes.len()
    }

    /// Lexes up to and including the next `<?` or `<%`.
    fn read_markup(&mut self, bytes: &[u8], at: usize, sink: &mut impl Sink) -> usize {
        let after_open = std::mem::take(&mut self.after_open);
        let sign = memchr::memchr2_iter(b'?', b'%', &bytes[at..])
            .map(|distance| at + distance)
            .find(|&sign| if sign == at { after_open } else { bytes[sign - 1] == b'<' });
        self.lexer.feed(&bytes[..sign.unwrap_or(bytes.len())], at, sink);
        let Some(sign) = sign else {
            self.after_open = bytes.ends_with(b"<");
            return bytes.len();
        };
        if self.is_served {
            self.lexer.forget_open_tag();
        }
        if self.is_served || !self.lexer.in_opaque_content() {
            self.code = Some(Code::new(bytes[sign]));
        }
        self.pass_code(&bytes[..=sign], sign, sink)
    }
}

struct Deaf;

impl Sink for Deaf {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// After `<%`. Its end counts even within a string.
    Asp,
    /// After `<%--`.
    JspComment,
    /// After `<?`.
    Question,
    /// In `<?xml` or another instruction that is not PHP.
    Instruction,
    Php,
    Quoted(u8),
    Escaped(u8),
    LineComment,
    BlockComment,
    /// After `<<<`.
    HeredocLabel,
    Heredoc,
}

/// One block of server code. PHP needs lexing, since `?>` in a string or a comment ends nothing.
#[derive(Clone, Debug)]
struct Code {
    state: State,
    tail: Tail,
    label: Name,
    /// The word that starts this line of a heredoc, while it is being read.
    word: Option<Name>,
}

impl Code {
    fn new(sign: u8) -> Self {
        let state = if sign == b'%' { State::Asp } else { State::Question };
        Self { state, tail: Tail::EMPTY, label: Name::default(), word: None }
    }

    /// Reads on from `at`, and returns the position after the block.
    fn close(&mut self, bytes: &[u8], at: usize, has_short_tags: bool) -> Option<usize> {
        let ends = |&byte: &u8| self.ends_with(byte, has_short_tags);
        bytes[at..].iter().position(ends).map(|distance| at + distance + 1)
    }

    fn ends_with(&mut self, byte: u8, has_short_tags: bool) -> bool {
        let tail = self.tail;
        let after = |bytes: &[u8]| tail.ends_with(bytes);
        self.tail.extend(&[byte]);
        self.state = match (self.state, byte) {
            (State::Asp, b'>') if after(b"%") => return true,
            (State::Asp, b'-') if after(&[Tail::START, b'-']) => State::JspComment,
            (State::JspComment, b'>') if after(b"--%") => return true,
            (State::Question | State::Instruction, b'>') => return true,
            (State::Question, b'p' | b'P' | b'=' | b' ' | b'\t' | b'\r' | b'\n') => State::Php,
            (State::Question, _) if byte == b'x' || !has_short_tags => State::Instruction,
            (State::Php | State::LineComment, b'>') if after(b"?") => return true,
            (State::Php, b'"' | b'\'') => State::Quoted(byte),
            (State::Php | State::Question, b'#') => State::LineComment,
            (State::Question, _) => State::Php,
            (State::Php, b'/') if after(b"/") => State::LineComment,
            (State::Php, b'*') if after(b"/") => self.afresh(State::BlockComment),
            (State::Php, b'<') if after(b"<<") => {
                self.label.clear();
                State::HeredocLabel
            }
            (State::Quoted(quote), b'\\') => State::Escaped(quote),
            (State::Quoted(quote), _) if byte == quote => State::Php,
            (State::Escaped(quote), _) => State::Quoted(quote),
            (State::LineComment, b'\n' | b'\r') => State::Php,
            (State::BlockComment, b'/') if after(b"*") => self.afresh(State::Php),
            (State::HeredocLabel | State::Heredoc, _) => self.heredoc(byte),
            (state, _) => state,
        };
        false
    }

    /// Keeps the last byte from counting twice, as in `/*/`.
    fn afresh(&mut self, state: State) -> State {
        self.tail = Tail::EMPTY;
        state
    }

    fn heredoc(&mut self, byte: u8) -> State {
        let is_letter = byte.is_ascii_alphanumeric() || byte == b'_';
        match (self.state, &mut self.word) {
            (State::HeredocLabel, _) if is_letter => self.label.push(byte),
            (State::Heredoc, Some(word)) if is_letter => word.push(byte),
            (State::Heredoc, Some(word)) if word.get() == self.label.get() => return State::Php,
            _ if byte == b'\n' || byte == b'\r' => {
                self.word = Some(Name::default());
                return State::Heredoc;
            }
            (_, Some(word)) if word.get().is_empty() && byte.is_ascii_whitespace() => {}
            _ => self.word = None,
        }
        self.state
    }
}
