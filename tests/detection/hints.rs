//! What the user, the transport and the file itself say.

use charsetd::detect::{Basis, Method, Obstacle, knows_language};
use charsetd::markup::Kind;
use charsetd::sniff::Environment;

use crate::*;

/// One letter that several encodings make a word of.
const AMBIGUOUS: &[u8] = b"1;\xE8\n";

/// The sure answer, and whether it overrules a hint.
#[track_caller]
fn answer(bytes: &[u8], hints: &Hints) -> (Encoding, bool) {
    let found = examine(bytes, hints);
    assert!(found.detection.sure && found.obstacle.is_none(), "{found:?}");
    (found.detection.encoding.unwrap(), found.overruled.is_some())
}

fn from(label: &str) -> Hints {
    Hints { from: Some(named(label)), ..Hints::default() }
}

fn within(environment: Environment) -> Hints {
    Hints { environment, ..Hints::default() }
}

#[test]
fn from_takes_the_place_of_statistics() {
    assert_eq!(answer(&encoded(RUSSIAN, "1251"), &from("1252")), (Encoding::WINDOWS_1252, false));
    assert_eq!(answer(b"ascii", &from("sjis")), (Encoding::SHIFT_JIS, false));
    assert_eq!(answer(&encoded("谢伟", "gbk"), &from("gbk")), (Encoding::GBK, false));
    assert_eq!(answer(&encoded("Fuß…", "1252"), &from("1252")), (Encoding::WINDOWS_1252, false));
    assert_eq!(
        answer(&encoded("你好", "utf-16le"), &from("utf-16le")),
        (Encoding::UTF_16LE, false)
    );
    assert_eq!(answer(b"", &from("utf-16le")), (Encoding::UTF_16LE, false));
}

#[test]
fn unicode_overrules_from() {
    for label in ["1252", "gbk", "sjis", "iso-2022-jp", "cp037", "utf-16be"] {
        for text in [GERMAN, CHINESE] {
            assert_eq!(answer(text.as_bytes(), &from(label)), (Encoding::UTF_8, true), "{label}");
        }
        assert_eq!(answer(&encoded(GERMAN, "utf-16le"), &from(label)), (Encoding::UTF_16LE, true));
    }
    let cut = "Grüße aus Köln, schö".as_bytes();
    assert_eq!(answer(&cut[..cut.len() - 1], &from("1252")), (Encoding::UTF_8, true));
}

#[test]
fn only_a_mark_overrules_a_release() {
    let hints = Hints { obey: true, ..from("1252") };
    for bytes in [GERMAN.as_bytes(), b"a\0b\0c\0", b"%PDF-1.4"] {
        assert_eq!(answer(bytes, &hints), (Encoding::WINDOWS_1252, false));
    }
    assert_eq!(answer(b"\xEF\xBB\xBFa", &hints), (Encoding::UTF_8, true));
}

#[test]
fn a_declaration_stands_unless_the_bytes_clearly_contradict_it() {
    let html = Hints { kind: Kind::Html, ..Hints::default() };
    let page =
        |label: &str, body: &[u8]| [format!("<meta charset={label}>").as_bytes(), body].concat();
    for label in ["windows-1250", "windows-1251", "koi8-r"] {
        assert_eq!(answer(&page(label, AMBIGUOUS), &html), (named(label), false));
    }
    // The name is the file's own, among those that give the same text.
    let german = page("iso-8859-15", &encoded(GERMAN, "1252"));
    assert_eq!(answer(&german, &html), (Encoding::ISO_8859_15, false));
    assert_eq!(examine(&german, &html).detection.basis, Basis::Declaration);
    assert_eq!(guess(&german).detection.basis, Basis::Statistics);

    let lies = [("latin1", POLISH, "1250"), ("utf-8", "Müller", "1252"), ("gbk", GERMAN, "utf-8")];
    for (label, text, truth) in lies {
        assert_eq!(answer(&page(label, &encoded(text, truth)), &html), (named(truth), true));
    }
}

