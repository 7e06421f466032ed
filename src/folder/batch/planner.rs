//! Decides where a file's output, original and report will go. It changes nothing.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::subject::Subject;
use crate::config::Folder;
use crate::convert::{Delivery, Outcome, Reason, ReasonCode, Verdict};
use crate::folder::destination::{Destination, Destinations};
use crate::folder::disk::{Replace, has_digest, kind_of};
use crate::folder::plan::{Disposal, Item, Output};
use crate::folder::spot::Origin;
use crate::folder::{names, records};
use crate::report::{Dropped, Report};
use crate::settings::{OnConflict, Original};

/// Plans for one file.
pub struct Planner<'a> {
    pub folder: &'a Folder,
    pub places: &'a Destinations,
    pub subject: &'a Subject<'a>,
}

impl Planner<'_> {
    /// The item for a file that came to `outcome`, with its report.
    pub fn plan(&self, slot: usize, mut outcome: Outcome, took: Duration) -> io::Result<Item> {
        let Self { folder, places, subject } = *self;
        let output = outcome.delivery().map(|delivery| self.output(delivery)).transpose()?;
        if let Some(None) = output {
            outcome.verdict = Verdict::Hold(Reason::new(
                ReasonCode::NameTaken,
                "another file has its name in the output folder; release it once that one has been \
                 collected, or set on-conflict to rename or overwrite",
            ));
        }
        let output = output.flatten();
        let original = self.disposal(&outcome)?;

        let output_path = places.output.full(output.as_ref().map_or(&subject.name, Output::path));
        let source_path = folder.input.join(&subject.name);
        let mut report = Report::new(&outcome, &subject.settings, &source_path, &output_path, took);
        let (path, stamp) = (subject.name.as_path().into(), subject.stamp.clone());
        report.folder = Some(Dropped { name: folder.name.clone(), path, stamp });
        if let Some((place, path)) = original.target(places) {
            report.source.set_moved_to(&place.full(path));
        }
        let report_route = records::route(&places.reports, &subject.name)?;
        places.reports.check(&report_route)?;
        Ok(Item {
            slot,
            name: subject.name.clone().into(),
            claimed: None,
            output,
            original,
            report_path: report_route.path.into(),
            status: report.status,
            reason: report.reason.as_ref().map(|reason| reason.code),
            report: Some(report),
        })
    }

    /// `None` if the name is taken and the file must be held for that.
    fn output(&self, delivery: &Delivery) -> io::Result<Option<Output>> {
        let place = &self.places.output;
        let earlier = self.earlier_output()?;
        let wanted = earlier.as_ref().unwrap_or(&self.subject.name);
        let route = place.route(wanted)?;
        place.check(&route)?;
        let on_conflict = self.subject.handling.on_conflict;
        let overwrites = earlier.is_some() || on_conflict == OnConflict::Overwrite;
        let proven = delivery.proof.output();
        let (path, replace) = match place.stat(&route.path)? {
            _ if route.path != *wanted && on_conflict == OnConflict::Hold => return Ok(None),
            None => (route.path, Some(Replace::No)),
            Some(_) if holds(place, &route.path, proven.bytes, &proven.checksum)? => {
                (route.path, None)
            }
            Some(stat) if overwrites && !kind_of(&stat).is_dir() => {
                (route.path, Some(Replace::Yes))
            }
            Some(_) if on_conflict == OnConflict::Hold => return Ok(None),
            Some(_) => (place.vacancy(&route.path, Timestamp::now())?, Some(Replace::No)),
        };
        Ok(Some(Output::new(delivery, path, replace)))
    }

    /// Where the output of a kept original's earlier version lies, if it is still there untouched.
    fn earlier_output(&self) -> io::Result<Option<PathBuf>> {
        let Some(earlier) = &self.subject.earlier_output else { return Ok(None) };
        let path = earlier.path.to_path_buf();
        // The hot folder may have moved since, or be mounted elsewhere on another host.
        let mirrored = || self.subject.name.with_file_name(path.file_name().unwrap_or_default());
        let path =
            path.strip_prefix(&self.folder.output).map_or_else(|_| mirrored(), Path::to_owned);
        Ok(holds(&self.places.output, &path, earlier.bytes, &earlier.checksum)?.then_some(path))
    }

    fn disposal(&self, outcome: &Outcome) -> io::Result<Disposal> {
        let Self { places, subject, .. } = *self;
        Ok(match (&outcome.verdict, subject.handling.original) {
            (Verdict::Hold(reason), _) if reason.code == ReasonCode::Unreadable => Disposal::Stay,
            (Verdict::Hold(_), _) => {
                let is_reserved = names::is_page(&subject.name);
                Disposal::Hold(self.shelf(&places.held, outcome, is_reserved)?.into())
            }
            _ if subject.origin == Origin::Kept => Disposal::Stay,
            (_, Original::Delete) => Disposal::Delete,
            (_, Original::Keep) if subject.is_copy => Disposal::Delete,
            _ => Disposal::Archive(self.shelf(&places.archive, outcome, false)?.into()),
        })
    }

    /// A name for the original that no other bytes have.
    fn shelf(
        &self,
        place: &Destination,
        outcome: &Outcome,
        is_reserved: bool,
    ) -> io::Result<PathBuf> {
        let route = place.route(&self.subject.name)?;
        place.check(&route)?;
        let checksum = outcome.source_checksum.as_deref().unwrap_or_default();
        let is_free = !is_reserved
            && (place.stat(&route.path)?.is_none()
                || holds(place, &route.path, outcome.source_bytes, checksum)?);
        if is_free { Ok(route.path) } else { place.vacancy(&route.path, Timestamp::now()) }
    }
}

/// Whether `path` is known to hold these bytes.
fn holds(place: &Destination, path: &Path, bytes: u64, checksum: &str) -> io::Result<bool> {
    match place.read(path) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(false),
        found => found?.map_or(Ok(false), |(file, _)| has_digest(&file, bytes, checksum)),
    }
}
