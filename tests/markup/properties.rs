//! The invariants, on files put together at random from the pieces that lexers trip over.

use crate::invariants::{self, KINDS};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "<", ">", "</", "/>", "=", "\"", "'", " ", "\n", "\r\n", "\r", "-", "--", "!", "?", "%", "]", "[", "\\", "x",
    "é", "中", "да", "😀", "&#20013;", "&#x1F600;", "&#", "&amp", ";",
    "<p", "<p>", "</p>", " title=", " href=\"", "<html>", "<head>", "<!DOCTYPE html>", "<!DOCTYPE x [",
    "<!--", "-->", "--!>", "<![CDATA[", "]]>", "<svg>", "</svg>", "<title>", "<title/>", "</title>",
    "<script>", "<script", "</script>", "</script", "<style>", "</style>", "<textarea>", "<xmp>",
    "<?php ", "?>", "<%", "%>", "<%@ page ", "//", "/*", "*/", "<<<END\n", "\nEND;",
    "<meta ", "<meta charset=big5>", " charset=", "big5", "text/html; charset=", " content='",
    " http-equiv=content-type", "<?xml version='1.0'", " encoding='big5'", " codepage=950",
    "@charset \"big5\";", "#!python\n", "# coding: big5", "msgid \"\"\nmsgstr \"",
];

/// Runs `check` on `count` seeded texts, each with a chunk length.
fn for_random_texts(count: u64, check: impl Fn(charsetd::markup::Kind, &str, usize)) {
    for seed in 0..count {
        let mut random = fastrand::Rng::with_seed(seed);
        let len = random.usize(..30);
        let text: String = (0..len).map(|_| *random.choice(PIECES).unwrap()).collect();
        let (kind, step) = (random.choice(KINDS).unwrap(), random.usize(1..6));
        println!("{kind:?} in chunks of {step}: {text:?}");
        check(kind, &text, step);
    }
}

#[test]
fn results_do_not_depend_on_chunks() {
    for_random_texts(5000, invariants::check_chunks);
}

#[test]
fn results_do_not_depend_on_chunks_in_a_long_file() {
    for_random_texts(60, invariants::check_chunks_past_the_head);
}

#[test]
fn the_proof_and_verify_accept_every_conversion() {
    for_random_texts(1500, |kind, text, _| invariants::check_conversions(kind, text));
}

#[test]
fn sniffing_does_not_depend_on_how_bytes_arrive() {
    for_random_texts(1500, |_, text, step| {
        invariants::check_sniffing(text.as_bytes(), step * 20, step)
    });
}
