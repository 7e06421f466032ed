//! What is known of single characters: their simplest forms, and what they say about a text.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS};

use super::lexicons::Sources;
use super::table::Table;
use crate::layout::sign;

/// A set of characters, indexed by code point.
struct Set(Vec<bool>);

impl Set {
    fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut set = vec![false; char::MAX as usize + 1];
        texts.into_iter().flat_map(str::chars).for_each(|c| set[c as usize] = true);
        Self(set)
    }

    /// The characters with the two-byte `codes` of `encoding`, whose second bytes start at `low`.
    fn coded(encoding: &'static Encoding, codes: RangeInclusive<u16>, low: u8) -> Self {
        let codes = codes.map(u16::to_be_bytes).filter(|&[_, second]| second >= low);
        let lines: Vec<u8> = codes.flat_map(|[first, second]| [first, second, b'\n']).collect();
        Self::of([&*encoding.decode_without_bom_handling(&lines).0])
    }

    fn has(&self, c: char) -> bool {
        self.0[c as usize]
    }
}

pub struct Characters {
    simplest: HashMap<char, char>,
    big5: Set,
    /// The bits of [`sign`] for each character of the Basic Multilingual Plane.
    pub signs: Vec<u8>,
}

impl Characters {
    pub fn new(sources: &Sources) -> Self {
        let big5 = Set::coded(BIG5, 0xA440..=0xF9D5, 0x40);
        let signs = signs(sources, &big5);
        let mut characters = Self { simplest: HashMap::new(), big5, signs };
        let simplest = (sources.to_simplified.characters().chain(sources.variants(&characters)))
            .map(|(c, form)| (c, sources.simplified_form(form)));
        characters.simplest = simplest.collect();
        characters
    }

    /// The Simplified form of `c`, which all the forms of one character share.
    pub fn simplest(&self, c: char) -> char {
        self.simplest.get(&c).copied().unwrap_or(c)
    }

    /// The characters that have a simpler form.
    pub fn complex(&self) -> impl Iterator<Item = char> {
        self.simplest.keys().copied()
    }

    /// Whether Big5 proper, which is what Taiwan writes, has `c`.
    pub fn in_big5(&self, c: char) -> bool {
        self.big5.has(c)
    }

    pub fn shows(&self, c: char, sign: u8) -> bool {
        self.signs.get(c as usize).is_some_and(|signs| signs & sign != 0)
    }
}

fn signs(sources: &Sources, big5: &Set) -> Vec<u8> {
    let Sources { to_traditional, to_simplified, taiwan, hong_kong, .. } = sources;
    let common_big5 = Set::coded(BIG5, 0xA440..=0xC67E, 0x40);
    let gb2312 = Set::coded(GBK, 0xB0A1..=0xF7FE, 0xA1);
    let common_jis = Set::coded(SHIFT_JIS, 0x889F..=0x9872, 0x40);
    let values = |table: &Table| Set::of(table.pairs().map(|(_, new)| new));
    let (traditional, simplified) = (values(to_traditional), values(to_simplified));
    let regional = Set::of(taiwan.forms.pairs().chain(hong_kong.forms.pairs()).map(|(_, new)| new));
    let changes = |table: &Table, c: char| {
        table.get(c.encode_utf8(&mut [0; 4])).is_some_and(|new| !new.starts_with(c))
    };

    let han = |c: char| {
        let in_traditional = common_big5.has(c) || regional.has(c) || traditional.has(c);
        let in_simplified = gb2312.has(c) && simplified.has(c);
        let in_chinese = gb2312.has(c) || big5.has(c);
        [
            (sign::HAN, true),
            (sign::SIMPLIFIED, changes(to_traditional, c) && !in_traditional),
            (sign::TRADITIONAL, changes(to_simplified, c) && !in_simplified),
            (sign::CHINESE, in_chinese && !common_jis.has(c)),
            (sign::JAPANESE, common_jis.has(c) && !in_chinese && !in_traditional),
        ]
        .iter()
        .filter_map(|&(sign, shown)| shown.then_some(sign))
        .sum()
    };
    (0..=0xFFFF)
        .map(|code| match char::from_u32(code) {
            Some(c @ ('\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}')) => han(c),
            Some('ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ｦ'..='ｯ' | 'ｱ'..='ﾝ') => sign::JAPANESE,
            Some('\n' | '\r' | '。' | '<') => sign::STOP,
            _ => 0,
        })
        .collect()
}
