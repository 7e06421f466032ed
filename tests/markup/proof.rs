//! The proof of markup can fail: each wrong output here is one that the check of the text passes.

use charsetd::edit::EditKind;
use charsetd::encoding::Encoding;
use charsetd::markup::Kind;
use charsetd::proof::markup::{DeclarationRule, MarkupProof, ReferenceRule};
use charsetd::proof::{EditCounts, Rule};

use crate::common::Scratch;
use crate::invariants;

/// The failure, if any, of an output in UTF-8 that had edits of these kinds.
fn failure(kind: Kind, source: &str, output: &str, edits: &[EditKind]) -> Option<String> {
    let proof = MarkupProof::new(kind, Encoding::UTF_8, false).unwrap();
    let edits: EditCounts = edits.iter().map(|&kind| (kind, 1)).collect();
    invariants::prove(proof, &[(source, output)], &edits).err().map(|failure| failure.to_string())
}

#[test]
fn a_stale_declaration_is_caught() {
    for (kind, text) in [
        (Kind::Html, "<meta charset=utf-8>\n<meta http-equiv=content-type content='charset=big5'>"),
        (Kind::Html, "\n<?xml version='1.0' encoding='big5'?>"),
        (Kind::Xml, "<?xml version='1.0'\n encoding='big5'?>"),
        (Kind::Css, "\n@charset \"big5\";"),
        (Kind::Code, "<?php\nheader('Content-Type: text/html; charset=big5');"),
        (Kind::Po, "msgid \"\"\nmsgstr \"charset=big5\""),
        (Kind::Python, "#!python\n# coding: big5"),
    ] {
        let failure = failure(kind, text, text, &[]).unwrap();
        assert!(
            failure.starts_with("at line 2,") && failure.contains("declares \"big5\""),
            "{failure}"
        );
    }
}

#[test]
fn a_change_that_no_edit_accounts_for_is_named() {
    let source = "<p>\r\n&eacute;t&#233; <a title='crème'><!-- brûlée -->";
    for (old, new, message) in [
        ("è", "e", "at line 2, column 29, a browser reads another page: expected \"ème>"),
        ("û", "?", "at line 2, column 41, a browser reads another page: expected \"ûlée"),
    ] {
        let failure = failure(Kind::Html, source, &source.replace(old, new), &[]).unwrap();
        assert!(failure.starts_with(message), "{failure}");
        assert_eq!(
            self::failure(Kind::Html, source, &source.replace(old, new), &[EditKind::Script]),
            None
        );
    }
}

#[test]
fn an_edit_that_a_browser_reads_otherwise_is_caught_whatever_else_was_edited() {
    for (source, output) in [
        ("<script>'中'</script>", "<script>'&#20013;'</script>"),
        ("<!-- &#20013; -->", "<!-- 中 -->"),
        ("<style>发 &#20013;</style>", "<style>發 中</style>"),
        ("<p>a ＜b＞ c", "<p>a <b> c"),
        ("<p title=\"“a”\">", "<p title=\"\"a\"\">"),
        ("<p>a <😀 b</p>", "<p>a <? b</p>"),
        ("<!-- <head> -->", "<!-- <head><meta charset=\"utf-8\"> --><p>"),
    ] {
        for edits in [&[EditKind::ReferencesWritten], &[EditKind::Substitutes]] {
            assert!(failure(Kind::Html, source, output, edits).is_some(), "{output}");
        }
    }
}

#[test]
fn a_difference_deep_in_a_page_is_placed() {
    let (lines, proof) =
        ("<p>text</p>\n".repeat(10_000), MarkupProof::new(Kind::Html, Encoding::UTF_8, false));
    let chunks = [
        (&*lines, ""),
        ("<p>a<b>", &*lines),
        (&lines, "<p>a&lt;b>"),
        (&lines, &lines),
        ("", &lines),
    ];
    let failure = invariants::prove(proof.unwrap(), &chunks, &EditCounts::new()).unwrap_err();
    assert_eq!(failure.at.map(|at| at.line), Some(10_001), "{failure}");
}

#[test]
fn a_page_whose_structure_an_edit_would_change_is_held() {
    let scratch = Scratch::new();
    scratch.write("a.html", "<p>I <😀 it</p>");
    scratch.run("convert a.html -t big5 --on-missing question-mark").exits(1).says("proof-failed");
    scratch.run("convert a.html -t big5").exits(0);
}

#[test]
fn the_rule_for_references_allows_only_the_right_character() {
    let allows = |old, new| ReferenceRule.allows(EditKind::ReferencesDecoded, old, new);
    assert!(allows("&#233;", "é") && allows("&#X4e2d;", "中"));
    for (old, new) in
        [("&#233;", "è"), ("&#233;", "éé"), ("&#60;", "<"), ("&#150;", "\u{96}"), ("&#233", "é")]
    {
        assert!(!allows(old, new), "{old}");
    }
    assert!(!ReferenceRule.allows(EditKind::Script, "&#233;", "é"));
}

#[test]
fn the_rule_for_declarations_allows_only_the_target_and_one_addition() {
    let rule = || DeclarationRule::new(Kind::Html, Encoding::GBK);
    let meta = "<meta charset=\"gbk\">";
    for (old, new) in [
        ("big5", "utf-8"),
        ("words", "gbk"),
        ("big5", "gbk>"),
        ("", "<meta charset=\"big5\">"),
        ("", "<meta charset=\"gbk\">\ntext"),
        ("", "@charset \"gbk\";"),
    ] {
        assert!(!rule().allows(EditKind::Declarations, old, new), "{old} to {new}");
    }
    let mut rule = rule();
    assert!(rule.allows(EditKind::Declarations, "big5", "gbk"));
    assert!(rule.allows(EditKind::Declarations, "", meta));
    assert!(!rule.allows(EditKind::Declarations, "", meta));
}

#[test]
fn changed_line_ends_excuse_no_other_change() {
    let fails =
        |source, output| failure(Kind::Html, source, output, &[EditKind::Newlines]).is_some();
    assert!(!fails("<p>a\r\nb\rc", "<p>a\nb\nc") && !fails("<p>a\u{85}b", "<p>a\nb"));
    assert!(fails("<p>a\r\nété", "<p>a\nete"));
}

#[test]
fn the_verdict_on_a_long_name_does_not_depend_on_chunks() {
    for (len, is_proven) in [(64 << 10, true), (100 << 10, true), (130 << 10, false)] {
        let page = format!("<p>text<{}>{}", "a".repeat(len), "text".repeat(50_000));
        for step in [1000, 70_000, page.len()] {
            let cuts = (0..page.len()).step_by(step).map(|at| &page[at..page.len().min(at + step)]);
            let chunks: Vec<_> = cuts.map(|chunk| (chunk, chunk)).collect();
            let proof = MarkupProof::new(Kind::Html, Encoding::UTF_8, false).unwrap();
            let verdict = invariants::prove(proof, &chunks, &EditCounts::new());
            assert_eq!(verdict.is_ok(), is_proven, "{len} in chunks of {step}");
        }
    }
}
