//! Extracts plain text from programs' translations and from CLDR.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;

use crate::packages::{Packages, files, output};

pub fn office(packages: &Packages, locale: &str) -> Result<String> {
    let mut text = String::new();
    for path in files(&packages.debian(&format!("libreoffice-l10n-{locale}"))?, ".mo")? {
        // Such a folder holds the language in another script or dialect.
        if !path.to_string_lossy().contains('@') {
            text.extend(catalogue(&path)?.into_iter().map(|message| message + "\n"));
        }
    }
    Ok(text)
}

/// The translated messages of a gettext catalogue, without their markup and mnemonics.
pub fn catalogue(path: &Path) -> Result<Vec<String>> {
    let file = fs::read(path)?;
    let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let string = |table: usize, index: usize| {
        let entry = number(table)? + 8 * index;
        str::from_utf8(file.get(number(entry + 4)?..)?.get(..number(entry)?)?).ok()
    };
    let count = number(8).with_context(|| format!("{} is no catalogue", path.display()))?;
    let pairs = (0..count).filter_map(|index| Some((string(12, index)?, string(16, index)?)));
    let translated = pairs.filter(|(original, _)| !original.is_empty());
    Ok(translated.map(|(_, message)| plain(&message.replace('\0', "\n"))).collect())
}

pub fn firefox(packages: &Packages, locale: &str) -> Result<String> {
    let root = packages.debian(&format!("firefox-esr-l10n-{locale}"))?;
    let pack = files(&root, ".xpi")?.pop().context("the package has no language pack")?;
    let messages =
        output(Command::new("unzip").arg("-p").arg(pack).args(["*.ftl", "*.properties"]))?;
    let messages = String::from_utf8_lossy(&messages);
    let lines = messages.lines().filter(|line| !line.starts_with('#'));
    let values = lines.filter_map(|line| line.split_once('='));
    // Keyboard shortcuts are single letters, not words.
    let prose = values.filter(|(name, _)| !name.to_lowercase().contains("key"));
    Ok(prose.map(|(_, value)| plain(value) + "\n").collect())
}

pub fn cldr(packages: &Packages, locale: &str) -> Result<String> {
    let root = packages.debian("unicode-cldr-core")?.join("usr/share/unicode/cldr/common");
    let mut text = String::new();
    for path in ["main", "annotations"].map(|part| root.join(format!("{part}/{locale}.xml"))) {
        if !path.exists() {
            continue;
        }
        for line in fs::read_to_string(path)?.lines() {
            const PROSE: [&str; 8] = [
                "<annotation ",
                "<language ",
                "<territory ",
                "<displayName",
                "<unitPattern",
                "<relative",
                "<type ",
                "<standard>",
            ];
            if PROSE.iter().any(|element| line.contains(element)) {
                text += &(plain(line) + "\n");
            }
        }
    }
    Ok(text)
}

/// A message without its tags, placeholders and mnemonic marks.
fn plain(message: &str) -> String {
    let mut text = String::new();
    let mut closer = None;
    for c in message.nfc() {
        match (closer, c) {
            (Some(' '), _) if c.is_ascii_graphic() => {}
            (Some(' '), _) => {
                closer = None;
                text.push(c);
            }
            (Some(end), _) => closer = (c != end).then_some(end),
            (None, '<') => closer = Some('>'),
            (None, '{') => closer = Some('}'),
            (None, '%' | '$' | '\\') => closer = Some(' '),
            (None, '~' | '_' | '&') => {}
            (None, _) => text.push(c),
        }
    }
    text
}
