//! One hot folder on disk.
//!
//! A [`scan`] sights files, the [`Queue`] says when each is worth an attempt, and [`run`] takes a
//! batch of them through the crash-safe protocol, which `batch/mod.rs` lays out step by step.
//! Everything here is synchronous: `daemon` decides what runs when.

mod area;
mod batch;
mod destination;
mod disk;
mod held;
mod intake;
mod names;
mod plan;
mod presence;
mod records;
mod spot;
mod status;

pub use batch::{Notice, Results, Turn, close, give_notices, preview, recover, run};
pub use held::{HeldFile, held_files, release, review_held};
pub use intake::{Lane, Observer, Queue, Sighting, Survey, back_off, look, missing_folders, scan};
pub use presence::{Condition, Presence, is_served};
pub use spot::{Attempt, Fate, Origin, Spot};
pub use status::{Backlog, Status, Totals, status};
