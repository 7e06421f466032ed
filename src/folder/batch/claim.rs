//! Step 1: checks that a file is ready, and makes it this batch's alone.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::OFlags;

use super::source::Source;
use super::suspects::{Suspects, Suspicion};
use super::workspace::Workspace;
use crate::config::Folder;
use crate::folder::area::{Area, Part};
use crate::folder::disk::{Dir, Lease, Replace, Stamp, Unsynced, is_absent, lock_byte};
use crate::folder::intake::{SECOND_LINK, needs_marker, stillness};
use crate::folder::plan::Item;
use crate::folder::spot::{Attempt, Fate, Origin, Spot};
use crate::folder::{names, records};

/// `ln` and some SFTP servers rename by linking and then unlinking.
const LINK_GRACE: Duration = Duration::from_secs(1);

/// A file that is this batch's to handle.
pub struct Claim {
    pub spot: Spot,
    pub source: Source,
    /// Where it lies now.
    pub dir: Dir,
    pub suspicion: Option<Suspicion>,
}

/// Claims the files of one batch.
pub struct Claims<'a> {
    folder: &'a Folder,
    tree: Dir,
    /// For kept originals.
    locks: Option<Locks>,
    suspects: Suspects,
}

impl<'a> Claims<'a> {
    pub fn new(folder: &'a Folder, area: &Area, attempts: &[Attempt]) -> io::Result<Self> {
        let (tree, locks) = if attempts.iter().any(|attempt| attempt.spot.origin == Origin::Kept) {
            let names = attempts.iter().map(|attempt| attempt.spot.name());
            (Dir::open(&folder.input)?, Some(Locks::take(area, names)?))
        } else {
            (area.root.clone(), None)
        };
        Ok(Self { folder, tree, locks, suspects: Suspects::list(area)? })
    }

    pub fn claim(
        &self,
        attempt: &mut Attempt,
        work: &Workspace,
        unsynced: &mut Unsynced,
    ) -> Result<Claim, Fate> {
        let source = inspect(self.folder, &self.tree, attempt)?;
        let suspicion = self.suspects.check(attempt)?;
        let spot = attempt.spot.clone();
        let dir = match &self.locks {
            Some(locks) if locks.holds(spot.name()) => &self.tree,
            Some(_) => return Err(Fate::Busy),
            None => self.take(attempt, work, unsynced).map_err(unmovable)?,
        };
        Ok(Claim { spot, source, dir: dir.clone(), suspicion })
    }

    /// The marker goes first, so that a crash never leaves it to vouch for the next upload.
    fn take<'w>(
        &self,
        attempt: &mut Attempt,
        work: &'w Workspace,
        unsynced: &mut Unsynced,
    ) -> io::Result<&'w Dir> {
        let (spot, files) = (&attempt.spot, work.files()?);
        let marker = needs_marker(self.folder, spot).then(|| names::marker(&spot.path));
        if let Some(marker) = &marker {
            self.tree.move_to(marker, &work.make(Part::Markers)?, marker, Replace::No)?;
        }
        self.tree.move_to(&spot.path, files, spot.name(), Replace::No)?;
        attempt.is_claimed = true;
        unsynced.name(&self.tree, &spot.path);
        unsynced.name(files, spot.name());
        if let Some(marker) = marker {
            let marker = Part::Markers.path(work.id()).join(marker);
            self.tree.remove(&marker)?;
            unsynced.name(&self.tree, &marker);
        }
        Ok(files)
    }
}

/// Opens the file of `attempt` if it is ready, and notes any change in it.
pub fn inspect(folder: &Folder, tree: &Dir, attempt: &mut Attempt) -> Result<Source, Fate> {
    let source = match Source::open(tree, &attempt.spot.path) {
        Ok(source) => source.ok_or(Fate::Gone)?,
        // A file server's lease, held for a client that may be writing.
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::ResourceBusy) => {
            return Err(Fate::Busy);
        }
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            // One that is still growing would get a report for each size.
            if let Ok(Some(stat)) = tree.stat(&attempt.spot.path) {
                attempt.note(Stamp::of(&stat));
                attempt.has_stood(stillness(folder, &attempt.spot, attempt.stamp.size, true))?;
            }
            return Err(Fate::Unreadable(format!(
                "charsetd has no read permission on it ({error}); grant that, \
                 or give charsetd the capability CAP_DAC_OVERRIDE"
            )));
        }
        Err(error) => return Err(error.into()),
    };
    attempt.note(Stamp::of(&source.stat));
    attempt.is_unchecked = source.lease == Lease::Unavailable;
    if source.lease == Lease::Writer {
        return Err(Fate::Busy);
    }
    if source.stat.st_nlink > 1 {
        attempt.has_stood(LINK_GRACE).map_err(|_| Fate::Postponed)?;
        return Err(Fate::Refused(SECOND_LINK));
    }
    attempt.has_stood(stillness(folder, &attempt.spot, source.size(), !attempt.is_unchecked))?;
    Ok(source)
}

fn unmovable(error: io::Error) -> Fate {
    match error.kind() {
        _ if is_absent(&error) => Fate::Gone,
        ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => Fate::Busy,
        ErrorKind::AlreadyExists => Fate::Postponed,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Fate::Unreadable(format!(
            "charsetd may not move it ({error}); it needs write permission on the file's folder \
             (or the capability CAP_DAC_OVERRIDE) and no sticky bit there (or CAP_FOWNER), \
             or original = \"keep\""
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
