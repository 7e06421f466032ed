//! The protocol that takes a batch of files from their folder to their outcomes.
//!
//! Until step 4, nothing has happened that a reader of the destinations could see, so after a crash
//! the claimed files are simply set aside to be claimed again. From step 4 on, the plan is on disk
//! and each step is a rename that can tell whether it was done, so recovery repeats them. Hence no
//! file is lost, and none is delivered twice.

mod claim;
mod notices;
mod planner;
mod preview;
mod publish;
mod source;
mod stage;
mod subject;
mod suspects;
mod workspace;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

pub use notices::{Notice, give_notices};
pub use preview::preview;

use super::area::{Area, Part};
use super::destination::{Destination, Destinations};
use super::disk::Unsynced;
use super::plan::Item;
use super::spot::{Attempt, Fate, Origin, Spot};
use crate::config::Folder;
use crate::report::Report;
use claim::Claims;
use subject::Subjects;
use workspace::Workspace;

/// A batch's place in the worker pool. It is dropped once the batch only has the disk to wait for.
pub trait Turn: Send {
    /// How many threads a conversion may use.
    fn threads(&self) -> usize;
    /// Lets whoever waits for a worker go first.
    fn give_way(&mut self);
}

/// What came of some batches.
#[derive(Debug, Default)]
pub struct Results {
    /// The reports that were published.
    pub reports: Vec<Report>,
    /// Each left work that a later [`recover`] must finish.
    pub errors: Vec<io::Error>,
}

struct Batch<'a> {
    folder: &'a Folder,
    work: Workspace,
    places: Destinations,
    unsynced: Unsynced,
    plan: Vec<Item>,
    /// The slots that were taken out of the plan after the commit, each with its cause.
    withdrawn: Vec<(usize, Fate)>,
    /// Whether it is another batch's leavings, of which any step may have been done.
    is_adopted: bool,
}

impl Batch<'_> {
    fn process(
        &mut self,
        attempts: &mut [Attempt],
        mut turn: impl Turn,
        cancel: &AtomicBool,
        published: &mut Vec<Report>,
    ) -> io::Result<()> {
        // While nothing can be delivered, the files are better left where their senders put them.
        self.places.output.root()?.check_writable()?;
        self.places.reports.root()?.check_writable()?;
        let claims = Claims::new(self.folder, &self.work.area, attempts)?;
        let mut subjects = Subjects::new(self.folder, attempts)?;
        for (slot, attempt) in attempts.iter_mut().enumerate() {
            if cancel.load(Ordering::Relaxed) {
                break;
            }
            // 1. Claim the file, by renaming it into the work area: one daemon wins.
            let claim = claims.claim(attempt, &self.work, &mut self.unsynced);
            // 2. Convert it, stage its output and report, and check that it was not disturbed.
            let staged =
                claim.and_then(|claim| self.stage(slot, claim, &mut subjects, &mut turn, cancel));
            attempt.fate = staged.err().unwrap_or(Fate::Handled);
        }
        drop(turn);
        suspects::note(&self.work.lock, None)?;
        self.commit_and_publish(published)
    }

    fn commit_and_publish(&mut self, published: &mut Vec<Report>) -> io::Result<()> {
        if self.plan.is_empty() {
            return Ok(());
        }
        // 3. Make the originals, the staged files and the plan durable.
        self.work.draft(&self.plan, &mut self.unsynced)?;
        self.unsynced.sync()?;
        // 4. Commit, by giving the plan its name.
        self.work.commit()?;
        self.roll_forward(published)
    }

    fn roll_forward(&mut self, published: &mut Vec<Report>) -> io::Result<()> {
        // 5. Publish the outputs. They are durable before any original goes or any report shows.
        self.publish_outputs()?;
        self.unsynced.sync()?;
        // 6. Archive, hold or delete the originals.
        let stuck = self.dispose_of_originals()?;
        // 7. Publish the reports, last of all: whoever sees one finds everything that it names.
        let reported = self.publish_reports(&stuck, published);
        self.unsynced.sync()?;
        stuck.into_iter().next().map_or(reported, |(_, error)| Err(error))?;
        // 8. Retire the plan, or pass it on to `exec`.
        let has_exec = |item: &Item| !self.folder.handling_for(&item.name).exec.is_empty();
        self.work.retire_plan(self.plan.iter().any(has_exec))
    }

    /// 9. Clear the stages, set aside whatever is still claimed, and let go. A batch that could not
    ///    finish its plan lets go of everything as it is, to be adopted.
    fn end(self) -> io::Result<()> {
        if self.work.is_committed()? {
            return Ok(());
        }
        for place in self.places.all() {
            // Only the lock leads to the stage, so the stage must not outlast it.
            if place.remove_stage()? && !self.work.shares_journal(place.root()?) {
                place.root()?.sync()?;
            }
        }
        self.work.dissolve()
    }
}

