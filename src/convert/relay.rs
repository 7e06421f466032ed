//! Runs chunks through a row of stages, on one thread or several.
//!
//! Each thread carries its own chunk through every stage, so the chunk stays in that core's cache.
//! A stage takes the chunks strictly in order, so it may keep state as if there were one thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity};

/// Does its part to one chunk.
pub type Stage<'a, T, E> = Box<dyn FnMut(&mut T) -> Result<(), E> + Send + 'a>;

/// Waking a sleeping thread takes about as long as a stage, so a waiting one stays awake this long.
const PATIENCE: Duration = Duration::from_micros(300);

/// Sends `chunks` chunks through `stages`, and stops at the first error.
pub fn run<T: Default, E: Send>(
    stages: Vec<Stage<T, E>>,
    chunks: u64,
    threads: usize,
) -> Result<(), E> {
    let relay = Relay {
        gates: stages.into_iter().map(Gate::new).collect(),
        chunks,
        next_chunk: AtomicU64::new(0),
        stopped: AtomicBool::new(false),
        sleepers: Mutex::new(0),
        progress: Condvar::new(),
    };
    thread::scope(|scope| {
        // A helper that cannot be started only costs time.
        let (relay, own_core) = (&relay, sched_getcpu());
        let help = move || {
            let _ = leave_core(own_core);
            relay.carry()
        };
        let spawn = |_| {
            let helper = thread::Builder::new().spawn_scoped(scope, help).ok();
            thread::yield_now();
            helper
        };
        let helpers: Vec<_> = (1..chunks.min(threads as u64)).filter_map(spawn).collect();
        let own = relay.carry();
        let joined = helpers.into_iter().map(|helper| helper.join());
        joined
            .map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .fold(own, Result::and)
    })
}

/// Moves this thread off `core` if it is there, and leaves it free to go anywhere again.
///
/// Linux often starts a thread on its parent's core, and as the two take turns, it may leave them
/// there for most of a file.
fn leave_core(core: usize) -> rustix::io::Result<()> {
    if sched_getcpu() != core {
        return Ok(());
    }
    let allowed = sched_getaffinity(None)?;
    let mut others = allowed;
    others.unset(core);
    sched_setaffinity(None, &others)?;
    sched_setaffinity(None, &allowed)
}

struct Gate<'a, T, E> {
    /// The number of the one chunk that may enter.
    turn: AtomicU64,
    stage: Mutex<Stage<'a, T, E>>,
}

impl<'a, T, E> Gate<'a, T, E> {
    fn new(stage: Stage<'a, T, E>) -> Self {
        Self { turn: AtomicU64::new(0), stage: Mutex::new(stage) }
    }
}

struct Relay<'a, T, E> {
    gates: Vec<Gate<'a, T, E>>,
    chunks: u64,
    next_chunk: AtomicU64,
    stopped: AtomicBool,
    sleepers: Mutex<usize>,
    progress: Condvar,
}

impl<T: Default, E> Relay<'_, T, E> {
    fn carry(&self) -> Result<(), E> {
        let unfinished = StopOnDrop(self);
        let mut chunk = T::default();
        loop {
            let number = self.next_chunk.fetch_add(1, Ordering::Relaxed);
            if number >= self.chunks {
                std::mem::forget(unfinished);
                return Ok(());
            }
            for gate in &self.gates {
                if !self.wait_until(|| gate.turn.load(Ordering::Acquire) == number) {
                    return Ok(());
                }
                gate.stage.lock().unwrap_or_else(PoisonError::into_inner)(&mut chunk)?;
                gate.turn.store(number + 1, Ordering::Release);
                self.wake_sleepers();
            }
        }
    }
}

impl<T, E> Relay<'_, T, E> {
    /// False if another thread has stopped the run.
    fn wait_until(&self, ready: impl Fn() -> bool) -> bool {
        let stopped = || self.stopped.load(Ordering::Acquire);
        let waiting = || !ready() && !stopped();
        if waiting() {
            let since = Instant::now();
            while waiting() && since.elapsed() < PATIENCE {
                thread::yield_now();
            }
            let mut sleepers = self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
            *sleepers += 1;
            let woken = self.progress.wait_while(sleepers, |_| waiting());
            *woken.unwrap_or_else(PoisonError::into_inner) -= 1;
        }
        !stopped()
    }

    fn wake_sleepers(&self) {
        if *self.sleepers.lock().unwrap_or_else(PoisonError::into_inner) > 0 {
            self.progress.notify_all();
        }
    }
}

/// After an error or a panic, the others must not wait for this thread's chunk.
struct StopOnDrop<'r, 'a, T, E>(&'r Relay<'a, T, E>);

impl<T, E> Drop for StopOnDrop<'_, '_, T, E> {
    fn drop(&mut self) {
        self.0.stopped.store(true, Ordering::Release);
        self.0.wake_sleepers();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbering<'a>() -> Stage<'a, u64, u64> {
        let mut numbers = 0..;
        Box::new(move |chunk| {
            *chunk = numbers.next().unwrap();
            Ok(())
        })
    }

    #[test]
    fn every_stage_sees_the_chunks_in_order() {
        let mut seen = Vec::new();
        let record = Box::new(|chunk: &mut u64| {
            seen.push(*chunk);
            Ok(())
        });
        run(vec![numbering(), record], 500, 4).unwrap();
        assert_eq!(seen, (0..500).collect::<Vec<_>>());
    }

    #[test]
    fn an_error_stops_every_thread() {
        let fail = Box::new(|chunk: &mut u64| if *chunk == 7 { Err(7) } else { Ok(()) });
        assert_eq!(run(vec![numbering(), fail], u64::MAX, 4), Err(7));
    }

    #[test]
    #[should_panic(expected = "broken stage")]
    fn a_panic_stops_every_thread() {
        let fail =
            Box::new(|chunk: &mut u64| if *chunk == 7 { panic!("broken stage") } else { Ok(()) });
        let _ = run(vec![numbering(), fail], u64::MAX, 4);
    }
}
