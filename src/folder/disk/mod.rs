//! The file-system operations that the rest of `folder` is written in.

mod bytes;
mod dir;
mod medium;
mod stamp;
mod sync;
mod sys;
mod walk;

pub use bytes::{copy, has_digest, have_same_bytes, mode_after};
pub use dir::{Dir, Replace, is_absent, kind_of, open_once};
pub use medium::Medium;
pub use stamp::{Content, Stamp, ctime};
pub use sync::Unsynced;
pub use sys::{Lease, lease_is_intact, lock_byte, take_lease};
pub use walk::{Step, is_hidden};
