//! One of the two texts under comparison, with one spelling wherever several are right.

use std::collections::VecDeque;
use std::ops::Range;

use crate::edit::missing::Fallback;
use crate::edit::{Editor, Edits, references};
use crate::encoding::{Decoder, Encoding};
use crate::markup::{Declaration, Kind, Scanner};
use crate::proof::markup::Trail;
use crate::proof::{Leftover, Position};
use crate::settings::{Declarations, Settings};

/// Takes a file's bytes, and hands out its text piece by piece. Offsets count bytes of text.
pub(super) struct Version {
    target: Encoding,
    decoder: Decoder,
    undecoded: Vec<u8>,
    trail: Trail,
    scanner: Option<Scanner>,
    /// With the offset that it has settled.
    references: Option<(references::Decode, u64)>,
    /// What stands in for parts of the text that are still ahead, in order.
    swaps: VecDeque<(Range<u64>, String)>,
    declarations: VecDeque<Declaration>,
    /// How much is compared, how much could be, and how much is decoded.
    at: u64,
    settled: u64,
    decoded: u64,
    has_ended: bool,
    /// Whether the text ends at bytes that are not valid.
    pub is_broken: bool,
    pub characters: u64,
}

impl Version {
    /// A version whose bytes are in `encoding`, with no BOM.
    pub fn new(kind: Kind, settings: &Settings, encoding: Encoding) -> Self {
        let writes_references = kind.reads_references()
            && !settings.to.is_unicode()
            && settings.on_missing.contains(&Fallback::Reference);
        Self {
            target: settings.to,
            decoder: encoding.reference_decoder(),
            undecoded: Vec::new(),
            trail: Trail::default(),
            scanner: Scanner::new(kind).filter(|_| settings.declarations == Declarations::Rewrite),
            references: references::Decode::new(kind).zip(writes_references.then_some(0)),
            swaps: VecDeque::new(),
            declarations: VecDeque::new(),
            at: 0,
            settled: 0,
            decoded: 0,
            has_ended: false,
            is_broken: false,
            characters: 0,
        }
    }

    pub fn feed(&mut self, bytes: &[u8], last: bool) {
        if self.has_ended {
            return;
        }
        let (bytes, mut text) = (self.undecoded.rejoin(bytes), String::new());
        let decoded = self.decoder.decode(&bytes, last, &mut text);
        self.is_broken = decoded.malformed.is_some();
        self.has_ended = last || self.is_broken;
        self.undecoded = bytes[decoded.read..].to_vec();
        self.characters += bytecount::num_chars(text.as_bytes()) as u64;
        self.trail.forget_before(self.at.min(self.settled));
        self.trail.push(&text);
        self.decoded += text.len() as u64;
        self.settled = self.swap_labels(&text).min(self.swap_references());
        self.swaps.make_contiguous().sort_by_key(|(range, _)| range.start);
    }

    /// Every label becomes the target's name. Returns how far that is settled.
    fn swap_labels(&mut self, text: &str) -> u64 {
        let Some(scanner) = &mut self.scanner else { return self.decoded };
        let mut found = Vec::new();
        scanner.feed(text.as_bytes(), self.has_ended, &mut found);
        for declaration in found {
            let name = declaration.dialect.name(self.target);
            self.swaps.extend(name.map(|name| (declaration.place.clone(), name)));
            self.declarations.push_back(declaration);
        }
        self.trail.boundary(scanner.settled())
    }

    /// A reference to a character that the target lacks becomes that character.
    fn swap_references(&mut self) -> u64 {
        let Some((editor, settled)) = &mut self.references else { return self.decoded };
        let (start, mut edits) = (*settled, Edits::default());
        *settled += editor.propose(self.trail.since(start), self.has_ended, &mut edits) as u64;
        for edit in edits.iter().filter(|edit| self.target.find_missing(edit.new).is_some()) {
            let range = start + edit.old.start as u64..start + edit.old.end as u64;
            self.swaps.push_back((range, edit.new.into()));
        }
        *settled
    }

    /// Whether it must be fed before the comparison can go on.
    pub fn is_dry(&self) -> bool {
        self.at >= self.settled && !self.has_ended
    }

    pub fn position(&self) -> Position {
        self.trail.position(self.at)
    }

    /// The text from here on, as it is written.
    pub fn ahead(&self) -> &str {
        self.trail.since(self.at)
    }

    /// If a declaring statement starts here, what it says before its label.
    pub fn before_label(&self) -> Option<&str> {
        let next = self.declarations.front().filter(|next| next.statement.start <= self.at)?;
        Some(&self.ahead()[..next.place.start.saturating_sub(self.at) as usize])
    }

    /// Takes every declaration of that statement. A meta may have two.
    pub fn take_declarations(&mut self) -> Vec<Declaration> {
        let is_here = |declaration: &mut Declaration| declaration.statement.start <= self.at;
        std::iter::from_fn(|| self.declarations.pop_front_if(is_here)).collect()
    }

    /// Leaves a part that lies ahead out of the comparison.
    pub fn omit(&mut self, part: Range<u64>) {
        while self.swaps.pop_front_if(|(range, _)| range.start < part.end).is_some() {}
        self.swaps.push_front((part, String::new()));
        self.advance(0);
    }

    /// The next text to compare. Unless the version is dry, it is empty only at the end.
    pub fn piece(&self) -> &str {
        let end = match self.swaps.front() {
            Some((range, text)) if range.start <= self.at => return text,
            Some((range, _)) => range.start.min(self.settled),
            None => self.settled,
        };
        let end = self.declarations.front().map_or(end, |next| end.min(next.statement.start));
        &self.ahead()[..end.saturating_sub(self.at) as usize]
    }

    /// Passes `len` bytes of the [`piece`](Self::piece).
    pub fn advance(&mut self, len: usize) {
        match self.swaps.front_mut() {
            Some((range, text)) if range.start <= self.at => drop(text.drain(..len)),
            _ => self.at += len as u64,
        }
        let at = self.at;
        let is_spent =
            |(range, text): &mut (Range<u64>, String)| range.start <= at && text.is_empty();
        if let Some((range, _)) = self.swaps.pop_front_if(is_spent) {
            self.at = range.end;
        }
    }
}
