//! A dry run: the steps that only read.

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::planner::Planner;
use super::subject::Subjects;
use super::{Results, Turn, claim, stage};
use crate::config::Folder;
use crate::folder::destination::Destinations;
use crate::folder::disk::Dir;
use crate::folder::spot::{Attempt, Fate};

/// As [`run`](super::run), but it changes nothing: the reports are those that would be published.
pub fn preview(
    folder: &Folder,
    attempts: &mut [Attempt],
    mut turn: impl Turn,
    cancel: &AtomicBool,
) -> Results {
    let mut results = Results::default();
    let places = Destinations::new(folder, "");
    let mut subjects = match Subjects::new(folder, attempts) {
        Ok(subjects) => subjects,
        Err(error) => {
            attempts.iter_mut().for_each(|attempt| attempt.fate = Fate::Failed(error.to_string()));
            return results;
        }
    };
    for (slot, attempt) in attempts.iter_mut().enumerate() {
        let mut plan = || {
            let tree = Dir::open(attempt.spot.origin.tree(folder))?;
            let source = claim::inspect(folder, &tree, attempt)?;
            let subject = subjects.identify(&attempt.spot, &source, &places)?;
            let start = Instant::now();
            let outcome = subject.convert(&source, io::sink(), &mut turn, cancel)?;
            Ok(Planner { folder, places: &places, subject: &subject }.plan(
                slot,
                outcome,
                start.elapsed(),
            )?)
        };
        let (fate, item) = match plan() {
            Ok(item) => (Fate::Handled, Some(item)),
            Err(fate) => (fate, None),
        };
        attempt.fate = fate;
        let item = item.or_else(|| stage::plan_unreadable(folder, &places, slot, attempt).ok()?);
        results.reports.extend(item.and_then(|item| item.report));
    }
    results
}
