//! Detects a text file's encoding, converts it, and proves that the text survived.
//!
//! Three parts do the work. [`detect`] names the encoding and says whether it is sure. [`convert`]
//! streams the file through decoding, the [`edit`]s that the [`settings`] ask for, and encoding.
//! [`proof`] checks the result by another route, and only it can vouch for an output.
//!
//! ```
//! use std::io::Cursor;
//!
//! use charsetd::convert::{Job, Verdict, convert};
//! use charsetd::settings::Settings;
//!
//! let mut source = Cursor::new(b"Gr\xFC\xDFe aus K\xF6ln und D\xFCsseldorf\n");
//! let mut staged = Vec::new();
//! let outcome = convert(&mut source, &mut staged, &Job::new(&Settings::default()))?;
//! match outcome.verdict {
//!     Verdict::Deliver(_) => assert_eq!(staged, "Grüße aus Köln und Düsseldorf\n".as_bytes()),
//!     Verdict::Hold(reason) => panic!("throw the staged bytes away: {}", reason.message),
//! }
//! # std::io::Result::Ok(())
//! ```
//!
//! [`encoding`] has the codecs, [`sniff`] the HTML standard's algorithm, and [`verify`] judges a
//! pair of files from any converter. Hot folders are served by the `charsetd` command.

// A module imports only those above it.

// The text core: synchronous, over `Read` and `Write`.
pub mod encoding;

pub mod markup;

pub mod sniff;

pub mod detect;

pub mod edit;

pub mod proof;

pub mod settings;

pub mod convert;

// Files.
pub mod report;

pub mod verify;

pub mod config;

mod review;

mod folder;

// The process.
mod daemon;

#[doc(hidden)]
pub mod cli;
