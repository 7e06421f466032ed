//! Named encodings, byte order marks, targets and binary files.

use crate::case::{cases, convert, survives};
use crate::common::encoded;
use crate::texts::*;

const PDF: &[u8] =
    b"%PDF-1.4\n%\xE2\xE3\xCF\xD3\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n";

fn jpeg() -> Vec<u8> {
    [&b"\xFF\xD8\xFF\xE0\0\x10JFIF\0"[..], &random_bytes(3000, 0..)].concat()
}

fn gzip() -> Vec<u8> {
    [&b"\x1F\x8B\x08\0\0\0\0\0\x02\x03"[..], &random_bytes(150, 0..)].concat()
}

fn with_bom(text: &str, label: &str) -> Vec<u8> {
    encoded(&format!("{BOM}{text}"), label)
}

const EXCEL: &str = "Name\tOrt\r\nMüller\tKöln\r\n王小明\t台北\r\n";

cases! {
    named: survives("a.csv", GERMAN, "cp1252", "--from windows-1252").has_status("converted");
    iconv_flags: survives("a.csv", GERMAN, "cp1252", "-f CP1252 -t UTF8");
    latin1_means_1252: survives("a.csv", GERMAN, "cp1252", "-f latin1");
    already: survives("a.csv", GERMAN, "utf-8", "").has_status("unchanged");
    empty: survives("a.csv", "", "utf-8", "").has_status("unchanged");
    excel_unicode: convert("a.txt", with_bom(EXCEL, "utf-16le"), "").gives(EXCEL);
    utf_32: convert("a.txt", with_bom(GERMAN, "utf-32le"), "").gives(GERMAN);
    no_bom_16: survives("a.csv", DOS, "utf-16be", "");
    utf_8_bom: convert("a.csv", with_bom(GERMAN, "utf-8"), "").gives(GERMAN);
    bom_beats_from: convert("a.csv", with_bom(GERMAN, "utf-16le"), "-f windows-1252").gives(GERMAN);
    sender_upgraded: survives("a.csv", GERMAN, "utf-8", "-f windows-1252").warns("overruled");
    ctrl_z: survives("a.csv", &format!("{GERMAN}\x1A"), "cp1252", "-f cp1252");
    dos: survives("a.txt", DOS, "cp850", "-f cp850");
    ebcdic: survives("a.dat", "CUSTOMER 0001 ACME £5 ", "cp037", "-f IBM037");
    cp932: survives("a.csv", WINDOWS_JAPANESE, "cp932", "-f SJIS");
    hkscs: survives("a.txt", &cantonese(), "big5-hkscs", "-f Big5-HKSCS");
    hz: survives("a.txt", &format!("{SIMPLIFIED}a ~ b\r\n"), "hz", "-f hz-gb-2312");
    iso_2022_jp: survives("a.txt", JAPANESE, "iso-2022-jp", "");
    iso_2022_kr: survives("a.txt", KOREAN, "iso-2022-kr", "");
    starts_like_a_bitmap: survives("a.csv", &"BMW;Müller;München\r\n".repeat(3), "cp1252", "-f cp1252");
    user_defined: convert("a.csv", b"\xA4\xFD\xFA\x40", "-f cp950").gives("王\u{E000}");
    gbk_euro: convert("a.csv", b"\xBC\xDB\xB8\xF1\x8012", "-f gbk").gives("价格€12");
    add_bom: convert("a.csv", GERMAN, "--bom add").gives(with_bom(GERMAN, "utf-8"));
    lf: convert("a.csv", GERMAN, "--newlines lf").gives(GERMAN.replace('\r', ""));
    to_16: convert("a.txt", GERMAN, "-t utf-16be").gives(with_bom(GERMAN, "utf-16be"));
    to_big5: convert("a.txt", TRADITIONAL, "-t big5").gives(encoded(TRADITIONAL, "cp950"));
    to_hkscs: convert("a.txt", "我哋嘅", "-t big5-hkscs").gives(b"\xA7\xDA\x92\x5D\x9D\xEF");
    to_hz: convert("a.txt", "中文\r\n", "-t hz").gives("~{VPND~}\r\n");
    no_euro_in_latin_1: convert("a.csv", GERMAN, "-t iso-8859-1").held_as("missing-characters");
    invalid: convert("a.txt", [encoded(SIMPLIFIED, "gbk"), b"\xFF\n".into()].concat(), "-f gbk")
        .held_as("invalid-bytes");
    replace: convert("a.txt", b"\xD6\xD0\xFF\n", "-f gbk --on-invalid replace").gives_lossy("中\u{FFFD}\n");
    wide_despite_from: survives("a.csv", DOS, "utf-16le", "-f cp1252").warns("overruled");
    no_nul_in_pdf: convert("a.pdf", PDF, "").held_as("binary").has_status("skipped");
    photo: convert("a.txt", jpeg(), "").held_as("binary");
    packed: convert("a.csv", gzip(), "-f cp1252").held_as("binary");
    copied: convert("a.jpg", jpeg(), "--on-binary copy").gives(jpeg()).has_status("unchanged");
}
