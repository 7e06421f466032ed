//! The layers of edits that the settings ask for, each an editor paired with its rule.

use std::io;

use super::Source;
use super::admission::Plan;
use crate::edit::{Editor, newlines};
use crate::proof::{Leftover, NewlineRule, Passage, Rule};
use crate::settings::Newlines;

/// The layers of one conversion, in order.
#[derive(Default)]
pub struct Layers {
    pub editors: Vec<Layer>,
    pub rules: Vec<Box<dyn Rule>>,
}

impl Layers {
    /// The layers that change the text whatever the target lacks.
    pub fn asked_for(plan: &Plan, _source: &mut dyn Source) -> io::Result<Self> {
        let settings = plan.job.settings;
        let mut layers = Self::default();
        let line_end = match settings.newlines {
            Newlines::Keep => None,
            Newlines::Lf => Some("\n"),
            Newlines::Crlf => Some("\r\n"),
        };
        if let Some(end) = line_end {
            layers
                .add(newlines::Unify::new(end, plan.source.encoding.is_ebcdic()), NewlineRule(end));
        }
        Ok(layers)
    }

    /// Adds the layer that stands in for what the target lacks.
    pub fn add_fallbacks(&mut self, _plan: &Plan) {}

    fn add(&mut self, editor: impl Editor + 'static, rule: impl Rule + 'static) {
        let index = self.editors.len();
        self.editors.push(Layer { index, editor: Box::new(editor), unsettled: String::new() });
        self.rules.push(Box::new(rule));
    }
}

/// The stage that applies one editor's proposals.
pub struct Layer {
    index: usize,
    editor: Box<dyn Editor>,
    unsettled: String,
}

impl Layer {
    pub fn run(&mut self, passage: &mut Passage) {
        if passage.revisions.len() == self.index {
            passage.revisions.push(Default::default());
        }
        let mut revision = std::mem::take(&mut passage.revisions[self.index]);
        let text = self.unsettled.rejoin(passage.text_after(self.index));
        revision.edits.clear();
        revision.text.clear();
        revision.settled = self.editor.propose(&text, passage.last, &mut revision.edits);
        let (settled, rest) = text.split_at(revision.settled);
        revision.edits.apply(settled, &mut revision.text);
        self.unsettled = rest.to_owned();
        passage.revisions[self.index] = revision;
    }
}
