//! Who a file is: its first name, what its earlier reports say of it, and so how it is converted.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::Turn;
use super::source::Source;
use crate::config::Folder;
use crate::convert::{Job, Outcome, Reason, ReasonCode, Status, Verdict, convert};
use crate::detect::Basis;
use crate::encoding::Encoding;
use crate::folder::destination::Destinations;
use crate::folder::disk::Stamp;
use crate::folder::records::{self, History, Holding};
use crate::folder::spot::{Attempt, Fate, Origin, Spot};
use crate::report::{self, Report};
use crate::settings::{FolderSettings, Original, Settings};

/// A file, and how to convert it.
pub struct Subject<'a> {
    pub origin: Origin,
    /// The path below the input that it was first dropped under.
    pub name: PathBuf,
    pub handling: &'a FolderSettings,
    pub settings: Cow<'a, Settings>,
    released_as: Option<Encoding>,
    /// Where a released file was held, if it is no longer there.
    pub left_held: Option<PathBuf>,
    /// Whether the input keeps these very bytes, so that this is only a copy.
    pub is_copy: bool,
    /// The version of the kept original that it stands for.
    pub stamp: Option<String>,
    /// The output of an earlier version of a kept original.
    pub earlier_output: Option<report::Output>,
}

/// Looks up the files of one batch.
pub struct Subjects<'a> {
    folder: &'a Folder,
    history: History,
    holdings: HashMap<OsString, Vec<Holding>>,
}

impl<'a> Subjects<'a> {
    pub fn new(folder: &'a Folder, attempts: &[Attempt]) -> io::Result<Self> {
        let spots = attempts.iter().map(|attempt| &attempt.spot);
        let released: Vec<_> = spots.filter(|spot| spot.origin == Origin::Release).collect();
        let holdings = match released[..] {
            [] => HashMap::new(),
            _ => records::holdings(folder, released.into_iter().map(Spot::name))?,
        };
        Ok(Self { folder, history: History::default(), holdings })
    }

    /// `Err(Fate::Known)` for a kept original that has had its outcome.
    pub fn identify(
        &mut self,
        spot: &Spot,
        source: &Source,
        places: &Destinations,
    ) -> Result<Subject<'a>, Fate> {
        let mut subject = match spot.release() {
            Some((encoding, path)) => self.released(encoding, path, source, places)?,
            None => Subject::new(self.folder, spot.origin, spot.name().to_owned()),
        };
        if spot.origin == Origin::Kept {
            let (stamp, open) = (Stamp::of(&source.stat), || Ok(Some(&source.file)));
            if records::has_had_outcome(&places.reports, &subject.name, stamp, open)? {
                return Err(Fate::Known);
            }
            subject.stamp = Some(stamp.to_string());
        }
        if subject.handling.original == Original::Keep {
            let output = |report: &Report| report.output.clone();
            subject.earlier_output = self.history.last(&places.reports, &subject.name, output)?;
        }
        if subject.handling.remember
            && let Some(encoding) =
                self.history.last(&places.reports, &subject.name, sure_encoding)?
        {
            subject.settings.to_mut().cached_encoding = Some(encoding);
        }
        Ok(subject)
    }

    /// Finds the holding that a file came from, though it may have been dragged and even edited.
    fn released(
        &self,
        encoding: Option<Encoding>,
        path: &Path,
        source: &Source,
        places: &Destinations,
    ) -> io::Result<Subject<'a>> {
        let mut likely = Vec::new();
        for holding in
            path.file_name().and_then(|name| self.holdings.get(name)).into_iter().flatten()
        {
            let has_left = places.held.stat(&holding.path)?.is_none();
            let has_same_bytes = records::has_source_of(&holding.report, &source.file)?;
            if has_same_bytes || has_left {
                likely.push((has_same_bytes, has_left, holding));
            }
        }
        let best = likely.into_iter().max_by_key(|&(has_same_bytes, has_left, holding)| {
            (
                has_same_bytes,
                has_left,
                holding.path == path,
                !holding.is_superseded,
                holding.report.finished,
            )
        });
        let dropped = best.and_then(|(.., holding)| holding.report.folder.as_ref());
        let name = dropped.map_or_else(|| path.to_owned(), |dropped| dropped.path.to_path_buf());
        let stamp = dropped.and_then(|dropped| dropped.stamp.clone());
        Ok(Subject {
            released_as: encoding,
            left_held: best
                .and_then(|(_, has_left, holding)| has_left.then(|| holding.path.clone())),
            is_copy: stamp.is_some() && best.is_some_and(|(has_same_bytes, ..)| has_same_bytes),
            stamp,
            ..Subject::new(self.folder, Origin::Release, name)
        })
    }
}

impl<'a> Subject<'a> {
    /// A file of which nothing is known.
    pub fn new(folder: &'a Folder, origin: Origin, name: PathBuf) -> Self {
        Self {
            origin,
            handling: folder.handling_for(&name),
            settings: Cow::Borrowed(folder.settings_for(&name)),
            name,
            released_as: None,
            left_held: None,
            is_copy: false,
            stamp: None,
            earlier_output: None,
        }
    }

    /// Converts the file. A panic holds it.
    pub fn convert(
        &self,
        source: &Source,
        staging: impl Write + Send,
        turn: &mut dyn Turn,
        cancel: &AtomicBool,
    ) -> io::Result<Outcome> {
        let job = Job {
            extension: self.name.extension().and_then(|extension| extension.to_str()),
            released_as: self.released_as,
            threads: turn.threads(),
            cancel: Some(cancel),
            ..Job::new(&self.settings)
        };
        let conversion = AssertUnwindSafe(|| convert(&mut source.reader(turn), staging, &job));
        let mut outcome = hold_on_panic(source.size(), conversion)?;
        let is_partial = source.stat.st_mtime == 0 && self.origin != Origin::Release;
        if is_partial && outcome.source_checksum.is_some() && outcome.status() != Status::Skipped {
            outcome.verdict = Verdict::Hold(Reason::new(
                ReasonCode::Truncated,
                "it has the 1970 time that rsync --partial gives an unfinished copy; \
                 send it again, or use `charsetd release` if it is whole",
            ));
        }
        Ok(outcome)
    }
}

fn hold_on_panic(
    size: u64,
    conversion: impl FnOnce() -> io::Result<Outcome> + panic::UnwindSafe,
) -> io::Result<Outcome> {
    panic::catch_unwind(conversion).unwrap_or_else(|_| {
        let message = "converting it hit a bug in charsetd, of which the log has more; please \
                       report that, and try `charsetd release` with --from";
        Ok(Outcome::unread(size, Reason::new(ReasonCode::Crashed, message)))
    })
}

/// A file of plain ASCII says nothing of its sender's encoding.
fn sure_encoding(report: &Report) -> Option<Encoding> {
    let detection = report.detection.as_ref()?;
    detection.encoding.filter(|_| detection.sure && detection.basis != Basis::Ascii)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_holds_the_file() {
        let outcome = hold_on_panic(7, || panic!("a bug")).unwrap();
        assert!(
            matches!(outcome.verdict, Verdict::Hold(reason) if reason.code == ReasonCode::Crashed)
        );
    }
}
