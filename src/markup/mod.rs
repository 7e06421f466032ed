//! Where the text, the attributes and the declarations lie in each kind of file.
//!
//! Nothing here changes a file. [`Regions`] tells text from markup, [`Scanner`] finds what a file
//! says of its own encoding, and both take a stream chunk by chunk in bounded memory.
//!
//! ```
//! use charsetd::encoding::Encoding;
//! use charsetd::markup::{Kind, declared};
//!
//! let page = b"<!DOCTYPE html><!-- <meta charset=gbk> --><meta charset=big5>";
//! let kind = Kind::for_content(page);
//! assert_eq!(kind, Kind::Html);
//! assert_eq!(declared(kind, &page[..])?, Some(Encoding::BIG5));
//! # std::io::Result::Ok(())
//! ```

pub(crate) mod attributes;
mod declarations;
mod kind;
mod lexer;
mod metas;
mod regions;
mod server;

pub(crate) use declarations::{Addition, opening};
pub use declarations::{Declaration, Dialect, HEAD, Scanner, declared};
pub use kind::Kind;
pub(crate) use metas::{Meta, Metas};
pub use regions::{Region, Regions};

/// `bytes` without `prefix`, which it must start with in either case.
pub(crate) fn strip_prefix_ignoring_case<'a>(bytes: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = bytes.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// The first position from `from` on whose byte is not `skipped`, or else the end.
pub(crate) fn skip(bytes: &[u8], from: usize, skipped: impl Fn(&u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|byte| skipped(byte)).count()
}
