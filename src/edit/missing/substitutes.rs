//! Finds an equivalent that the target has.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use super::canonical;
use crate::edit::script::{self, Goal, Script};
use crate::encoding::Encoding;

/// Characters that legacy encodings know under different code points.
pub const LOOKALIKES: [&str; 11] =
    ["·・‧", "—―", "～〜", "¥￥", "£￡", "¢￠", "₩￦", "șş", "ȘŞ", "țţ", "ȚŢ"];

/// The half-width marks that voice the katakana before them.
const VOICING_MARKS: [char; 2] = ['ﾞ', 'ﾟ'];

pub struct Substitutes {
    target: Encoding,
    /// For a Chinese target, its script.
    goal: Option<Goal>,
    /// The offsets in the chunk of the characters that have another form in their phrase, and
    /// those forms.
    phrase_forms: Vec<(usize, char)>,
}

impl Substitutes {
    pub fn new(target: Encoding) -> Self {
        let script = match target {
            Encoding::BIG5 | Encoding::CP950 | Encoding::BIG5_HKSCS => Script::Taiwan,
            Encoding::GBK | Encoding::GB2312 | Encoding::HZ_GB_2312 => Script::Simplified,
            _ => Script::Keep,
        };
        Self { target, goal: Goal::new(script, false), phrase_forms: Vec::new() }
    }

    /// Reads the phrases of a chunk, and returns for how much of it enough of what follows is known.
    pub fn prepare(&mut self, text: &str, last: bool) -> usize {
        let held = if last { 0 } else { script::LONGEST_WORD };
        let mut settled = text.floor_char_boundary(text.len().saturating_sub(held));
        self.phrase_forms.clear();
        if let Some(lexicon) = self.goal.map(Goal::conversion) {
            settled = lexicon.segment(text, settled, |start, word| {
                let new = word.replacement().filter(|_| !word.is_reworded()).unwrap_or_default();
                let offsets = text[start..].char_indices().map(|(at, _)| start + at);
                self.phrase_forms.extend(offsets.zip(new.chars()));
            });
        }
        // A letter is settled together with its marks.
        let next = text[settled..].chars().take(canonical::MOST_MARKS);
        let marks = next.take_while(|&c| VOICING_MARKS.contains(&c) || canonical::is_mark(c));
        settled + marks.map(char::len_utf8).sum::<usize>()
    }

    /// The substitute for `c`, which stands at `at` in `text`, and how many bytes it replaces.
    pub fn find(&self, text: &str, at: usize, c: char) -> Option<(char, usize)> {
        let writable = |&new: &char| self.target.can_write(new);
        let mark = text[at + c.len_utf8()..].chars().next().filter(|c| VOICING_MARKS.contains(c));
        let voiced = mark.and_then(|mark| {
            let voiced = compose(full_width(c)?, mark.nfkc().next()?).filter(writable)?;
            Some((voiced, c.len_utf8() + mark.len_utf8()))
        });
        voiced.or_else(|| {
            let lookalikes = LOOKALIKES.iter().filter(|group| group.contains(c));
            let lookalikes = lookalikes.flat_map(|group| group.chars());
            let mut candidates = self.han_forms(at, c).chain(full_width(c)).chain(lookalikes);
            Some((candidates.find(writable)?, c.len_utf8()))
        })
    }

    /// The other forms of a Han character, the likeliest first.
    fn han_forms(&self, at: usize, c: char) -> impl Iterator<Item = char> {
        let forms = self.goal.map(|goal| {
            let in_phrase = self.phrase_forms.binary_search_by_key(&at, |&(at, _)| at).ok();
            // A compatibility ideograph is a second code for another one.
            let is_duplicate = matches!(c, '\u{F900}'..='\u{FAFF}' | '\u{2F800}'..='\u{2FA1F}');
            let c = if is_duplicate { c.nfc().next().unwrap_or(c) } else { c };
            let (simplest, traditional) = (script::simplest(c), script::taiwan_form(c));
            let mut forms = [traditional, Some(simplest)];
            if goal.simplifies() {
                forms.reverse();
            }
            [in_phrase.map(|index| self.phrase_forms[index].1), Some(c), forms[0], forms[1]]
                .into_iter()
                .flatten()
                .filter(move |&form| script::simplest(form) == simplest)
        });
        forms.into_iter().flatten()
    }
}

/// The full-width form of a half-width katakana or sign.
fn full_width(c: char) -> Option<char> {
    match c {
        // Normalisation would give combining marks, which no legacy encoding has.
        'ﾞ' => Some('゛'),
        'ﾟ' => Some('゜'),
        '｡'..='ﾝ' => c.nfkc().next(),
        _ => None,
    }
}
