//! The HTML standard's sniffing algorithm, step by step and against html5lib's cases.

use std::fs;
use std::io::Cursor;

use charsetd::encoding::Encoding;
use charsetd::sniff::Confidence::{Certain, Tentative};
use charsetd::sniff::{Change, Decoder, Environment, Origin, browse, prescan, sniff};
use memchr::memmem;

use crate::common::{Scratch, public_data};

#[test]
fn each_step_beats_all_that_follow() {
    let mut page = b"\xEF\xBB\xBF<meta charset=euc-kr>".as_slice();
    let mut environment = Environment {
        user_override: Some(Encoding::KOI8_R),
        content_type: Some("text/html; charset=big5".into()),
        parent: Some(Encoding::EUC_JP),
        cached: Some(Encoding::GBK),
        default: Some(Encoding::MACINTOSH),
        locale: Some("pl_PL.UTF-8".into()),
        prescan_depth: 1024,
    };
    for (origin, encoding, confidence) in [
        (Origin::Bom, Encoding::UTF_8, Certain),
        (Origin::UserOverride, Encoding::KOI8_R, Certain),
        (Origin::Transport, Encoding::BIG5, Certain),
        (Origin::Prescan, Encoding::EUC_KR, Tentative),
        (Origin::Parent, Encoding::EUC_JP, Tentative),
        (Origin::Cache, Encoding::GBK, Tentative),
        (Origin::UserDefault, Encoding::MACINTOSH, Tentative),
        (Origin::Locale, Encoding::ISO_8859_2, Tentative),
        (Origin::Fallback, Encoding::WINDOWS_1252, Tentative),
    ] {
        let found = sniff(page, &environment);
        assert_eq!(
            (found.origin, found.encoding, found.confidence),
            (origin, encoding, confidence)
        );
        match origin {
            Origin::Bom => page = &page[3..],
            Origin::UserOverride => environment.user_override = None,
            Origin::Transport => environment.content_type = Some("text/html; charset=bogus".into()),
            Origin::Prescan => environment.prescan_depth = page.len() - 1,
            Origin::Parent => environment.parent = Some(Encoding::UTF_16LE),
            Origin::Cache => environment.cached = None,
            Origin::UserDefault => environment.default = None,
            _ => environment.locale = Some("de".into()),
        }
    }
}

#[test]
fn the_settings_feed_the_algorithm() {
    let scratch = Scratch::new();
    scratch
        .write("a.html", format!("{}<script>'<meta charset=euc-kr>'</script>", " ".repeat(2000)));
    for (flags, encoding, confidence) in [
        ("--from koi8-r --content-type text/html;charset=big5", "KOI8-R", "certain"),
        ("--content-type text/html;charset=big5 --prescan-depth 4096", "Big5", "certain"),
        ("--prescan-depth 4096 --parent-encoding euc-jp", "EUC-KR", "tentative"),
        ("--parent-encoding euc-jp --cached-encoding gbk", "EUC-JP", "tentative"),
        ("--cached-encoding gbk --default-encoding macintosh", "GBK", "tentative"),
        ("--default-encoding macintosh --locale zh-TW", "macintosh", "tentative"),
        ("--locale zh-TW", "Big5", "tentative"),
        ("", "windows-1252", "tentative"),
    ] {
        let found =
            &scratch.run(&format!("detect --json --method browser {flags} a.html")).json()[0];
        assert_eq!(
            (&found["encoding"], &found["confidence"]),
            (&encoding.into(), &confidence.into())
        );
    }
}

