//! Cuts cases from translations on which nothing is trained.

use std::fs;

use anyhow::Result;
use charsetd::detect::model::{Contestant, READABLE};
use charsetd::encoding::Encoding;
use fastrand::Rng;
use unicode_normalization::UnicodeNormalization;

use crate::corpus::{legacy_spelling, translations};
use crate::languages::Language;
use crate::packages::{Packages, files};
use crate::pages::{can_write, encode};

/// The lengths of the cases, in characters.
pub const LENGTHS: [usize; 3] = [25, 150, 1000];
const CASES_PER_PAIR: usize = 6;
/// The fewest messages that a pair of language and encoding needs.
const FEWEST_MESSAGES: usize = 40;
/// The share of a minor language's messages that its encoding must be able to write.
const WRITTEN: f32 = 0.9;

pub struct Case {
    /// The language's code, and its row in languages.tsv if it has one.
    pub code: String,
    pub row: Option<usize>,
    pub encoding: Contestant,
    pub is_usual: bool,
    /// Its place in [`LENGTHS`].
    pub length: usize,
    pub text: String,
    pub bytes: Vec<u8>,
}

/// The model's languages, from GTK and GLib, in each encoding that can write them.
pub fn known(languages: &[Language], packages: &Packages) -> Result<Vec<Case>> {
    let roots = [packages.debian("libgtk2.0-common")?, packages.debian("libglib2.0-data")?];
    let mut random = Rng::with_seed(1);
    let mut cases = Vec::new();
    for (row, language) in languages.iter().enumerate() {
        let locale = match language.code {
            "zh" if language.usual() == Encoding::BIG5.into() => "zh_TW",
            "zh" => "zh_CN",
            "en" => "en_GB",
            code if languages[..row].iter().any(|other| other.code == code) => continue,
            code => code,
        };
        let mut messages = Vec::new();
        for folder in roots.iter().map(|root| root.join("usr/share/locale").join(locale)) {
            for path in if folder.exists() { files(&folder, ".mo")? } else { Vec::new() } {
                messages.extend(translations::catalogue(&path)?);
            }
        }
        messages.iter_mut().for_each(|message| *message = legacy_spelling(language.code, message));
        messages.retain(|message| has_letter_beyond_ascii(message));
        for encoding in Contestant::all() {
            let is_usual = language.encodings.iter().any(|usual| usual.0 == encoding);
            let writes = |letters: &str| letters.chars().all(|c| can_write(encoding, c));
            let is_page = encoding.encoding().is_some() && encoding.table().is_some();
            if is_usual || is_page && language.letters.is_some_and(writes) {
                let pair = Pair { code: language.code, row: Some(row), encoding, is_usual };
                cases.extend(pair.cut(&messages, &mut random));
            }
        }
    }
    Ok(cases)
}

/// The languages of MediaWiki that the model lacks, each in the commonest page that can write it.
pub fn minor(languages: &[Language], packages: &Packages) -> Result<Vec<Case>> {
    let folder = packages.debian("mediawiki")?.join("usr/share/mediawiki/languages/i18n");
    let mut random = Rng::with_seed(2);
    let mut cases = Vec::new();
    for path in files(&folder, ".json")?.iter().filter(|path| path.parent() == Some(&folder)) {
        let code = &*path.file_stem().unwrap_or_default().to_string_lossy();
        let is_known = |language: &Language| code.split('-').next() == Some(language.code);
        // Serbo-Croatian is known by its other names, and the last is notes to translators.
        if languages.iter().any(is_known) || matches!(code, "sh" | "sh-latn" | "qqq") {
            continue;
        }
        let file: serde_json::Map<_, _> = serde_json::from_str(&fs::read_to_string(path)?)?;
        let is_prose = |message: &&str| !message.contains(['{', '[', '<', '$', '&']);
        let prose = file.values().filter_map(serde_json::Value::as_str).filter(is_prose);
        let mut messages: Vec<String> = prose.map(|message| message.nfc().collect()).collect();
        messages.retain(|message| has_letter_beyond_ascii(message));
        let suits = |&page: &Contestant| {
            let written = messages.iter().filter(|message| encode(page, message).is_some());
            page.table().is_some() && written.count() as f32 >= WRITTEN * messages.len() as f32
        };
        if let Some(encoding) = READABLE.map(Contestant::from).into_iter().find(suits) {
            let pair = Pair { code, row: None, encoding, is_usual: true };
            cases.extend(pair.cut(&messages, &mut random));
        }
    }
    Ok(cases)
}

fn has_letter_beyond_ascii(message: &str) -> bool {
    message.chars().any(|c| !c.is_ascii() && c.is_alphabetic())
}

/// A language and an encoding.
struct Pair<'a> {
    code: &'a str,
    row: Option<usize>,
    encoding: Contestant,
    is_usual: bool,
}

impl Pair<'_> {
    fn cut(&self, messages: &[String], random: &mut Rng) -> Vec<Case> {
        let Self { code, row, encoding, is_usual } = *self;
        let fitting: Vec<_> =
            messages.iter().filter(|it| it.chars().all(|c| can_write(encoding, c))).collect();
        if fitting.len() < FEWEST_MESSAGES {
            return Vec::new();
        }
        let case = |length: usize| {
            let text = excerpt(&fitting, LENGTHS[length], random);
            let bytes = encode(encoding, &text)?;
            Some(Case { code: code.into(), row, encoding, is_usual, length, text, bytes })
        };
        (0..LENGTHS.len()).cycle().take(LENGTHS.len() * CASES_PER_PAIR).filter_map(case).collect()
    }
}

/// Random messages cut to `length` characters, of which some are not ASCII.
fn excerpt(messages: &[&String], length: usize, random: &mut Rng) -> String {
    loop {
        let lines = std::iter::repeat_with(|| messages[random.usize(..messages.len())]);
        let text: String = lines.flat_map(|line| line.chars().chain(['\n'])).take(length).collect();
        if !text.is_ascii() {
            return text;
        }
    }
}
