//! The bounded pool of workers that all folders share.
//!
//! Turns are given in the order in which they were asked for, and a folder asks for one at a time,
//! so no flood starves another folder. A long conversion queues again every few milliseconds, so no
//! small file waits for it, even in a pool of one.

use std::num::NonZeroUsize;
use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::folder::{self, Lane};

/// A conversion has no use for more.
const MOST_THREADS: usize = 4;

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
        Turn { workers, _large_file: large_file, runtime: Handle::current() }
    }
}

/// Some workers, until it is dropped.
pub struct Turn {
    workers: OwnedSemaphorePermit,
    _large_file: Option<OwnedSemaphorePermit>,
    runtime: Handle,
}

impl folder::Turn for Turn {
    fn threads(&self) -> usize {
        self.workers.num_permits()
    }

    fn give_way(&mut self) {
        let count = self.workers.num_permits();
        drop(self.workers.split(count));
        self.workers = self.runtime.block_on(acquire(self.workers.semaphore(), count as u32));
    }
}

async fn acquire(semaphore: &Arc<Semaphore>, count: u32) -> OwnedSemaphorePermit {
    semaphore.clone().acquire_many_owned(count).await.expect("the pool is never closed")
}
