//! A plain dictionary in memory, from which the lexicons are worked out.

use std::collections::BTreeMap;

use opencc_fmmseg::DictMaxLen;

/// Words and their replacements.
#[derive(Clone, Default)]
pub struct Table {
    pairs: BTreeMap<String, String>,
    /// The longest word that starts with each code point, in bytes. It keeps debug builds quick.
    longest: Vec<usize>,
}

impl Table {
    pub fn of(dictionary: &DictMaxLen) -> Self {
        Self::default().with(dictionary.iter().map(|(word, new)| (String::from_iter(word), new)))
    }

    /// Adds `pairs`, which win over those already here.
    pub fn with(
        mut self,
        pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        for (word, new) in pairs {
            let word: String = word.into();
            let first = word.chars().next().expect("no word is empty") as usize;
            self.longest.resize(self.longest.len().max(first + 1), 0);
            self.longest[first] = self.longest[first].max(word.len());
            self.pairs.insert(word, new.into());
        }
        self
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(word, new)| (word.as_str(), new.as_str()))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.pairs.keys().map(String::as_str)
    }

    /// The pairs that are of single characters.
    pub fn characters(&self) -> impl Iterator<Item = (char, char)> {
        self.pairs().filter_map(|(word, new)| Some((word.parse().ok()?, new.parse().ok()?)))
    }

    pub fn get(&self, word: &str) -> Option<&str> {
        self.pairs.get(word).map(String::as_str)
    }

    /// Replaces the longest word at each place in `text`.
    pub fn convert(&self, mut text: &str) -> String {
        let mut converted = String::new();
        while let Some(first) = text.chars().next() {
            let longest = self.longest.get(first as usize).map_or(0, |&len| len.min(text.len()));
            let word = (1..=longest).rev().find_map(|len| Some((len, self.get(text.get(..len)?)?)));
            let (len, new) = word.unwrap_or((first.len_utf8(), &text[..first.len_utf8()]));
            converted.push_str(new);
            text = &text[len..];
        }
        converted
    }
}
