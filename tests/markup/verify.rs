//! `charsetd verify`, on other converters' outputs and on past reports.

use crate::common::{Ran, Scratch, encoded};

/// Verifies `output` in `to` against `source` in UTF-8.
fn verify(name: &str, source: &str, output: &str, to: &str, flags: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write(name, source);
    scratch.write("out", encoded(output, to));
    scratch.run(&format!("verify {name} out -f utf-8 -t {to} {flags}"))
}

#[test]
fn what_converters_rightly_do_in_their_own_ways_is_faithful() {
    for (name, source, output, to) in [
        ("a.txt", "中", "\u{FEFF}中", "utf-8"),
        ("a.txt", "\u{FEFF}中", "中", "utf-16le"),
        ("a.txt", "10時〜", "10時～", "shift_jis"),
        ("a.html", "<meta charset=utf-8>中", "<meta charset=X-GBK>中", "gbk"),
        ("a.html", "<head>中", "<head>中", "gbk"),
        (
            "a.html",
            "<head><title>中</title>",
            "<head><title>中</title><meta http-equiv=content-type content='text/html; charset=GBK'>",
            "gbk",
        ),
        ("a.html", "<p>😀&#233;", "<p>&#x1F600;&#233;", "big5"),
        (
            "a.xml",
            "<?xml version='1.0'?><a>中",
            "<?xml version='1.0' encoding=\"GBK\"?><a>中",
            "gbk",
        ),
        ("a.xml", "<a>中", "<?xml version='1.0' encoding='UTF-8'?>\n<a>中", "utf-8"),
        ("a.py", "'中'", "# coding=cp936\n'中'", "gbk"),
    ] {
        verify(name, source, output, to, "").exits(0).says("faithful");
    }
}

#[test]
fn the_first_difference_is_named() {
    for (name, source, output, to, message) in [
        (
            "a.txt",
            "a\nGrüße",
            "a\nGrüsse",
            "utf-8",
            "line 2, column 4, expected \"ße\" (U+00DF) but found \"sse\"",
        ),
        (
            "a.txt",
            "ab",
            "a",
            "utf-8",
            "line 1, column 2, expected \"b\" (U+0062) but found the end",
        ),
        ("a.txt", "a", "a\n", "utf-8", "column 2, expected the end of the text"),
        ("a.txt", "a\r\n", "a\n", "utf-8", "column 2, expected \"\\r\\n\""),
        ("a.txt", "¥1です", "\\1です", "cp932", "column 1, expected \"¥1です\""),
        (
            "a.html",
            "<meta charset=utf-8>中",
            "<meta charset=utf-8>中",
            "gbk",
            "column 15, the output declares \"utf-8\"",
        ),
        ("a.html", "<meta charset=big5>é", "<meta charset=utf-9>é", "utf-8", "expected \"8\""),
        ("a.html", "<meta charset=utf-8>é", "é", "utf-8", "column 1, expected \"<meta"),
        ("a.html", "<head>中", "<head><meta charset=big5>中", "gbk", "declares \"big5\""),
        ("a.html", "<p>é", "<p>&#233;", "latin1", "column 4, expected \"é\""),
        ("a.html", "<p>&#233;", "<p>é", "utf-8", "column 4, expected \"&#233;\""),
        ("a.html", "<p>😀中", "<p>&#x1F600;文", "big5", "column 13, expected \"中\""),
        ("a.html", "<script>😀", "<script>&#128512;", "big5", "column 9, expected \"😀\""),
    ] {
        verify(name, source, output, to, "").exits(1).says("not faithful").says(message);
    }
}

#[test]
fn settings_say_which_edits_to_expect() {
    verify("a.txt", "头发\r\n", "頭髮\n", "big5", "--script taiwan --newlines lf").exits(0);
    verify("a.txt", "a😀", "a?", "big5", "--on-missing question-mark").exits(0).says("lossy");
    let page = "<meta charset=utf-8>中";
    verify("a.html", page, page, "gbk", "--declarations keep").exits(0);
}

#[test]
fn an_output_in_another_encoding_is_not_faithful() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "Köln");
    scratch.write("latin", b"K\xF6ln");
    scratch.write("wide", encoded("\u{FEFF}Köln", "utf-16le"));
    scratch.run("verify a.txt latin").exits(1).says("column 2, the output is not valid UTF-8");
    scratch.run("verify a.txt wide").exits(1).says("byte order mark of UTF-16LE");
    scratch.run("verify a.txt absent").exits(2).says("absent");
}

