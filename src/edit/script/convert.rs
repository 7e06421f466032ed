//! The editor: decides what each passage needs, and replaces its words.

use std::sync::Arc;

use super::characters::signs;
use super::lexicon::{Lexicon, Word};
use super::passages::{Passage, Passages};
use super::segment::segment;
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
        if needs_converting {
            return replace(passage, |rest| self.conversion.longest(rest), edits);
        }

        // In the wanted script 里 and 后 mean themselves, so only words that cannot be right change.
        let has_intruders = unwanted > 0 && !is_stray;
        if !has_intruders && self.restyling.is_none() {
            return passage.stop;
        }
        let longest = |rest: &str| {
            let word = self.conversion.longest(rest);
            let is_intruder = rest[..word.len].chars().any(|c| signs(c) & unwanted_sign != 0);
            match self.restyling {
                _ if has_intruders && is_intruder => word,
                Some(restyling) => restyling.longest(rest),
                None => Word::unknown(rest.ceil_char_boundary(1)),
            }
        };
        replace(passage, longest, edits)
    }
}

/// Proposes the replacement of each word that `longest` finds.
fn replace(passage: Passage, longest: impl Fn(&str) -> Word, edits: &mut Edits) -> usize {
    segment(passage.text, passage.stop, longest, |at, word| {
        let Some(mut new) = word.replacement() else { return };
        let mut start = passage.offset + at;
        if word.is_reworded() || passage.text.ceil_char_boundary(at + 1) == at + word.len {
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
    })
}
