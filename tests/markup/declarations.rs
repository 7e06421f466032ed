//! Which declarations are rewritten or added, and that no other byte changes.

use charsetd::encoding::Encoding;
use charsetd::markup::{HEAD, Kind, declared};

use crate::common::{Scratch, encoded};
use crate::converted;

/// From Big5 to UTF-8, each `@@` changes from `big5` to `utf-8`, and nothing else does.
#[track_caller]
fn rewrites(name: &str, texts: &[&str]) {
    for text in texts.iter().map(|text| format!("{text}\n中文")) {
        let output = converted(name, &text.replace("@@", "big5"), "big5", "utf-8", "");
        assert_eq!(output, text.replace("@@", "utf-8"));
    }
}

/// `[[…]]` is added to a file in UTF-8 that goes to `to`.
#[track_caller]
fn adds(name: &str, to: &str, text: &str) {
    let (before, rest) = text.split_once("[[").unwrap();
    let (added, after) = rest.split_once("]]").unwrap();
    assert_eq!(
        converted(name, &[before, after].concat(), "utf-8", to, ""),
        [before, added, after].concat()
    );
}

#[test]
fn every_meta_of_a_page_is_rewritten() {
    rewrites(
        "a.html",
        &[
            "<META CHARSET = @@ ><meta\r\ncharset=' @@ '/><meta/charset=\"@@\"><meta charset=@@/>",
            "<meta content='text/html;CHARSET=\"@@\"' HTTP-EQUIV=content-type><p><meta charset=@@>",
            "<meta http-equiv=Content-Type content=text/html; charset=@@>",
            "<meta content='text/html; charset=@@' http-equiv='Content-Type' charset=@@>",
            "<?xml version='1.0' encoding='@@'?>\n<html><head><meta charset='@@'/>",
            "<head><noscript><meta charset=@@></noscript>",
            &format!("<meta charset=@@>{}<meta charset=@@>", "<p>段落".repeat(HEAD / 4)),
        ],
    );
}

#[test]
fn what_only_looks_like_a_meta_stays() {
    rewrites(
        "a.html",
        &[
            "<meta charset=@@><!-- <meta charset=big5> --><script>w('<meta charset=big5>')</script>",
            "<meta charset=@@><textarea><meta charset=big5></textarea><p title='<meta charset=big5>'>",
            "<meta charset=@@><meta name=x content='charset=big5'><meta charset=unheard-of>",
            "<meta charset=@@><script src=a.js charset=big5></script><a href='?charset=big5'>charset=big5",
            "<meta charset=@@><script><!-- <script></script><meta charset=big5> --></script>",
        ],
    );
}

#[test]
fn xml_css_po_and_python_are_rewritten() {
    rewrites(
        "a.xml",
        &[
            "<?xml version=\"1.0\"\r\n  encoding = '@@' standalone='yes'?><a encoding='big5'/>",
            "\n<?xml version='1.0' encoding='@@'?><xsl:output encoding='big5'/><meta charset='big5'/>",
            "<?xml encoding='@@'?><!DOCTYPE html [<!ENTITY a '>'><!-- ' -->]><html><meta charset='@@'/>",
        ],
    );
    rewrites(
        "a.css",
        &["@charset \"@@\";\n/* @charset \"big5\"; */", "/* 樣式 */\n@CHARSET '@@';"],
    );
    rewrites(
        "a.po",
        &[
            "# charset=big5\nmsgid \"\"\r\nmsgstr \"\"\r\n\"Content-Type: text/plain; charset=@@\\n\"\r\n\r\n\
         msgid \"charset=big5\"\nmsgstr \"charset=big5\"",
            "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=CHARSET\\n\"",
        ],
    );
    rewrites(
        "a.py",
        &[
            "#!/usr/bin/env python\r\n# vim: set fileencoding=@@ :\r\n# coding: big5",
            "\n#coding=@@",
            "#-*-coding:@@-*-",
            "import os\n# coding: big5",
        ],
    );
}

