//! Takes our own conversion as it is written, and reads the other converter's in step with it.

use std::io::{self, Read, Write};

use super::version::Version;
use super::{Tally, addition};
use crate::encoding::Encoding;
use crate::markup::{Declaration, Dialect, Kind};
use crate::proof::Failure;
use crate::proof::markup::check_declaration;
use crate::settings::Settings;

const CHUNK: u64 = 128 << 10;
const BOM: char = '\u{FEFF}';

pub(super) struct Comparer<R> {
    target: Encoding,
    ours: Version,
    theirs: Version,
    output: R,
    output_has_bom: bool,
    /// Whether what we took for its BOM may still turn out to be the text's first character.
    is_bom_in_doubt: bool,
    /// How much of our own BOM is still to come.
    our_bom: usize,
    /// The dialects in which the output may still add a declaration.
    addable: Vec<Dialect>,
    declarations: u64,
    failure: Option<Failure>,
}

enum Stop {
    Io(io::Error),
    Differs(Failure),
}

impl<R: Read> Comparer<R> {
    /// What is written to it will be in the encoding `ours`, with a BOM if that is UTF-16 or
    /// UTF-32, or if [the output has one](Self::output_has_bom).
    pub fn new(kind: Kind, settings: &Settings, ours: Encoding, mut output: R) -> io::Result<Self> {
        let target = settings.to;
        let mut head = Vec::new();
        output.by_ref().take(CHUNK).read_to_end(&mut head)?;
        let bom = Encoding::for_bom(&head);
        let mut theirs = Version::new(kind, settings, target);
        theirs.feed(&head[bom.map_or(0, |(_, len)| len)..], false);
        let our_bom = ours.bom().filter(|_| ours != Encoding::UTF_8 || bom.is_some());
        let failure = bom.filter(|&(named, _)| named != target).map(|(named, _)| {
            let problem = format!("the output has the byte order mark of {named}, not of {target}");
            Failure::at(Default::default(), problem)
        });
        let addable = match kind {
            Kind::Html | Kind::Xml => vec![Dialect::Web, Dialect::Xml],
            Kind::Css => vec![Dialect::Web],
            Kind::Python => vec![Dialect::Python],
            Kind::Text | Kind::Code | Kind::Po | Kind::Mime => Vec::new(),
        };
        Ok(Self {
            target,
            ours: Version::new(kind, settings, ours),
            theirs,
            output,
            output_has_bom: bom.is_some(),
            is_bom_in_doubt: bom.is_some() && target == Encoding::UTF_8,
            our_bom: our_bom.map_or(0, <[u8]>::len),
            addable,
            declarations: 0,
            failure,
        })
    }

    pub fn output_has_bom(&self) -> bool {
        self.output_has_bom
    }

    pub fn finish(mut self) -> io::Result<Result<Tally, Failure>> {
        self.take(&[], true)?;
        let tally = Tally { characters: self.theirs.characters, declarations: self.declarations };
        Ok(self.failure.map_or(Ok(tally), Err))
    }

    fn take(&mut self, bytes: &[u8], last: bool) -> io::Result<()> {
        if self.failure.is_none() {
            self.ours.feed(bytes, last);
            match self.compare() {
                Ok(()) => {}
                Err(Stop::Io(error)) => return Err(error),
                Err(Stop::Differs(failure)) => self.failure = Some(failure),
            }
        }
        Ok(())
    }

    /// Compares as far as our version reaches.
    fn compare(&mut self) -> Result<(), Stop> {
        while !self.ours.is_dry() {
            if self.theirs.is_dry() {
                let mut bytes = Vec::with_capacity(CHUNK as usize);
                self.output.by_ref().take(CHUNK).read_to_end(&mut bytes).map_err(Stop::Io)?;
                self.theirs.feed(&bytes, bytes.is_empty());
            } else if let Some(before_label) = self.theirs.before_label().map(str::to_owned) {
                self.judge_statement(&before_label).map_err(Stop::Differs)?;
            } else if self.ours.take_declarations().is_empty()
                && !self.compare_pieces().map_err(Stop::Differs)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Returns false once both versions have ended.
    fn compare_pieces(&mut self) -> Result<bool, Failure> {
        let (expected, found) = (self.ours.piece(), self.theirs.piece());
        let marks = |text: &str| text.chars().take_while(|&c| c == BOM).count();
        if std::mem::take(&mut self.is_bom_in_doubt) && marks(expected) == marks(found) + 1 {
            self.ours.advance(BOM.len_utf8());
            return Ok(true);
        }
        let len = expected.len().min(found.len());
        if found.is_empty() && self.theirs.is_broken {
            let problem = format!(
                "the output is not valid {}; if it is in another encoding, name that with to",
                self.target
            );
            return Err(Failure::at(self.theirs.position(), problem));
        }
        if expected.is_empty() != found.is_empty()
            || expected.as_bytes()[..len] != found.as_bytes()[..len]
        {
            return Err(Failure::difference(self.theirs.position(), expected, found));
        }
        self.ours.advance(len);
        self.theirs.advance(len);
        Ok(len > 0)
    }

    /// The output's statement must name the target. If the source has none here, it is left out.
    fn judge_statement(&mut self, before_label: &str) -> Result<(), Failure> {
        let found = self.theirs.take_declarations();
        for Declaration { dialect, label, .. } in &found {
            check_declaration(*dialect, label, self.target).map_err(|problem| {
                Failure::at(self.theirs.position().after(before_label), problem)
            })?;
        }
        if self.ours.before_label() == Some(before_label) {
            let pairs = self.ours.take_declarations().into_iter().zip(&found);
            self.declarations += pairs.filter(|(old, new)| old.label != new.label).count() as u64;
        } else if let Some(added) = found.first().filter(|it| self.addable.contains(&it.dialect))
            && let Some(part) = addition::part(added, self.ours.ahead(), self.theirs.ahead())
        {
            self.addable.retain(|&dialect| dialect != added.dialect);
            self.declarations += 1;
            let start = added.statement.start;
            self.theirs.omit(start + part.start as u64..start + part.end as u64);
        }
        Ok(())
    }
}

impl<R: Read> Write for Comparer<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (bom, text) = bytes.split_at(self.our_bom.min(bytes.len()));
        self.our_bom -= bom.len();
        self.take(text, false)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
