//! Reads the user's own word pairs.

use std::collections::BTreeMap;

/// The most characters in a word. The converter holds back this much at the end of a chunk.
const LONGEST_WORD: usize = 64;

/// Words and what each becomes. A word that becomes itself is protected from conversion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dictionary {
    pairs: BTreeMap<String, String>,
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
    #[error("the word is longer than {LONGEST_WORD} characters; split it")]
    TooLong,
    #[error("{word:?} already becomes {earlier:?}; keep one of the two lines")]
    Contradiction { word: String, earlier: String },
}

impl Dictionary {
    /// Reads OpenCC's text format: on each line a word, a tab, and replacements of which the first
    /// is used. Spaces may stand for the tab. A BOM, blank lines and `#` comments are passed over.
    pub fn parse(text: &str) -> Result<Self, DictionaryError> {
        let mut dictionary = Self::default();
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        for (line, content) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
            if !content.is_empty() && !content.starts_with('#') {
                dictionary.add(content).map_err(|fault| DictionaryError { line, fault })?;
            }
        }
        Ok(dictionary)
    }

    fn add(&mut self, line: &str) -> Result<(), Fault> {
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
        if word.chars().count() > LONGEST_WORD {
            return Err(Fault::TooLong);
        }
        match self.pairs.insert(word.into(), replacement.into()) {
            Some(earlier) if earlier != replacement => {
                Err(Fault::Contradiction { word: word.into(), earlier })
            }
            _ => Ok(()),
        }
    }

    /// Each word and its replacement, in the order of the words.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(word, replacement)| (word.as_str(), replacement.as_str()))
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
            dictionary.pairs().collect::<Vec<_>>(),
            [("U 盘", "随身碟"), ("打印机", "印表機"), ("范冰冰", "范冰冰"), ("鼠标", "滑鼠")]
        );
    }

    #[test]
    fn errors_name_the_line() {
        let error = |text: &str| Dictionary::parse(text).unwrap_err().to_string();
        assert!(error("a\tb\r\n\r\n鼠标\r\n").starts_with("line 3: \"鼠标\" has no replacement"));
        assert!(error("鼠标 # to do").starts_with("line 1: \"鼠标\" has no replacement"));
        assert!(error("a\tb\na\tc").starts_with("line 2: \"a\" already becomes \"b\""));
        assert!(error(&format!("{}\tb", "长".repeat(65))).contains("longer than 64"));
    }
}
