//! Why a proof failed, and where.

use std::fmt;

/// A place in a text. Lines end at line feeds, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From 1.
    pub line: u64,
    /// From 1.
    pub column: u64,
}

impl Default for Position {
    fn default() -> Self {
        Self { line: 1, column: 1 }
    }
}

impl Position {
    /// The place that follows `text`, if it starts here.
    #[must_use]
    pub fn after(self, text: &str) -> Self {
        let bytes = text.as_bytes();
        match memchr::memrchr(b'\n', bytes) {
            Some(end) => Self {
                line: self.line + bytecount::count(bytes, b'\n') as u64,
                column: 1 + bytecount::num_chars(&bytes[end + 1..]) as u64,
            },
            None => Self { column: self.column + bytecount::num_chars(bytes) as u64, ..self },
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// The first thing that a proof found wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", at.map(|at| format!("at {at}, ")).unwrap_or_default())]
pub struct Failure {
    /// Where, if it lies at one place.
    pub at: Option<Position>,
    /// What.
    pub problem: String,
}

impl Failure {
    /// A failure at one place.
    pub fn at(at: Position, problem: impl Into<String>) -> Self {
        Self { at: Some(at), problem: problem.into() }
    }

    /// A failure of the file as a whole.
    pub fn overall(problem: impl Into<String>) -> Self {
        Self { at: None, problem: problem.into() }
    }

    /// The first difference between two texts that both begin at `start`.
    pub fn difference(start: Position, expected: &str, found: &str) -> Self {
        let same = expected.chars().zip(found.chars()).take_while(|(a, b)| a == b);
        let same: usize = same.map(|(c, _)| c.len_utf8()).sum();
        let problem =
            format!("expected {} but found {}", quote(&expected[same..]), quote(&found[same..]));
        Self::at(start.after(&expected[..same]), problem)
    }
}

/// The start of `text`, with the code of its first character, since look-alikes are common.
fn quote(text: &str) -> String {
    const SHOWN: usize = 12;
    match text.chars().next() {
        Some(first) => {
            format!("{:?} (U+{:04X})", text.chars().take(SHOWN).collect::<String>(), first as u32)
        }
        None => "the end of the text".to_owned(),
    }
}
