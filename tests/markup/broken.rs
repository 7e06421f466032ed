//! Broken markup is ordinary input: it converts or is held with the cause, in bounded memory.

use std::io::{BufWriter, Write};
use std::process::Command;

use crate::common::{BINARY, Ran, Scratch};

/// A start, a piece that is repeated, and whether the file converts.
const FILES: [(&str, &str, &str, bool); 14] = [
    ("a.html", "<html><head><!--", "never closed é ", true),
    ("a.html", "<html><p title='", "é", true),
    ("a.html", "<meta charset=latin1 content='", "é", true),
    ("a.html", "<html>é", "<div>", true),
    ("a.html", "<p>é<p ", "a ", true),
    ("a.html", "<p>é", "<", true),
    ("a.html", "<p>é", "&nbsp;", true),
    ("a.html", "<p>é<script>", "<!--<script>", true),
    ("a.html", "<p>é", "<meta charset=utf-8>", true),
    ("a.html", "<p>é<", "a", false),
    ("a.html", "<p>é<script></", "a", false),
    ("a.xml", "<a>é<![CDATA[", "]]", true),
    ("a.php", "<?php 'é", " charset=", true),
    ("a.py", "# é", "coding:-", true),
];

/// Converts each file at about `size` bytes, with `limit` KiB of memory for its data.
fn convert_all(size: usize, limit: &str) {
    for (name, start, piece, converts) in FILES {
        let scratch = Scratch::new();
        let mut file = BufWriter::new(std::fs::File::create(scratch.path(name)).unwrap());
        let block = piece.repeat(4096);
        file.write_all(start.as_bytes()).unwrap();
        (0..size / block.len()).for_each(|_| file.write_all(block.as_bytes()).unwrap());
        file.flush().unwrap();

        let flags = "-f utf-8 -t windows-1252 --references decode --workers 1 -o /dev/null";
        let script = format!("ulimit -d {limit}; exec \"$0\" convert {name} {flags}");
        let mut command = Command::new("sh");
        let ran: Ran = command
            .args(["-c", &script, BINARY])
            .current_dir(scratch.root())
            .output()
            .unwrap()
            .into();
        println!("{start}{piece}…");
        if converts {
            ran.exits(0)
        } else {
            ran.exits(1).says("runs on")
        };
    }
}

#[test]
fn a_construct_may_outlast_every_buffer() {
    convert_all(400_000, "unlimited");
}

#[test]
#[ignore = "needs a release build"]
fn memory_does_not_grow_with_a_construct() {
    convert_all(40_000_000, "32768");
}
