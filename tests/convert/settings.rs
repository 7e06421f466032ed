//! Settings as flags.

use crate::common::{Scratch, encoded};

fn convert(source: impl AsRef<[u8]>, flags: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.write("a.txt", source);
    scratch.run(&format!("convert {flags} a.txt")).exits(0).stdout
}

#[test]
fn every_line_end_becomes_the_wanted_one() {
    assert_eq!(convert("a\nb\r\nc\rd\r", "--newlines crlf"), b"a\r\nb\r\nc\r\nd\r\n");
    assert_eq!(convert("a\nb\r\nc\rd\u{85}", "--newlines LF"), "a\nb\nc\nd\u{85}".as_bytes());
    assert_eq!(
        convert(encoded("A\u{85}Å\u{85}", "cp037"), "-f cp037 --newlines lf"),
        "A\nÅ\n".as_bytes()
    );
}

#[test]
fn a_bom_is_kept_only_where_there_was_one() {
    assert_eq!(convert("a", "--bom keep"), b"a");
    assert_eq!(convert(b"\xFF\xFEa\0", "--bom keep"), b"\xEF\xBB\xBFa");
    assert_eq!(convert("", "--bom add"), b"\xEF\xBB\xBF");
    assert_eq!(convert("a", "--bom add -t cp1252"), b"a");
    assert_eq!(convert("a", "--bom none -t utf-32be"), b"\0\0\xFE\xFF\0\0\0a");
}

#[test]
fn a_bad_value_gets_the_nearest_good_one() {
    let scratch = Scratch::new();
    for (flags, advice) in [
        ("--on-invalid replce", "did you mean \"replace\"?"),
        ("--repair padding,mixed", "did you mean \"mixed-lines\"?"),
        ("--from widnows-1252", "did you mean \"windows-1252\"?"),
        ("--to ascii//TRANSLIT", "on-missing"),
        ("--to iso-2022-cn", "cannot be written"),
        ("--max-size big", "not a size"),
        ("--language klingon", "not the code of a language"),
        ("--script-dictionary gone.txt", "No such file"),
    ] {
        scratch.run(&format!("convert {flags}")).exits(2).says(advice);
    }
}
