//! Every label and every code against the Encoding Standard's own data files.

use std::collections::HashMap;
use std::sync::LazyLock;

use charsetd::encoding::Encoding;
use serde_json::Value;

use crate::{codes, common};

/// Codes with their text, in the order in which the standard's encoder searches them.
type Mapping = Vec<(Vec<u8>, String)>;

static INDEXES: LazyLock<Value> = LazyLock::new(|| data("indexes.json"));

fn data(name: &str) -> Value {
    let path = common::public_data("whatwg-encoding").join(name);
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The standard's encodings, each with its labels.
fn standard() -> Vec<(String, Vec<String>)> {
    let groups = data("encodings.json");
    let entries =
        groups.as_array().unwrap().iter().flat_map(|g| g["encodings"].as_array().unwrap());
    entries
        .map(|entry| serde_json::json!([entry["name"], entry["labels"]]))
        .map(|pair| serde_json::from_value(pair).unwrap())
        .collect()
}

/// An index's characters under the codes that `code` gives their pointers.
fn index(name: &str, code: impl Fn(usize) -> Vec<usize>) -> Mapping {
    let points: Vec<Option<u32>> = serde_json::from_value(INDEXES[name].clone()).unwrap();
    let pointers = points.into_iter().enumerate();
    pointers.filter_map(|(pointer, point)| Some(entry(code(pointer), point?))).collect()
}

fn entry(code: Vec<usize>, point: u32) -> (Vec<u8>, String) {
    let bytes = code.into_iter().map(|byte| byte.try_into().unwrap()).collect();
    (bytes, char::from_u32(point).unwrap().into())
}

/// A trail byte in the ranges that begin at 40 and skip from 7F by `gap`.
fn trail(cell: usize, gap: usize) -> usize {
    0x40 + cell + if cell < 0x3F { 0 } else { gap }
}

fn euc(pointer: usize) -> Vec<usize> {
    vec![0xA1 + pointer / 94 % 94, 0xA1 + pointer % 94]
}

fn jis0208() -> Mapping {
    let mut codes = index("jis0208", |p| if p < 94 * 94 { euc(p) } else { vec![] });
    codes.retain(|(code, _)| !code.is_empty());
    codes
}

fn katakana(prefix: &[usize]) -> impl Iterator<Item = (Vec<u8>, String)> {
    (0..63).map(move |n| entry([prefix, &[0xA1 + n]].concat(), 0xFF61 + n as u32))
}

fn mapping(encoding: Encoding) -> Mapping {
    let mut codes: Mapping = (0..0x80).map(|byte| entry(vec![byte], byte as u32)).collect();
    match encoding {
        Encoding::GBK | Encoding::GB18030 => {
            codes.extend(index("gb18030", |p| vec![0x81 + p / 190, trail(p % 190, 1)]));
            codes.insert(
                if encoding == Encoding::GBK { 0 } else { codes.len() },
                entry(vec![0x80], 0x20AC),
            );
        }
        Encoding::BIG5 | Encoding::BIG5_HKSCS => {
            codes.extend(index("big5", |p| vec![0x81 + p / 157, trail(p % 157, 0x22)]));
            let sequences =
                [(0x62, "Ê\u{304}"), (0x64, "Ê\u{30C}"), (0xA3, "ê\u{304}"), (0xA5, "ê\u{30C}")];
            codes.extend(sequences.map(|(trail, text)| (vec![0x88, trail], text.into())));
        }
        Encoding::SHIFT_JIS => {
            let lead = |row| row + if row < 0x1F { 0x81 } else { 0xC1 };
            let code = |p| vec![lead(p / 188), trail(p % 188, 1)];
            codes.extend(index("jis0208", code));
            codes.sort_by_key(|(code, _)| matches!(code[0], 0xED..=0xEF));
            codes.extend((8836..=10715).map(|p| entry(code(p), 0xE000 + p as u32 - 8836)));
            codes.extend(katakana(&[]).chain([entry(vec![0x80], 0x80)]));
        }
        Encoding::EUC_JP => {
            codes.extend(jis0208().into_iter().chain(katakana(&[0x8E])));
            codes.extend(index("jis0212", |p| [vec![0x8F], euc(p)].concat()));
            // Our departure: JIS X 0212 comes before the vendor rows.
            codes.sort_by_key(|(code, _)| matches!(code[0], 0xAD | 0xF9..));
        }
        Encoding::EUC_KR => codes.extend(index("euc-kr", |p| vec![0x81 + p / 190, 0x41 + p % 190])),
        Encoding::X_USER_DEFINED => {
            codes.extend((0x80..0x100).map(|byte| entry(vec![byte], 0xF700 + byte as u32)));
        }
        Encoding::ISO_8859_8_I => return mapping(Encoding::ISO_8859_8),
        _ => codes.extend(index(&encoding.name().to_lowercase(), |p| vec![0x80 + p])),
    }
    codes
}

/// The standard's encodings that have an index and no state.
fn indexed() -> Vec<Encoding> {
    let all = standard().into_iter().map(|(name, _)| Encoding::for_source(&name).unwrap());
    let indexed = all.filter(|e| e.is_ascii_compatible() && !e.is_unicode()).collect::<Vec<_>>();
    assert_eq!(indexed.len(), 35);
    indexed
}

#[test]
#[ignore = "needs CHARSETD_DATA"]
fn every_label() {
    let standard = standard();
    assert_eq!(standard.len(), 40);
    assert_eq!(standard.iter().map(|(_, labels)| labels.len()).sum::<usize>(), 228);
    for (name, labels) in &standard {
        for label in labels {
            assert_eq!(Encoding::for_web_label(label.as_bytes()).unwrap().name(), name);
            let expected = match label.as_str() {
                "big5-hkscs" => "Big5-HKSCS",
                "hz-gb-2312" => "HZ-GB-2312",
                "iso-2022-kr" | "csiso2022kr" => "ISO-2022-KR",
                _ => name,
            };
            assert_eq!(Encoding::for_source(label).unwrap().name(), expected);
            assert!(Encoding::all().any(|e| e.labels().any(|listed| listed == label)), "{label}");
        }
    }
}

#[test]
#[ignore = "needs CHARSETD_DATA"]
fn every_code_is_read_and_no_other() {
    for encoding in indexed().into_iter().chain([Encoding::BIG5_HKSCS]) {
        let mut expected: HashMap<_, _> = mapping(encoding).into_iter().collect();
        for code in codes::candidates(encoding) {
            assert_eq!(
                encoding.decode_all(&code),
                expected.remove(&code),
                "{encoding} {code:02X?}"
            );
        }
        assert_eq!(expected, HashMap::new(), "{encoding}");
    }
}

#[test]
#[ignore = "needs CHARSETD_DATA"]
fn every_character_is_written_with_the_standards_code() {
    for encoding in indexed() {
        let mut mapping = mapping(encoding);
        if encoding == Encoding::BIG5 {
            // Our departure: only what Windows reads alike. The standard takes these six last.
            mapping.retain(|(code, text)| Encoding::CP950.decode_all(code).as_ref() == Some(text));
            mapping.sort_by_key(|(code, text)| "═╞╡╪十卅".contains(text) && code[0] == 0xA2);
        }
        if encoding == Encoding::GB18030 {
            mapping.extend(four_byte_codes());
        }
        let first: HashMap<_, _> =
            mapping.into_iter().rev().map(|(code, text)| (text, code)).collect();
        for text in codes::characters().map(String::from) {
            assert_eq!(
                encoding.encode_all(&text).as_ref(),
                first.get(&text),
                "{encoding} {text:?}"
            );
        }
    }
}

fn four_byte_codes() -> Mapping {
    let ranges: Vec<(usize, usize)> =
        serde_json::from_value(INDEXES["gb18030-ranges"].clone()).unwrap();
    let with_point = |p: usize| {
        let (first, point) = ranges[ranges.partition_point(|range| range.0 <= p) - 1];
        let code = vec![0x81 + p / 12600, 0x30 + p / 1260 % 10, 0x81 + p / 10 % 126, 0x30 + p % 10];
        entry(code, if p == 7457 { 0xE7C7 } else { (point + p - first) as u32 })
    };
    (0..=39419).chain(189_000..=1_237_575).map(with_point).collect()
}

#[test]
#[ignore = "needs CHARSETD_DATA"]
fn every_four_byte_code_of_gb18030_is_read() {
    let (codes, texts): (Vec<_>, String) = four_byte_codes().into_iter().unzip();
    assert!(Encoding::GB18030.decode_all(&codes.concat()) == Some(texts));
    for beyond in [b"\x84\x31\xA5\x30", b"\x8F\x39\xFE\x39", b"\xE3\x32\x9A\x36"] {
        assert_eq!(Encoding::GB18030.decode_all(beyond), None);
    }
}

#[test]
#[ignore = "needs CHARSETD_DATA"]
fn iso_2022_jp_has_every_code_of_its_index() {
    let shifted =
        |code: &[u8]| [b"\x1B$B", &[code[0] & 0x7F, code[1] & 0x7F][..], b"\x1B(B"].concat();
    let texts: HashMap<_, _> = jis0208().into_iter().collect();
    for code in (0..94 * 94).map(|pointer| entry(euc(pointer), 0).0) {
        assert_eq!(Encoding::ISO_2022_JP.decode_all(&shifted(&code)).as_ref(), texts.get(&code));
    }
    let first: HashMap<_, _> =
        jis0208().into_iter().rev().map(|(code, text)| (text, code)).collect();
    for text in
        codes::characters().filter(|&c| !c.is_ascii() && c != '¥' && c != '‾').map(String::from)
    {
        let expected = first.get(&text).map(|code| shifted(code));
        assert_eq!(Encoding::ISO_2022_JP.encode_all(&text), expected, "{text}");
    }
}

#[test]
fn unicode_forms_hold_every_plane() {
    let text: String = ('\0'..=char::MAX).step_by(251).chain(['\u{FFFF}', char::MAX]).collect();
    let (utf16, utf32) = (|| text.encode_utf16(), || text.chars().map(u32::from));
    for (encoding, bytes) in [
        (Encoding::UTF_8, text.as_bytes().to_vec()),
        (Encoding::UTF_16LE, utf16().flat_map(u16::to_le_bytes).collect()),
        (Encoding::UTF_16BE, utf16().flat_map(u16::to_be_bytes).collect()),
        (Encoding::UTF_32LE, utf32().flat_map(u32::to_le_bytes).collect()),
        (Encoding::UTF_32BE, utf32().flat_map(u32::to_be_bytes).collect()),
    ] {
        assert!(encoding.decode_all(&bytes).unwrap() == text, "{encoding}");
        assert!(encoding.encode_all(&text).unwrap() == bytes, "{encoding}");
    }
    assert_eq!(Encoding::UTF_16BE.decode_lossy(b"\xD8\0\0a\xDC\0"), "\u{FFFD}a\u{FFFD}");
    assert_eq!(Encoding::UTF_32BE.decode_lossy(b"\0\0\xD8\0\0\x11\0\0"), "\u{FFFD}\u{FFFD}");
}
