//! Step 1: checks that a file is ready, and makes it this batch's alone.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rustix::fs::OFlags;

use super::source::Source;
use super::workspace::Workspace;
use crate::config::Folder;
use crate::folder::area::{Area, Part};
use crate::folder::disk::{Dir, Lease, Replace, Stamp, Unsynced, is_absent, lock_byte};
use crate::folder::intake::{needs_marker, stillness};
use crate::folder::plan::Item;
use crate::folder::spot::{Attempt, Fate, Origin, Spot};
use crate::folder::{names, records};

/// `ln` and some SFTP servers rename by linking and then unlinking.
const LINK_GRACE: Duration = Duration::from_secs(1);

/// How long a file waits after each death of a daemon that was converting it; after one more it is
/// held. The other files get through meanwhile, and a daemon that keeps dying of something else
/// does not live long enough to blame this one.
pub const PROBATIONS: [Duration; 5] = [
    Duration::ZERO,
    Duration::ZERO,
    Duration::from_millis(250),
    Duration::from_secs(1),
    Duration::from_secs(3),
];

/// Files that a daemon has died on are converted one at a time, so that the next crash counts
/// against the guilty one alone.
static ONE_SUSPECT: Mutex<()> = Mutex::new(());

/// A file that is this batch's to handle.
pub struct Claim {
    pub spot: Spot,
    pub source: Source,
    /// Where it lies now.
    pub dir: Dir,
    pub suspicion: Option<Suspicion>,
}

/// That daemons have died while converting a file.
pub struct Suspicion {
    /// Whether too many have, in a row, for it to be tried again.
    pub is_guilty: bool,
    /// The tally's name in the work area.
    pub tally: PathBuf,
    _alone: MutexGuard<'static, ()>,
}

/// Claims the files of one batch.
pub struct Claims<'a> {
    folder: &'a Folder,
    tree: Dir,
    area: Area,
    id: String,
    /// Made for the first file that is moved.
    files: Option<Dir>,
    /// For kept originals.
    locks: Option<Locks>,
    suspects: Vec<String>,
}

impl<'a> Claims<'a> {
    pub fn new(folder: &'a Folder, work: &Workspace, attempts: &[Attempt]) -> io::Result<Self> {
        let (area, id) = (work.area.clone(), work.id().to_owned());
        let (tree, locks) = if attempts.iter().any(|attempt| attempt.spot.origin == Origin::Kept) {
            let names = attempts.iter().map(|attempt| attempt.spot.name());
            (Dir::open(&folder.input)?, Some(Locks::take(&area, names)?))
        } else {
            (area.root.clone(), None)
        };
        Ok(Self { folder, tree, suspects: area.ids(Part::Crashes)?, area, id, files: None, locks })
    }

    pub fn claim(
        &mut self,
        attempt: &mut Attempt,
        unsynced: &mut Unsynced,
        cancel: &AtomicBool,
    ) -> Result<Claim, Fate> {
        if cancel.load(Ordering::Relaxed) {
            return Err(Fate::Postponed);
        }
        let source = inspect(self.folder, &self.tree, attempt)?;
        let spot = attempt.spot.clone();
        let suspicion = self.suspicion(attempt)?;
        let dir = match &self.locks {
            Some(locks) if locks.holds(spot.name()) => self.tree.clone(),
            Some(_) => return Err(Fate::Busy),
            None => {
                let files = self.take(&spot, unsynced).map_err(unmovable)?;
                attempt.is_claimed = true;
                if needs_marker(self.folder, &spot) {
                    let marker = Part::Markers.path(&self.id).join(names::marker(&spot.path));
                    self.tree.remove(&marker)?;
                    unsynced.name(&self.tree, &marker);
                }
                files
            }
        };
        Ok(Claim { spot, source, dir, suspicion })
    }

    /// The marker goes first, so that a crash never leaves it to vouch for the next upload.
    fn take(&mut self, spot: &Spot, unsynced: &mut Unsynced) -> io::Result<Dir> {
        if needs_marker(self.folder, spot) {
            let marker = names::marker(&spot.path);
            self.tree.move_to(&marker, &self.private(Part::Markers)?, &marker, Replace::No)?;
        }
        let files = self.files.take().map_or_else(|| self.private(Part::Files), Ok)?;
        let files = self.files.insert(files);
        self.tree.move_to(&spot.path, files, spot.name(), Replace::No)?;
        unsynced.name(&self.tree, &spot.path);
        unsynced.name(files, spot.name());
        Ok(files.clone())
    }

    fn private(&self, part: Part) -> io::Result<Dir> {
        self.area.dir.make_dir(&part.of(&self.id), 0o700)?;
        self.area.dir.sub(&part.of(&self.id))
    }

