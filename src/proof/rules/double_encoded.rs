//! The rule for repairs of double encoding.

use super::only_character;
use crate::edit::EditKind;
use crate::edit::double_encoded::Misreading;
use crate::encoding::Encoding;
use crate::proof::Rule;

/// A repair is right if damaging its result again gives what was there.
pub struct DoubleEncodedRule;

impl Rule for DoubleEncodedRule {
    fn allows(&mut self, kind: EditKind, old: &str, new: &str) -> bool {
        // A damaged BOM may be dropped.
        let restored = if new.is_empty() { "\u{FEFF}" } else { new };
        let damages = |encoding: Encoding| {
            let page = encoding.single_byte_table();
            restored.bytes().zip(old.chars()).all(|(byte, c)| {
                let is_latin_1 = encoding == Encoding::WINDOWS_1252 && c == char::from(byte);
                is_latin_1 || page.is_some_and(|page| page[usize::from(byte)] == Some(c))
            })
        };
        kind == EditKind::DoubleEncoded
            && only_character(restored).is_some_and(|c| !c.is_ascii())
            && old.chars().count() == restored.len()
            && Misreading::ALL.map(Misreading::encoding).into_iter().any(damages)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allows_only_the_inverse_of_the_damage() {
        let allows = |old, new| DoubleEncodedRule.allows(EditKind::DoubleEncoded, old, new);
        for (old, new) in [("Ã¼", "ü"), ("Ã\u{9F}", "ß"), ("â‚¬", "€"), ("Рџ", "П"), ("ï»¿", "")]
        {
            assert!(allows(old, new), "{old}");
        }
        for (old, new) in [("Ã¼", "ö"), ("Ã¼r", "ü"), ("Ã", "ü"), ("Ã¼", ""), ("a", "a"), ("", "")]
        {
            assert!(!allows(old, new), "{old}");
        }
        assert!(!DoubleEncodedRule.allows(EditKind::Script, "Ã¼", "ü"));
    }
}
