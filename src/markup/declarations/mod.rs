//! Finds what a file says of its own encoding.

mod addition;
mod code;
mod dialect;
pub(crate) mod opening;

use std::io::{self, Read};
use std::ops::Range;

pub(crate) use addition::Addition;
use code::CodeScanner;
pub use dialect::Dialect;

use super::{Kind, Meta, Metas};
use crate::encoding::Encoding;

/// How many bytes at the top of a file are searched before it counts as undeclared.
pub const HEAD: usize = 256 << 10;

/// One place where a file names an encoding that we know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// The name as it is written.
    pub label: String,
    /// Whose name for an encoding that is.
    pub dialect: Dialect,
    /// The encoding that it names.
    pub encoding: Encoding,
    /// Where the label lies, in bytes from the top of the file.
    pub place: Range<u64>,
    /// The whole tag, rule or line that holds the label. In a program, just the label.
    pub statement: Range<u64>,
    /// Whether it speaks of another file, as `<script charset>` does.
    pub is_link: bool,
}

impl Declaration {
    /// The declaration whose label lies at `place` in `bytes`, if that names an encoding. `bytes`
    /// start at `offset` in the file.
    fn new(
        dialect: Dialect,
        (bytes, offset): (&[u8], u64),
        place: Range<usize>,
        statement: Range<usize>,
    ) -> Option<Self> {
        let padded = &bytes[place.clone()];
        let start = place.end - padded.trim_ascii_start().len();
        let label = str::from_utf8(padded.trim_ascii()).ok()?;
        let in_file = |range: Range<usize>| offset + range.start as u64..offset + range.end as u64;
        Some(Self {
            encoding: dialect.encoding(label)?,
            label: label.into(),
            dialect,
            place: in_file(start..start + label.len()),
            statement: in_file(statement),
            is_link: false,
        })
    }
}

/// Finds every [`Declaration`] of a stream, wherever its chunks are cut.
///
/// The stream has no BOM, and is UTF-8 or another encoding that agrees with ASCII.
#[derive(Debug)]
pub struct Scanner {
    kind: Kind,
    /// The first bytes, until there are [`HEAD`] of them.
    head: Option<Vec<u8>>,
    body: Body,
    fed: u64,
}

/// What reads on past the head.
#[derive(Debug)]
enum Body {
    Metas(Box<Metas>),
    Code(Box<CodeScanner>),
    Nothing,
}

impl Scanner {
    /// Starts at the top of a file. There is no scanner for a kind that declares nothing.
    pub fn new(kind: Kind) -> Option<Self> {
        let body = match kind {
            Kind::Text | Kind::Mime => return None,
            Kind::Html => Body::Metas(Box::new(Metas::in_html())),
            Kind::Xml => Body::Metas(Box::new(Metas::in_xml())),
            Kind::Code => Body::Code(Box::default()),
            Kind::Css | Kind::Po | Kind::Python => Body::Nothing,
        };
        Some(Self { kind, head: Some(Vec::new()), body, fed: 0 })
    }

    /// Reads the next chunk, and adds the declarations that are now certain to `found`, in order.
    pub fn feed(&mut self, bytes: &[u8], last: bool, found: &mut Vec<Declaration>) {
        self.fed += bytes.len() as u64;
        let Some(mut head) = self.head.take() else { return self.body.feed(bytes, last, found) };
        let (top, rest) = bytes.split_at(bytes.len().min(HEAD - head.len()));
        head.extend_from_slice(top);
        if head.len() < HEAD && !last {
            self.head = Some(head);
            return;
        }
        let opening = opening::declaration(self.kind, &head);
        let after_opening = opening.as_ref().map_or(0, |opening| opening.statement.end);
        let mut others = Vec::new();
        self.body.feed(&head, false, &mut others);
        self.body.feed(rest, last, &mut others);
        others.retain(|other| other.statement.start >= after_opening);
        found.extend(opening.into_iter().chain(others));
    }

    /// The offset before which no more labels will be found. It is 0 until [`HEAD`] bytes or the
    /// whole file are in, and from then on lags by less than that.
    pub fn settled(&self) -> u64 {
        match &self.body {
            _ if self.head.is_some() => 0,
            Body::Metas(metas) => metas.settled(),
            Body::Code(code) => code.settled(),
            Body::Nothing => self.fed,
        }
    }
}

impl Body {
    fn feed(&mut self, bytes: &[u8], last: bool, found: &mut Vec<Declaration>) {
        match self {
            Self::Metas(metas) => metas.feed(bytes, last, |meta| in_meta(meta, found)),
            Self::Code(code) => code.feed(bytes, last, found),
            Self::Nothing => {}
        }
    }
}

fn in_meta(Meta { bytes, offset, labels }: Meta, found: &mut Vec<Declaration>) {
    let mut places = [labels.charset, labels.pragma];
    places.sort_by_key(|place| place.as_ref().map(|place| place.start));
    found.extend(places.into_iter().flatten().filter_map(|mut place| {
        // In `<meta charset=big5/>` a browser takes the slash for part of the name. Nobody meant that.
        place.end -= usize::from(bytes[place.clone()].ends_with(b"/"));
        Declaration::new(Dialect::Web, (bytes, offset), place, 0..bytes.len())
    }));
}

/// The encoding that a file claims in its first [`HEAD`] bytes, as one to read it in.
///
/// It is evidence, and may be a lie. A claim that could not have been read if it were true, such
/// as UTF-16 in single bytes, is passed over.
pub fn declared(kind: Kind, source: impl Read) -> io::Result<Option<Encoding>> {
    let Some(mut scanner) = Scanner::new(kind) else { return Ok(None) };
    let mut head = Vec::with_capacity(HEAD);
    source.take(HEAD as u64).read_to_end(&mut head)?;
    let bom = Encoding::for_bom(&head).map_or(0, |(_, len)| len);
    let mut found = Vec::new();
    scanner.feed(&head[bom..], true, &mut found);
    if kind == Kind::Html {
        // A browser turns to the XML declaration only when there is no meta.
        found.sort_by_key(|declaration| declaration.dialect == Dialect::Xml);
    }
    let own = found.iter().filter(|declaration| !declaration.is_link);
    let mut claims = own.map(|declaration| declaration.encoding.widest());
    Ok(claims.find(|claim| !claim.is_wide() && !claim.is_ebcdic()))
}
