//! Web pages and other files that describe themselves, and `verify`.

#[path = "../common/mod.rs"]
mod common;

mod broken;
mod declarations;
mod invariants;
mod proof;
mod properties;
mod readers;
mod references;
mod sniffing;
mod verify;

use charsetd::encoding::Encoding;
use common::Scratch;

/// The text of the output, for a file `name` that holds `text` in the encoding `from`.
#[track_caller]
fn converted(name: &str, text: &str, from: &str, to: &str, flags: &str) -> String {
    let scratch = Scratch::new();
    scratch.write(name, common::encoded(text, from));
    let flags = format!("-f {from} -t {to} {flags}");
    scratch.run(&format!("convert {name} -o out {flags}")).exits(0);
    scratch.run(&format!("verify {name} out {flags}")).exits(0);
    let output = Encoding::for_target(to).unwrap().decode_all(&scratch.read("out")).unwrap();
    output.trim_start_matches('\u{FEFF}').into()
}
