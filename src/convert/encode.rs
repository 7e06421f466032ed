//! The stage that turns the edited text into output bytes, and notes what the target lacks.

use super::{Reason, ReasonCode};
use crate::encoding::{Encoder, Encoding};
use crate::proof::{Leftover, OutputClaim, Passage, Position};

/// How many different missing characters a reason names.
const NAMED: usize = 5;

pub struct Encode {
    target: Encoding,
    encoder: Encoder,
    bom: Option<&'static [u8]>,
    /// A letter whose code depends on the accent that may follow.
    unwritten: String,
    position: Position,
    missing: u64,
    first_missing: Vec<(char, Position)>,
}

impl Encode {
    pub fn new(claim: OutputClaim) -> Self {
        Self {
            target: claim.encoding,
            encoder: claim.encoding.encoder(),
            bom: claim.encoding.bom().filter(|_| claim.bom),
            unwritten: String::new(),
            position: Position::default(),
            missing: 0,
            first_missing: Vec::new(),
        }
    }

    pub fn run(&mut self, passage: &mut Passage) {
        let mut output = std::mem::take(&mut passage.output);
        output.clear();
        output.extend(self.bom.take().unwrap_or_default());
        let joined = self.unwritten.rejoin(passage.final_text());
        let mut text = &*joined;
        loop {
            let encoded = self.encoder.encode(text, passage.last, &mut output);
            let (done, rest) = text.split_at(encoded.read);
            text = rest;
            if !self.target.is_unicode() {
                self.position = self.position.after(done);
            }
            let Some(missing) = encoded.missing else { break };
            self.note(missing);
        }
        self.unwritten = text.to_owned();
        passage.output = output;
    }

    /// Whether the file will be held. It is still read to its end, to count what is missing.
    pub fn has_failed(&self) -> bool {
        self.missing > 0
    }

    pub fn reason(&self) -> Option<Reason> {
        let &(_, first) = self.first_missing.first()?;
        let name = |&(c, at): &(char, Position)| format!("{c:?} (U+{:04X}) at {at}", c as u32);
        let named: Vec<_> = self.first_missing.iter().map(name).collect();
        let message = format!(
            "{} lacks {} of its characters: {}{}; choose another target with to, \
             or add substitute or question-mark to on-missing",
            self.target,
            self.missing,
            named.join("; "),
            if self.missing > named.len() as u64 { "; and more" } else { "" },
        );
        Some(Reason::new(ReasonCode::MissingCharacters, message).at(first))
    }

    fn note(&mut self, missing: char) {
        self.missing += 1;
        if self.first_missing.len() < NAMED && self.first_missing.iter().all(|&(c, _)| c != missing)
        {
            let at = Position { column: self.position.column - 1, ..self.position };
            self.first_missing.push((missing, at));
        }
    }
}
