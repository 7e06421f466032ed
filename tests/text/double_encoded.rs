//! What counts as encoded twice, and what is sound.

use charsetd::edit::double_encoded::{Repair, Watch};
use charsetd::encoding::Encoding;
use charsetd::proof::rules::DoubleEncodedRule;

use crate::edit;

/// Each has a sequence that would restore to a character.
const SOUND: [&str; 15] = [
    "SÃO PAULO, IRMÃ, “AMANHÃ”",
    "ATÉ AMANHÃ…",
    "IRMÃ\u{A0}!",
    "a letra «Ã»",
    "MAÇÃ§LISBOA",
    "NESTLÉ® und NESTLÉ’S",
    "„Viel Spaß“",
    "«\u{A0}un café\u{A0}»",
    "payé\u{A0}€5",
    "Úžasný a dražší, vážší",
    "POVÝŠÍŠ",
    "2×½ und Ø²",
    "1,54 Å±0,01, UMEÅ–LULEÅ",
    "ORĂŞEL, PÄŤ",
    "МІЛІЦІЯ, Сірі Ріки",
];

fn repaired(text: &str) -> String {
    edit(Repair::new(), DoubleEncodedRule, &[text])
}

fn is_noticed(text: &str) -> bool {
    let mut watch = Watch::default();
    watch.feed(text);
    watch.found()
}

fn misread(text: &str, encoding: Encoding) -> String {
    let page = encoding.single_byte_table().unwrap();
    text.bytes().map(|byte| page[usize::from(byte)].unwrap_or(byte.into())).collect()
}

#[track_caller]
fn is_restored(text: &str, encoding: Encoding) {
    let damaged = misread(text, encoding);
    assert_eq!(repaired(&damaged), text);
    assert!(is_noticed(&damaged), "{damaged}");
}

#[test]
fn western_misreadings_are_undone_in_any_language() {
    for text in [
        "Jürgen",
        "café",
        "Région",
        "à la carte",
        "Österreich",
        "MÜLLER",
        "CORAÇÃO",
        "© 2020",
        "it’s",
        "5 €",
        "Łódź",
        "Timișoara",
        "Việt",
        "я и ты, привет",
        "שלום",
        "中文",
        "😀",
        "menu\u{301} de café",
    ] {
        is_restored(text, Encoding::WINDOWS_1252);
        is_restored(text, Encoding::ISO_8859_1);
    }
}

#[test]
fn central_and_cyrillic_misreadings_are_undone() {
    is_restored("Żółta łódź płynie, będzie śnieg", Encoding::WINDOWS_1250);
    is_restored("Jürgen", Encoding::WINDOWS_1250);
    is_restored("Я пришёл — и всё", Encoding::WINDOWS_1251);
}

#[test]
fn sound_text_is_neither_touched_nor_reported() {
    for text in SOUND {
        assert_eq!(repaired(text), text);
        assert!(!is_noticed(text), "{text}");
    }
}

#[test]
fn sound_text_stays_beside_damage() {
    let sound = SOUND.join("\n");
    let mixed = |name: &str| format!("{name}\n{sound}\n{name}, Müller, “IRMÃ”, “{name}”\n");
    assert_eq!(repaired(&mixed("JÃ¼rgen")), mixed("Jürgen"));
    assert_eq!(repaired("JÃ¼rgen GroÃŸ, NESTLÉ®"), "Jürgen Groß, NESTLÉ®");
}

#[test]
fn a_doubtful_sequence_is_repaired_in_damaged_company() {
    assert_eq!(repaired("KÃ–LN"), "KÃ–LN");
    is_restored("KÖLN, Düsseldorf", Encoding::WINDOWS_1252);
    is_restored("KÖLN\nDüsseldorf\nMünchen\n", Encoding::WINDOWS_1252);
}

#[test]
fn a_damaged_byte_order_mark_is_dropped() {
    assert_eq!(repaired("ï»¿Name"), "Name");
}
