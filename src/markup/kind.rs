//! The kinds of file, and how to tell them by name or by content.

use std::borrow::Cow;

use memchr::memmem;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{opening, skip, strip_prefix_ignoring_case};
use crate::encoding::Encoding;

/// What a file is, as far as that decides how it states its encoding and where its text lies.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Plain text, which declares nothing.
    #[default]
    Text,
    /// A web page.
    Html,
    /// An XML document, XHTML and SVG included.
    Xml,
    /// A style sheet.
    Css,
    /// A PHP, ASP or JSP page, or a JavaScript or Perl program.
    Code,
    /// A gettext catalogue.
    Po,
    /// A Python program.
    Python,
    /// A MIME message, whose parts have encodings of their own.
    Mime,
}

/// The elements that a page with no doctype tends to start with.
const HTML_OPENERS: &str =
    "html head body meta title link script style frameset div table center h1 p";
const XML_ROOTS: &str = "svg rss feed";

impl Kind {
    /// The kind that a file name's extension, given without its dot, stands for.
    pub fn for_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "htm" | "html" | "shtm" | "shtml" => Self::Html,
            "xml" | "xhtml" | "svg" | "rss" | "atom" | "xsl" | "xslt" | "xsd" => Self::Xml,
            "css" => Self::Css,
            "php" | "phtml" | "asp" | "aspx" | "jsp" | "js" | "cgi" | "pl" => Self::Code,
            "po" | "pot" => Self::Po,
            "py" | "pyw" => Self::Python,
            "eml" | "mht" | "mhtml" => Self::Mime,
            "txt" | "text" | "csv" | "tsv" | "log" | "md" | "srt" | "json" => Self::Text,
            _ => return None,
        })
    }

    /// The kind of a file that starts with `head`, in any encoding, with or without a BOM.
    pub fn for_content(head: &[u8]) -> Self {
        let bom = Encoding::for_bom(head).map_or(0, |(_, len)| len);
        // Every sign is ASCII, which UTF-16 and UTF-32 only pad with NULs.
        let mut narrow = Cow::from(&head[bom..]);
        if narrow.contains(&0) {
            narrow.to_mut().retain(|&byte| byte != 0);
        }
        if narrow.starts_with(b"\x4C\x6F\xA7\x94\x93") {
            // `<?xml` in EBCDIC.
            return Self::Xml;
        }
        tagged(narrow.trim_ascii_start()).or_else(|| untagged(&narrow)).unwrap_or(Self::Text)
    }

    /// Whether this kind's reader takes `&#N;` for a character, in text and attribute values.
    pub fn reads_references(self) -> bool {
        matches!(self, Self::Html | Self::Xml | Self::Code)
    }
}

/// Goes by the first tag that is not a comment.
fn tagged(mut head: &[u8]) -> Option<Kind> {
    while let Some(comment) = head.strip_prefix(b"<!--") {
        head = comment[memmem::find(comment, b"-->")? + 3..].trim_ascii_start();
    }
    let tag = head.strip_prefix(b"<")?;
    let starts = |prefix| strip_prefix_ignoring_case(tag, prefix);
    let name = &tag[..skip(tag, 0, |byte| !byte.is_ascii_whitespace() && !b"/>".contains(byte))];
    let is_among = |names: &str| names.split(' ').any(|n| name.eq_ignore_ascii_case(n.as_bytes()));
    if let Some(root) = starts("!doctype") {
        let is_html = strip_prefix_ignoring_case(root.trim_ascii_start(), "html").is_some();
        Some(if is_html { Kind::Html } else { Kind::Xml })
    } else if starts("?xml").is_some() || is_among(XML_ROOTS) {
        Some(Kind::Xml)
    } else if starts("?php").is_some() || starts("%").is_some() {
        Some(Kind::Code)
    } else {
        is_among(HTML_OPENERS).then_some(Kind::Html)
    }
}

fn untagged(head: &[u8]) -> Option<Kind> {
    let lines = || head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let shebang = lines().next().filter(|line| line.starts_with(b"#!")).unwrap_or_default();
    let runs = |program: &str| memmem::find(shebang, program.as_bytes()).is_some();
    let first_statement = lines().find(|line| !line.is_empty() && !line.starts_with(b"#"));
    let mut headers = lines().take_while(|line| is_header(line));
    if head.starts_with(b"@charset ") {
        Some(Kind::Css)
    } else if first_statement == Some(b"msgid \"\"") {
        Some(Kind::Po)
    } else if runs("perl") || runs("php") || runs("node") {
        Some(Kind::Code)
    } else if runs("python") || opening::declaration(Kind::Python, head).is_some() {
        Some(Kind::Python)
    } else if headers.any(|line| strip_prefix_ignoring_case(line, "mime-version:").is_some()) {
        Some(Kind::Mime)
    } else {
        None
    }
}

/// Whether `line` starts or continues a mail header, or opens a message in a mailbox.
fn is_header(line: &[u8]) -> bool {
    let name = skip(line, 0, |byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
    matches!((name, line.get(name)), (0, Some(b' ' | b'\t')) | (1.., Some(b':')))
        || line.starts_with(b"From ")
}
