//! The HTML standard's encoding sniffing algorithm: how a browser picks the encoding of a page.
//!
//! An [`Environment`] holds what the browser knows besides the bytes. [`sniff`] tries these in
//! order, and the first that names an encoding wins:
//!
//! | [`Origin`] | [`Confidence`] |
//! | --- | --- |
//! | a BOM, the user's override, the `Content-Type` header | certain |
//! | the [`prescan`], the parent document, the cache, the user's default, the locale, windows-1252 | tentative |
//!
//! A [`Decoder`] sniffs a stream and then reads it. While it is tentative, a `<meta>` that the
//! parser meets may [change the encoding](Decoder::change_encoding). [`browse`] does all of that,
//! and says where a browser ends up.
//!
//! ```
//! use charsetd::encoding::Encoding;
//! use charsetd::sniff::{Confidence, Environment, Origin, browse, sniff};
//!
//! let page = format!("<!--{}--><meta charset=euc-jp>", " ".repeat(2000));
//! let environment = Environment { locale: Some("ja-JP".into()), ..Environment::default() };
//!
//! // The prescan gives up before the meta.
//! let first = sniff(page.as_bytes(), &environment);
//! assert_eq!((first.encoding, first.origin), (Encoding::SHIFT_JIS, Origin::Locale));
//!
//! let last = browse(page.as_bytes(), &environment)?;
//! assert_eq!((last.encoding, last.confidence), (Encoding::EUC_JP, Confidence::Certain));
//! # std::io::Result::Ok(())
//! ```
//!
//! The steps are those of <https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding>.
//! The optional one, frequency analysis, is left to [`detect`](crate::detect).

mod decoder;
mod environment;
mod prescan;

use std::io::{self, Read};

pub use decoder::{Change, Decoder};
pub use environment::Environment;
pub use prescan::{extract_from_meta, prescan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encoding::Encoding;
use crate::markup::{Meta, Metas};

/// Whether a later `<meta>` may still overturn an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Confidence {
    /// It may not.
    Certain,
    /// It may.
    Tentative,
}

/// The step that named an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A byte order mark.
    Bom,
    /// [`Environment::user_override`].
    UserOverride,
    /// [`Environment::content_type`].
    Transport,
    /// A `<meta>` or an XML declaration that the [`prescan`] found.
    Prescan,
    /// [`Environment::parent`].
    Parent,
    /// [`Environment::cached`].
    Cache,
    /// [`Environment::default`](Environment#structfield.default).
    UserDefault,
    /// [`Environment::locale`].
    Locale,
    /// Nothing did, which leaves windows-1252.
    Fallback,
    /// A `<meta>` that the parser met later.
    LateMeta,
}

/// An encoding, and how it was arrived at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sniffed {
    /// The encoding in which to read the page.
    pub encoding: Encoding,
    /// Whether it may still change.
    pub confidence: Confidence,
    /// The step that named it.
    pub origin: Origin,
}

impl Sniffed {
    fn new(encoding: Encoding, origin: Origin) -> Self {
        let confidence = match origin {
            Origin::Bom | Origin::UserOverride | Origin::Transport | Origin::LateMeta => {
                Confidence::Certain
            }
            _ => Confidence::Tentative,
        };
        Self { encoding, confidence, origin }
    }

    /// The outcome of "change the encoding", for a `<meta>` that names `declared`.
    fn changed_to(self, declared: Encoding) -> Self {
        match self.confidence {
            Confidence::Certain => self,
            // A meta that was readable as UTF-16 cannot be right about anything else.
            _ if is_utf_16(self.encoding) => Self { confidence: Confidence::Certain, ..self },
            _ => Self::new(prescan::as_declared(declared), Origin::LateMeta),
        }
    }
}

/// Picks the encoding of a page that starts with `head`.
///
/// `head` should hold the [prescan's depth](Environment::prescan_depth), or the whole page. For a
/// stream, [`Decoder::new`] does the waiting.
pub fn sniff(head: &[u8], environment: &Environment) -> Sniffed {
    // Browsers know no UTF-32, and take its little-endian mark for UTF-16's.
    let bom = [Encoding::UTF_8, Encoding::UTF_16BE, Encoding::UTF_16LE]
        .into_iter()
        .find(|encoding| encoding.bom().is_some_and(|bom| head.starts_with(bom)));
    let steps = [
        (bom, Origin::Bom),
        (environment.user_override, Origin::UserOverride),
        (environment.transport(), Origin::Transport),
        (prescan(&head[..head.len().min(environment.prescan_depth)]), Origin::Prescan),
        (environment.parent.filter(|&parent| !is_utf_16(parent)), Origin::Parent),
        (environment.cached, Origin::Cache),
        (environment.default, Origin::UserDefault),
        (environment.locale_default(), Origin::Locale),
    ];
    let named = steps.into_iter().find_map(|(found, origin)| Some(Sniffed::new(found?, origin)));
    named.unwrap_or(Sniffed::new(Encoding::WINDOWS_1252, Origin::Fallback))
}

/// The encoding that a browser ends up with: it sniffs, and then obeys the first `<meta>` that
/// its parser meets, however late.
///
/// A meta that only repeats what the prescan found leaves that answer as it is.
pub fn browse(source: impl Read, environment: &Environment) -> io::Result<Sniffed> {
    let mut decoder = Decoder::new(source, environment)?;
    let sniffed = decoder.sniffed();
    let (mut metas, mut text, mut declared) = (Metas::in_html(), String::new(), None);
    while sniffed.confidence == Confidence::Tentative
        && declared.is_none()
        && decoder.read(16 << 10, &mut text)?
    {
        metas.feed(text.as_bytes(), false, |meta| declared = declared.or(parsed(meta)));
        text.clear();
    }
    let changed = declared.map(|declared| sniffed.changed_to(declared));
    let is_news = |changed: &Sniffed| {
        sniffed.origin != Origin::Prescan || changed.encoding != sniffed.encoding
    };
    Ok(changed.filter(is_news).unwrap_or(sniffed))
}

/// The encoding that the parser takes from a meta. Unlike the prescan, it passes over a bad `charset`.
fn parsed(meta: Meta) -> Option<Encoding> {
    let mut labels = [meta.labels.charset, meta.labels.pragma].into_iter().flatten();
    labels.find_map(|label| Encoding::for_web_label(&meta.bytes[label]))
}

fn is_utf_16(encoding: Encoding) -> bool {
    matches!(encoding, Encoding::UTF_16LE | Encoding::UTF_16BE)
}
