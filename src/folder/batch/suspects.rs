//! Finds the file that kills the daemon each time, so that it can be held.
//!
//! A batch notes in its lock file which file it is converting. Whoever adopts a batch with such a
//! note counts a crash against that name, and the count is dropped once a conversion of it ends.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use rustix::fs::OFlags;

use crate::convert::{Reason, ReasonCode};
use crate::folder::area::{Area, Part};
use crate::folder::disk::Dir;
use crate::folder::names;
use crate::folder::spot::{Attempt, Fate};

/// How long a file waits, by its number of crashes; after one more it is held. The other files get
/// through meanwhile, and a daemon that keeps dying of something else does not live to blame it.
const PROBATIONS: [Duration; 5] = [
    Duration::ZERO,
    Duration::ZERO,
    Duration::from_millis(250),
    Duration::from_secs(1),
    Duration::from_secs(3),
];

/// Suspects are converted one at a time, so that the next crash counts against the guilty one alone.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Notes in a batch's lock file that it is converting the file `name`, or none.
pub fn note(lock: &File, name: Option<&Path>) -> io::Result<()> {
    match name {
        Some(name) => lock.write_all_at(&names::hash(name).to_le_bytes(), 0),
        None => lock.set_len(0),
    }
}

/// Counts a crash against the file that an adopted batch's lock file names, if any.
pub fn count_crash(area: &Area, lock: &File) -> io::Result<()> {
    let mut hash = [0; 8];
    if lock.read_at(&mut hash, 0)? == hash.len() {
        note(lock, None)?;
        let name = Part::Crashes.of(&format!("{:016x}", u64::from_le_bytes(hash)));
        if let Some((tally, stat)) = area.dir.open_file(&name, OFlags::RDWR | OFlags::CREATE)? {
            // A hole needs no space, which a full disk would refuse.
            tally.set_len(stat.st_size as u64 + 1)?;
        }
    }
    Ok(())
}

/// The files that have crashes against them.
pub struct Suspects {
    area: Dir,
    ids: Vec<String>,
}

/// One of them, whose turn it is.
pub struct Suspicion {
    area: Dir,
    tally: PathBuf,
    is_guilty: bool,
    _alone: MutexGuard<'static, ()>,
}

impl Suspects {
    pub fn list(area: &Area) -> io::Result<Self> {
        Ok(Self { area: area.dir.clone(), ids: area.ids(Part::Crashes)? })
    }

    /// Fails for a suspect that must wait.
    pub fn check(&self, attempt: &Attempt) -> Result<Option<Suspicion>, Fate> {
        let is_of_name =
            |id: &&String| u64::from_str_radix(id, 16) == Ok(names::hash(attempt.spot.name()));
        let Some(id) = self.ids.iter().find(is_of_name) else { return Ok(None) };
        let tally = Part::Crashes.of(id);
        let probation =
            PROBATIONS.get(self.area.stat(&tally)?.map_or(0, |stat| stat.st_size as usize));
        attempt.has_stood(probation.copied().unwrap_or_default())?;
        let _alone = ONE_AT_A_TIME.try_lock().map_err(|_| Fate::Postponed)?;
        Ok(Some(Suspicion {
            area: self.area.clone(),
            tally,
            is_guilty: probation.is_none(),
            _alone,
        }))
    }
}

impl Suspicion {
    /// Why the file is held without another try, if it is.
    pub fn verdict(&self) -> Option<Reason> {
        let message = format!(
            "charsetd died {} times in a row while converting it; \
             see the system's log for why, then try `charsetd release`",
            PROBATIONS.len()
        );
        self.is_guilty.then(|| Reason::new(ReasonCode::Crashed, message))
    }

    /// The daemon has survived the file.
    pub fn clear(self) -> io::Result<()> {
        self.area.remove(&self.tally)
    }
}
