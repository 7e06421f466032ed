//! What shows that a file is complete.

use std::time::Duration;

use crate::config::Folder;
use crate::folder::spot::{Origin, Spot};
use crate::settings::Ready;

const SETTLE: Duration = Duration::from_secs(2);
/// Where we cannot ask whether a writer has the file open.
const LONG_SETTLE: Duration = Duration::from_secs(30);
/// Many senders make an empty file first, and fill it much later.
const EMPTY_FACTOR: u32 = 10;
/// A new file shows in its folder a moment before its maker counts as a writer.
const BIRTH: Duration = Duration::from_millis(100);

/// Whether the file waits for `NAME.done`.
pub fn needs_marker(folder: &Folder, spot: &Spot) -> bool {
    spot.origin != Origin::Release
        && !spot.is_set_aside()
        && folder.handling_for(&spot.path).ready == Ready::Marker
}

/// How long a file must have stood still.
pub fn stillness(folder: &Folder, spot: &Spot, size: u64, sees_writers: bool) -> Duration {
    let handling = folder.handling_for(spot.path_below_input());
    let is_vouched_for = match (handling.ready, spot.origin) {
        // A drag into `release/` may be a copy, and a marker that stays outlives its upload.
        (Ready::Settle, _) | (_, Origin::Release) | (Ready::Marker, Origin::Kept) => false,
        (Ready::Marker, Origin::Input) => sees_writers || !spot.is_set_aside(),
        (Ready::Rename, _) => sees_writers,
    };
    let settle = handling.settle.unwrap_or(if sees_writers { SETTLE } else { LONG_SETTLE });
    match (is_vouched_for, size) {
        (true, 0) => BIRTH,
        (true, _) => Duration::ZERO,
        (false, 0) => settle.saturating_mul(EMPTY_FACTOR),
        (false, _) => settle,
    }
}
