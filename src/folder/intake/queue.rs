//! The files that have been sighted, and when each is due for an attempt. It does no I/O.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::entry::{Entry, Lane, MOST_BYTES, State};
use super::{Sighting, Standing};
use crate::folder::spot::{Attempt, Fate, Spot};

const MOST_FILES: usize = 256;
/// Beyond this many, files are left to a later scan, so that no backlog outgrows the memory.
const MOST_DUE: usize = 100_000;
const SOON: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// How long to wait after this many failures in a row.
pub fn back_off(failures: u8) -> Duration {
    (Duration::from_millis(250) * (1 << failures.min(8))).min(LONGEST_PAUSE)
}

/// One folder's waiting files.
#[derive(Default)]
pub struct Queue {
    /// Boxed, since a table is half empty after it grows.
    entries: HashMap<Spot, Box<Entry>>,
    /// By lane. An element counts only while its entry is due at that very time.
    due: [BinaryHeap<Reverse<(Instant, Spot)>>; 2],
    /// Two files of one name are never in batches at once, so that they end in order.
    taken_names: HashSet<PathBuf>,
    /// If outputs overwrite each other, a file also waits for a set-aside one of its name.
    set_aside: Option<HashMap<PathBuf, Spot>>,
    errors: HashMap<Spot, String>,
    /// How many files found no room since the last scan began, and while that runs, before it.
    left_out: usize,
    left_out_before: usize,
}

impl Queue {
    pub fn new(overwrites: bool) -> Self {
        Self { set_aside: overwrites.then(HashMap::new), ..Self::default() }
    }

