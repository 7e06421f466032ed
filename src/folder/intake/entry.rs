//! What the queue knows of one file.

use std::time::Instant;

use crate::folder::disk::Stamp;

/// A batch of small files ends at this size, and a file of this size is a batch by itself.
pub const MOST_BYTES: u64 = 8 << 20;

/// Small and large files queue apart, so that no small one waits for a large one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Small,
    Large,
}

impl Lane {
    pub const ALL: [Self; 2] = [Self::Small, Self::Large];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Due(Instant),
    /// In a batch. A sighting of another version meanwhile calls for another attempt.
    Taken {
        was_sighted: bool,
    },
    Unmarked,
    /// Until the next scan: a permission can come with no change to the file.
    Unreadable,
    /// Until it changes: a kept original that has had its outcome, or a file that was refused.
    Done,
}

#[derive(Debug)]
pub struct Entry {
    pub stamp: Stamp,
    /// When that stamp was first seen.
    pub since: Instant,
    /// When the file began to wait.
    pub arrived: Instant,
    pub state: State,
    pub failures: u8,
    was_refused: bool,
    /// Whether it has been seen since the last scan began.
    pub is_present: bool,
}

impl Entry {
    pub fn new(stamp: Stamp, now: Instant) -> Self {
        let state = State::Done;
        Self {
            stamp,
            since: now,
            arrived: now,
            state,
            failures: 0,
            was_refused: false,
            is_present: true,
        }
    }

    pub fn lane(&self) -> Lane {
        if self.stamp.size < MOST_BYTES { Lane::Small } else { Lane::Large }
    }

    /// Says whether this is the first time.
    pub fn refuse(&mut self) -> bool {
        self.state = State::Done;
        !std::mem::replace(&mut self.was_refused, true)
    }
}
