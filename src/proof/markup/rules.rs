//! The rules for edits of references and of declarations.

use crate::edit::EditKind;
use crate::encoding::Encoding;
use crate::markup::{Dialect, Kind};
use crate::proof::Rule;

/// A numeric reference to a character from U+00A0 on may become that character.
pub struct ReferenceRule;

impl Rule for ReferenceRule {
    fn allows(&mut self, kind: EditKind, old: &str, new: &str) -> bool {
        let value = || {
            let number = old.strip_prefix("&#")?.strip_suffix(';').filter(|n| !n.contains('+'))?;
            match number.strip_prefix(['x', 'X']) {
                Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16).ok(),
                None => number.parse().ok(),
            }
        };
        kind == EditKind::ReferencesDecoded
            && value().is_some_and(|value| value >= 0xA0 && new.chars().map(u32::from).eq([value]))
    }
}

/// An encoding's name may become the target's, and one declaration of the target may be added.
pub struct DeclarationRule {
    target: Encoding,
    dialects: &'static [Dialect],
    /// The forms that may still be added, with `%` for the name.
    additions: &'static [&'static str],
}

impl DeclarationRule {
    /// The rule for a file of this kind.
    pub fn new(kind: Kind, target: Encoding) -> Self {
        const XML: &[&str] =
            &["<?xml version=\"1.0\" encoding=\"%\"?>", " encoding=\"%\"", " encoding='%'"];
        let (dialects, additions): (&[Dialect], &[&str]) = match kind {
            Kind::Html => (&[Dialect::Web, Dialect::Xml], &["<meta charset=\"%\">"]),
            Kind::Xml => (&[Dialect::Xml, Dialect::Web], XML),
            Kind::Css => (&[Dialect::Web], &["@charset \"%\";"]),
            Kind::Code => (&[Dialect::Web, Dialect::Xml, Dialect::CodePage], &[]),
            Kind::Po => (&[Dialect::Gettext], &[]),
            Kind::Python => (&[Dialect::Python], &["# -*- coding: % -*-"]),
            Kind::Text | Kind::Mime => (&[], &[]),
        };
        Self { target, dialects, additions }
    }
}

impl Rule for DeclarationRule {
    fn allows(&mut self, kind: EditKind, old: &str, new: &str) -> bool {
        let target = self.target;
        let is_allowed = if old.is_empty() {
            let added = new.lines().next().unwrap_or_default().trim_end_matches('\r');
            let mut names = std::mem::take(&mut self.additions).iter().filter_map(|form| {
                let (before, after) = form.split_once('%')?;
                added.strip_prefix(before)?.strip_suffix(after)
            });
            matches!(&new[added.len()..], "" | "\n" | "\r" | "\r\n")
                && names.any(|name| self.dialects[0].reads(name, target))
        } else {
            let renames = |d: &Dialect| d.encoding(old).is_some() && d.reads(new, target);
            self.dialects.iter().any(renames)
        };
        kind == EditKind::Declarations && is_allowed
    }
}
