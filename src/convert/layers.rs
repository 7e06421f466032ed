//! The layers of edits that the settings ask for, each an editor paired with its rule.

use std::io;

use super::Source;
use super::admission::Plan;
use super::pipeline::preview;
use crate::edit::{Editor, declarations, double_encoded, missing, newlines, references, script};
use crate::encoding::Encoding;
use crate::proof::markup::{DeclarationRule, ReferenceRule};
use crate::proof::rules::{DoubleEncodedRule, FallbackRule, ScriptRule};
use crate::proof::{Leftover, NewlineRule, OutputClaim, Passage, Revision, Rule};
use crate::settings::{Newlines, References, Repair};

/// The layers of one conversion, in order.
#[derive(Default)]
pub struct Layers {
    pub editors: Vec<Layer>,
    pub rules: Vec<Box<dyn Rule>>,
}

impl Layers {
    /// The layers that change the text whatever the target lacks.
    pub fn asked_for(plan: &Plan, source: &mut dyn Source) -> io::Result<Self> {
        let mut layers = Self::before_script(plan);
        layers.add_script(plan, source)?;
        layers.add_declarations(plan);
        Ok(layers)
    }

    /// Adds the layer that stands in for what the target lacks.
    pub fn add_fallbacks(&mut self, plan: &Plan) {
        let (target, ways) = (plan.output.encoding, &plan.job.settings.on_missing);
        if let Some(editor) = missing::Fallbacks::new(target, plan.output.kind, ways) {
            self.add(editor, FallbackRule::new(target, plan.output.kind, ways));
        }
    }

    fn before_script(plan: &Plan) -> Self {
        let settings = plan.job.settings;
        let mut layers = Self::default();
        if settings.repair.contains(&Repair::DoubleEncoded) {
            layers.add(double_encoded::Repair::new(), DoubleEncodedRule);
        }
        let line_end = match settings.newlines {
            Newlines::Keep => None,
            Newlines::Lf => Some("\n"),
            Newlines::Crlf => Some("\r\n"),
        };
        if let Some(end) = line_end {
            let editor = newlines::Unify::new(end, plan.source.encoding.is_ebcdic());
            layers.add(editor, NewlineRule(end));
        }
        if settings.references == References::Decode
            && let Some(editor) = references::Decode::new(plan.output.kind)
        {
            layers.add(editor, ReferenceRule);
        }
        layers
    }

    /// Whether a text is Japanese, or already in the wanted script, shows only over many lines.
    fn add_script(&mut self, plan: &Plan, source: &mut dyn Source) -> io::Result<()> {
        let options = plan.job.settings.script_options();
        let Some(mut survey) =
            script::Survey::new(&options, plan.output.kind, plan.source.encoding)
        else {
            return Ok(());
        };
        preview(plan, source, &mut Self::before_script(plan).editors, |passage, _| {
            survey.feed(passage.final_text());
            survey.is_settled()
        })?;
        if let Some(editor) = script::Convert::new(survey) {
            self.add(editor.for_target(plan.output.encoding), ScriptRule::new(&options));
        }
        Ok(())
    }

    fn add_declarations(&mut self, plan: &Plan) {
        let OutputClaim { encoding: target, kind, bom, keeps_declarations, .. } = plan.output;
        // Decoded references turn an ASCII page, which any reader could read, into one of UTF-8.
        let widens = plan.is_ascii && plan.job.settings.references == References::Decode;
        let source = if widens { Encoding::US_ASCII } else { plan.source.encoding };
        if !keeps_declarations
            && let Some(editor) =
                declarations::Rewrite::new(kind, source, target, plan.bom > 0, bom)
        {
            self.add(editor, DeclarationRule::new(kind, target));
        }
    }

    fn add(&mut self, editor: impl Editor + 'static, rule: impl Rule + 'static) {
        let index = self.editors.len();
        self.editors.push(Layer { index, editor: Box::new(editor), unsettled: String::new() });
        self.rules.push(Box::new(rule));
    }
}

/// The two stages of one editor. Apart, they can run on two threads when edits are dense.
pub struct Layer {
    pub index: usize,
    editor: Box<dyn Editor>,
    unsettled: String,
}

impl Layer {
    pub fn propose(&mut self, passage: &mut Passage) {
        if passage.revisions.len() == self.index {
            passage.revisions.push(Revision::default());
        }
        let last = passage.last;
        let (text, revision) = passage.revise(self.index);
        revision.leftover.clone_from(&self.unsettled);
        let text = self.unsettled.rejoin(text);
        revision.edits.clear();
        revision.settled = self.editor.propose(&text, last, &mut revision.edits);
        self.unsettled = text[revision.settled..].to_owned();
    }

    pub fn apply(index: usize, passage: &mut Passage) {
        let (text, revision) = passage.revise(index);
        let text = revision.leftover.rejoin(text);
        revision.text.clear();
        revision.edits.apply(&text[..revision.settled], &mut revision.text);
    }
}
