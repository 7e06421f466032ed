//! Tells the text of a file from its markup and its code.

use std::ops::Range;

use super::Kind;
use super::lexer::{Lexer, Sink, Syntax};
use super::server::Page;

/// What a stretch of a file is to its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// Running text.
    Text,
    /// The value of an attribute that people read, such as `title` or `alt`.
    ReadableAttribute,
    /// The value of any other attribute.
    Attribute,
    /// Tags, comments, scripts, styles, CDATA sections and server code.
    Other,
}

/// Splits a stream into [`Region`]s, keeping nothing back.
///
/// A character's region never depends on what follows it. So a `<` that turns out to open no tag
/// is still [`Region::Other`]; every non-ASCII character and every `&` gets its true region.
///
/// ```
/// use charsetd::markup::{Kind, Region, Regions};
///
/// let page = "<p title=\"été\">Genève<!-- crème -->";
/// let mut read = Vec::new();
/// Regions::new(Kind::Html).feed(page, |range, region| {
///     if region != Region::Other {
///         read.push(&page[range]);
///     }
/// });
/// assert_eq!(read, ["été", "Genève"]);
/// ```
#[derive(Clone, Debug)]
pub struct Regions(Layout);

#[derive(Clone, Debug)]
enum Layout {
    Uniform(Region),
    Xml(Lexer),
    Page(Page),
    /// Code that has shown only white space. It is a page if it opens with a tag, else a program.
    Undecided,
}

impl Regions {
    /// Starts at the top of a file of this kind.
    pub fn new(kind: Kind) -> Self {
        Self(match kind {
            Kind::Text | Kind::Po | Kind::Python | Kind::Mime => Layout::Uniform(Region::Text),
            Kind::Css => Layout::Uniform(Region::Other),
            Kind::Xml => Layout::Xml(Lexer::new(Syntax::Xml)),
            Kind::Html => Layout::Page(Page::for_browser()),
            Kind::Code => Layout::Undecided,
        })
    }

    /// Reads the next chunk, and visits ranges that cover it, in order.
    pub fn feed(&mut self, text: &str, visit: impl FnMut(Range<usize>, Region)) {
        self.feed_bytes(text.as_bytes(), visit);
    }

    pub(super) fn feed_bytes(&mut self, bytes: &[u8], visit: impl FnMut(Range<usize>, Region)) {
        let mut runs = Runs { run: 0..0, region: Region::Other, visit };
        let mut start = 0;
        if let Layout::Undecided = self.0 {
            start = super::skip(bytes, 0, u8::is_ascii_whitespace);
            runs.region(start, Region::Other);
            match bytes.get(start) {
                Some(b'<') => self.0 = Layout::Page(Page::for_server()),
                Some(_) => self.0 = Layout::Uniform(Region::Other),
                None => {}
            }
        }
        match &mut self.0 {
            Layout::Uniform(region) => runs.region(bytes.len(), *region),
            Layout::Xml(lexer) => lexer.feed(bytes, start, &mut runs),
            Layout::Page(page) => page.feed(bytes, start, &mut runs),
            Layout::Undecided => {}
        }
        runs.flush();
    }
}

/// Joins neighbouring stretches of one region.
struct Runs<F> {
    run: Range<usize>,
    region: Region,
    visit: F,
}

impl<F: FnMut(Range<usize>, Region)> Runs<F> {
    fn flush(&mut self) {
        if !self.run.is_empty() {
            (self.visit)(self.run.clone(), self.region);
        }
        self.run.start = self.run.end;
    }
}

impl<F: FnMut(Range<usize>, Region)> Sink for Runs<F> {
    #[inline]
    fn region(&mut self, end: usize, region: Region) {
        if region != self.region && end > self.run.end {
            self.flush();
            self.region = region;
        }
        self.run.end = end;
    }
}
