//! Code pages that charsetd does not read, which must not pass for those that it does.

use charsetd::detect::Obstacle;
use charsetd::detect::model::{CONTESTANTS, Contestant, READABLE};

use crate::*;

const HUNGARIAN: &str =
    "Az első mező előtt a hátralévő idő látható, és a következő oldalon az erő.";
const CZECH: &str = "Sklad je zavřený až do příštího týdne, žádosti proto pošlete poštou.";
const KAZAKH: &str = "Қойма дүйсенбіге дейін жабық. Өтінімдерді тек қана поштамен жіберіңіздер, \
                      әйтпесе құжаттарыңыз қабылданбайды және жұмыс тоқтайды.";

/// `text` in a code page that has `letters` at these bytes.
fn in_page(text: &str, letters: &str, bytes: &[u8], otherwise: &str) -> Vec<u8> {
    let encode = |c: char| match letters.chars().position(|letter| letter == c) {
        Some(at) => vec![bytes[at]],
        None => encoded(&c.to_string(), otherwise),
    };
    text.chars().flat_map(encode).collect()
}

#[track_caller]
fn is_named(bytes: &[u8], page: &str) {
    let finding = guess(bytes);
    assert!(!finding.detection.sure, "{finding:?}");
    let Some(Obstacle::Unsupported { what }) = finding.obstacle else { panic!("{finding:?}") };
    assert!(what.contains(page), "{what}");
}

#[test]
fn a_known_one_is_named_as_the_cause() {
    // It differs from Mac Roman in one letter of this text.
    is_named(&in_page(HUNGARIAN, "ő", b"\xCE", "mac"), "MacCentralEurope");
    is_named(&in_page(POLISH, "ęąśćłż", b"\xAB\x88\xE6\x8D\xB8\xFD", "mac"), "MacCentralEurope");
    is_named(&in_page(POLISH, "ęąśćłż", b"\x91\x86\x9E\x8D\x92\xA7", "437"), "Mazovia");
    is_named(&in_page(CZECH, "řýžš", b"\xA9\x98\x91\xA8", "437"), "Kamenicky");
    let icelandic = "Vöruhúsinu verður lokað á mánudag, en síðan opnar aftur.";
    is_named(&in_page(icelandic, "ð", b"\xDD", "mac"), "MacIceland");
    is_named(&in_page(KAZAKH, "ҚқүӨңәұ", b"\x8D\x9D\xBF\xA5\xBE\xBC\xA2", "1251"), "KZ-1048");
    // It has the alphabet in order from C0, and its vowels fall on Cyrillic's.
    let georgian = "საწყობი დაკეტილია ორშაბათამდე გთხოვთ შეკვეთები გამოგზავნოთ ფოსტით";
    let encode = |c: char| if c == ' ' { b' ' } else { (c as u32 - 0x10D0 + 0xC0) as u8 };
    is_named(&georgian.chars().map(encode).collect::<Vec<_>>(), "Georgian-Academy");
}

#[test]
fn an_unknown_one_is_doubted() {
    // Fonts once put a language's letters in the place of others.
    doubted(&in_page(HUNGARIAN, "ő", b"\xE6", "1252"));
    doubted(&in_page(&CZECH.repeat(2), "řžš", b"\xE6\xE5\xF1", "1252"));
    doubted(&in_page(KAZAKH, "ҚқүӨңәұ", b"\x8A\x9A\x9F\x80\x9C\x83\x9E", "1251"));
    // Accents that stand before their letters, as in ISO 6937.
    doubted(b"Tato mo\xCFznost je dostupn\xC2a, ale ka\xCFzd\xC2y ji nem\xC2a.");
}

#[test]
fn candidates_that_leave_out_the_true_one_give_no_sure_answer() {
    let hints = Hints { candidates: vec![named("1252")], ..Hints::default() };
    let czech = "Večer přijde další zpráva. Řidič ještě nevěděl, že předměty čekají ve městě.";
    for text in [czech, HUNGARIAN] {
        let found = examine(&encoded(text, "1250"), &hints);
        assert!(!found.detection.sure && found.obstacle.is_none(), "{found:?}");
    }
}

#[test]
fn text_that_a_readable_encoding_gives_too_is_read() {
    // These are the same in Mac Central European and in KZ-1048.
    reads_back("A raktárban már három új gép áll, és mindegyik jól üzemel.", "mac");
    reads_back(RUSSIAN, "1251");
    // And this in IBM851.
    reads_back("ΜΑΡΙΑ ΝΙΚΟΛΑΟΥ ΑΘΗΝΑ", "869");
}

#[test]
fn every_decoy_has_a_whole_table_of_its_own() {
    let rows = include_str!("../../src/detect/model/decoys.tsv").lines();
    let rows: Vec<_> = rows.filter_map(|row| row.split_once('\t')).collect();
    assert_eq!(rows.len(), CONTESTANTS - READABLE.len());
    for (name, characters) in rows {
        assert_eq!(characters.chars().count(), 128, "{name}");
        assert_eq!(Encoding::for_source(name), None, "{name} is read");
        let table = Contestant::all().find(|each| each.to_string() == name).unwrap().table();
        assert_eq!(Contestant::all().filter(|each| each.table() == table).count(), 1, "{name}");
    }
}
