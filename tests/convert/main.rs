//! `charsetd convert`: where outputs go, what is said, and what is refused.

#[path = "../common/mod.rs"]
mod common;

mod destinations;
mod in_place;
mod large;
mod reports;
mod settings;
mod trees;

const TEXT: &str = "Nr;Name;Ort\r\n1;Jürgen Müller;Düsseldorf\r\n2;Bäckerei Groß;Köln\r\n";

/// `TEXT` in windows-1252.
fn legacy() -> Vec<u8> {
    common::encoded(TEXT, "windows-1252")
}

fn mode(path: std::path::PathBuf) -> u32 {
    std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o7777
}

fn set_mode(path: std::path::PathBuf, mode: u32) {
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}
