//! What an administrator and a colleague meet: the config, review, status, metrics and the package.

#[path = "../common/mod.rs"]
mod common;

mod check;
mod config;
mod generated;

fn printed(ran: common::Ran) -> String {
    String::from_utf8(ran.stdout).unwrap()
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}
