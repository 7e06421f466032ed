//! Finds and repairs UTF-8 that was encoded twice.
//!
//! Such text was read in a single-byte encoding and saved as UTF-8 again, so that `ü` became `Ã¼`.
//! Sound text can look the same: the end of `“AMANHÃ”` would restore to `Ô`. So a sequence is
//! either evident damage or doubtful. [`Watch`] reports only the evident ones, and [`Repair`] takes
//! a doubtful one only in their company.

mod evidence;
mod repair;
mod sequence;
mod watch;

pub use repair::Repair;
pub use watch::Watch;

pub(crate) use sequence::Misreading;