#[test]
fn code_is_rewritten_where_it_declares() {
    rewrites(
        "a.php",
        &[
            "<?php header(\"Content-type: text/html;charset=@@\"); // was text/html; charset=big5\n\
         /* header('Content-Type: text/html; charset=big5'); */ echo \"<meta charset=\\\"@@\\\">\";\n\
         # text/html; charset=big5\n$charset = 'big5'; $dsn = 'mysql:host=db;charset=big5';\n\
         if ($a <b && $charset=\"big5\") glob('dir/*'); header('Content-Type: text/xml; charset=@@');",
            "<html><meta <?= $a->b ?> charset = \"@@\"><!-- <meta charset=big5> -->\n\
         <script src=\"<?php echo \"//x/a.js\" ?>\" charset='@@'></script>\n\
         <p title='use charset=big5'>It's text/html; charset=big5 <a href='data:text/html;charset=big5,x'>",
        ],
    );
    rewrites(
        "a.jsp",
        &[
            "<%@ page contentType=\"text/html; charset=@@\"\n pageEncoding=\"@@\" %><%-- <meta charset=big5> --%>",
        ],
    );
    rewrites(
        "a.pl",
        &[
            "#!/usr/bin/perl\nprint <<END;\nContent-Type: text/html; charset=@@\n\nEND",
            "print header(-type => 'text/html',\n -charset => '@@'); %db = (charset => 'big5');",
        ],
    );
    rewrites(
        "a.js",
        &["var charset='big5'; write('<script src=\"' + url + '\" charset=\"@@\">');"],
    );
}

#[test]
fn a_content_type_in_code_need_not_be_well_formed() {
    rewrites(
        "a.php",
        &[
            "<?php header(\"Content-Type: $type; charset=@@\"); header('Content-Type: '.$t.';charset=@@');",
            "<?php header('Content-Type: text/html charset=@@'); $dsn = 'mysql:host=db;charset=big5';",
            "<?php $h = \"Content-Type: text/plain; format=flowed; charset=\\\"@@\\\"\";",
            "<meta http-equiv=Content-Type content=\"charset=@@\"><a href='a?content-type=b;charset=big5'>",
        ],
    );
    rewrites("a.js", &["name='Content-Type',charset='big5';name='Content-Type';charset = big5"]);
}

#[test]
fn an_xml_declaration_that_code_prints_is_rewritten() {
    rewrites(
        "a.php",
        &[
            "<?php echo '<?xml version=\"1.0\" encoding=\"@@\"?>'; $encoding='big5'; ?><a encoding='big5'>",
            "<?php echo '<'.\"?xml version=\\\"1.0\\\" encoding=\\\"@@\\\"?\".'>';",
            "<?xml version='1.0' encoding='@@'?><?php echo 1 ?>",
        ],
    );
    rewrites("a.jsp", &["<%@ page pageEncoding='@@' %><?xml version='1.0' encoding='@@'?>"]);
}

#[test]
fn what_only_looks_like_a_comment_hides_no_declaration() {
    rewrites(
        "a.php",
        &["<style>\n#top{}</style><meta charset=@@>", "<script>\n//--></script><meta charset=@@>"],
    );
    rewrites(
        "a.cgi",
        &[
            "$name =~ s,(a)/*\\.git$,$1,;\nprint '<meta charset=@@>';",
            "$text =~ s/<!--/&lt;!--/g;\nprint \"Content-type: text/html; charset=@@\\n\\n\";",
            "print \"<!-- <meta charset=big5> $note\";\nprint '<!-- a --><meta charset=@@>';",
        ],
    );
}

