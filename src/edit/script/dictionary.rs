//! Reads the user's own word pairs.

use std::collections::BTreeMap;
use std::ops::Range;

use aho_corasick::{AhoCorasick, Input, MatchKind};

use super::characters::signs;
use super::layout::{LONGEST_WORD, sign};

const MOST_CHARACTERS: usize = LONGEST_WORD / char::MAX_LEN_UTF8;

/// Words and what each becomes. A word that becomes itself is protected from conversion.
#[derive(Clone, Debug)]
pub struct Dictionary {
    /// In the order of the words.
    pairs: Vec<(String, String)>,
    /// Finds the words, and numbers them as `pairs` does.
    words: AhoCorasick,
}

/// Why a dictionary was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct DictionaryError {
    line: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("{0:?} has no replacement; write the word, a tab, and what it becomes")]
    Unpaired(String),
    #[error("the word is longer than {MOST_CHARACTERS} characters; split it")]
    TooLong,
    #[error("{0:?} is all ASCII, which is never converted; remove the line")]
    Ascii(String),
    #[error("the word holds 。 or <, at which every word ends; split it")]
    Stop,
    #[error("the dictionary is too large; shorten it")]
    TooLarge,
    #[error("{word:?} already becomes {earlier:?}; keep one of the two lines")]
    Contradiction { word: String, earlier: String },
}

impl Dictionary {
    /// Reads OpenCC's text format: on each line a word, a tab, and replacements of which the first
    /// is used. Spaces may stand for the tab. A BOM, blank lines and `#` comments are passed over.
    pub fn parse(text: &str) -> Result<Self, DictionaryError> {
        let mut pairs = BTreeMap::new();
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let mut line = 0;
        for content in text.split(['\n', '\r']).map(str::trim) {
            line += 1;
            if !content.is_empty() && !content.starts_with('#') {
                add(content, &mut pairs).map_err(|fault| DictionaryError { line, fault })?;
            }
        }
        let words = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(pairs.keys())
            .map_err(|_| DictionaryError { line, fault: Fault::TooLarge })?;
        Ok(Self { pairs: pairs.into_iter().collect(), words })
    }

    /// What `word` becomes.
    pub fn replacement(&self, word: &str) -> Option<&str> {
        let index = self.pairs.binary_search_by_key(&word, |(word, _)| word).ok()?;
        Some(&self.pairs[index].1)
    }

    /// The first and longest word in `text` from `start` on, and its replacement.
    pub(super) fn find(&self, text: &str, start: usize) -> Option<(Range<usize>, &str)> {
        let word = self.words.find(Input::new(text).range(start..))?;
        Some((word.range(), &self.pairs[word.pattern().as_usize()].1))
    }
}

fn add(line: &str, pairs: &mut BTreeMap<String, String>) -> Result<(), Fault> {
    let (word, replacements) = line
        .split_once('\t')
        .or_else(|| line.split_once(char::is_whitespace))
        .unwrap_or((line, ""));
    let word = word.trim_end();
    let replacement = replacements
        .split_whitespace()
        .next()
        .filter(|first| !first.starts_with('#'))
        .ok_or_else(|| Fault::Unpaired(word.into()))?;
    if word.chars().count() > MOST_CHARACTERS {
        return Err(Fault::TooLong);
    }
    if word.is_ascii() && word != replacement {
        return Err(Fault::Ascii(word.into()));
    }
    if word.chars().rev().skip(1).any(|c| signs(c) == sign::STOP) {
        return Err(Fault::Stop);
    }
    match pairs.insert(word.into(), replacement.into()) {
        Some(earlier) if earlier != replacement => {
            Err(Fault::Contradiction { word: word.into(), earlier })
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_file_as_people_save_it() {
        let saved = "\u{FEFF}# names\r\n\r\n范冰冰\t范冰冰\r\n 鼠标  滑鼠 鼠標\r\n\
                     U 盘\t随身碟 # a note\n打印机\u{3000}印表機\r鼠标\t滑鼠";
        let dictionary = Dictionary::parse(saved).unwrap();
        assert_eq!(
            dictionary.pairs.iter().map(|(old, new)| (&**old, &**new)).collect::<Vec<_>>(),
            [("U 盘", "随身碟"), ("打印机", "印表機"), ("范冰冰", "范冰冰"), ("鼠标", "滑鼠")]
        );
    }

    #[test]
    fn errors_name_the_line() {
        let error = |text: &str| Dictionary::parse(text).unwrap_err().to_string();
        assert!(error("甲\t乙\r\n\r\n鼠标\r\n").starts_with("line 3: \"鼠标\" has no replacement"));
        assert!(error("鼠标 # to do").starts_with("line 1: \"鼠标\" has no replacement"));
        assert!(error("甲\t乙\n甲\t丙").starts_with("line 2: \"甲\" already becomes \"乙\""));
        assert!(error(&format!("{}\tb", "长".repeat(65))).contains("longer than 64"));
        assert!(error("PC\t電腦").starts_with("line 1: \"PC\" is all ASCII"));
        assert!(error("好。的\t好").starts_with("line 1: the word holds 。"));
    }
}
