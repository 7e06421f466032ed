//! What an administrator and a colleague meet: the config, review, status, metrics and the package.

#[path = "../common/mod.rs"]
mod common;

mod config;
mod generated;

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}
