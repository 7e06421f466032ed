//! Finds the files that wait, and says when each is worth an attempt.

mod entry;
mod queue;
mod ready;
mod scan;

pub use entry::Lane;
pub use queue::{Queue, back_off};
pub use ready::{needs_marker, stillness};
pub use scan::{Observer, SECOND_LINK, Sighting, Standing, Survey, look, missing_folders, scan};
