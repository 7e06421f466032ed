//! Drives html5gum, which pulls its input, with chunks that are pushed.
//!
//! html5gum can be stopped between two of its states, and within those that read running text.
//! It is stopped at the first such point within [`RESERVE`] bytes of the input's end, so that no
//! other state finds the input dry. It runs once for each [`BLOCK`] of the page, so that it stops
//! at the same places wherever the chunks are cut.

mod emitter;
mod labels;
mod reader;
mod tokens;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use emitter::Recorder;
use reader::{Dry, Input};
pub(super) use tokens::{Tokens, is_mark, spell};

use super::Trail;
use crate::proof::Failure;

const RESERVE: u64 = 64 << 10;
const BLOCK: u64 = 128 << 10;

pub(super) struct Tokenizer {
    machine: html5gum::Tokenizer<Input, Recorder>,
    supply: Arc<Supply>,
    fed: u64,
}

/// The way to the reader and the emitter, which html5gum owns.
#[derive(Default)]
struct Supply {
    bytes: Mutex<Vec<u8>>,
    /// The offset at which to stop. It is [`u64::MAX`] once all the input is in.
    stop: AtomicU64,
}

/// A name, or a run of white space in a tag, outlasted the [`RESERVE`] before this offset.
pub(super) struct Overrun(u64);

impl Tokenizer {
    pub fn new() -> Self {
        let supply = Arc::<Supply>::default();
        let (input, recorder) = (Input::new(supply.clone()), Recorder::new(supply.clone()));
        Self { machine: html5gum::Tokenizer::new_with_emitter(input, recorder), supply, fed: 0 }
    }

    /// Reads the next chunk, and returns the batches of tokens that are ready.
    pub fn feed(&mut self, text: &str, last: bool) -> Result<Vec<Tokens>, Overrun> {
        let (mut rest, mut batches) = (text.as_bytes(), Vec::new());
        while let Some((block, after)) = rest.split_at_checked((BLOCK - self.fed % BLOCK) as usize)
        {
            self.supply(block);
            batches.push(self.run_until(self.fed - RESERVE)?);
            rest = after;
        }
        self.supply(rest);
        if last {
            batches.push(self.run_until(u64::MAX)?);
        }
        Ok(batches)
    }

    fn supply(&mut self, bytes: &[u8]) {
        self.fed += bytes.len() as u64;
        self.supply.bytes.lock().unwrap_or_else(PoisonError::into_inner).extend(bytes);
    }

    fn run_until(&mut self, stop: u64) -> Result<Tokens, Overrun> {
        self.supply.stop.store(stop, Ordering::Relaxed);
        loop {
            match self.machine.next() {
                Some(Ok(tokens)) => return Ok(tokens),
                // The emitter is asked next, and must hand over what it has.
                Some(Err(Dry::InText)) => self.supply.stop.store(0, Ordering::Relaxed),
                Some(Err(Dry::InMarkup)) | None => return Err(Overrun(self.fed)),
            }
        }
    }
}

impl Overrun {
    pub fn locate(self, trail: &Trail) -> Failure {
        let problem = format!(
            "a name or the like runs on for over {} KiB, which the tokenizer cannot check; \
             set kind to text to convert the file without that check",
            RESERVE >> 10
        );
        Failure::at(trail.position(self.0.saturating_sub(RESERVE)), problem)
    }
}