#[test]
fn the_prescan_reads_xml_declarations_and_corrects_impossible_claims() {
    for (bytes, encoding) in [
        (b"<\0?\0x\0".as_slice(), Some(Encoding::UTF_16LE)),
        (b"\0<\0?\0x", Some(Encoding::UTF_16BE)),
        (b"<?xml encoding = 'gbk'?><meta charset=big5>", Some(Encoding::BIG5)),
        (b"<?xml encoding = 'gbk'?><meta charset=big5", Some(Encoding::GBK)),
        (b"<?xml encoding='utf-16'?>", Some(Encoding::UTF_8)),
        (b" <?xml encoding='gbk'?>", None),
        (b"<?xml encoding=' gbk'?>", None),
        (b"<?xml?><a encoding='gbk'>", None),
        (b"<meta charset=x-user-defined>", Some(Encoding::WINDOWS_1252)),
        (b"<meta charset=hz-gb-2312>", Some(Encoding::REPLACEMENT)),
        (b"<!--><meta charset=gbk charset=big5>", Some(Encoding::GBK)),
        (b"<meta http-equiv=content-type content='charset=gbk' charset=bogus>", None),
    ] {
        assert_eq!(prescan(bytes), encoding, "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_late_meta_overturns_only_a_tentative_encoding() {
    let ends_up =
        |page: &str, environment: &Environment| browse(page.as_bytes(), environment).unwrap();
    let neutral = Environment::default();
    let late = format!("{}<meta charset=gbk><meta charset=big5>", "<p>".repeat(50_000));
    let found = ends_up(&late, &neutral);
    assert_eq!((found.encoding, found.origin), (Encoding::GBK, Origin::LateMeta));
    let told =
        Environment { content_type: Some("text/html;charset=koi8-r".into()), ..neutral.clone() };
    assert_eq!(ends_up(&late, &told).encoding, Encoding::KOI8_R);
    // The prescan takes a meta in a script for real. The parser knows better.
    let fooled = "<script>'<meta charset=big5>'</script><meta charset=gbk>";
    assert_eq!(ends_up(fooled, &neutral).encoding, Encoding::GBK);
}

#[test]
fn a_change_of_encoding_restarts_only_if_the_text_so_far_differs() {
    for (read, change) in [(4, Change::CarriedOn), (5, Change::Restarted)] {
        let mut decoder =
            Decoder::new(Cursor::new(b"<p> \xD6\xD0"), &Environment::default()).unwrap();
        let mut text = String::new();
        decoder.read(read, &mut text).unwrap();
        assert_eq!(decoder.change_encoding(Encoding::GBK).unwrap(), change);
        if change == Change::Restarted {
            text.clear();
        }
        assert_eq!(decoder.change_encoding(Encoding::BIG5).unwrap(), Change::CarriedOn);
        while decoder.read(1, &mut text).unwrap() {}
        assert_eq!((text.as_str(), decoder.confidence()), ("<p> 中", Certain));
    }
}

#[test]
fn a_page_in_utf_16_stays_so() {
    let mut decoder = Decoder::new(Cursor::new(b"<\0?\0x\0"), &Environment::default()).unwrap();
    assert_eq!(decoder.change_encoding(Encoding::GBK).unwrap(), Change::CarriedOn);
    assert_eq!((decoder.sniffed().encoding, decoder.confidence()), (Encoding::UTF_16LE, Certain));
}

#[test]
#[ignore = "needs html5lib-encoding in CHARSETD_DATA"]
fn every_case_of_html5lib_passes() {
    let (scratch, mut count) = (Scratch::new(), 0);
    for file in ["tests1.dat", "tests2.dat", "test-yahoo-jp.dat"] {
        let cases = fs::read(public_data("html5lib-encoding").join(file)).unwrap();
        for start in memmem::find_iter(&cases, "#data\n") {
            let case = &cases[start + "#data\n".len()..];
            let (page, rest) = case.split_at(memmem::find(case, b"\n#encoding\n").unwrap());
            let label = rest.split(|&byte| byte == b'\n').nth(2).unwrap();
            scratch.write("case.html", page);
            let found = scratch.run("detect --json --method browser case.html").json();
            let expected = Encoding::for_web_label(label).unwrap().name();
            assert_eq!(found[0]["encoding"], expected, "{}", page.escape_ascii());
            count += 1;
        }
    }
    assert_eq!(count, 82);
}
