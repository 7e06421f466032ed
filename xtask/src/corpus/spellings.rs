//! The ways in which legacy files spell a language differently from its training text.

use std::iter::once;

use charsetd::encoding::Encoding;
use unicode_normalization::UnicodeNormalization;

use super::{Corpus, Counts};
use crate::languages::Language;
use crate::letters::counterpart;

type Spelling = fn(char) -> String;

/// Each spelling of a language, and its share of the text.
fn spellings(code: &str) -> &'static [(Spelling, f32)] {
    match code {
        "vi" => &[(tones_apart_if_needed, 0.45), (tones_apart, 0.35), (String::from, 0.2)],
        "el" => &[(String::from, 0.92), (as_in_greek_capitals, 0.08)],
        "tr" => &[(String::from, 0.92), (as_in_turkish_capitals, 0.08)],
        "mn" => &[(with_ukrainian_letters, 0.7), (String::from, 0.3)],
        "ro" => &[(with_cedillas, 0.9), (String::from, 0.1)],
        "az" => &[(with_umlaut_for_schwa, 0.6), (String::from, 0.4)],
        "ce" => &[(with_ukrainian_i, 1.0)],
        "fa" => &[(with_arabic_yeh, 1.0)],
        _ => &[(String::from, 1.0)],
    }
}

/// `text` as legacy files in its language mostly have it.
pub fn legacy_spelling(code: &str, text: &str) -> String {
    text.chars().map(spellings(code)[0].0).collect()
}

pub fn add_variants(corpus: &mut Corpus, language: &Language) {
    let mut variants =
        Corpus { seen: corpus.seen, seen_ascii: corpus.seen_ascii, ..Corpus::default() };
    for &(spell, share) in spellings(language.code) {
        respell(&corpus.counts, spell, share, language.is_reversed, &mut variants.counts);
        for (word, count) in &corpus.words {
            let word: String = word.chars().map(spell).collect();
            let word = if language.is_reversed { word.chars().rev().collect() } else { word };
            *variants.words.entry(word).or_default() += count * share;
        }
    }
    *corpus = variants;
}

fn respell(counts: &Counts, spell: Spelling, share: f32, reverse: bool, into: &mut Counts) {
    for (window, count) in &counts.0 {
        let [before, letters, after] = window
            .map(|unit| spell(crate::letters::to_char(unit)).encode_utf16().collect::<Vec<_>>());
        let mut padded = [&before[before.len() - 1..], &letters, &after[..1]].concat();
        if reverse {
            padded.reverse();
        }
        padded.array_windows().for_each(|&window| into.add(window, count * share));
    }
}

/// windows-1258 writes Vietnamese tones as combining marks.
fn tones_apart(c: char) -> String {
    let is_tone = |c: &char| matches!(c, '\u{300}' | '\u{301}' | '\u{303}' | '\u{309}' | '\u{323}');
    let (tones, rest): (String, String) = once(c).nfd().partition(is_tone);
    rest.nfc().chain(tones.chars()).collect()
}

fn tones_apart_if_needed(c: char) -> String {
    if Encoding::WINDOWS_1258.can_write(c) { c.into() } else { tones_apart(c) }
}

/// Capitals have no accents, and one sigma.
fn as_in_greek_capitals(c: char) -> String {
    once(if c == 'ς' { 'σ' } else { c }).nfd().take(1).collect()
}

/// The capital of `ı` is `I`, which n-grams spell `i`.
fn as_in_turkish_capitals(c: char) -> String {
    swap(c, "iı", "İi")
}

/// Mongolian fonts for windows-1251 put their two extra vowels in the place of these.
fn with_ukrainian_letters(c: char) -> String {
    swap(c, "өүӨҮ", "єїЄЇ")
}

/// Azerbaijani made do with Turkish pages, which have no schwa.
fn with_umlaut_for_schwa(c: char) -> String {
    swap(c, "əƏ", "äÄ")
}

/// No code page has the Caucasian languages' stroke, which this looks like.
fn with_ukrainian_i(c: char) -> String {
    swap(c, "ӏӀ", "іІ")
}

fn with_cedillas(c: char) -> String {
    swap(c, "șțȘȚ", "şţŞŢ")
}

fn with_arabic_yeh(c: char) -> String {
    swap(c, "ی", "ي")
}

fn swap(c: char, from: &str, to: &str) -> String {
    counterpart(c, from, to).unwrap_or(c).into()
}
