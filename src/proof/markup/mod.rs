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
            let fed = source.feed(&passage.text, passage.last);
            let mut comparison = lock(comparison);
            comparison.source_trail.push(&passage.text);
            let batches = fed.map_err(|overrun| overrun.locate(&comparison.source_trail))?;
            batches.into_iter().try_for_each(|tokens| comparison.push_source(tokens))
        });
        let read_output: Step = Box::new(move |passage| {
            output_trail.push(passage.final_text());
            let fed = output.feed(passage.final_text(), passage.last);
            for tokens in fed.map_err(|overrun| overrun.locate(output_trail))? {
                for found in &tokens.declarations {
                    let Some(target) = *target else { break };
                    check_declaration(found.dialect, &found.label, target).map_err(|problem| {
                        Failure::at(output_trail.position(found.offset), problem)
                    })?;
                }
                output_trail.forget_before(tokens.settled);
                lock(comparison).push_output(tokens)?;
            }
            Ok(())
        });
        vec![read_source, read_output]
    }

    /// Gives the verdict, once every step has passed the whole file. `edits` are those it had.
    pub fn conclude(self, edits: &EditCounts) -> Result<(), Failure> {
        let Checks::Page(page) = self.0 else { return Ok(()) };
        let comparison = page.comparison.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut kinds = edits.iter().filter(|&(_, &count)| count > 0);
        let was_reworded = kinds.any(|(&kind, _)| rewords(kind, &comparison));
        comparison.conclude(was_reworded)
    }
}

/// Whether such an edit is meant to change the characters that a browser shows.
fn rewords(kind: EditKind, comparison: &Comparison) -> bool {
    match kind {
        EditKind::DoubleEncoded | EditKind::Script | EditKind::Twins => true,
        EditKind::Substitutes | EditKind::QuestionMarks => true,
        // The tokenizer reads every other line end alike.
        EditKind::Newlines => comparison.differs_at_next_line,
        EditKind::ReferencesDecoded | EditKind::ReferencesWritten | EditKind::Declarations => false,
        // These come before the source's text.
        EditKind::Bom | EditKind::Padding | EditKind::MixedLines | EditKind::InvalidBytes => false,
    }
}

fn lock(comparison: &Mutex<Comparison>) -> MutexGuard<'_, Comparison> {
    comparison.lock().unwrap_or_else(PoisonError::into_inner)
}
