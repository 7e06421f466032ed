//! The proof's steps for files that describe themselves.
//!
//! The other steps show that the output's text is the source's, edits aside. These ask what the
//! file's own reader makes of that text: whether each declaration names the target, and whether a
//! browser-grade tokenizer finds the same page in both versions.

mod comparison;
mod declared;
mod rules;
mod tokenizer;
mod trail;

use std::sync::{Mutex, MutexGuard, PoisonError};

use comparison::Comparison;
use declared::DeclarationCheck;
pub(crate) use declared::check_declaration;
pub use rules::{DeclarationRule, ReferenceRule};
use tokenizer::Tokenizer;
pub(crate) use trail::Trail;

use super::{EditCounts, Failure, Step};
use crate::edit::EditKind;
use crate::encoding::Encoding;
use crate::markup::Kind;

/// Checks the declarations of an output and, for HTML, its structure.
///
/// It reads a passage's final text, which the output's own check proves to be what the delivered
/// bytes hold.
pub struct MarkupProof(Checks);

enum Checks {
    Declarations(Box<DeclarationCheck>),
    Page(Box<PageCheck>),
}

struct PageCheck {
    source: Tokenizer,
    output: Tokenizer,
    comparison: Mutex<Comparison>,
    /// What the output's declarations must name, unless they were kept.
    target: Option<Encoding>,
    output_trail: Trail,
}

impl MarkupProof {
    /// The checks for a file of this kind, if there are any.
    pub fn new(kind: Kind, target: Encoding, keeps_declarations: bool) -> Option<Self> {
        let target = (!keeps_declarations).then_some(target);
        Some(Self(match kind {
            Kind::Html => Checks::Page(Box::new(PageCheck {
                source: Tokenizer::new(),
                output: Tokenizer::new(),
                comparison: Mutex::default(),
                target,
                output_trail: Trail::default(),
            })),
            _ => Checks::Declarations(Box::new(DeclarationCheck::new(kind, target?)?)),
        }))
    }

    /// The checks that each passage must go through. A page's two versions have one each.
    pub fn steps(&mut self) -> Vec<Step<'_>> {
        let page = match &mut self.0 {
            Checks::Declarations(check) => {
                return vec![Box::new(|passage| check.feed(passage.final_text(), passage.last))];
            }
            Checks::Page(page) => page,
        };
        let PageCheck { source, output, comparison, target, output_trail } = &mut **page;
        let comparison = &*comparison;
        let read_source: Step = Box::new(move |passage| {
            lock(comparison).source_trail.push(&passage.text);
            match source.feed(&passage.text, passage.last) {
                Ok(tokens) => lock(comparison).push_source(tokens),
                Err(overrun) => Err(overrun.locate(&lock(comparison).source_trail)),
            }
        });
        let read_output: Step = Box::new(move |passage| {
            output_trail.push(passage.final_text());
            let fed = output.feed(passage.final_text(), passage.last);
            let tokens = fed.map_err(|overrun| overrun.locate(output_trail))?;
            for found in &tokens.declarations {
                let Some(target) = *target else { break };
                check_declaration(found.dialect, &found.label, target)
                    .map_err(|problem| Failure::at(output_trail.position(found.offset), problem))?;
            }
            output_trail.forget_before(tokens.settled);
            lock(comparison).push_output(tokens)
        });
        vec![read_source, read_output]
    }

    /// Gives the verdict, once every step has passed the whole file. `edits` are those it had.
    pub fn conclude(self, edits: &EditCounts) -> Result<(), Failure> {
        let Checks::Page(page) = self.0 else { return Ok(()) };
        let comparison = page.comparison.into_inner().unwrap_or_else(PoisonError::into_inner);
        comparison.conclude(edits.iter().any(|(&kind, &count)| count > 0 && rewords(kind)))
    }
}

/// Whether such an edit is meant to change the characters that a browser shows.
fn rewords(kind: EditKind) -> bool {
    match kind {
        EditKind::DoubleEncoded | EditKind::Script | EditKind::Twins => true,
        EditKind::Substitutes | EditKind::QuestionMarks => true,
        // EBCDIC's line end is an ordinary character to a browser.
        EditKind::Newlines => true,
        EditKind::ReferencesDecoded | EditKind::ReferencesWritten | EditKind::Declarations => false,
        // These come before the source's text.
        EditKind::Bom | EditKind::Padding | EditKind::MixedLines | EditKind::InvalidBytes => false,
    }
}

fn lock(comparison: &Mutex<Comparison>) -> MutexGuard<'_, Comparison> {
    comparison.lock().unwrap_or_else(PoisonError::into_inner)
}
