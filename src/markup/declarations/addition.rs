//! Where a missing declaration belongs, and how it is worded.

use super::{Dialect, opening};
use crate::markup::lexer::{Lexer, Sink, Syntax};
use crate::markup::{Kind, Metas};

/// A declaration that a file lacks.
pub(crate) struct Addition {
    pub at: usize,
    pub dialect: Dialect,
    /// What stands before and after the encoding's name.
    pub around: (String, String),
}

impl Addition {
    /// What the file that starts with `head` lacks, if anything, and if its kind has a place for it.
    pub fn for_head(kind: Kind, head: &[u8]) -> Option<Self> {
        let first_line = opening::lines(head).next().map_or(&[][..], |line| &head[line]);
        let newline = ["\r\n", "\r"].into_iter().find(|end| first_line.ends_with(end.as_bytes()));
        let line = |text: &str| [text, newline.unwrap_or("\n")].concat();
        let (at, dialect, before, after) = match kind {
            Kind::Html if !is_declared_page(head) => {
                (meta_anchor(head)?, Dialect::Web, "<meta charset=\"".into(), "\">".into())
            }
            Kind::Xml if opening::xml(head).is_none() => match opening::xml_attributes(head) {
                Some(mut attributes) => {
                    let version = attributes.next()?.value;
                    let quote = char::from(*head.get(version.end).filter(|q| b"\"'".contains(q))?);
                    (version.end + 1, Dialect::Xml, format!(" encoding={quote}"), quote.into())
                }
                // A second declaration would not mend a broken one.
                None if head.starts_with(b"<?xml ") => return None,
                None => (0, Dialect::Xml, "<?xml version=\"1.0\" encoding=\"".into(), line("\"?>")),
            },
            Kind::Css if !head.starts_with(b"@charset \"") => {
                (0, Dialect::Web, "@charset \"".into(), line("\";"))
            }
            Kind::Python if opening::python(head).is_none() => {
                let has_shebang = head.starts_with(b"#!") && first_line.len() < head.len();
                let at = if has_shebang { first_line.len() } else { 0 };
                (at, Dialect::Python, "# -*- coding: ".into(), line(" -*-"))
            }
            _ => return None,
        };
        Some(Self { at, dialect, around: (before, after) })
    }
}

/// Whether a browser will find a declaration, once each name that we know has been put right.
fn is_declared_page(head: &[u8]) -> bool {
    let mut is_declared = opening::declaration(Kind::Html, head).is_some() && head[0] == b'<';
    Metas::in_html().feed(head, true, |meta| {
        let is_known = |label: &str| Dialect::Web.encoding(label.trim_ascii()).is_some();
        is_declared |= [meta.labels.charset, meta.labels.pragma]
            .into_iter()
            .flatten()
            .any(|place| str::from_utf8(&meta.bytes[place]).is_ok_and(is_known));
    });
    is_declared
}

/// The position after `<head>`, or else `<html>`, or else the doctype.
fn meta_anchor(head: &[u8]) -> Option<usize> {
    #[derive(Default)]
    struct Anchors {
        ends: [Option<usize>; 3],
        in_body: bool,
    }

    impl Sink for Anchors {
        const WANTS_REGIONS: bool = false;

        fn start_tag(&mut self, name: &[u8], end: usize) {
            self.in_body |= name == b"body";
            let rank = [b"head".as_slice(), b"html", b"!"].iter().position(|&known| known == name);
            if let Some(rank) = rank.filter(|_| !self.in_body) {
                self.ends[rank].get_or_insert(end);
            }
        }
    }

    let mut anchors = Anchors::default();
    Lexer::new(Syntax::Html).feed(head, 0, &mut anchors);
    anchors.ends.into_iter().flatten().next()
}