/// Takes a batch of files, all of one origin, through the protocol, and fills in their fates.
pub fn run(
    folder: &Folder,
    attempts: &mut [Attempt],
    turn: impl Turn,
    cancel: &AtomicBool,
) -> Results {
    let mut results = Results::default();
    let Some(origin) = attempts.first().map(|attempt| attempt.spot.origin) else { return results };
    match Batch::begin(folder, origin) {
        Ok(mut batch) => {
            let done = batch.process(attempts, turn, cancel, &mut results.reports);
            batch.conclude(attempts, done, &mut results);
        }
        Err(error) => {
            drop(turn);
            let fate = claim::fate_without_workspace(origin, error);
            attempts.iter_mut().for_each(|attempt| attempt.fate = fate.clone());
        }
    }
    report_unreadable(folder, attempts, &mut results);
    results
}

/// Adopts each batch that nobody holds: finishes it if it was committed, and else undoes it.
pub fn recover(folder: &Folder) -> Results {
    let mut results = Results::default();
    for origin in Origin::ALL {
        let workspaces = Workspace::abandoned(origin.work(folder));
        for work in workspaces.map_err(|error| results.errors.push(error)).into_iter().flatten() {
            let adopt = |work| {
                let mut batch = Batch::new(folder, work);
                match batch.work.committed_plan()? {
                    Some(plan) => {
                        batch.resume(plan)?;
                        batch.roll_forward(&mut results.reports)?;
                    }
                    None => suspects::count_crash(&batch.work.area, &batch.work.lock)?,
                }
                batch.end()
            };
            let adopted = work.and_then(adopt);
            results.errors.extend(adopted.err());
        }
    }
    results
}

/// Removes the work areas that hold nothing, so that a folder at rest shows nothing of ours.
pub fn close(folder: &Folder) -> io::Result<()> {
    for origin in Origin::ALL {
        if let Some(area) = Area::find(origin.work(folder))? {
            workspace::prune_set_aside(&area)?;
            area.remove_if_empty()?;
        }
    }
    Ok(())
}

/// Files that cannot be claimed get their reports as kept originals do: from the reports' side.
fn report_unreadable(folder: &Folder, attempts: &mut [Attempt], results: &mut Results) {
    let is_unreadable = |attempt: &&mut Attempt| matches!(attempt.fate, Fate::Unreadable(_));
    let mut unreadable: Vec<_> = attempts.iter_mut().filter(is_unreadable).collect();
    if unreadable.is_empty() {
        return;
    }
    let reported = Batch::begin(folder, Origin::Kept).and_then(|mut batch| {
        let staged = batch.stage_unreadable(&unreadable);
        let done = staged.and_then(|_locks| batch.commit_and_publish(&mut results.reports));
        done.and(batch.end())
    });
    if let Err(error) = reported {
        unreadable.iter_mut().for_each(|attempt| attempt.fate = Fate::Failed(error.to_string()));
        results.errors.push(error);
    }
}

impl<'a> Batch<'a> {
    fn new(folder: &'a Folder, work: Workspace) -> Self {
        let (places, unsynced) = (Destinations::new(folder, work.id()), Unsynced::default());
        Self {
            folder,
            work,
            places,
            unsynced,
            plan: Vec::new(),
            withdrawn: Vec::new(),
            is_adopted: false,
        }
    }

    fn begin(folder: &'a Folder, origin: Origin) -> io::Result<Self> {
        let batch = Self::new(folder, Workspace::begin(origin.work(folder))?);
        // Only the lock leads to the stages, so none may reach a disk before it does.
        let is_apart =
            |place: &Destination| place.root().is_ok_and(|root| !batch.work.shares_journal(root));
        if batch.places.all().into_iter().any(is_apart) {
            batch.work.sync()?;
        }
        Ok(batch)
    }

    /// Ends the batch, and corrects the fates that steps 3 to 9 have changed.
    fn conclude(mut self, attempts: &mut [Attempt], done: io::Result<()>, results: &mut Results) {
        for (slot, fate) in self.withdrawn.drain(..) {
            attempts[slot].fate = fate;
        }
        let again = Part::Again.path(self.work.id());
        for attempt in attempts.iter_mut() {
            if let (Err(error), Fate::Handled | Fate::Postponed) = (&done, &attempt.fate) {
                attempt.fate = Fate::Failed(error.to_string());
            }
            let Spot { origin, .. } = attempt.spot;
            let is_left = attempt.is_claimed && attempt.fate != Fate::Handled;
            attempt.set_aside =
                is_left.then(|| Spot { origin, path: again.join(attempt.spot.name()).into() });
        }
        results.errors.extend(done.and(self.end()).err());
    }
}
