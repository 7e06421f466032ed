//! A streaming lexer for HTML and XML that keeps nothing back.
//!
//! It finds the same boundaries as the HTML standard's tokenizer, and builds no tokens. It reads
//! bytes, so that it also serves for a file whose encoding is not known yet.

mod raw;
mod tag;
mod window;

use raw::Raw;
use tag::OpenTag;
pub(super) use window::{Name, Tail};

use super::Region;

/// Hears what a [`Lexer`] finds. Positions count from the start of the chunk.
pub(super) trait Sink {
    /// Without regions the lexer need not look at attributes' names.
    const WANTS_REGIONS: bool = true;

    /// The bytes since the last call, up to `end`, are of this region.
    fn region(&mut self, _end: usize, _region: Region) {}

    /// The `<` at `at` may open a tag.
    fn open(&mut self, _at: usize) {}

    /// The start tag or doctype that was opened last ends before `end`. A doctype is named `!`.
    fn start_tag(&mut self, _name: &[u8], _end: usize) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Html,
    Xml,
}

/// A construct that ends at a `>`, and holds nothing that we look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    Comment,
    Cdata,
    Instruction,
    Doctype,
    /// What HTML makes of any other `<!`, `<?` or `</`.
    BogusComment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Data,
    /// After `<`.
    TagOpen,
    /// After `</`.
    EndTagOpen,
    /// After `<!`, while the keyword is not complete.
    Bang,
    Tag,
    Section(Section),
    /// In XML's `<!DOCTYPE`, `<!ENTITY` and the like, and within this quotation mark.
    Definition(Option<u8>),
    Raw,
}

#[derive(Clone, Debug)]
pub(super) struct Lexer {
    syntax: Syntax,
    state: State,
    tag: OpenTag,
    keyword: Name,
    tail: Tail,
    raw: Option<Raw>,
    /// The region of the character data here.
    data: Region,
    /// How many `<svg>` and `<math>` elements are open in HTML.
    foreign: u32,
    /// The name of an XML document's first element.
    root: Option<Name>,
}

impl Lexer {
    pub fn new(syntax: Syntax) -> Self {
        Self {
            syntax,
            state: State::Data,
            tag: OpenTag::default(),
            keyword: Name::default(),
            tail: Tail::EMPTY,
            raw: None,
            data: Region::Text,
            foreign: 0,
            root: None,
        }
    }

    /// Reads `bytes` from `at` on.
    pub fn feed(&mut self, bytes: &[u8], mut at: usize, sink: &mut impl Sink) {
        while let Some(next) = self.step(bytes, at, sink) {
            at = next;
        }
        sink.region(bytes.len(), Region::Other);
    }

    /// Whether the lexer stands in something that may turn out to be a start tag.
    pub fn in_start_tag(&self) -> bool {
        self.state == State::TagOpen || (self.state == State::Tag && !self.tag.is_end)
    }

    /// Whether the lexer stands in a comment, a script or the like.
    pub fn in_opaque_content(&self) -> bool {
        match self.state {
            State::Raw => self.raw.is_some_and(|raw| raw.region == Region::Other),
            state => matches!(state, State::Section(_)),
        }
    }

    /// Whether this has shown itself to be XML other than XHTML.
    pub fn is_plain_xml(&self) -> bool {
        self.root.is_some_and(|root| root.get() != b"html")
    }

    /// Takes back the `<` that was fed last, because a server will remove it.
    pub fn forget_open_tag(&mut self) {
        if self.state == State::TagOpen {
            self.state = State::Data;
        } else if let Some(raw) = &mut self.raw {
            raw.forget_open_tag();
        }
    }