#[test]
fn asp_gets_the_number_of_the_code_page() {
    let page = |number: &str, name: &str| {
        format!(
            "<%@LANGUAGE=\"VBSCRIPT\" CODEPAGE=\"{number}\"%>\n<% Session.CodePage = {number}\n\
             ' Session.CodePage = 950\nResponse.Charset = \"{name}\" %>中文"
        )
    };
    assert_eq!(
        converted("a.asp", &page("950", "big5"), "big5", "utf-8", ""),
        page("65001", "utf-8")
    );
    assert_eq!(converted("a.asp", &page("950", "big5"), "big5", "gbk", ""), page("936", "gbk"));

    let scratch = Scratch::new();
    scratch.write("a.asp", "<%@ CODEPAGE=65001 %>");
    scratch.run("convert a.asp -t iso-8859-10").exits(1).says("no such number");
}

#[test]
fn a_name_stays_only_if_its_reader_takes_it_for_the_target() {
    for (name, form, before, to, after) in [
        ("a.html", "<meta charset=@@>", "UTF8", "utf-8", "UTF8"),
        ("a.html", "<meta charset=@@>", "latin1", "windows-1252", "latin1"),
        ("a.html", "<meta charset=@@>", "cp932", "shift_jis", "shift_jis"),
        ("a.html", "<meta charset=@@>", "utf-16", "utf-8", "utf-8"),
        ("a.html", "<meta charset=@@>", "utf-8", "utf-16be", "utf-16"),
        ("a.html", "<meta charset=@@>", "utf-8", "cp950", "big5"),
        ("a.html", "<meta charset=@@>", "gbk", "gb2312", "gb2312"),
        ("a.html", "<meta charset=@@>", "gbk", "hz", "hz-gb-2312"),
        ("a.xml", "<?xml version='1.0' encoding='@@'?>", "latin1", "windows-1252", "windows-1252"),
        ("a.xml", "<?xml version='1.0' encoding='@@'?>", "UTF-16", "utf-16be", "UTF-16"),
        ("a.xml", "<?xml version='1.0' encoding='@@'?>", "UTF-16LE", "utf-16be", "utf-16"),
        ("a.xml", "<?xml version='1.0' encoding='@@'?>碁", "UTF-8", "cp950", "big5"),
        ("a.html", "<?xml version='1.0' encoding='@@'?>똠", "UTF-8", "euc-kr", "euc-kr"),
        ("a.html", "<?xml version='1.0' encoding='@@'?>", "cp949", "euc-kr", "euc-kr"),
        ("a.py", "# coding: @@", "iso-latin-1-unix", "windows-874", "cp874"),
        ("a.py", "# coding: @@\n'会議'", "utf-8", "shift_jis", "shift_jis"),
        ("a.py", "# coding: @@\n'①'", "utf-8", "shift_jis", "cp932"),
        ("a.po", "msgid \"\"\nmsgstr \"charset=@@\"", "UTF-8", "windows-1250", "cp1250"),
    ] {
        let output = converted(name, &form.replace("@@", before), "utf-8", to, "");
        assert_eq!(output, form.replace("@@", after), "to {to}");
    }
}

#[test]
fn python_gets_the_one_spelling_that_it_takes_after_a_bom() {
    assert_eq!(
        converted("a.py", "# coding: utf8", "utf-8", "utf-8", "--bom add"),
        "# coding: utf-8"
    );
}

#[test]
fn a_missing_declaration_is_added_where_its_reader_looks() {
    adds("a.html", "gbk", "<!-- <head> --><html><HEAD id='>'>[[<meta charset=\"gbk\">]]<title>中");
    adds("a.html", "gbk", "<!doctype html><html>[[<meta charset=\"gbk\">]]<body><header>中");
    adds("a.html", "gbk", "<!doctype html>[[<meta charset=\"gbk\">]]\n<meta charset=bogus>中");
    adds("a.xml", "gbk", "[[<?xml version=\"1.0\" encoding=\"gbk\"?>\r\n]]<a>\r\n中</a>");
    adds("a.xml", "gbk", "<?xml version='1.0'[[ encoding='gbk']] standalone='yes'?><a>中</a>");
    adds("a.xml", "ibm037", "[[<?xml version=\"1.0\" encoding=\"ibm037\"?>\n]]<a/>");
    adds("a.css", "gbk", "[[@charset \"gbk\";\n]]p{font-family:宋体}");
    adds("a.py", "gbk", "#!/bin/python\n[[# -*- coding: gbk -*-\n]]'中'\n");
    adds("a.py", "gbk", "[[# -*- coding: gbk -*-\n]]'中'\n");
}

