//! Reads an output's declarations afresh. Each must name the target.

use super::Trail;
use crate::encoding::Encoding;
use crate::markup::{Dialect, Kind, Scanner};
use crate::proof::Failure;

pub(super) struct DeclarationCheck {
    target: Encoding,
    scanner: Scanner,
    trail: Trail,
}

impl DeclarationCheck {
    pub fn new(kind: Kind, target: Encoding) -> Option<Self> {
        Some(Self { target, scanner: Scanner::new(kind)?, trail: Trail::default() })
    }

    pub fn feed(&mut self, text: &str, last: bool) -> Result<(), Failure> {
        let mut found = Vec::new();
        self.trail.push(text);
        self.scanner.feed(text.as_bytes(), last, &mut found);
        for found in found {
            check_declaration(found.dialect, &found.label, self.target)
                .map_err(|problem| Failure::at(self.trail.position(found.place.start), problem))?;
        }
        self.trail.forget_before(self.scanner.settled());
        Ok(())
    }
}

/// Says what is wrong if an output in `target` declares `label`.
pub(crate) fn check_declaration(
    dialect: Dialect,
    label: &str,
    target: Encoding,
) -> Result<(), String> {
    if dialect.reads(label, target) {
        return Ok(());
    }
    Err(match dialect.name(target) {
        Some(name) => format!("the output declares {label:?}, where its reader needs {name:?}"),
        None => format!("the output declares code page {label}, and {target} has no such number"),
    })
}
