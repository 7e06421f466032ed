//! Proves that one layer changed the text by its listed edits alone, and that each keeps its rule.

use super::{EditCounts, Failure, Leftover, Passage};
use crate::edit::EditKind;

/// Judges the edits of one layer, with no help from the editor that made them.
pub trait Rule: Send {
    /// Whether the layer may turn `old` into `new`.
    fn allows(&mut self, kind: EditKind, old: &str, new: &str) -> bool;
}

/// A line end may become this line end.
pub struct NewlineRule(pub &'static str);

impl Rule for NewlineRule {
    fn allows(&mut self, kind: EditKind, old: &str, new: &str) -> bool {
        kind == EditKind::Newlines
            && matches!(old, "\n" | "\r\n" | "\r" | "\u{85}")
            && new == self.0
    }
}

pub(super) struct EditCheck {
    rule: Box<dyn Rule>,
    /// Reached the layer, but is not yet settled.
    unsettled: String,
    bytes_settled: u64,
    bytes_made: u64,
    /// A layer makes few kinds, and searching a list is quicker than a map.
    counts: Vec<(EditKind, u64)>,
}

impl EditCheck {
    pub fn new(rule: Box<dyn Rule>) -> Self {
        Self { rule, unsettled: String::new(), bytes_settled: 0, bytes_made: 0, counts: Vec::new() }
    }

    pub fn check(&mut self, passage: &Passage, layer: usize) -> Result<(), Failure> {
        let revision = &passage.revisions[layer];
        let offered = self.unsettled.rejoin(passage.text_after(layer));
        let misplaced = || Failure::at(passage.start, "an edit lies outside the text");
        let (before, rest) = offered.split_at_checked(revision.settled).ok_or_else(misplaced)?;
        let place = |offset: usize| passage.start.after(&before[..offset]);

        let (mut after, mut done) = (revision.text.as_str(), 0);
        for edit in revision.edits.iter() {
            let kept = before.get(done..edit.old.start).ok_or_else(misplaced)?;
            let old = before.get(edit.old.clone()).ok_or_else(misplaced)?;
            if !self.rule.allows(edit.kind, old, edit.new) {
                let problem = format!("the edit of {old:?} to {:?} breaks its rule", edit.new);
                return Err(Failure::at(place(edit.old.start), problem));
            }
            after = after
                .strip_prefix(kept)
                .and_then(|after| after.strip_prefix(edit.new))
                .ok_or_else(|| {
                    Failure::difference(place(done), &[kept, edit.new].concat(), after)
                })?;
            done = edit.old.end;
            match self.counts.iter_mut().find(|(kind, _)| *kind == edit.kind) {
                Some((_, count)) => *count += 1,
                None => self.counts.push((edit.kind, 1)),
            }
        }
        if after != &before[done..] {
            return Err(Failure::difference(place(done), &before[done..], after));
        }
        self.bytes_settled += before.len() as u64;
        self.bytes_made += revision.text.len() as u64;
        self.unsettled = rest.to_owned();
        Ok(())
    }

    /// How many bytes of text the layer made of the `offered` ones.
    pub fn conclude(self, offered: u64, edits: &mut EditCounts) -> Result<u64, Failure> {
        if self.bytes_settled != offered {
            return Err(Failure::overall("a layer of edits did not pass on the whole text"));
        }
        for (kind, count) in self.counts {
            *edits.entry(kind).or_default() += count;
        }
        Ok(self.bytes_made)
    }
}