#[test]
fn none_is_added_where_no_reader_would_misread() {
    adds("a.html", "gbk", "<li>中[[]]</li>");
    adds("a.html", "gbk", "<html><head>[[]]only ASCII");
    adds("a.xml", "gbk", "<?xml version='1.0'[[]] 中");
    adds("a.html", "utf-8", "<html><head>[[]]中");
    adds("a.html", "utf-16le", "<html><head>[[]]中");
    for name in ["a.xml", "a.css", "a.py", "a.po", "a.php"] {
        assert_eq!(converted(name, "<head>中", "gbk", "utf-8", ""), "<head>中");
    }
    assert_eq!(converted("a.html", "<head>中", "gbk", "utf-8", "--bom add"), "<head>中");
}

#[test]
fn declarations_can_be_kept() {
    for page in ["<meta charset=big5>中文", "<head>中文"] {
        assert_eq!(converted("a.html", page, "big5", "utf-8", "--declarations keep"), page);
    }
}

#[test]
fn a_page_passes_through_a_pipe() {
    let scratch = Scratch::new();
    let page = scratch.write("old", encoded("<html><meta charset=cp1252><p>Genève", "cp1252"));
    let mut command = scratch.command(["convert", "--from", "windows-1252"]);
    let ran: crate::common::Ran =
        command.stdin(std::fs::File::open(page).unwrap()).output().unwrap().into();
    let ran = ran.exits(0).says("1 declaration rewritten");
    assert_eq!(ran.stdout, "<html><meta charset=utf-8><p>Genève".as_bytes());
}

#[test]
fn only_a_claim_about_the_file_itself_is_evidence() {
    for (kind, text, claim) in [
        (
            Kind::Html,
            "<?xml version='1.0' encoding='gbk'?><meta charset=big5>",
            Some(Encoding::BIG5),
        ),
        (Kind::Html, "<meta charset=latin1>", Some(Encoding::WINDOWS_1252)),
        (Kind::Html, "<meta charset=utf-16>", None),
        (Kind::Code, "<script charset=gbk></script><meta charset=big5>", Some(Encoding::BIG5)),
        (Kind::Text, "<meta charset=big5>", None),
    ] {
        assert_eq!(declared(kind, text.as_bytes()).unwrap(), claim, "{text}");
    }
}

#[test]
fn a_file_with_no_known_extension_is_told_by_its_start() {
    for (head, kind) in [
        ("\n<!-- saved --> <!DOCTYPE HTML PUBLIC>", Kind::Html),
        ("<HTML>", Kind::Html),
        ("<?xml version='1.0'?>", Kind::Xml),
        ("<svg>", Kind::Xml),
        ("<?php", Kind::Code),
        ("#!/usr/bin/perl -w", Kind::Code),
        ("@charset \"gbk\";", Kind::Css),
        ("# Polish\nmsgid \"\"\n", Kind::Po),
        ("# -*- coding: gbk -*-", Kind::Python),
        ("From: a@example.org\r\nSubject: a\r\n b\r\nMIME-Version: 1.0\r\n", Kind::Mime),
        ("Note: write\n\nMIME-Version: 1.0", Kind::Text),
        ("<b>ob> says <html>", Kind::Text),
    ] {
        assert_eq!(Kind::for_content(head.as_bytes()), kind, "{head}");
        assert_eq!(Kind::for_content(&encoded(&format!("\u{FEFF}{head}"), "utf-16be")), kind);
    }
}
