//! Names, labels and byte order marks.

use charsetd::encoding::Encoding;

#[test]
fn each_label_leads_to_its_own_encoding() {
    for encoding in Encoding::all() {
        assert_eq!(encoding.labels().next(), Some(encoding.name().to_lowercase().as_str()));
        for label in encoding.labels() {
            assert_eq!(Encoding::for_source(label), Some(encoding.widest()), "{label}");
            let target = (encoding != Encoding::REPLACEMENT).then_some(encoding);
            assert_eq!(Encoding::for_target(&label.to_uppercase()), target, "{label}");
        }
    }
}

#[test]
fn other_tools_spellings_are_known() {
    for (label, name) in [
        ("CP932", "Shift_JIS"),
        ("SJIS", "Shift_JIS"),
        ("UTF8", "UTF-8"),
        ("utf_8_sig", "UTF-8"),
        ("latin-1", "windows-1252"),
        ("euc_jp", "EUC-JP"),
        ("utf_16_be", "UTF-16BE"),
        ("iso2022_kr", "ISO-2022-KR"),
        ("BIG5HKSCS", "Big5-HKSCS"),
        ("mac_roman", "macintosh"),
        ("EUC-CN", "GBK"),
        ("eucJP-ms", "EUC-JP"),
        ("8859_1", "windows-1252"),
        (" Windows 1251\n", "windows-1251"),
    ] {
        assert_eq!(Encoding::for_source(label).map(Encoding::name), Some(name), "{label}");
    }
    assert_eq!(Encoding::for_target("eucJP-ms"), None);
    for label in ["", "-", "utf-7", "iso-8859-12", "utf-8é", "ascii//TRANSLIT"] {
        assert_eq!(Encoding::for_source(label), None, "{label}");
    }
}

#[test]
fn browsers_know_only_the_standards_labels() {
    assert_eq!(Encoding::for_web_label(b" Latin1\n"), Some(Encoding::WINDOWS_1252));
    assert_eq!(Encoding::for_web_label(b"hz-gb-2312"), Some(Encoding::REPLACEMENT));
    assert_eq!(Encoding::for_web_label(b"latin-1"), None);
}

#[test]
fn names_survive_json() {
    for encoding in Encoding::all() {
        let json = serde_json::to_value(encoding).unwrap();
        assert_eq!(json, encoding.name());
        assert_eq!(serde_json::from_value::<Encoding>(json).unwrap(), encoding);
    }
}

#[test]
fn a_byte_order_mark_names_its_encoding() {
    for encoding in Encoding::all().filter(|encoding| encoding.is_unicode()) {
        let marked = encoding.encode_all("\u{FEFF}text").unwrap();
        assert_eq!(Encoding::for_bom(&marked), Some((encoding, encoding.bom().unwrap().len())));
    }
    assert_eq!(Encoding::for_bom(b"\xEF\xBB"), None);
}

#[test]
fn ascii_compatible_means_that_ascii_is_unchanged() {
    let ascii: String = ('\0'..='\x7F').collect();
    for encoding in Encoding::all() {
        let unchanged = crate::codes::read(encoding, ascii.as_bytes()).as_ref() == Some(&ascii);
        assert_eq!(encoding.is_ascii_compatible(), unchanged, "{encoding}");
    }
}
