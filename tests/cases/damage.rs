//! Files that were cut, padded, mixed or encoded twice.

use charsetd::encoding::Encoding;

use crate::case::{cases, convert, survives};
use crate::common::encoded;
use crate::texts::*;

const NEW_LINE: &str = "INFO user Jürgen Müller logged in\n";
const OLD_LINE: &str = "WARN Datei für Köln nicht gefunden\n";

fn log(old_label: &str) -> Vec<u8> {
    [NEW_LINE.repeat(5).into_bytes(), encoded(OLD_LINE, old_label)].concat().repeat(4)
}

fn cut(text: &str) -> &[u8] {
    &text.as_bytes()[..text.len() - 1]
}

fn padded(text: &str) -> Vec<u8> {
    [encoded(text, "cp1252"), vec![0; 300]].concat()
}

fn twice() -> String {
    Encoding::WINDOWS_1252.decode_all(GERMAN.as_bytes()).unwrap()
}

cases! {
    cut_prose: convert("a.txt", cut(&format!("{SIMPLIFIED}结束")), "").held_as("truncated");
    cut_log: convert("a.log", cut(&(NEW_LINE.repeat(20) + "Grü")), "").held_as("truncated");
    padding: convert("a.csv", padded(GERMAN), "").held_as("truncated");
    unpadded: convert("a.csv", padded(&format!("{GERMAN}\x1A")), "--repair padding").gives(GERMAN);
    mixed: convert("a.log", log("cp1252"), "").held_as("mixed-encodings");
    unmixed: convert("a.log", log("cp1252"), "--repair mixed-lines").gives(log("utf-8"));
    mixed_despite_from: convert("a.log", log("cp1252"), "-f cp1252").held_as("mixed-encodings");
    not_mixed: survives("a.txt", &format!("{SIMPLIFIED}签\r\n{SIMPLIFIED}"), "gbk", "");
    encoded_twice: survives("a.csv", &twice(), "utf-8", "").warns("double-encoded");
    encoded_once: convert("a.csv", twice(), "--repair double-encoded").gives(GERMAN);
    not_twice: survives("a.txt", "SÃO PAULO, IRMÃ, “AMANHÃ”", "utf-8", "--repair double-encoded");
    lost_before: survives("a.csv", &format!("{GERMAN}4;M\u{FFFD}ller\r\n"), "utf-8", "").warns("already-damaged");
    fixed_width: survives("a.txt", &bank_transfers(), "cp932", "-f cp932").warns("record-length");
}