#[test]
fn a_content_type_is_a_declaration() {
    let content_type = Some("text/plain; charset=koi8-r".into());
    let hints = within(Environment { content_type, ..Environment::default() });
    assert_eq!(answer(AMBIGUOUS, &hints), (Encoding::KOI8_R, false));
    assert_eq!(answer(&encoded(RUSSIAN, "1251"), &hints), (Encoding::WINDOWS_1251, true));
}

#[test]
fn surroundings_tilt_the_priors_and_no_more() {
    let (cyrillic, neutral) = (Some(Encoding::WINDOWS_1251), Environment::default);
    assert_ne!(guess(b"1;\xE0\n").detection.encoding, cyrillic);
    for environment in [
        Environment { parent: cyrillic, ..neutral() },
        Environment { cached: cyrillic, ..neutral() },
        Environment { default: cyrillic, ..neutral() },
        Environment { locale: Some("ru".into()), ..neutral() },
    ] {
        let hints = within(environment);
        assert_eq!(examine(b"1;\xE0\n", &hints).detection.encoding, cyrillic);
        assert_eq!(answer(&encoded(GERMAN, "1252"), &hints), (Encoding::WINDOWS_1252, false));
    }
}

#[test]
fn a_cached_encoding_settles_a_toss_up() {
    let toss_up = b"Nr;Ort\n1;Br\xE8\n";
    assert!(!guess(toss_up).detection.sure);
    for cached in [Encoding::WINDOWS_1250, Encoding::WINDOWS_1252] {
        let hints = within(Environment { cached: Some(cached), ..Environment::default() });
        assert_eq!(answer(toss_up, &hints), (cached, false));
    }
}

#[test]
fn candidates_narrow_the_legacy_encodings() {
    let among = |labels: &str| Hints {
        candidates: labels.split(' ').map(named).collect(),
        ..Hints::default()
    };
    assert_eq!(answer(AMBIGUOUS, &among("1251 sjis")).0, Encoding::WINDOWS_1251);
    assert_eq!(answer(GERMAN.as_bytes(), &among("1251")).0, Encoding::UTF_8);
    assert_eq!(answer(b"\xA4\xFD\xFA\x40\xA5\xFD\xA5\xCD", &among("cp950")).0, Encoding::CP950);
    assert_eq!(
        answer(&encoded("ACME TRADING LONDON", "cp500"), &among("cp500")).0,
        Encoding::IBM500
    );
    // The last one standing must still read as text.
    assert!(!examine(&encoded(RUSSIAN, "1251"), &among("1252")).detection.sure);
    let unnamed = examine(&encoded("ACME TRADING LONDON", "cp500"), &among("1252")).obstacle;
    assert!(matches!(unnamed, Some(Obstacle::Unsupported { .. })));
}

#[test]
fn a_language_narrows_the_choice() {
    let speaking = |code: &str| Hints { languages: vec![code.into()], ..Hints::default() };
    assert!(!guess(AMBIGUOUS).detection.sure);
    assert_eq!(answer(AMBIGUOUS, &speaking("it")).0, Encoding::WINDOWS_1252);
    assert_eq!(answer(AMBIGUOUS, &speaking("RU")).0, Encoding::WINDOWS_1251);
    assert!(["de", "zh-TW", "pt_BR", "no", "hsb"].into_iter().all(knows_language));
    assert!(!["", "xx", "german"].into_iter().any(knows_language));
}

#[test]
fn a_browser_has_no_statistics() {
    let browser = Hints { method: Method::Browser, ..Hints::default() };
    assert_eq!(answer(RUSSIAN.as_bytes(), &browser), (Encoding::WINDOWS_1252, false));
    let late_meta = format!("<!--{}--><meta charset=koi8-r>", "x".repeat(200_000));
    assert_eq!(answer(late_meta.as_bytes(), &browser), (Encoding::KOI8_R, false));
    assert_eq!(examine(b"\xFF\xFE\0\0", &browser).bom, 2);
}
