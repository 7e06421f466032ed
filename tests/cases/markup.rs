//! Files that state their own encoding, and pairs of files for `verify`.

use crate::case::{Converted, cases, convert, survives};
use crate::common::{Scratch, encoded};
use crate::texts::*;

/// Each `@@` in `text` stands for `declared` before the conversion and for utf-8 after it.
#[track_caller]
fn redeclared(name: &str, text: &str, label: &str, declared: &str) -> Converted {
    convert(name, encoded(&text.replace("@@", declared), label), "")
        .gives(text.replace("@@", "utf-8"))
}

#[track_caller]
fn verify(name: &str, source: &[u8], output: impl AsRef<[u8]>, flags: &str, faithful: bool) {
    let scratch = Scratch::new();
    scratch.write(name, source);
    scratch.write(format!("out-{name}"), output);
    scratch.run(&format!("verify {flags} {name} out-{name}")).exits(if faithful { 0 } else { 1 });
}

fn sample(label: &str) -> String {
    page(label, &format!("<p title=\"été\">{FRENCH}</p><!-- crème -->"))
}

/// Verifies the right conversion of the sample, with `right` changed to `wrong`.
#[track_caller]
fn verify_sample(right: &str, wrong: &str) {
    let source = encoded(&sample("windows-1252"), "cp1252");
    verify("a.html", &source, sample("utf-8").replace(right, wrong), PAIR, right == wrong);
}

const PAIR: &str = "-f windows-1252 -t utf-8";
const HTTP_EQUIV: &str = "<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=@@'>";
const NOT_DECLARATIONS: &str =
    r#"<!-- <meta charset="big5"> --><p>Set charset=big5.</p><a href="/q?charset=big5">x</a>"#;
const PO: &str = r#"msgid ""
msgstr "Content-Type: text/plain; charset=@@\n"

msgid "Open"
msgstr "Otwórz plik źródłowy"
"#;
const PHP: &str = "<?php\nheader('Content-Type: text/html; charset=@@');\n$charset = $name;\n";
const REFERENCES: &str =
    "<p title='&#20013;'>&#x4E2D; &#60; &#150; &#xD800; &amp;</p><script>a='&#20013;'</script>";
const DECODED: &str =
    "<p title='中'>中 &#60; &#150; &#xD800; &amp;</p><script>a='&#20013;'</script>";
const MAIL: &[u8] =
    b"MIME-Version: 1.0\r\nContent-Type: text/plain; charset=latin1\r\n\r\nGr\xFC\xDFe\r\n";

cases! {
    meta: redeclared("a.html", &page("@@", FRENCH), "cp1252", "windows-1252");
    http_equiv:
        redeclared("a.HTM", &page_with_head(HTTP_EQUIV, &[TRADITIONAL, NOT_DECLARATIONS].concat()), "cp950", "BIG5");
    lying_meta: redeclared("a.html", &page("@@", TRADITIONAL), "cp950", "iso-8859-1").warns("overruled");
    really_utf_8: redeclared("a.html", &page("@@", SIMPLIFIED), "utf-8", "gb2312").warns("overruled");
    late_meta: {
        let head = format!("<!--{}--><meta charset=@@>", "x".repeat(3000));
        redeclared("a.html", &page_with_head(&head, FRENCH), "cp1252", "cp1252")
    };
    no_extension: redeclared("a", &page("@@", FRENCH), "cp1252", "windows-1252");
    latin_9: redeclared("a.xml", "<?xml version=\"1.0\" encoding=\"@@\"?>\n<p>12 €</p>\n", "iso-8859-15", "ISO-8859-15");
    wide: convert("a.xml", encoded("\u{FEFF}<?xml version='1.0' encoding='UTF-16'?>\n<p>Köln</p>\n", "utf-16le"), "")
        .gives("<?xml version='1.0' encoding='utf-8'?>\n<p>Köln</p>\n");
    style: redeclared("a.css", "@charset \"@@\";\nbody{font-family:\"メイリオ\"}\n", "cp932", "Shift_JIS");
    catalogue: redeclared("a.po", PO, "iso-8859-2", "ISO-8859-2");
    python: redeclared("a.py", "# -*- coding: @@ -*-\nprint(\"Schöne Grüße\")\n", "latin1", "latin-1");
    header: redeclared("a.php", &format!("{PHP}echo '{TRADITIONAL}';\n"), "cp950", "big5");
    quotes_a_meta: survives("a.txt", &format!("Write <meta charset=\"big5\">. {FRENCH}"), "cp1252", "");
    fragment: survives("a.shtml", &format!("<li>{FRENCH}</li>"), "cp1252", "");
    no_meta: convert("a.html", encoded(&page_with_head("", FRENCH), "cp1252"), "").gives(page("utf-8", FRENCH));
    only_a_bom: convert("a.html", BOM.to_owned() + &page_with_head("", FRENCH), "").gives(page("utf-8", FRENCH));
    keep_references: redeclared("a.html", &page("@@", REFERENCES), "big5", "big5");
    references: convert("a.html", page("big5", REFERENCES), "--references decode").gives(page("utf-8", DECODED));
    references_in_text: convert("a.txt", "&#20013;&#x6587; &#65;", "--references decode").gives("中文 &#65;");
    to_big5: convert("a.html", page("utf-8", "中😀"), "-t big5").gives(encoded(&page("big5", "中&#128512;"), "big5"));
    in_script: convert("a.html", page("utf-8", "<script>'😀'</script>"), "-t big5").held_as("missing-characters");
    mail: convert("a.eml", MAIL, "").held_as("unsupported");
    mail_that_needs_no_change: survives("a.eml", "MIME-Version: 1.0\r\n\r\nHello\r\n", "utf-8", "");

    verify_faithful_page: verify_sample("", "");
    verify_faithful_table: verify("a.csv", &encoded(GERMAN, "cp1252"), GERMAN, PAIR, true);
    verify_duplicate_code: verify("a.txt", b"\x87\x90\xED\x40", "≒纊", "-f cp932 -t utf-8", true);
    verify_stale_meta: verify_sample("utf-8", "windows-1252");
    verify_attribute: verify_sample("\"été\"", "\"ete\"");
    verify_comment: verify_sample("crème", "cr?me");
    verify_tag: verify_sample("</p>", "</b>");
    verify_cut_short: verify("a.csv", &encoded(GERMAN, "cp1252"), GERMAN.trim_end(), PAIR, false);
    verify_yen_to_backslash:
        verify("a.txt", "¥120です".as_bytes(), encoded("\\120です", "cp932"), "-f utf-8 -t cp932", false);
}
