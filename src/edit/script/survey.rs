//! A first look at a file, for what single lines cannot tell.

use super::Options;
use super::goal::Goal;
use super::passages::{Passage, Passages};
use super::tally::Tally;
use crate::encoding::Encoding;
use crate::markup::Kind;

/// A lead of this many characters of the unwanted script settles that a file needs converting.
const DECISIVE_LEAD: u64 = 20_000;

/// A file with this many characters of the wanted script for each of the other is in that script.
const WANTED_PER_STRAY: u64 = 50;

/// Reads a file ahead of its conversion, to learn whether it is Japanese, which script it is in,
/// and whose forms and words it has. [`super::Convert::new`] takes the result.
pub struct Survey {
    pub(super) options: Options,
    pub(super) kind: Kind,
    passages: Passages,
    /// The text that has not been counted yet.
    unsettled: String,
    counts: Counts,
}

/// What a survey found.
pub(super) struct Verdict {
    pub goal: Goal,
    /// Whether the other script prevails, so that a passage that shows neither is taken to be in it.
    pub prevails: bool,
    /// Whether the other script is so rare that a lone character of it is a name or a quotation.
    pub is_stray: bool,
    /// Where to take the passages that have the wanted script, if they have another region's usage.
    pub restyle: Option<Goal>,
}

impl Survey {
    /// A survey of a file that was read from `source`, or `None` if it needs no conversion.
    pub fn new(options: &Options, kind: Kind, source: Encoding) -> Option<Self> {
        let goal = Goal::new(options.script, options.vocabulary).filter(|_| !source.is_jis())?;
        Some(Self {
            options: options.clone(),
            kind,
            passages: Passages::new(kind),
            unsettled: String::new(),
            counts: Counts::new(goal),
        })
    }

    /// Takes the next piece of the file.
    pub fn feed(&mut self, text: &str) {
        if !self.is_settled() {
            self.unsettled.push_str(text);
            self.count(false);
        }
    }

    /// Whether the rest of the file would be ignored.
    pub fn is_settled(&self) -> bool {
        self.counts.is_settled()
    }

    fn count(&mut self, last: bool) {
        let settled = self.passages.split(&self.unsettled, last, |it| self.counts.add(it));
        self.unsettled.drain(..settled);
    }

    /// Ends the survey. There is no verdict on a Japanese file.
    pub(super) fn conclude(&mut self) -> Option<Verdict> {
        self.count(true);
        let Counts { goal, all, chinese, forms, words } = self.counts;
        let (unwanted, wanted) = chinese.scripts(goal.unwanted_sign());
        let prevails = unwanted >= wanted;
        let rewords = self.options.vocabulary
            && (words.is_foreign() || prevails && words.foreign == words.own);
        (!all.is_all_japanese()).then(|| Verdict {
            goal,
            prevails,
            is_stray: unwanted * WANTED_PER_STRAY < wanted,
            restyle: Goal::new(self.options.script, rewords)
                .filter(|_| rewords || forms.is_foreign()),
        })
    }
}

#[derive(Clone, Copy)]
struct Counts {
    goal: Goal,
    all: Tally,
    /// Without the Japanese passages, whose kanji would count for both scripts.
    chinese: Tally,
    /// These two are of the passages in the wanted script.
    forms: Usage,
    words: Usage,
}

impl Counts {
    fn new(goal: Goal) -> Self {
        let (tally, usage) = Default::default();
        Self { goal, all: tally, chinese: tally, forms: usage, words: usage }
    }

    fn is_settled(&self) -> bool {
        let (unwanted, wanted) = self.chinese.scripts(self.goal.unwanted_sign());
        unwanted >= wanted + DECISIVE_LEAD && !self.all.is_all_japanese()
    }

    fn add(&mut self, passage: Passage) -> usize {
        if self.is_settled() {
            return passage.stop;
        }
        self.all += passage.tally;
        passage.for_chinese(|Passage { text, stop, tally, .. }| {
            self.chinese += tally;
            let (unwanted, wanted) = tally.scripts(self.goal.unwanted_sign());
            if unwanted > wanted {
                return stop;
            }
            self.goal.telltales().segment(text, stop, |at, word| {
                let is_form = text[at..at + word.len].chars().count() == 1;
                let usage = if is_form { &mut self.forms } else { &mut self.words };
                *if word.replacement().is_some() { &mut usage.foreign } else { &mut usage.own } +=
                    1;
            })
        })
    }
}

/// How often the wanted region's usage was met, and how often another's.
#[derive(Clone, Copy, Default)]
struct Usage {
    own: u64,
    foreign: u64,
}

impl Usage {
    fn is_foreign(self) -> bool {
        self.foreign > self.own
    }
}
