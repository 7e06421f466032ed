//! The editor: decides what each passage needs, and replaces its words.

use std::sync::Arc;

use super::characters::signs;
use super::lexicon::{Lexicon, Word};
use super::passages::{Passage, Passages};
use super::survey::Verdict;
use super::{Dictionary, Options, Survey};
use crate::edit::{EditKind, Editor, Edits};

/// Converts Chinese to the wanted script. It makes an edit for each character that changes form,
/// and one for each word that becomes another.
pub struct Convert {
    passages: Passages,
    converter: Converter,
}

impl Convert {
    /// The editor for the file that `survey` has read, or `None` if that is Japanese.
    pub fn new(mut survey: Survey) -> Option<Self> {
        let verdict = survey.conclude()?;
        let Options { engine, vocabulary, dictionary, .. } = survey.options;
        let converter = Converter {
            conversion: verdict.goal.conversion().read_by(engine, vocabulary),
            restyling: verdict.restyle.map(|goal| goal.restyling()),
            dictionary,
            verdict,
        };
        Some(Self { passages: Passages::new(survey.kind), converter })
    }
}

impl Editor for Convert {
    fn propose(&mut self, text: &str, last: bool, edits: &mut Edits) -> usize {
        self.passages.split(text, last, |passage| {
            passage.for_chinese(|passage| self.converter.convert(passage, edits))
        })
    }
}

struct Converter {
    verdict: Verdict,
    conversion: Lexicon,
    restyling: Option<Lexicon>,
    dictionary: Option<Arc<Dictionary>>,
}

impl Converter {
    /// The user's words go first, and the built-in ones fill the gaps between them.
    fn convert(&self, passage: Passage, edits: &mut Edits) -> usize {
        let Some(dictionary) = &self.dictionary else { return self.convert_gap(passage, edits) };
        let Passage { text, offset, stop, tally } = passage;
        let mut at = 0;
        while at < stop {
            let found = dictionary.find(text, at);
            let end = found.as_ref().map_or(text.len(), |(word, _)| word.start);
            let (gap, len) = (&text[at..end], end.min(stop) - at);
            at += self
                .convert_gap(Passage { text: gap, offset: offset + at, stop: len, tally }, edits);
            if let Some((word, new)) = found.filter(|_| at < stop) {
                if text[word.clone()] != *new {
                    edits.push(EditKind::Script, offset + word.start..offset + word.end, new);
                }
                at = word.end;
            }
        }
        at
    }

    fn convert_gap(&self, passage: Passage, edits: &mut Edits) -> usize {
        let unwanted_sign = self.verdict.goal.unwanted_sign();
        let (unwanted, wanted) = passage.tally.scripts(unwanted_sign);
        if unwanted == 0 || wanted == 0 {
            return self.convert_words(passage, edits);
        }
        passage.for_clauses(|clause| {
            let shows_nothing = clause.tally.scripts(unwanted_sign) == (0, 0);
            let tally = if shows_nothing { passage.tally } else { clause.tally };
            self.convert_words(Passage { tally, ..clause }, edits)
        })
    }

    fn convert_words(&self, passage: Passage, edits: &mut Edits) -> usize {
        let Verdict { goal, prevails, is_stray, .. } = self.verdict;
        let unwanted_sign = goal.unwanted_sign();
        let (unwanted, wanted) = passage.tally.scripts(unwanted_sign);
        let needs_converting = match unwanted {
            0 => wanted == 0 && prevails,
            1 if is_stray => false,
            _ => unwanted >= wanted,
        };
        let Passage { text, stop, .. } = passage;
        if needs_converting {
            self.conversion.segment(text, stop, |at, word| replace(passage, at, word, edits))
        } else if unwanted > 0 && !is_stray {
            // In the wanted script 里 and 后 mean themselves, so only what cannot be right changes.
            self.conversion.segment(text, stop, |at, word| {
                if text[at..at + word.len].chars().any(|c| signs(c) & unwanted_sign != 0) {
                    replace(passage, at, word, edits);
                }
            })
        } else if let Some(restyling) = self.restyling {
            restyling.segment(text, stop, |at, word| replace(passage, at, word, edits))
        } else {
            stop
        }
    }
}

/// Proposes the replacement of the `word` at `at`.
#[inline(always)]
fn replace(passage: Passage, at: usize, word: Word, edits: &mut Edits) {
    let Some(mut new) = word.replacement() else { return };
    let mut start = passage.offset + at;
    if word.is_reworded() || passage.text.as_bytes()[at].leading_ones() as usize == word.len {
        return edits.push(EditKind::Script, start..start + word.len, new);
    }
    for old in passage.text[at..at + word.len].chars() {
        let Some(form) = new.chars().next() else { break };
        let (text, rest) = new.split_at(form.len_utf8());
        if form != old {
            edits.push(EditKind::Script, start..start + old.len_utf8(), text);
        }
        (start, new) = (start + old.len_utf8(), rest);
    }
}
