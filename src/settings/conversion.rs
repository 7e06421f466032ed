//! The settings of one file's conversion.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;
use serde::{Serialize, Serializer};

use super::syntax::{
    Choice, File, List, Optional, Switch, Syntax, Word, source_label, target_label, text,
};
use super::table::table;
use crate::detect::{self, Method};
use crate::edit::missing::Fallback;
use crate::edit::script::{self, Dictionary, Engine, Script};
use crate::encoding::Encoding;
use crate::markup::Kind;
use crate::proof::Algorithm;

const SOURCE: Word<Encoding> = Word("ENCODING", source_label);

table! {
    /// How one file is read, edited and written.
    #[derive(Serialize)]
    #[serde(rename_all = "kebab-case")]
    pub struct Settings: "Conversion" {
        /// The source encoding.
        from("from", 'f'): Option<Encoding> = "auto", Optional(SOURCE);
        /// The target encoding.
        to("to", 't'): Encoding = "utf-8", Word("ENCODING", target_label);
        /// Narrow detection to these encodings.
        candidates("candidates"): Vec<Encoding> = "none", List(SOURCE);
        /// Narrow detection to these languages, given as codes like de or zh.
        language("language"): Vec<String> = "none", List(Word("LANGUAGE", language));
        /// How the encoding is found.
        method("method"): Method = "best", Choice;
        /// The Content-Type header that came with the file.
        content_type("content-type"): Option<String> = "none", Optional(Word("HEADER", text));
        /// The encoding of the document that holds this one.
        parent_encoding("parent-encoding"): Option<Encoding> = "none", Optional(SOURCE);
        /// The encoding that this file had last time.
        cached_encoding("cached-encoding"): Option<Encoding> = "none", Optional(SOURCE);
        /// The encoding to prefer when nothing else speaks.
        default_encoding("default-encoding"): Option<Encoding> = "none", Optional(SOURCE);
        /// The sender's locale, like ja or zh-TW, for its usual encoding.
        locale("locale"): Option<String> = "none", Optional(Word("LOCALE", text));
        /// How many bytes the HTML prescan reads.
        prescan_depth("prescan-depth"): usize = "1024", Word("BYTES", depth);
        /// The kind of file: by default told by its extension, or else by how it starts.
        kind("kind"): Option<Kind> = "auto", Optional(Choice);
        /// Whether UTF-8 output starts with a byte order mark; UTF-16 and UTF-32 always do.
        bom("bom"): Bom = "none", Choice;
        /// The output's line ends.
        newlines("newlines"): Newlines = "keep", Choice;
        /// Whether numeric character references become text.
        references("references"): References = "keep", Choice;
        /// Whether a file's statement of its own encoding is made to name the target.
        declarations("declarations"): Declarations = "rewrite", Choice;
        /// The Chinese script of the output.
        script("script"): Script = "keep", Choice;
        /// How Chinese script is converted.
        script_engine("script-engine"): Engine = "phrase", Choice;
        /// Also swap regional Chinese words.
        vocabulary("vocabulary"): bool = "false", Switch;
        /// Your own Chinese pairs, in OpenCC's text format; they win over the built-in ones.
        script_dictionary("script-dictionary"): Option<DictionaryFile> = "none",
            Optional(File(DictionaryFile::load));
        /// The kinds of damage to mend.
        repair("repair"): Vec<Repair> = "none", List(Choice);
        /// What to do when detection is unsure.
        on_doubt("on-doubt"): OnDoubt = "hold", Choice;
        /// What to do with bytes that are invalid in the source encoding.
        on_invalid("on-invalid"): OnInvalid = "hold", Choice;
        /// What to try, in order, for a character that the target lacks, before holding the file.
        on_missing("on-missing"): Vec<Fallback> = "reference", List(Choice);
        /// What to do with a file that is not text.
        on_binary("on-binary"): OnBinary = "skip", Choice;
        /// The checksum in reports.
        checksum("checksum"): Algorithm = "xxh128", Choice;
        /// The size above which a file is held unread.
        max_size("max-size"): u64 = "64GiB", Word("SIZE", size);
    }
}