    fn suspicion(&self, attempt: &Attempt) -> Result<Option<Suspicion>, Fate> {
        let name = attempt.spot.name();
        let is_of_name = |id: &&String| u64::from_str_radix(id, 16) == Ok(names::hash(name));
        let Some(id) = self.suspects.iter().find(is_of_name) else { return Ok(None) };
        let tally = Part::Crashes.of(id);
        let crashes = self.area.dir.stat(&tally)?.map_or(0, |stat| stat.st_size as u64);
        let probation = PROBATIONS.get(crashes as usize);
        if let Some(&wait) = probation.filter(|&&wait| attempt.since.elapsed() < wait) {
            return Err(Fate::Unsettled(wait));
        }
        let _alone = ONE_SUSPECT.try_lock().map_err(|_| Fate::Postponed)?;
        Ok(Some(Suspicion { is_guilty: probation.is_none(), tally, _alone }))
    }
}

/// Opens the file of `attempt` if it is ready, and notes any change in it.
pub fn inspect(folder: &Folder, tree: &Dir, attempt: &mut Attempt) -> Result<Source, Fate> {
    let source = Source::open(tree, &attempt.spot.path).map_err(|error| match error.kind() {
        // A file server's lease, held for a client that may be writing.
        ErrorKind::WouldBlock | ErrorKind::ResourceBusy => Fate::Busy,
        ErrorKind::PermissionDenied => Fate::Unreadable(format!(
            "charsetd has no read permission on it ({error}); grant that, \
             or give charsetd the capability CAP_DAC_OVERRIDE"
        )),
        _ => error.into(),
    })?;
    let source = source.ok_or(Fate::Gone)?;
    let stamp = Stamp::of(&source.stat);
    if stamp != attempt.stamp {
        (attempt.stamp, attempt.since, attempt.has_changed) = (stamp, Instant::now(), true);
    }
    attempt.is_unchecked = source.lease == Lease::Unavailable;
    let stood = attempt.since.elapsed();
    let needed = stillness(folder, &attempt.spot, stamp.size, !attempt.is_unchecked);
    match source.stat.st_nlink {
        _ if source.lease == Lease::Writer => Err(Fate::Busy),
        2.. if stood < LINK_GRACE => Err(Fate::Postponed),
        2.. => Err(Fate::Refused("it has a second hard link")),
        _ if stood < needed => Err(Fate::Unsettled(needed)),
        _ => Ok(source),
    }
}

fn unmovable(error: io::Error) -> Fate {
    match error.kind() {
        _ if is_absent(&error) => Fate::Gone,
        ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => Fate::Busy,
        ErrorKind::AlreadyExists => Fate::Postponed,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Fate::Unreadable(format!(
            "charsetd may not move it ({error}); it needs write permission on the file's folder \
             (or the capability CAP_DAC_OVERRIDE) and no sticky bit there, or original = \"keep\""
        )),
        ErrorKind::CrossesDevices => Fate::Unreadable(
            "it lies on a mount of its own below the input; serve that mount as another folder, \
             or set original = \"keep\""
                .to_owned(),
        ),
        _ => error.into(),
    }
}

/// The fate of files whose batch could not begin.
pub fn fate_without_workspace(origin: Origin, error: io::Error) -> Fate {
    if origin == Origin::Kept || is_absent(&error) { error.into() } else { unmovable(error) }
}

/// Claims on files that are not moved: a byte each of one file in the reports' work area.
pub struct Locks {
    _file: File,
    held: HashSet<PathBuf>,
}

impl Locks {
    /// Locks those of `names` that no other batch has.
    pub fn take<'n>(area: &Area, names: impl Iterator<Item = &'n Path>) -> io::Result<Self> {
        let name = Part::Claims.of("kept");
        let opened = area.dir.open_file(&name, OFlags::RDWR | OFlags::CREATE)?;
        let in_the_way =
            || io::Error::other(format!("{:?} is no file", area.dir.path().join(&name)));
        let (file, _) = opened.ok_or_else(in_the_way)?;
        let mut held = HashSet::new();
        for name in names {
            if lock_byte(&file, names::hash(name) as u32 >> 1)? {
                held.insert(name.to_owned());
            }
        }
        // A dead daemon's locks are gone, but what it committed will be published all the same.
        for id in area.ids(Part::Plan)? {
            let plan: Option<Vec<Item>> = records::read(&area.dir, &Part::Plan.of(&id))?;
            plan.iter().flatten().for_each(|item| _ = held.remove(&*item.name));
        }
        Ok(Self { _file: file, held })
    }

    pub fn holds(&self, name: &Path) -> bool {
        self.held.contains(name)
    }
}
