//! The editor: decides what each passage needs, and replaces its words.

use std::sync::Arc;

use super::characters::{signs, simplest};
use super::goal::taiwan_form;
use super::lexicon::{Lexicon, Word};
use super::passages::{Passage, Passages};
use super::survey::Verdict;
use super::{Dictionary, Options, Survey};
use crate::edit::{EditKind, Editor, Edits};
use crate::encoding::Encoding;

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
            legacy_target: None,
        };
        Some(Self { passages: Passages::new(survey.kind), converter })
    }

    /// Prefers the forms that `target` can write.
    pub fn for_target(mut self, target: Encoding) -> Self {
        self.converter.legacy_target = Some(target).filter(|target| !target.is_unicode());
        self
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
    legacy_target: Option<Encoding>,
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
            let gap = Passage {
                text: &text[at..end],
                offset: offset + at,
                stop: end.min(stop) - at,
                tally,
            };
            at += self.convert_gap(gap, edits);
            if let Some((word, new)) = found.filter(|_| at < stop) {
                if text[word.clone()] != *new {
                    edits.push(EditKind::Script, offset + word.start..offset + word.end, new);
                }
                at = word.end;
            }
        }
        at
    }

    /// Where both scripts show, each clause is judged by itself.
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
            self.conversion.segment(text, stop, |at, word| self.replace(passage, at, word, edits))
        } else if unwanted > 0 && !is_stray {
            // In the wanted script 里 and 后 mean themselves, so only what cannot be right changes.
            self.conversion.segment(text, stop, |at, word| {
                if text[at..at + word.len].chars().any(|c| signs(c) & unwanted_sign != 0) {
                    self.replace(passage, at, word, edits);
                }
            })
        } else if let Some(restyling) = self.restyling {
            restyling.segment(text, stop, |at, word| self.replace(passage, at, word, edits))
        } else {
            stop
        }
    }

    /// Proposes the replacement of the `word` at `at`.
    #[inline(always)]
    fn replace(&self, passage: Passage, at: usize, word: Word, edits: &mut Edits) {
        let old = || &passage.text[at..at + word.len];
        // A word that stays may still have a form that the target lacks.
        let Some(new) = word.replacement().or_else(|| self.legacy_target.map(|_| old())) else {
            return;
        };
        let is_one_character = passage.text.as_bytes()[at].leading_ones() as usize == word.len;
        let mut start = passage.offset + at;
        if word.is_reworded() || is_one_character && self.legacy_target.is_none() {
            return edits.push(EditKind::Script, start..start + word.len, new);
        }
        for (old, new) in old().chars().zip(new.chars()) {
            let end = start + old.len_utf8();
            let new = self.writable_form(old, new);
            if new != old {
                edits.push(EditKind::Script, start..end, new.encode_utf8(&mut [0; 4]));
            }
            start = end;
        }
    }

    /// `new`, unless the target lacks it and has another form that will do. Big5-HKSCS has 說 and
    /// not Hong Kong's 説, and GBK has many rare characters only in their Traditional forms.
    #[inline]
    fn writable_form(&self, old: char, new: char) -> char {
        let Some(target) = self.legacy_target.filter(|it| !it.can_write(new)) else { return new };
        let other = if self.verdict.goal.simplifies() { Some(old) } else { taiwan_form(new) };
        other
            .filter(|&other| target.can_write(other) && simplest(other) == simplest(new))
            .unwrap_or(new)
    }
}
