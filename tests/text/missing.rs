//! Characters that the target lacks.

use charsetd::edit::missing::{Fallback, Fallbacks};
use charsetd::encoding::Encoding;
use charsetd::markup::Kind;
use charsetd::proof::rules::FallbackRule;
use serde_json::json;

use crate::common::encoded;
use crate::{Converted, convert, edit};

#[track_caller]
fn writes(name: &str, source: &str, target: &str, ways: &str, expected: &str) -> Converted {
    let converted = convert(name, source, &format!("-f utf-8 -t {target} --on-missing {ways}"));
    let text = Encoding::for_target(target).unwrap().decode_all(converted.bytes());
    assert_eq!(text.as_deref(), Some(expected));
    converted
}

#[test]
fn twins_are_counted_and_lose_nothing() {
    for target in ["shift_jis", "euc-jp", "iso-2022-jp"] {
        let converted = convert("a.txt", "〜−‖—¢£¬です", &format!("-f utf-8 -t {target}"));
        assert_eq!(converted.bytes(), encoded("～－∥―￠￡￢です", target));
        assert_eq!(converted.report["edits"], json!({"twins": 7}));
        assert_eq!(converted.report["status"], "converted");
    }
    writes("a.html", "<p>10時〜", "sjis", "reference", "<p>10時～");
}

#[test]
fn big5_gets_the_form_that_the_phrase_needs() {
    let converted = writes("a.txt", "头发和发展在后面", "big5", "substitute", "頭髮和發展在后面");
    assert_eq!(converted.report["edits"], json!({"substitutes": 3}));
    assert_eq!(converted.report["status"], "lossy");
}

#[test]
fn big5_gets_its_own_forms_of_variants() {
    writes("a.txt", "爲衆説麪着，駅髪\u{F9DC}", "cp950", "substitute", "為眾說麵著，驛髮隆");
}

#[test]
fn the_mainlands_encodings_get_the_forms_that_they_have() {
    writes("a.txt", "乾燥的頭髮，駅", "gb2312", "substitute", "乾燥的头发，驿");
    writes("a.txt", "發展", "hz", "substitute", "发展");
    writes("a.txt", "發展𫄨・", "gbk", "substitute", "發展絺·");
}

#[test]
fn half_width_katakana_is_widened_with_its_marks() {
    let converted =
        writes("a.txt", "ｶﾞｯﾂ､ﾊﾟﾝ｡ｳﾞｱﾞ", "iso-2022-jp", "substitute", "ガッツ、パン。ヴア゛");
    assert_eq!(converted.report["edits"], json!({"substitutes": 10}));
    writes("a.txt", "ｶﾞ", "shift_jis", "substitute", "ｶﾞ");
}

#[test]
fn the_ways_are_tried_in_order_and_counted() {
    let source = "<p title='发'>发😀<!--发😀-->";
    let ways = "substitute,reference,question-mark";
    let converted = writes("a.html", source, "big5", ways, "<p title='發'>發&#128512;<!--發?-->");
    let counts = json!({"substitutes": 3, "references_written": 1, "question_marks": 1});
    assert_eq!(converted.report["edits"], counts);

    let expected = "<p title='&#21457;'>&#21457;&#128512;<!--發?-->";
    writes("a.html", source, "big5", "reference,substitute,question-mark", expected);
}

#[test]
fn a_reference_loses_nothing() {
    let converted = convert("a.html", "<p>中文", "-f utf-8 -t us-ascii");
    assert_eq!(converted.text(), "<p>&#20013;&#25991;");
    assert_eq!(converted.report["status"], "converted");
}

#[test]
fn no_reference_is_written_where_it_would_not_be_read_back() {
    for (name, source) in [
        ("a.txt", "😀"),
        ("a.css", "p{content:'😀'}"),
        ("a.html", "<style>p{content:'😀'}</style>"),
        ("a.html", "<p>a<!-- 😀 -->"),
        ("a.html", "<p>a\u{96}b"),
        ("a.xml", "<p><![CDATA[😀]]></p>"),
        ("a.xml", "<p>a\u{FFFF}</p>"),
        ("a.php", "<?php echo '😀'; ?>"),
    ] {
        convert(name, source, "-f utf-8 -t big5").held("missing-characters");
    }
}

#[test]
fn a_held_file_names_the_character_and_its_place() {
    let converted = convert("a.txt", "中文\n中文😀", "-f utf-8 -t big5 --on-missing substitute");
    let reason = converted.held("missing-characters");
    assert_eq!((&reason["line"], &reason["column"]), (&json!(2), &json!(3)));
    assert!(reason["message"].as_str().unwrap().contains("U+1F600"), "{reason}");
}

#[test]
fn an_accent_that_shares_a_code_with_its_letter_is_not_missing() {
    writes("a.txt", "Ê\u{304}a\u{304}", "big5-hkscs", "question-mark", "Ê\u{304}a?");
}

#[test]
fn the_rule_accepts_every_substitute_and_the_target_has_it() {
    let text: String = ('\u{A0}'..='\u{FFFF}').chain('\u{2F800}'..='\u{2FA1F}').collect();
    let ways = [Fallback::Substitute, Fallback::QuestionMark];
    for target in [Encoding::BIG5, Encoding::GBK, Encoding::HZ_GB_2312, Encoding::ISO_2022_JP] {
        let editor = Fallbacks::new(target, Kind::Text, &ways).unwrap();
        let edited = edit(editor, FallbackRule::new(target, Kind::Text, &ways), &[&text]);
        assert_eq!(target.find_missing(&edited), None, "{target}");
    }
}

#[test]
fn a_letter_is_composed_or_split_as_the_target_has_it() {
    for (source, target, expected) in [
        ("Rene\u{301}e Mu\u{308}ller q\u{301}", "cp1252", "Renée Müller q?"),
        ("e\u{301}\u{301} \u{301}", "cp1252", "é? ?"),
        ("か\u{3099}は\u{309A}", "cp932", "がぱ"),
        ("\u{1112}\u{1161}\u{11AB}\u{1100}\u{1173}\u{11AF}", "euc-kr", "한글"),
        ("Tiếng Việt ở", "cp1258", "Tiê\u{301}ng Viê\u{323}t ơ\u{309}"),
        ("București, Constanța", "cp1250", "Bucureşti, Constanţa"),
    ] {
        let settings = format!("-f utf-8 -t {target} --on-missing substitute,question-mark");
        assert_eq!(convert("a.txt", source, &settings).bytes(), encoded(expected, target));
    }
}
