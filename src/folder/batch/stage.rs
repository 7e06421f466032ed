//! Step 2: converts a claimed file, and stages all that will be published for it.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::claim::{Claim, Locks};
use super::planner::Planner;
use super::subject::{Subject, Subjects};
use super::suspects::{self, Suspicion};
use super::{Batch, Turn};
use crate::config::Folder;
use crate::convert::{Outcome, Reason, ReasonCode};
use crate::folder::destination::Destinations;
use crate::folder::disk::{self, Content, Dir, Unsynced, mode_after};
use crate::folder::plan::{Claimed, Disposal, Item, Output, Staged};
use crate::folder::spot::{Attempt, DETECT_AGAIN, Fate, Origin};
use crate::folder::{held, records};
use crate::review;

impl Batch<'_> {
    /// Adds the file to the plan, or says why not.
    pub(super) fn stage(
        &mut self,
        slot: usize,
        claim: Claim,
        subjects: &mut Subjects,
        turn: &mut dyn Turn,
        cancel: &AtomicBool,
    ) -> Result<(), Fate> {
        let subject = subjects.identify(&claim.spot, &claim.source, &self.places)?;
        let staged = self.convert_and_stage(slot, &claim, &subject, turn, cancel);
        let Claim { spot, source, dir, suspicion } = claim;
        suspicion.map_or(Ok(()), Suspicion::clear)?;
        let mut item = match staged {
            _ if !source.is_undisturbed(&dir, spot.name())? => Err(Fate::Busy),
            Err(_) if cancel.load(Ordering::Relaxed) => Err(Fate::Postponed),
            Err(error) => Err(Fate::Failed(format!("{:?}: {error}", spot.shown(self.folder)))),
            Ok(item) => Ok(item),
        }
        .inspect_err(|_| {
            // It may be what fills the disk. Whatever stays goes with the stage.
            let _ = self.places.output.discard(&Staged::Output.of(slot));
        })?;
        if spot.origin != Origin::Kept {
            let content = Content::of(&source.stat);
            item.claimed = Some(Claimed { path: spot.name().to_owned().into(), content });
            // The sender may never have synced it, and its own copy may be gone by now.
            self.unsynced.file(&dir, source.file)?;
        }
        self.plan.push(item);
        Ok(())
    }

    fn convert_and_stage(
        &mut self,
        slot: usize,
        Claim { spot, source, suspicion, .. }: &Claim,
        subject: &Subject,
        turn: &mut dyn Turn,
        cancel: &AtomicBool,
    ) -> io::Result<Item> {
        let (places, mode) = (&self.places, mode_after(&source.stat));
        if let Some(path) = &subject.left_held {
            held::remove_page(places.held.root()?, path)?;
        }
        if spot.origin == Origin::Release {
            // It may have been dragged along.
            held::remove_page(&self.work.area.root, spot.name())?;
        }
        let staged = Staged::Output.of(slot);
        let output = places.output.create(&staged, &places.output.route(&subject.name)?, mode)?;
        suspects::note(&self.work.lock, Some(spot.name()))?;
        let start = Instant::now();
        let outcome = match suspicion.as_ref().and_then(Suspicion::verdict) {
            Some(reason) => Outcome::unread(source.size(), reason),
            None => subject.convert(source, &output, turn, cancel)?,
        };
        let item = Planner { folder: self.folder, places, subject }.plan(
            slot,
            outcome,
            start.elapsed(),
        )?;

        match item.output.as_ref().and_then(Output::replace) {
            Some(_) => places.output.keep(&staged, output, &mut self.unsynced)?,
            None => places.output.discard(&staged)?,
        }
        if let (Disposal::Hold(path), Origin::Kept) = (&item.original, spot.origin) {
            let copy = |copy: &File| disk::copy(&source.file, copy);
            places.held.write(&Staged::Original.of(slot), path, mode, &mut self.unsynced, copy)?;
        }
        stage_records(places, &item, |kind| kind.of(slot), mode, &mut self.unsynced)?;
        self.offer_releases(&item);
        Ok(item)
    }

    /// Stages a report for each of the files that has none yet. The locks must outlive the plan.
    pub(super) fn stage_unreadable(&mut self, attempts: &[&mut Attempt]) -> io::Result<Locks> {
        let locks =
            Locks::take(&self.work.area, attempts.iter().map(|attempt| attempt.spot.name()))?;
        for (slot, attempt) in attempts.iter().enumerate() {
            let Some(item) = plan_unreadable(self.folder, &self.places, slot, attempt)? else {
                continue;
            };
            let is_reported =
                records::is_known_unreadable(&self.places.reports, &item.name, attempt.stamp)?;
            if locks.holds(attempt.spot.name()) && !is_reported {
                stage_records(
                    &self.places,
                    &item,
                    |kind| kind.of(slot),
                    0o660,
                    &mut self.unsynced,
                )?;
                self.plan.push(item);
            }
        }
        Ok(locks)
    }

    /// Makes the folders that the item's review page names. The file is held even if that fails.
    fn offer_releases(&self, item: &Item) {
        let (Disposal::Hold(_), Some(report)) = (&item.original, &item.report) else { return };
        let offers = review::offered(report).into_iter().map(|encoding| encoding.name());
        let made = Dir::open(&self.folder.release).and_then(|release| {
            offers
                .chain([DETECT_AGAIN])
                .try_for_each(|name| release.make_folders(name.as_ref()).map(drop))
        });
        if let Err(error) = made {
            tracing::warn!(folder = self.folder.name, "{}: {error}", self.folder.name);
        }
    }
}

/// The item for `attempt`, if its file is unreadable.
pub fn plan_unreadable(
    folder: &Folder,
    places: &Destinations,
    slot: usize,
    Attempt { spot, stamp, fate, .. }: &Attempt,
) -> io::Result<Option<Item>> {
    let Fate::Unreadable(message) = fate else { return Ok(None) };
    let name = spot.path_below_input();
    let mut subject = Subject::new(folder, spot.origin, name.to_owned());
    subject.stamp = Some(stamp.to_string());
    let outcome = Outcome::unread(stamp.size, Reason::new(ReasonCode::Unreadable, message));
    let mut item =
        Planner { folder, places, subject: &subject }.plan(slot, outcome, Duration::ZERO)?;
    if let Some(report) = &mut item.report {
        report.source.path = spot.shown(folder).as_path().into();
    }
    Ok(Some(item))
}

/// Stages the item's report, and its review page if it is held, under the names that `name` gives.
pub fn stage_records(
    places: &Destinations,
    item: &Item,
    name: impl Fn(Staged) -> PathBuf,
    mode: u32,
    unsynced: &mut Unsynced,
) -> io::Result<()> {
    let Some(report) = &item.report else { return Ok(()) };
    let text = |text: String| move |mut file: &File| file.write_all(text.as_bytes());
    if let Disposal::Hold(path) = &item.original {
        places.held.write(&name(Staged::Page), path, mode, unsynced, text(review::page(report)))?;
    }
    let json = text(report.to_json());
    places.reports.write(&name(Staged::Report), &item.report_path, mode, unsynced, json)
}
