//! References are decoded and written only where a parser reads them.

use charsetd::markup::{Kind, Region, Regions};

use crate::common::Scratch;
use crate::converted;

/// Each `@` is a place where a parser reads references, and each `$` one where it does not.
const FILES: [(&str, &str); 16] = [
    ("a.html", "<p a=@ b='@' $=\"@\">@ < @<title>@<b>@</title><textarea>@</textarea></p a='$'>"),
    (
        "a.html",
        "<script>$</scripts>$</script >@<style>$</style>@<xmp>$</xmp>@<plaintext></plaintext>$",
    ),
    ("a.html", "<script><!-- <script>$</script>$ --></script>@<script><!--$</script>@"),
    ("a.html", "<!--$>$-->@<!-->@<!--$--!>@<!DOCTYPE $>@</$>@<![CDATA[$>@"),
    ("a.html", "<svg><title/><![CDATA[$>$]]>@<style>$</style></svg><script/>$"),
    ("a.html", "@<?php echo $a->b('$') ?>@<?xml:namespace prefix = o />@<!-- <% -->@"),
    ("a.xml", "<?pi $>$?><!DOCTYPE a [<!ENTITY b '$>'><!-- ' -->]><a b='@'>@<![CDATA[$]>$]]>@</a>"),
    ("a.xml", "<book><title/><script>@</script><!--$--!>$--></book>"),
    ("a.svg", "<svg><style>$</style><script/>@</svg>"),
    (
        "a.php",
        "<a href=\"<?php echo \"$\" ?>@\" <?= '$>' ?> title='@'>@<?php echo '?>$' /* ?>$ */ ?>@",
    ),
    ("a.php", "<?php $a = <<<END\nit's ?>$\n  END;\n // it's $ ?>@<?if ($a) {?>@<?php '$'"),
    ("a.jsp", "<%-- %>$ --%>@<%= \"$\" %>@<script><%= \"</script>\" %>$</script>@"),
    ("a.js", "var a = '<p>$</p>';"),
    ("a.css", "p::after { content: '$' }"),
    ("a.py", "print('$')"),
    ("a.po", "msgstr \"$\""),
];

fn fill(text: &str, parsed: &str, unparsed: &str) -> String {
    text.replace("$a", "\0").replace('@', parsed).replace('$', unparsed).replace('\0', "$a")
}

#[test]
fn references_are_decoded_where_a_parser_reads_them() {
    for (name, text) in FILES {
        let source = fill(text, "&#x4e2d;", "&#20013;");
        let output =
            converted(name, &source, "utf-8", "utf-8", "--references decode --declarations keep");
        assert_eq!(output, fill(text, "中", "&#20013;"));
    }
}

#[test]
fn references_are_written_where_a_parser_reads_them() {
    for (name, text) in FILES {
        let flags = "--on-missing reference,question-mark --declarations keep";
        // Not a `?` straight after `<`, which would open a comment.
        let output = converted(name, &fill(text, "😀", "1😀"), "utf-8", "big5", flags);
        assert_eq!(output, fill(text, "&#128512;", "1?"));
    }
}

#[test]
fn references_that_mean_something_else_as_characters_stay() {
    let kept =
        "&#65279;&#60;&#127;&#128;&#159;&#xD800;&#x110000;&#99999999999;&#233 &#;&#x;&eacute;";
    let output = converted(
        "a.txt",
        &format!("{kept}&#160;&#0000233;&#X10FFFF;"),
        "utf-8",
        "utf-8",
        "--references decode",
    );
    assert_eq!(output, format!("{kept}\u{A0}é\u{10FFFF}"));
}

#[test]
fn an_ascii_page_gets_the_meta_that_its_decoded_references_need() {
    let scratch = Scratch::new();
    scratch.write("a.html", "<head></head>&#233;");
    let ran = scratch.run("convert a.html --references decode").exits(0);
    assert_eq!(ran.stdout, "<head><meta charset=\"utf-8\"></head>é".as_bytes());
}

#[test]
fn attributes_that_people_read_are_told_from_the_rest() {
    let page = "<a href=no TITLE=yes><img alt='yes' class=no><input type=submit value=yes>\
                <input type=hidden value=no><meta name=description content=yes><meta content=no>";
    let mut values = Vec::new();
    Regions::new(Kind::Html).feed(page, |range, region| {
        if let value @ ("yes" | "no") = &page[range] {
            values.push(value);
            assert_eq!(
                region,
                if value == "yes" { Region::ReadableAttribute } else { Region::Attribute }
            );
        }
    });
    assert_eq!(values.len(), 8);
}