    /// Takes in a sighting. Returns why the file is refused, the first time that it is.
    pub fn see(&mut self, sighting: &Sighting, now: Instant) -> Option<&'static str> {
        let Sighting { spot, stamp, standing, .. } = sighting;
        let is_full = self.due_count() >= MOST_DUE;
        let known = self.entries.get_mut(spot);
        let is_new = known.as_ref().is_none_or(|entry| entry.stamp != *stamp);
        let entry = match known {
            Some(entry) => entry,
            None if is_full && matches!(standing, Standing::Waiting(_)) && !spot.is_set_aside() => {
                self.left_out += 1;
                return None;
            }
            None => self.insert(spot.clone(), Box::new(Entry::new(*stamp, now))),
        };
        let is_by_scan = !std::mem::replace(&mut entry.is_present, true);
        if is_new {
            (entry.stamp, entry.since) = (*stamp, now);
        }
        match (entry.state, *standing) {
            (State::Taken { .. }, _) if is_new => entry.state = State::Taken { was_sighted: true },
            (State::Taken { .. }, _) => {}
            (State::Done | State::Due(_), Standing::Waiting(_)) if !is_new => {}
            (State::Unreadable, Standing::Waiting(_)) if !is_new && !is_by_scan => {}
            (state, Standing::Waiting(stillness)) => {
                if state == State::Done {
                    entry.arrived = now;
                }
                let due = later(entry.since, stillness);
                self.schedule(spot, due);
            }
            (_, Standing::Unmarked) => entry.state = State::Unmarked,
            (_, Standing::Refused(why)) => return entry.refuse().then_some(why),
        }
        None
    }

    /// Whether there is room again for files that were left out.
    pub fn calls_for_scan(&self) -> bool {
        self.left_out > 0 && self.due_count() < MOST_DUE / 2
    }

    pub fn begin_scan(&mut self) {
        self.left_out_before = std::mem::take(&mut self.left_out);
        self.entries.values_mut().for_each(|entry| entry.is_present = false);
    }

    /// Forgets the files that a whole scan did not see. Those that are due get their attempt anyway.
    pub fn end_scan(&mut self) {
        self.left_out_before = 0;
        self.entries.retain(|_, entry| {
            entry.is_present || matches!(entry.state, State::Due(_) | State::Taken { .. })
        });
        self.errors.retain(|spot, _| self.entries.contains_key(spot));
        if let Some(set_aside) = &mut self.set_aside {
            set_aside.retain(|_, spot| self.entries.contains_key(spot));
        }
        self.entries.shrink_to(2 * self.entries.len());
        self.due.iter_mut().for_each(|due| due.shrink_to(2 * due.len()));
    }

    /// When the lane's next file is due.
    pub fn next_due(&mut self, lane: Lane) -> Option<Instant> {
        let due = &mut self.due[lane as usize];
        loop {
            let Reverse((time, spot)) = due.peek()?;
            match self.entries.get(spot) {
                Some(entry) if entry.state == State::Due(*time) && entry.lane() == lane => {
                    return Some(*time);
                }
                _ => due.pop(),
            };
        }
    }

    /// A batch of what is due now, all of one origin. It never waits to fill one.
    pub fn take(&mut self, lane: Lane, now: Instant) -> Vec<Attempt> {
        let (mut batch, mut bytes) = (Vec::<Attempt>::new(), 0);
        let mut of_other_origins = Vec::new();
        while batch.len() + of_other_origins.len() < MOST_FILES
            && bytes < MOST_BYTES
            && self.next_due(lane).is_some_and(|due| due <= now)
            && let Some(Reverse((due, spot))) = self.due[lane as usize].pop()
        {
            if batch.first().is_some_and(|first| first.spot.origin != spot.origin) {
                of_other_origins.push(Reverse((due, spot)));
            } else if self.follows_another(&spot) {
                self.poll(&spot, now);
            } else if let Some(entry) = self.entries.get_mut(&spot) {
                entry.state = State::Taken { was_sighted: false };
                bytes += entry.stamp.size;
                self.taken_names.insert(spot.name().to_owned());
                batch.push(Attempt::new(spot, entry.stamp, entry.since));
            }
        }
        self.due[lane as usize].extend(of_other_origins);
        batch
    }

    /// Takes in what came of an attempt. Returns when the file began to wait, and whether this fate
    /// is news: the first refusal, or the first of some failures.
    pub fn settle(&mut self, attempt: &Attempt, now: Instant) -> (Instant, bool) {
        self.taken_names.remove(attempt.spot.name());
        let last_error = self.errors.remove(&attempt.spot);
        let Some(mut entry) = self.entries.remove(&attempt.spot) else { return (now, false) };
        let was_sighted = entry.state == State::Taken { was_sighted: true };
        let has_left = attempt.is_claimed || attempt.fate == Fate::Gone;
        if was_sighted && has_left {
            self.insert(attempt.spot.clone(), Box::new(Entry::new(entry.stamp, now)));
            self.schedule(&attempt.spot, now);
        }
        let arrived = entry.arrived;
        let spot = match &attempt.set_aside {
            Some(spot) => spot,
            None if has_left => return (arrived, false),
            None => &attempt.spot,
        };
        (entry.stamp, entry.since, entry.is_present) = (attempt.stamp, attempt.since, true);
        let is_first_failure = matches!(attempt.fate, Fate::Failed(_)) && entry.failures == 0;
        match attempt.fate {
            Fate::Failed(_) => entry.failures = entry.failures.saturating_add(1),
            // The claim's own rename makes a file settle anew before each retry.
            Fate::Unsettled(_) | Fate::Busy | Fate::Postponed => {
                self.errors.extend(last_error.map(|error| (spot.clone(), error)));
            }
            _ => entry.failures = 0,
        }
        let entry = self.insert(spot.clone(), entry);
        match &attempt.fate {
            Fate::Failed(error) => {
                let due = now + back_off(entry.failures);
                self.errors.insert(spot.clone(), error.clone());
                self.schedule(spot, due);
            }
            _ if was_sighted && !has_left => self.schedule(spot, now),
            Fate::Unsettled(stillness) => self.schedule(spot, later(attempt.since, *stillness)),
            Fate::Busy | Fate::Postponed | Fate::Gone => self.poll(spot, now),
            Fate::Unreadable(_) => entry.state = State::Unreadable,
            Fate::Refused(_) => return (arrived, entry.refuse()),
            Fate::Handled | Fate::Known => entry.state = State::Done,
        }
        (arrived, is_first_failure)
    }

    /// Makes no more attempts on a file.
    pub fn give_up(&mut self, attempt: &Attempt) {
        self.entries.remove(attempt.set_aside.as_ref().unwrap_or(&attempt.spot));
    }

    /// How many files wait, and since when the oldest has.
    pub fn backlog(&self) -> (usize, Option<Instant>) {
        let waiting = || self.entries.values().filter(|entry| entry.state != State::Done);
        let left_out = self.left_out.max(self.left_out_before);
        (waiting().count() + left_out, waiting().map(|entry| entry.arrived).min())
    }

    /// The last error of each file that is being retried.
    pub fn errors(&self) -> impl Iterator<Item = &String> {
        self.errors.values()
    }

    fn due_count(&self) -> usize {
        self.due.iter().map(BinaryHeap::len).sum()
    }

    fn insert(&mut self, spot: Spot, entry: Box<Entry>) -> &mut Entry {
        if let Some(set_aside) = self.set_aside.as_mut().filter(|_| spot.is_set_aside()) {
            set_aside.insert(spot.name().to_owned(), spot.clone());
        }
        self.entries.entry(spot).insert_entry(entry).into_mut()
    }

    fn schedule(&mut self, spot: &Spot, due: Instant) {
        if let Some(entry) = self.entries.get_mut(spot) {
            entry.state = State::Due(due);
            self.due[entry.lane() as usize].push(Reverse((due, spot.clone())));
        }
    }

    /// No event need come when a file is free, so it is tried ever less often while it stands still.
    fn poll(&mut self, spot: &Spot, now: Instant) {
        let stood = self.entries.get(spot).map_or(SOON, |entry| now - entry.since);
        self.schedule(spot, now + (stood / 4).clamp(SOON, Duration::from_secs(2)));
    }

    fn follows_another(&self, spot: &Spot) -> bool {
        let older = self.set_aside.as_ref().and_then(|set_aside| set_aside.get(spot.name()));
        let is_due =
            |older| matches!(self.entries.get(older).map(|it| it.state), Some(State::Due(_)));
        self.taken_names.contains(spot.name())
            || (!spot.is_set_aside() && older.is_some_and(is_due))
    }
}

/// A settle time can be set so long that the clock would overflow.
fn later(time: Instant, wait: Duration) -> Instant {
    time + wait.min(Duration::from_secs(u32::MAX.into()))
}

#[cfg(test)]
#[path = "queue_tests.rs"]
mod tests;
