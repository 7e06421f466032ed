//! What an administrator and a colleague meet: the config, review, status, metrics and the package.

#[path = "../common/mod.rs"]
mod common;

mod browser;
mod check;
mod config;
mod generated;
mod metrics;
mod package;
mod review;
mod status;

use std::process::Command;

use common::{Ran, Scratch};

/// Could be Italian or Russian, so it is held.
const DOUBTFUL: &[u8] = b"1;\xe8\r\n";

/// Handles what lies in `hot/in` and `hot/release`.
fn serve_once(scratch: &Scratch, settings: &str) -> Ran {
    scratch.run(&format!("run hot --once --ready rename {settings}"))
}

fn printed(ran: Ran) -> String {
    String::from_utf8(ran.stdout).unwrap()
}

/// The standard output of a tool that must succeed.
#[track_caller]
fn tool(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(
        output.status.success(),
        "{command:?}: {stdout}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    stdout
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}