impl Settings {
    /// The four settings of Chinese script, as its editor and its rule take them.
    pub fn script_options(&self) -> script::Options {
        script::Options {
            script: self.script,
            engine: self.script_engine,
            vocabulary: self.vocabulary,
            dictionary: self.script_dictionary.as_ref().map(|file| file.dictionary.clone()),
        }
    }
}

/// Whether UTF-8 output starts with a byte order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Bom {
    /// Never.
    None,
    /// Always, as Excel needs for CSV.
    Add,
    /// If the source had one.
    Keep,
}

/// The output's line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Newlines {
    /// Those of the source.
    Keep,
    /// Unix line ends.
    Lf,
    /// Windows line ends.
    Crlf,
}

/// Whether numeric character references become text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum References {
    /// Leave them as written.
    Keep,
    /// Turn those of non-ASCII characters into the characters.
    Decode,
}

/// Whether a file's statement of its own encoding is made to name the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Declarations {
    /// Rewrite it, and add one where a reader would need it.
    Rewrite,
    /// Leave it, even if it is now wrong.
    Keep,
}

/// A kind of damage to mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Repair {
    /// Read the UTF-8 lines of a legacy file as UTF-8.
    MixedLines,
    /// Restore UTF-8 that was encoded twice.
    DoubleEncoded,
    /// Drop NULs, and a Ctrl-Z before them, from the end.
    Padding,
}

/// What to do when detection is unsure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum OnDoubt {
    /// Hold the file for a person to decide.
    Hold,
    /// Deliver the likeliest reading, with a warning.
    BestGuess,
}

/// What to do with bytes that are invalid in the source encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum OnInvalid {
    /// Hold the file.
    Hold,
    /// Write U+FFFD, and mark the output lossy.
    Replace,
}

/// What to do with a file that is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum OnBinary {
    /// Deliver nothing.
    Skip,
    /// Deliver it as it is.
    Copy,
}

/// A user's dictionary, and where it was read from.
#[derive(Clone, Debug)]
pub struct DictionaryFile {
    /// Absolute, so that a report that records it can be verified from any folder.
    pub path: PathBuf,
    /// Its pairs.
    pub dictionary: Arc<Dictionary>,
}

impl DictionaryFile {
    fn load(path: &Path) -> Result<Self, String> {
        let load = || -> Result<Self, Box<dyn std::error::Error>> {
            let bytes = std::fs::read(path)?;
            // A spreadsheet saves tab-separated text as UTF-16.
            let (encoding, _) = Encoding::for_bom(&bytes).unwrap_or((Encoding::UTF_8, 0));
            let text = encoding.decode_all(&bytes).ok_or_else(|| {
                format!("it is not valid {encoding}; convert it with `charsetd convert --in-place`")
            })?;
            let dictionary = Dictionary::parse(&text)?;
            Ok(Self { path: std::path::absolute(path)?, dictionary: Arc::new(dictionary) })
        };
        load().map_err(|error| format!("{path:?}: {error}"))
    }
}

impl Serialize for DictionaryFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.path.display())
    }
}

fn language(code: &str) -> Result<String, String> {
    let code = code.trim().to_ascii_lowercase();
    if detect::knows_language(&code) {
        Ok(code)
    } else {
        Err(format!("{code:?} is not the code of a language that detection knows, like de or zh"))
    }
}

fn size(word: &str) -> Result<u64, String> {
    let size = word.parse::<bytesize::ByteSize>().map(|size| size.as_u64());
    size.map_err(|_| format!("{word:?} is not a size, like \"500MB\" or \"64GiB\""))
}

/// The prescan keeps its whole depth in memory.
fn depth(word: &str) -> Result<usize, String> {
    const DEEPEST: u64 = 4 << 20;
    match size(word)? {
        depth @ ..=DEEPEST => Ok(depth as usize),
        _ => Err(format!("{word:?} is deeper than the limit of 4 MiB")),
    }
}
