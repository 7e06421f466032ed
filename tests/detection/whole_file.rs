//! Evidence counts wherever it lies.

use charsetd::detect::Obstacle;

use crate::*;

/// The length of the blocks in which a file is surveyed.
const BLOCK: usize = 128 << 10;

/// Enough of `text` to fill a few blocks.
fn many(text: &str) -> String {
    text.repeat(3 * BLOCK / text.len())
}

#[test]
fn a_late_byte_decides() {
    reads_back(&(many("Kraków;Józef\n") + "Śląsk\n"), "l2");
    reads_back(&(many("Le dépôt est fermé.\n") + "Le cœur de l'œuvre\n"), "l9");
    reads_back(&(many("привет, как дела\n") + "Жуков Борис Петрович\n"), "mac-cyrillic");
}

#[test]
fn a_byte_deep_inside_a_long_word_is_seen() {
    let word = "καλημερα".repeat(40);
    reads_back(&format!("{word}€{word}"), "greek");
}

#[test]
fn a_few_odd_words_do_not_hold_a_large_file() {
    let prose = RUSSIAN.to_owned() + "Новый график работы висит у входа, там же есть образец.\n";
    reads_back(&(many(&prose) + "xЉq kЉw zzЉk qЉЉj\n"), "1251");
}

#[test]
fn a_late_nul_makes_a_file_binary() {
    let bytes = many("plain text\n") + "\0more\n";
    assert_eq!(guess(bytes.as_bytes()).obstacle, Some(Obstacle::Binary { format: None }));
}

#[test]
fn the_answer_does_not_depend_on_where_blocks_end() {
    for (text, label) in [(CHINESE, "utf-8"), (CHINESE, "gbk"), (TRADITIONAL, "big5")] {
        let unbroken = many(&text.replace('\n', ""));
        (0..4).for_each(|shift| _ = reads_back(&("x".repeat(shift) + &unbroken), label));
    }
    for shift in 0..6 {
        reads_back(&("a".repeat(BLOCK - shift) + "\n" + JAPANESE), "iso-2022-jp");
    }
}

#[test]
fn a_late_user_defined_code_is_found() {
    let start = encoded(&many(TRADITIONAL), "big5");
    let with = |end: &[u8]| guess(&[&start, end].concat()).detection;
    assert_eq!(with(b"").encoding, Some(Encoding::BIG5));

    let cantonese = with(&encoded("我哋喺深水埗嘅公司\n", "big5-hkscs"));
    assert_eq!((cantonese.encoding, cantonese.sure), (Some(Encoding::BIG5_HKSCS), true));

    // Only Windows reads these rows.
    let private = with(b"\xA4\xFD\x81\x40 \xAA\x4C\x81\x41 \xB3\xAF\x81\x42 \xA7\xF5\x81\x43\n");
    assert_eq!(private.encoding, Some(Encoding::CP950));

    let either = with(b"\xA4\xFD\xFA\x40\n");
    assert!(!either.sure);
    let previews = [either.preview.as_deref().unwrap(), &either.candidates[0].preview];
    assert!(previews.contains(&"王\u{E000}") && previews.contains(&"王𠕇"), "{previews:?}");
}
