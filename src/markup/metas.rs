//! Finds the `<meta>` tags in a stream of HTML or XHTML.

use super::attributes::{Attributes, Labels};
use super::lexer::{Lexer, Sink, Syntax};

/// A longer tag is passed over, so that memory stays bounded.
const LONGEST_TAG: usize = 64 << 10;

/// One whole `<meta>` tag.
pub(crate) struct Meta<'a> {
    pub bytes: &'a [u8],
    /// Where it starts in the stream.
    pub offset: u64,
    pub labels: Labels,
}

#[derive(Debug)]
pub(crate) struct Metas {
    lexer: Lexer,
    /// The start tag in which the last chunk ended, unless it is too long.
    open: Vec<u8>,
    fed: u64,
}

impl Metas {
    pub fn in_html() -> Self {
        Self { lexer: Lexer::new(Syntax::Html), open: Vec::new(), fed: 0 }
    }

    /// In XML, only XHTML's metas count.
    pub fn in_xml() -> Self {
        Self { lexer: Lexer::new(Syntax::Xml), ..Self::in_html() }
    }

    /// Reads the next chunk, and visits each meta that ends in it.
    pub fn feed(&mut self, bytes: &[u8], last: bool, mut visit: impl FnMut(Meta)) {
        let offset = self.fed;
        self.fed += bytes.len() as u64;
        let mut tags = Tags::default();
        if !self.lexer.is_plain_xml() {
            self.lexer.feed(bytes, 0, &mut tags);
        }
        if self.lexer.is_plain_xml() {
            return self.open.clear();
        }
        for (start, end) in tags.metas {
            self.gather(bytes, start, end);
            if !self.open.is_empty() {
                let bytes = &self.open;
                let labels = Labels::read(&mut Attributes { bytes, at: "<meta".len() });
                visit(Meta { bytes, offset: offset + end as u64 - bytes.len() as u64, labels });
            }
        }
        if self.lexer.in_start_tag() && !last {
            self.gather(bytes, tags.open, bytes.len());
        } else {
            self.open.clear();
        }
    }

    /// The offset before which every meta has been visited.
    pub fn settled(&self) -> u64 {
        self.fed - self.open.len() as u64
    }

    /// Makes `open` the tag that reaches to `end`. With no `start`, an earlier chunk began it.
    fn gather(&mut self, bytes: &[u8], start: Option<usize>, end: usize) {
        let is_lost = start.is_none() && self.open.is_empty();
        if start.is_some() {
            self.open.clear();
        }
        let part = start.unwrap_or(0)..end;
        if is_lost || self.open.len() + part.len() > LONGEST_TAG {
            self.open.clear();
        } else {
            self.open.extend_from_slice(&bytes[part]);
        }
    }
}

/// The tags of one chunk.
#[derive(Default)]
struct Tags {
    /// Where the latest tag starts, if in this chunk.
    open: Option<usize>,
    metas: Vec<(Option<usize>, usize)>,
}

impl Sink for Tags {
    const WANTS_REGIONS: bool = false;

    #[inline]
    fn open(&mut self, at: usize) {
        self.open = Some(at);
    }

    #[inline]
    fn start_tag(&mut self, name: &[u8], end: usize) {
        if name == b"meta" {
            self.metas.push((self.open, end));
        }
    }
}
