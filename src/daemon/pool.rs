//! The bounded pool of workers that all folders share.
//!
//! Turns are given in the order in which they were asked for, and a folder asks for one at a time,
//! so no flood starves another folder. A long conversion queues again every few milliseconds, so no
//! small file waits for it, even in a pool of one.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::convert::MOST_THREADS;
use crate::folder::{self, Lane};

/// Far longer than a batch of small files takes, or a slice of a large one.
const STALL: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Pool {
    size: NonZeroUsize,
    workers: Arc<Semaphore>,
    /// Bounds the large files that are under way, and so their memory.
    large_files: Arc<Semaphore>,
}

impl Pool {
    pub fn new(size: NonZeroUsize) -> Self {
        let semaphore = || Arc::new(Semaphore::new(size.get().min(Semaphore::MAX_PERMITS)));
        Self { size, workers: semaphore(), large_files: semaphore() }
    }

    pub fn workers(&self) -> NonZeroUsize {
        self.size
    }

    /// Waits for a worker. A large file also gets those that are idle.
    pub async fn turn(self, lane: Lane) -> Turn {
        let (large_file, most_threads) = match lane {
            Lane::Small => (None, 1),
            Lane::Large => (Some(acquire(&self.large_files, 1).await), MOST_THREADS),
        };
        let mut workers = acquire(&self.workers, 1).await;
        while workers.num_permits() < most_threads
            && let Ok(idle) = self.workers.clone().try_acquire_owned()
        {
            workers.merge(idle);
        }
        let threads = workers.num_permits();
        let seats =
            Arc::new(Mutex::new(Seats { workers: Some(workers), large_file, has_moved: false }));
        tokio::spawn(free_if_stalled(Arc::downgrade(&seats)));
        Turn { seats, threads, pool: self.workers, runtime: Handle::current() }
    }
}

/// Some workers, until it is dropped.
pub struct Turn {
    seats: Arc<Mutex<Seats>>,
    threads: usize,
    pool: Arc<Semaphore>,
    runtime: Handle,
}

/// What a turn takes up in the pool.
struct Seats {
    /// `None` while it queues again, or has stalled.
    workers: Option<OwnedSemaphorePermit>,
    large_file: Option<OwnedSemaphorePermit>,
    has_moved: bool,
}

impl folder::Turn for Turn {
    fn threads(&self) -> usize {
        self.threads
    }

    fn give_way(&mut self) {
        lock(&self.seats).workers = None;
        let workers = self.runtime.block_on(acquire(&self.pool, self.threads as u32));
        let mut seats = lock(&self.seats);
        (seats.workers, seats.has_moved) = (Some(workers), true);
    }
}

/// A thread that waits on a dead mount uses no core, and must not keep other folders waiting too.
async fn free_if_stalled(seats: Weak<Mutex<Seats>>) {
    loop {
        tokio::time::sleep(STALL).await;
        let Some(seats) = seats.upgrade() else { return };
        let mut seats = lock(&seats);
        if !std::mem::take(&mut seats.has_moved) && seats.workers.take().is_some() {
            seats.large_file = None;
        }
    }
}

fn lock(seats: &Mutex<Seats>) -> MutexGuard<'_, Seats> {
    seats.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn acquire(semaphore: &Arc<Semaphore>, count: u32) -> OwnedSemaphorePermit {
    semaphore.clone().acquire_many_owned(count).await.expect("the pool is never closed")
}
