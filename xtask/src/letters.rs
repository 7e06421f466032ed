//! Which characters are letters, of what script, and how n-grams spell them.

use std::collections::BTreeSet;
use std::iter::once;
use std::sync::LazyLock;

use charsetd::detect::model::{Case, Character, Contestant, Script};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Every character of the Basic Multilingual Plane, with no cost yet.
pub static CHARACTERS: LazyLock<Vec<Character>> = LazyLock::new(|| {
    let describe = |unit: u16| {
        let c = char::from_u32(unit.into()).unwrap_or_default();
        Character { folded: fold(c) as u16, script: script(c), case: case(c), cost: u8::MAX }
    };
    (0..=u16::MAX).map(describe).collect()
});

/// The script and the folded form of a letter.
pub fn letter(c: char) -> Option<(Script, u16)> {
    let character = CHARACTERS.get(c as usize)?;
    Some((character.script?, character.folded))
}

pub fn to_char(unit: u16) -> char {
    char::from_u32(unit.into()).expect("a letter is no surrogate")
}

/// The small letters that a stranger in `script` may have: those of any contestant.
pub fn stranger_letters(script: Script) -> impl Iterator<Item = u16> {
    let written = Contestant::all().filter_map(Contestant::table).flatten().flatten();
    let letters: BTreeSet<_> =
        written.filter_map(|&c| letter(c)).filter(|it| it.0 == script).map(|it| it.1).collect();
    let has_stranger = matches!(script, Script::Latin | Script::Cyrillic);
    // No other language is written like Vietnamese.
    let is_vietnamese = |letter| matches!(letter, 0x1A0..=0x1B0 | 0x300..=0x36F | 0x1E00..);
    letters.into_iter().filter(move |&letter| has_stranger && !is_vietnamese(letter))
}

/// Whether nearly every language of its script has a small letter. So it is with the boundary.
pub fn is_common(letter: u16) -> bool {
    matches!(to_char(letter), '\0'..='z' | 'а'..='я')
}

/// The common letter that a small one sounds like, or else itself.
pub fn plain(letter: u16) -> u16 {
    // These have no decomposition that tells.
    const SPECIAL: &str = "æðøþđħıĸłŋœŧßəʒǯіїєјўљњћђџѕәөүұқғңһҳҷҗҝҹҡ";
    const COMMON: &str = "adotdhiklnotsezzииеййлнчдчзаоуукгнххчжгчк";
    if is_common(letter) {
        return letter;
    }
    let c = to_char(letter);
    counterpart(c, SPECIAL, COMMON).or(once(c).nfd().next()).map_or(letter, |c| fold(c) as u16)
}

/// The character of `to` in the place that `c` has in `from`.
pub fn counterpart(c: char, from: &str, to: &str) -> Option<char> {
    from.chars().zip(to.chars()).find(|pair| pair.0 == c).map(|pair| pair.1)
}

fn script(c: char) -> Option<Script> {
    Some(match c {
        // Unicode calls these letters, but they are used as signs.
        'ª' | 'º' | 'µ' | 'ƒ' | 'ˆ'..='˿' | 'ͺ' | '\u{2070}'..='\u{2BFF}' => return None,
        'Ａ'..='ｚ' | '\u{FE00}'..='\u{FE0F}' => return None,
        '\u{300}'..='\u{36F}' => Script::Latin,
        '\u{200C}' => Script::Arabic,
        _ if !c.is_alphabetic() && !is_combining_mark(c) => return None,
        '\u{591}'..='\u{5C7}' | 'ـ' | '\u{64B}'..='\u{652}' | '\u{FE70}'..='\u{FE7F}' => {
            Script::Point
        }
        ..='\u{2AF}' | '\u{1E00}'..='\u{1EFF}' | 'ﬀ'..='ﬆ' => Script::Latin,
        '\u{370}'..='\u{3FF}' | '\u{1F00}'..='\u{1FFF}' => Script::Greek,
        '\u{400}'..='\u{52F}' => Script::Cyrillic,
        'ა'..='ჶ' => Script::Georgian,
        '\u{5D0}'..='\u{5F2}' => Script::Hebrew,
        '\u{600}'..='\u{6FF}' | '\u{FB50}'..='\u{FDFF}' | '\u{FE80}'..='\u{FEFC}' => Script::Arabic,
        '\u{E01}'..='\u{E4E}' => Script::Thai,
        '々'..='〇' | 'ぁ'..='ㄯ' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' => {
            Script::Han
        }
        'ㄱ'..='ㆎ' | '가'..='힣' => Script::Hangul,
        'ｦ'..='ﾟ' => Script::HalfWidthKana,
        _ => Script::Other,
    })
}

fn fold(c: char) -> char {
    match c.to_lowercase().next().unwrap_or(c) {
        // As `i`, it would suit every language.
        _ if c == 'İ' => c,
        // Legacy encodings have only one letter of each of these pairs.
        'ș' => 'ş',
        'ț' => 'ţ',
        'ی' => 'ي',
        'ک' => 'ك',
        // Yiddish's ligatures, which are as often written as two letters.
        'װ' => 'ו',
        'ױ' | 'ײ' => 'י',
        // Arabic's shaped forms, and Korean's second copies of Chinese characters.
        form @ ('\u{F900}'..='\u{FAFF}' | '\u{FB50}'..='\u{FEFC}') => {
            once(form).nfkc().next().filter(|&plain| plain <= '\u{9FFF}').map_or(form, fold)
        }
        lower => lower,
    }
}

fn case(c: char) -> Case {
    match c {
        // It stays as it is among capitals.
        'ß' => Case::Neither,
        _ if c.is_uppercase() => Case::Upper,
        _ if c.is_lowercase() => Case::Lower,
        _ => Case::Neither,
    }
}