#[test]
fn a_long_pair_is_compared_to_its_end_and_reported() {
    let scratch = Scratch::new();
    let page = format!("<meta charset=gbk>{}", "<p>第一行</p>\n".repeat(40_000));
    scratch.write("a.html", encoded(&page, "gbk"));
    let output = page.replace("gbk", "UTF-8");
    scratch.write("out", &output);
    let report = scratch.run("verify a.html out -f gbk --json").exits(0).report();
    assert_eq!(report["output"]["bytes"], output.len());
    assert_eq!(report["proof"]["characters"], output.chars().count());
    assert_eq!(report["edits"]["declarations"], 1);

    scratch.write("out", output + "!");
    let report = scratch.run("verify a.html out -f gbk --json").exits(1).report();
    assert_eq!(
        (&report["reason"]["code"], &report["reason"]["line"]),
        (&"proof-failed".into(), &40_001.into())
    );
    assert_eq!(report["proof"]["verified"], false);
}

/// A folder with a converted page and its report.
fn past_job() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.html", encoded("<head>\r\n头发", "gbk"));
    let flags = "-f gbk -t big5 --script taiwan --newlines lf --checksum sha256";
    scratch.write(
        "report",
        scratch.run(&format!("convert a.html --in-place --json {flags}")).exits(0).stdout,
    );
    scratch
}

#[test]
fn a_past_job_is_rechecked_with_its_own_settings() {
    let scratch = past_job();
    assert_eq!(
        scratch.run("verify --report report --json").exits(0).report()["proof"]["verified"],
        true
    );
    scratch.run("verify --report report -t gbk").exits(2).says("--to cannot go with --report");
    scratch.run("verify --report a.html").exits(2).says("not a report");
}

#[test]
fn a_file_that_has_changed_since_its_report_is_caught() {
    let scratch = past_job();
    scratch.write("a.html", encoded("<head><meta charset=\"big5\">\n頭發", "big5"));
    scratch.run("verify --report report").exits(1).says("line 2, column 2, expected \"髮\"");
    scratch.write("a.html", encoded("<head><meta charset=\"BIG5\">\n頭髮", "big5"));
    scratch.run("verify --report report").exits(1).says("the output has changed");
    scratch.write("a.html.orig", "other");
    scratch.run("verify --report report").exits(1).says("the source has changed");
}

#[test]
fn without_the_source_only_the_checksum_can_be_checked() {
    let scratch = past_job();
    std::fs::remove_file(scratch.path("a.html.orig")).unwrap();
    scratch.run("verify --report report").exits(2).says("still has its recorded checksum");
    scratch.write("a.html", "other");
    scratch.run("verify --report report").exits(1).says("the output has changed");
}

#[test]
fn the_report_of_a_held_file_verifies_nothing() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "😀");
    scratch.write("report", scratch.run("convert a.txt -t big5 -o out --json").exits(1).stdout);
    scratch.run("verify --report report").exits(1).says("the source is held (missing-characters)");
}

#[test]
fn the_reports_of_a_hot_folder_can_be_rechecked() {
    let scratch = Scratch::new();
    let mixed =
        ["Jürgen Müller logged in\n".repeat(5).into(), encoded("Datei für Köln fehlt\n", "cp1252")];
    scratch.write("hot/in/mixed.log", mixed.concat());
    scratch.write("hot/in/photo.png", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01");
    scratch
        .run("run hot --once --ready rename -f cp1252 --repair mixed-lines --on-binary copy")
        .exits(0);
    for name in ["mixed.log", "photo.png"] {
        scratch.run(&format!("verify --report hot/reports/{name}.json")).exits(0);
    }
}

#[test]
fn an_added_declaration_may_bring_a_line_and_nothing_else() {
    let page = "<!DOCTYPE html><head>\n  <title>é";
    for (name, source, output, code) in [
        ("a.html", page, "<!DOCTYPE html><head>\n  <meta charset=utf-8>\n  <title>é", 0),
        ("a.html", page, "<!DOCTYPE html><head>\n<meta charset=utf-8>\n  <title>é", 0),
        ("a.html", page, "<meta charset=utf-8><!DOCTYPE html><head>\n  <title>é", 1),
        ("a.html", "é", "<meta charset=utf-8 http-equiv=refresh content='0;url=a'>é", 1),
        ("a.xml", "<a>é", "<?xml version='1.0' encoding='utf-8' standalone='yes'?><a>é", 1),
        ("a.py", "'é'", "# vim: set fileencoding=utf-8 :\n'é'", 0),
        ("a.py", "'é'", "# Ann's coding: utf-8\n'é'", 1),
        ("a.py", "'é'", "# coding: utf-8\n  'é'", 1),
        ("a.py", "#!/bin/python\n'é'", "# coding: utf-8\n#!/bin/python\n'é'", 1),
    ] {
        println!("{output}");
        verify(name, source, output, "utf-8", "").exits(code);
    }
}

#[test]
fn a_text_may_start_with_the_character_of_the_bom() {
    let marked = |count| "\u{FEFF}".repeat(count) + "ab";
    for (source, output, code) in [(2, 1, 0), (2, 2, 0), (3, 2, 0), (2, 0, 1), (3, 1, 1), (1, 2, 1)]
    {
        verify("a.txt", &marked(source), &marked(output), "utf-8", "").exits(code);
    }
}
