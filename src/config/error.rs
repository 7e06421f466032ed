//! Why a config was refused, and where.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A config that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is missing, unreadable or not UTF-8.
    #[error("cannot read the config {path:?}: {cause}{}", way_out(.cause))]
    Unreadable {
        /// The config file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Something in the file is wrong.
    #[error("{}:{line}:{column}: {problem}\n{excerpt}", .path.display())]
    Invalid {
        /// The config file.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// In characters, counted from 1.
        column: usize,
        /// What is wrong, and the way out.
        problem: String,
        /// The line, with the place marked below it.
        excerpt: String,
    },
    /// A root folder cannot be served.
    #[error("cannot serve {path:?}: {problem}")]
    Root {
        /// The root folder.
        path: PathBuf,
        /// What is wrong.
        problem: String,
    },
}

fn way_out(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::NotFound => {
            "; name one with --config FILE, or do without: `charsetd run DIR`, and --root DIR for other commands"
        }
        io::ErrorKind::InvalidData => "; `charsetd convert --in-place` makes it UTF-8",
        _ => "",
    }
}

/// A fault at a range of the config's bytes.
#[derive(Debug)]
pub(super) struct Problem {
    span: Range<usize>,
    message: String,
}

impl Problem {
    pub fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// The error that shows the problem's line in `text`.
    pub fn locate(self, path: &Path, text: &str) -> Error {
        let (before, after) = text.split_at(text.floor_char_boundary(self.span.start));
        let line = before.matches('\n').count() + 1;
        let head = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let tail = after.lines().next().unwrap_or_default();
        let marked = &tail[..tail.floor_char_boundary(self.span.len())];
        let shown = format!("{head}{tail}").replace(char::is_control, " ");
        let indent = head.chars().count();
        let excerpt = format!(
            "{line:>5} | {shown}\n      | {}{}",
            " ".repeat(indent),
            "^".repeat(marked.chars().count().max(1))
        );
        Error::Invalid {
            path: path.to_owned(),
            line,
            column: indent + 1,
            problem: self.message + &lookalike(marked),
            excerpt,
        }
    }
}

/// Names a character from a web page or a word processor, which the excerpt alone would not give away.
fn lookalike(marked: &str) -> String {
    let passes_for_syntax = |c: &char| !c.is_ascii() && (c.is_whitespace() || "“”„‘’".contains(*c));
    marked.chars().find(passes_for_syntax).map_or_else(String::new, |c| {
        format!("; U+{:04X} is not a plain space or quote, so type it again", c as u32)
    })
}

impl From<toml::de::Error> for Problem {
    fn from(error: toml::de::Error) -> Self {
        Self::at(error.span().unwrap_or_default(), error.message())
    }
}
