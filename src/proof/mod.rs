//! Checks an output against its source and the edits.
//!
//! The claim is that **the output holds the source's text, changed only by the listed edits**. The
//! pipeline shows a [`Prover`] each [`Passage`] of the file, and the prover checks every link of
//! the chain from source bytes to output bytes by another route than the one that made it. Only a
//! prover that has seen the whole file gives the [`Proof`] that publishing demands.
//!
//! The proof cannot show that the source encoding was the right one. That is detection's claim.

mod checksum;
mod edits;
mod failure;
mod leftover;
pub mod markup;
mod output;
mod passage;
pub mod rules;
mod source;

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

pub use checksum::{Algorithm, Digest, Hasher};
pub use edits::{NewlineRule, Rule};
pub use failure::{Failure, Position};
pub(crate) use leftover::Leftover;
pub use output::OutputClaim;
pub use passage::{Passage, Reading, Revision, Run};
pub use source::SourceClaim;

use crate::edit::EditKind;
use edits::EditCheck;
use markup::MarkupProof;
use output::OutputCheck;
use source::SourceCheck;

/// How many edits of each kind were made.
pub type EditCounts = BTreeMap<EditKind, u64>;

/// The evidence that an output is faithful. Only this module can make one.
#[derive(Debug)]
pub struct Proof {
    output: Digest,
    characters: u64,
    edits: EditCounts,
}

impl Proof {
    /// The bytes that were proven.
    pub fn output(&self) -> &Digest {
        &self.output
    }

    /// How many characters they hold.
    pub fn characters(&self) -> u64 {
        self.characters
    }

    /// The edits that were checked, which are all that set the output's text apart.
    pub fn edits(&self) -> &EditCounts {
        &self.edits
    }

    /// Copies a file that is not text. Its bytes pass through nothing that could change them.
    pub fn copy(source: impl Read, mut output: impl Write, sum: Algorithm) -> io::Result<Self> {
        use io::BufRead;
        let mut source = io::BufReader::with_capacity(1 << 17, source);
        let mut hasher = Hasher::new(sum);
        while let chunk @ [_, ..] = source.fill_buf()? {
            hasher.update(chunk);
            output.write_all(chunk)?;
            let len = chunk.len();
            source.consume(len);
        }
        output.flush()?;
        Ok(Self { output: hasher.digest(), characters: 0, edits: EditCounts::new() })
    }
}

/// One check, to be shown every passage in order. Different steps may run on different threads.
pub type Step<'a> = Box<dyn FnMut(&Passage) -> Result<(), Failure> + Send + 'a>;

/// Checks one conversion as it streams by.
pub struct Prover {
    source: SourceCheck,
    layers: Vec<EditCheck>,
    output: OutputCheck,
    markup: Option<MarkupProof>,
}

impl Prover {
    /// A prover for a conversion with one layer of edits for each of `rules`.
    pub fn new(source: SourceClaim, rules: Vec<Box<dyn Rule>>, output: OutputClaim) -> Self {
        Self {
            source: SourceCheck::new(source),
            layers: rules.into_iter().map(EditCheck::new).collect(),
            output: OutputCheck::new(output),
            markup: MarkupProof::new(output.kind, output.encoding, output.keeps_declarations),
        }
    }

    /// The checks that each passage must go through.
    pub fn steps(&mut self) -> Vec<Step<'_>> {
        let Self { source, layers, output, markup } = self;
        let mut steps: Vec<Step> = vec![Box::new(|passage| source.check(passage))];
        for (index, layer) in layers.iter_mut().enumerate() {
            steps.push(Box::new(move |passage| layer.check(passage, index)));
        }
        steps.push(Box::new(|passage| output.check(passage)));
        steps.extend(markup.iter_mut().flat_map(MarkupProof::steps));
        steps
    }

    /// The proof, if every step has passed the whole file.
    pub fn conclude(self) -> Result<Proof, Failure> {
        let mut edits = EditCounts::new();
        let had_bom = self.source.had_bom();
        // Each step must have taken in just what the one before it vouched for.
        let mut text_bytes = self.source.conclude(&mut edits)?;
        for layer in self.layers {
            text_bytes = layer.conclude(text_bytes, &mut edits)?;
        }
        if had_bom != self.output.has_bom() {
            edits.insert(EditKind::Bom, 1);
        }
        let (output, characters) = self.output.conclude(text_bytes)?;
        edits.retain(|_, count| *count > 0);
        if let Some(markup) = self.markup {
            markup.conclude(&edits)?;
        }
        Ok(Proof { output, characters, edits })
    }
}
