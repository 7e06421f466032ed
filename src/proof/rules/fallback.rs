//! The rule for what stands in for characters that the target lacks.

use unicode_normalization::UnicodeNormalization;

use super::only_character;
use crate::edit::EditKind;
use crate::edit::missing::{Fallback, LOOKALIKES, TWINS};
use crate::edit::script::simplest;
use crate::encoding::Encoding;
use crate::markup::Kind;
use crate::proof::Rule;

/// Only a character that the target lacks may go, only in a way that the settings allow, and only
/// for something that leads back to it.
pub struct FallbackRule {
    target: Encoding,
    kind: Kind,
    fallbacks: Vec<Fallback>,
}

impl FallbackRule {
    /// The rule for these settings.
    pub fn new(target: Encoding, kind: Kind, fallbacks: &[Fallback]) -> Self {
        Self { target, kind, fallbacks: fallbacks.to_vec() }
    }

    fn reads_as(&self, reference: &str) -> Option<char> {
        let digits = reference.strip_prefix("&#")?.strip_suffix(';')?;
        let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        let is_remapped = (0x80..0xA0).contains(&number) && self.kind != Kind::Xml;
        char::from_u32(number).filter(|_| self.kind.reads_references() && !is_remapped)
    }
}

impl Rule for FallbackRule {
    fn allows(&mut self, kind: EditKind, old: &str, new: &str) -> bool {
        let permits = |fallback| self.fallbacks.contains(&fallback);
        let character = only_character(old);
        let is_right = match kind {
            EditKind::Twins => self.target.is_jis() && TWINS.contains(&(old, new)),
            EditKind::Substitutes => permits(Fallback::Substitute) && are_equivalent(old, new),
            EditKind::ReferencesWritten => {
                permits(Fallback::Reference)
                    && character == self.reads_as(new)
                    && character.is_some()
            }
            EditKind::QuestionMarks => {
                permits(Fallback::QuestionMark) && character.is_some() && new == "?"
            }
            _ => false,
        };
        is_right && old.contains(|c| !self.target.can_write(c))
    }
}

/// Whether the two differ only in width, in form, or in how they are composed.
fn are_equivalent(old: &str, new: &str) -> bool {
    // The full-width voicing marks decompose to a space and a combining mark.
    let plainest = |text: &str| text.nfkd().filter(|&c| c != ' ').map(simplest).collect::<Vec<_>>();
    match (only_character(old), only_character(new)) {
        (_, None) => old.nfd().eq(new.nfd()),
        (Some(old), Some(new)) if simplest(old) == simplest(new) => true,
        (Some(old), Some(new))
            if LOOKALIKES.iter().any(|group| group.contains(old) && group.contains(new)) =>
        {
            true
        }
        _ => !new.is_ascii() && plainest(old) == plainest(new),
    }
}

#[cfg(test)]
mod tests {
    use EditKind::{QuestionMarks, ReferencesWritten, Substitutes, Twins};

    use super::*;

    const ALL: [Fallback; 3] = [Fallback::Substitute, Fallback::Reference, Fallback::QuestionMark];

    #[test]
    fn judges_each_way() {
        for (target, kind, old, new, is_right) in [
            (Encoding::SHIFT_JIS, Twins, "〜", "～", true),
            (Encoding::SHIFT_JIS, Twins, "〜", "－", false),
            (Encoding::BIG5, Twins, "〜", "～", false),
            (Encoding::BIG5, Substitutes, "发", "髮", true),
            (Encoding::BIG5, Substitutes, "发", "頭", false),
            (Encoding::BIG5, Substitutes, "后", "後", false),
            (Encoding::BIG5, Substitutes, "发", "", false),
            (Encoding::ISO_2022_JP, Substitutes, "ｶﾞ", "ガ", true),
            (Encoding::ISO_2022_JP, Substitutes, "ｶﾞ", "カ", false),
            (Encoding::WINDOWS_1252, Substitutes, "e\u{301}", "é", true),
            (Encoding::WINDOWS_1252, Substitutes, "e\u{301}", "è", false),
            (Encoding::WINDOWS_1252, Substitutes, "e\u{301}", "e", false),
            (Encoding::WINDOWS_1258, Substitutes, "ệ", "ê\u{323}", true),
            (Encoding::WINDOWS_1258, Substitutes, "ệ", "e\u{323}", false),
            (Encoding::BIG5, ReferencesWritten, "😀", "&#128512;", true),
            (Encoding::BIG5, ReferencesWritten, "😀", "&#128513;", false),
            (Encoding::BIG5, ReferencesWritten, "\u{96}", "&#150;", false),
            (Encoding::BIG5, ReferencesWritten, "😀😀", "x", false),
            (Encoding::BIG5, QuestionMarks, "😀", "?", true),
            (Encoding::BIG5, QuestionMarks, "😀😀", "?", false),
            (Encoding::BIG5, QuestionMarks, "中", "?", false),
        ] {
            let mut rule = FallbackRule::new(target, Kind::Html, &ALL);
            assert_eq!(rule.allows(kind, old, new), is_right, "{old} to {new} in {target}");
        }
    }

    #[test]
    fn a_way_must_be_asked_for_and_suit_the_file() {
        let mut rule = FallbackRule::new(Encoding::BIG5, Kind::Text, &[Fallback::Reference]);
        assert!(!rule.allows(Substitutes, "发", "發"));
        assert!(!rule.allows(QuestionMarks, "发", "?"));
        assert!(!rule.allows(ReferencesWritten, "发", "&#21457;"));
    }
}
