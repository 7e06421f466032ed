//! A report in one line.

use super::{Report, printable, printable_path};
use crate::edit::EditKind;

impl Report {
    /// The source's path and [`Self::summary`], safe to print.
    pub fn line(&self) -> String {
        format!("{}: {}", printable_path(&self.source.path.to_path_buf()), self.summary())
    }

    /// What became of the file, in one line that is safe to print.
    pub fn summary(&self) -> String {
        let mut line = self.status.to_string();
        if let Some(reason) = &self.reason {
            line += &format!(" ({}): {}", reason.code, reason.message);
        }
        if let Some(output) = &self.output {
            let from = self.detection.as_ref().and_then(|detection| detection.encoding);
            line += &match from.zip(output.encoding) {
                Some((from, to)) => format!(
                    ", {from} -> {to}, {} -> {} bytes, {}, proof verified",
                    self.source.bytes,
                    output.bytes,
                    counted(self.proof.characters, "character", ""),
                ),
                None => format!(", not text, {}", counted(output.bytes, "byte", " copied")),
            };
        }
        for (&kind, &count) in &self.edits {
            let (thing, change) = describe(kind);
            line += &format!(", {}", counted(count, thing, change));
        }
        for warning in &self.warnings {
            line += &format!("; warning ({}): {}", warning.code, warning.message);
        }
        printable(&line).into_owned()
    }
}

/// `count` things, in the right number, and what became of them.
pub(crate) fn counted(count: u64, thing: &str, change: &str) -> String {
    format!("{count} {thing}{}{change}", if count == 1 { "" } else { "s" })
}

fn describe(kind: EditKind) -> (&'static str, &'static str) {
    match kind {
        EditKind::Bom => ("BOM", " added or dropped"),
        EditKind::Padding => ("byte", " of padding dropped"),
        EditKind::MixedLines => ("line", " read as UTF-8"),
        EditKind::InvalidBytes => ("invalid sequence", " replaced"),
        EditKind::DoubleEncoded => ("double encoding", " undone"),
        EditKind::Newlines => ("line end", " changed"),
        EditKind::ReferencesDecoded => ("reference", " decoded"),
        EditKind::Script => ("change", " of script"),
        EditKind::Declarations => ("declaration", " rewritten"),
        EditKind::Twins => ("character", " written as a JIS twin"),
        EditKind::Substitutes => ("character", " replaced by a substitute"),
        EditKind::ReferencesWritten => ("reference", " written"),
        EditKind::QuestionMarks => ("character", " replaced by ?"),
    }
}