    /// Reads as far as the present state reaches. Returns `None` when the bytes run out.
    #[inline]
    fn step(&mut self, bytes: &[u8], at: usize, sink: &mut impl Sink) -> Option<usize> {
        let byte = *bytes.get(at)?;
        let is_xml = self.syntax == Syntax::Xml;
        let starts_name =
            byte.is_ascii_alphabetic() || (is_xml && matches!(byte, b'_' | b':' | 0x80..));
        let (state, next) = match self.state {
            State::Data => {
                let open = find(b'<', bytes, at);
                sink.region(at, Region::Other);
                sink.region(open.unwrap_or(bytes.len()), self.data);
                sink.open(open?);
                (State::TagOpen, open? + 1)
            }
            State::TagOpen | State::EndTagOpen if starts_name => {
                self.tag.start(self.state == State::EndTagOpen);
                (State::Tag, at)
            }
            State::TagOpen => match byte {
                b'/' => (State::EndTagOpen, at + 1),
                b'!' => {
                    self.keyword.clear();
                    (State::Bang, at + 1)
                }
                b'?' if is_xml => (self.enter(Section::Instruction), at + 1),
                b'?' => (self.enter(Section::BogusComment), at),
                _ => (State::Data, at),
            },
            State::EndTagOpen => (self.enter(Section::BogusComment), at),
            State::Bang => self.keyword(byte, at),
            State::Tag => {
                let end = self.tag.close(bytes, at, sink)?;
                let state = if is_xml { self.after_xml_tag() } else { self.after_html_tag() };
                if !self.tag.is_end {
                    sink.start_tag(self.tag.name.get(), end);
                }
                (state, end)
            }
            State::Section(section) => {
                let end = self.tail.close(bytes, at, |tail| section.ends_after(tail, is_xml))?;
                if section == Section::Doctype {
                    sink.start_tag(b"!", end);
                }
                (State::Data, end)
            }
            State::Definition(Some(quote)) => {
                (State::Definition(None), find(quote, bytes, at)? + 1)
            }
            State::Definition(None) => match byte {
                b'"' | b'\'' => (State::Definition(Some(byte)), at + 1),
                b'>' => (State::Data, at + 1),
                b'[' => {
                    // The internal subset is lexed like content, but holds no text.
                    self.data = Region::Other;
                    (State::Data, at + 1)
                }
                _ => (self.state, at + 1),
            },
            State::Raw => {
                let raw = self.raw.as_mut()?;
                let end = raw.close(bytes, at);
                sink.region(at, Region::Other);
                sink.region(end.unwrap_or(bytes.len()), raw.region);
                self.tag.start(true);
                (State::Tag, end?)
            }
        };
        self.state = state;
        Some(next)
    }

    fn enter(&mut self, section: Section) -> State {
        self.tail = Tail::EMPTY;
        State::Section(section)
    }

    /// Takes one more byte after `<!`.
    fn keyword(&mut self, byte: u8, at: usize) -> (State, usize) {
        let is_xml = self.syntax == Syntax::Xml;
        self.keyword.push(byte);
        let keyword = self.keyword;
        let keywords = [
            (b"--".as_slice(), Section::Comment, true),
            (
                b"[cdata[",
                Section::Cdata,
                (is_xml || self.foreign > 0) && !byte.is_ascii_lowercase(),
            ),
            (b"doctype", Section::Doctype, !is_xml),
        ];
        match keywords.iter().find(|(word, _, counts)| *counts && word.starts_with(keyword.get())) {
            Some(&(word, section, _)) if word == keyword.get() => (self.enter(section), at + 1),
            Some(_) => (State::Bang, at + 1),
            None if is_xml => (State::Definition(None), at),
            None => (self.enter(Section::BogusComment), at),
        }
    }

    #[inline]
    fn after_html_tag(&mut self) -> State {
        let tag = &self.tag;
        // HTML's own elements cannot close themselves, but those of SVG and MathML can.
        let has_content = !(tag.is_end || self.foreign > 0 && tag.closes_itself());
        if let b"svg" | b"math" = tag.name.get() {
            let change = if tag.is_end { -1 } else { i32::from(!tag.closes_itself()) };
            self.foreign = self.foreign.saturating_add_signed(change);
        } else if has_content && let Some(raw) = Raw::for_element(&tag.name) {
            self.raw = Some(raw);
            return State::Raw;
        }
        State::Data
    }

    #[inline]
    fn after_xml_tag(&mut self) -> State {
        let tag = &self.tag;
        let root = self.root.get_or_insert(tag.name);
        // Only in a web document do these two elements hold code.
        let opens_code = matches!(tag.name.get(), b"script" | b"style")
            && matches!(root.get(), b"html" | b"svg")
            && !(tag.is_end || tag.closes_itself());
        self.data = if opens_code { Region::Other } else { Region::Text };
        State::Data
    }
}

impl Section {
    /// Whether a `>` after `tail` ends the section.
    fn ends_after(self, tail: &Tail, is_xml: bool) -> bool {
        // HTML also accepts `--!>`, `<!-->` and `<!--->`.
        const SLOPPY: [&[u8]; 3] = [b"--!", &[Tail::START], &[Tail::START, b'-']];
        match self {
            Self::Comment => {
                tail.ends_with(b"--") || (!is_xml && SLOPPY.iter().any(|end| tail.ends_with(end)))
            }
            Self::Cdata => tail.ends_with(b"]]"),
            Self::Instruction => tail.ends_with(b"?"),
            Self::Doctype | Self::BogusComment => true,
        }
    }
}

#[inline]
fn ends_tag_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}

/// The position of the first `byte` from `at` on.
#[inline]
fn find(byte: u8, bytes: &[u8], at: usize) -> Option<usize> {
    // Tags often touch, and a call costs more than one look.
    if bytes.get(at) == Some(&byte) {
        return Some(at);
    }
    memchr::memchr(byte, &bytes[at..]).map(|distance| at + distance)
}
