//! An open folder, below which paths are resolved without following links or climbing out.

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path};
use std::sync::Arc;

use rustix::fs::{self, Access, AtFlags, FileType, FlockOperation, Mode, OFlags, Stat};
use rustix::io::Errno;
use rustix::process::{getegid, geteuid, getgroups};

use super::Medium;

/// Every open: no link, no waiting on a FIFO or a lease, no terminal, nothing left to a child.
const WARY: OFlags =
    OFlags::NOFOLLOW.union(OFlags::NONBLOCK).union(OFlags::NOCTTY).union(OFlags::CLOEXEC);

/// An open folder. Its errors name the path.
#[derive(Clone, Debug)]
pub struct Dir {
    fd: Arc<OwnedFd>,
    /// For messages: the folder may have moved since.
    path: Arc<Path>,
    /// Those of the configured folder that this one was reached from.
    device: u64,
    medium: Medium,
}

/// Whether a rename may replace a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Replace {
    Yes,
    No,
}

/// Whether an error says that the path leads to nothing.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// What `cell` holds, or else what `open` puts in it.
pub fn open_once<T>(cell: &OnceCell<T>, open: impl FnOnce() -> io::Result<T>) -> io::Result<&T> {
    match cell.get() {
        Some(opened) => Ok(opened),
        None => open().map(|opened| cell.get_or_init(|| opened)),
    }
}

pub fn kind_of(stat: &Stat) -> FileType {
    FileType::from_raw_mode(stat.st_mode)
}

impl Dir {
    /// Opens a configured folder. Links in this path are the administrator's, and are followed.
    pub fn open(path: &Path) -> io::Result<Self> {
        let open = || {
            let fd = fs::open(path, OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
            let (device, medium) = (fs::fstat(&fd)?.st_dev, Medium::of(&fd)?);
            Ok(Self { fd: Arc::new(fd), path: path.into(), device, medium })
        };
        open().map_err(|errno| failure("open the folder", path, errno))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn device(&self) -> u64 {
        self.device
    }

    pub fn medium(&self) -> Medium {
        self.medium
    }

    /// Opens a folder below this one, or this one for an empty path.
    pub fn sub(&self, path: &Path) -> io::Result<Self> {
        if path.as_os_str().is_empty() {
            return Ok(self.clone());
        }
        let fd = self.open_at(path, OFlags::DIRECTORY, 0).map_err(self.failed("open", path))?;
        Ok(Self { fd: Arc::new(fd), path: self.path.join(path).into(), ..*self })
    }

    /// What lies at `path`, if anything.
    pub fn stat(&self, path: &Path) -> io::Result<Option<Stat>> {
        match self.at(path, |dir, name| fs::statat(dir, name, AtFlags::SYMLINK_NOFOLLOW)) {
            Err(Errno::NOENT | Errno::NOTDIR | Errno::NAMETOOLONG) => Ok(None),
            result => result.map(Some).map_err(self.failed("examine", path)),
        }
    }

    pub fn has(&self, path: &Path) -> io::Result<bool> {
        Ok(self.stat(path)?.is_some())
    }

    /// Opens the regular file at `path` for reading, if there is one.
    pub fn read(&self, path: &Path) -> io::Result<Option<(File, Stat)>> {
        self.open_file(path, OFlags::RDONLY)
    }

    /// Opens the regular file at `path`, if there is one or `flags` create it.
    pub fn open_file(&self, path: &Path, flags: OFlags) -> io::Result<Option<(File, Stat)>> {
        match self.open_at(path, flags, 0o660).and_then(|fd| Ok((fs::fstat(&fd)?, fd))) {
            Ok((stat, fd)) => Ok(kind_of(&stat).is_file().then(|| (fd.into(), stat))),
            Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::NXIO | Errno::ISDIR) => {
                Ok(None)
            }
            Err(errno) => Err(self.failed("open", path)(errno)),
        }
    }

    /// Makes a file where there is none.
    pub fn create(&self, path: &Path, mode: u32) -> io::Result<File> {
        let fd = self.open_at(path, OFlags::RDWR | OFlags::CREATE | OFlags::EXCL, mode);
        fd.map(File::from).map_err(self.failed("create", path))
    }

    /// Makes a folder, and says whether it is new.
    pub fn make_dir(&self, path: &Path, mode: u32) -> io::Result<bool> {
        match self.at(path, |dir, name| fs::mkdirat(dir, name, Mode::from_raw_mode(mode))) {
            Err(Errno::EXIST) => Ok(false),
            result => result.map(|()| true).map_err(self.failed("create", path)),
        }
    }

    /// Opens the folder at `path`, making what is missing of it as accessible as its parent: whoever
    /// may collect from a folder must be able to collect from its subfolders.
    pub fn make_folders(&self, path: &Path) -> io::Result<Self> {
        match self.sub(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            result => return result,
        }
        path.iter().try_fold(self.clone(), |parent, name| {
            let above = fs::fstat(&parent)?;
            let is_new = parent.make_dir(name.as_ref(), above.st_mode & 0o1777)?;
            let folder = parent.sub(name.as_ref())?;
            // Only a member of the group can do this, and only for a member does chmod keep the
            // setgid bit. Anyone else leaves the folder as the umask made it.
            if is_new && may_give_to(above.st_gid) {
                // What root makes in a daemon's folder must stay the daemon's to empty.
                let owner = geteuid().is_root().then(|| fs::Uid::from_raw(above.st_uid));
                let _ = fs::fchown(&folder, owner, Some(fs::Gid::from_raw(above.st_gid)));
                let _ = fs::fchmod(&folder, Mode::from_raw_mode(above.st_mode | 0o700));
            }
            Ok(folder)
        })
    }

    /// Fails unless this process may add files to the folder.
    pub fn check_writable(&self) -> io::Result<()> {
        fs::accessat(self, ".", Access::WRITE_OK | Access::EXEC_OK, AtFlags::EACCESS)
            .map_err(|errno| failure("write in", &self.path, errno))
    }

    /// Moves `from`, below this folder, to `to`, below `other`.
    pub fn rename(&self, from: &Path, other: &Self, to: &Path, replace: Replace) -> io::Result<()> {
        let moved = self.at(from, |old_dir, old| {
            other.at(to, |new_dir, new| match replace {
                Replace::Yes => fs::renameat(old_dir, old, new_dir, new),
                Replace::No => rename_to_vacancy(old_dir, old, new_dir, new),
            })
        });
        moved.map_err(|errno| {
            failure(&format!("move {:?} to", self.path.join(from)), &other.path.join(to), errno)
        })
    }

    /// As [`Self::rename`], making the folders on the way to `to`.
    pub fn move_to(
        &self,
        from: &Path,
        other: &Self,
        to: &Path,
        replace: Replace,
    ) -> io::Result<()> {
        match (to.parent(), to.file_name()) {
            (Some(folder), Some(name)) => {
                self.rename(from, &other.make_folders(folder)?, name.as_ref(), replace)
            }
            _ => Err(other.failed("move a file to", to)(Errno::INVAL)),
        }
    }

    /// Removes the file at `path`, if there is one.
    pub fn remove(&self, path: &Path) -> io::Result<()> {
        match self.at(path, |dir, name| fs::unlinkat(dir, name, AtFlags::empty())) {
            Err(Errno::NOENT | Errno::NOTDIR | Errno::NAMETOOLONG) => Ok(()),
            result => result.map_err(self.failed("remove", path)),
        }
    }

    /// Removes the folder at `path` if it is empty, and says whether it is gone.
    pub fn remove_dir(&self, path: &Path) -> io::Result<bool> {
        match self.at(path, |dir, name| fs::unlinkat(dir, name, AtFlags::REMOVEDIR)) {
            Ok(()) | Err(Errno::NOENT | Errno::NOTDIR) => Ok(true),
            Err(Errno::NOTEMPTY | Errno::EXIST) => Ok(false),
            Err(errno) => Err(self.failed("remove", path)(errno)),
        }
    }

    /// The names in the folder, each with its type.
    pub fn entries(&self) -> io::Result<impl Iterator<Item = io::Result<(OsString, FileType)>>> {
        let unlistable = |errno| failure("list", &self.path, errno);
        let listing = fs::Dir::read_from(self).map_err(unlistable)?;
        Ok(listing.filter_map(move |entry| {
            let describe = || {
                let entry = entry.map_err(unlistable)?;
                let name = OsStr::from_bytes(entry.file_name().to_bytes());
                let kind = match entry.file_type() {
                    _ if name == "." || name == ".." => None,
                    FileType::Unknown => self.stat(name.as_ref())?.as_ref().map(kind_of),
                    kind => Some(kind),
                };
                Ok(kind.map(|kind| (name.to_owned(), kind)))
            };
            describe().transpose()
        }))
    }

    fn open_at(&self, path: &Path, flags: OFlags, mode: u32) -> Result<OwnedFd, Errno> {
        self.at(path, |dir, name| fs::openat(dir, name, flags | WARY, Mode::from_raw_mode(mode)))
    }

    /// Calls `act` with the folder that holds `path`, and the last name of it.
    ///
    /// Each folder on the way is opened by itself, as `openat2` would: sandboxes often refuse that.
    fn at<T>(
        &self,
        path: &Path,
        act: impl FnOnce(BorrowedFd, &OsStr) -> Result<T, Errno>,
    ) -> Result<T, Errno> {
        let mut names = path.components().map(|component| match component {
            Component::Normal(name) => Ok(name),
            _ => Err(Errno::INVAL),
        });
        let last = names.next_back().ok_or(Errno::INVAL)??;
        let mut parent: Option<OwnedFd> = None;
        for name in names {
            let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
            let above = parent.as_ref().map_or(self.as_fd(), AsFd::as_fd);
            parent = Some(fs::openat(above, name?, flags, Mode::empty())?);
        }
        act(parent.as_ref().map_or(self.as_fd(), AsFd::as_fd), last)
    }

    fn failed(&self, verb: &str, path: &Path) -> impl FnOnce(Errno) -> io::Error {
        move |errno| failure(verb, &self.path.join(path), errno)
    }
}

impl AsFd for Dir {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }
}

pub(super) fn failure(verb: &str, path: &Path, errno: Errno) -> io::Error {
    io::Error::new(errno.kind(), format!("cannot {verb} {path:?}: {errno}"))
}

fn may_give_to(group: u32) -> bool {
    let group = fs::Gid::from_raw(group);
    geteuid().is_root() || getegid() == group || getgroups().is_ok_and(|all| all.contains(&group))
}

fn rename_to_vacancy(
    old_dir: BorrowedFd,
    old: &OsStr,
    new_dir: BorrowedFd,
    new: &OsStr,
) -> Result<(), Errno> {
    match fs::renameat_with(old_dir, old, new_dir, new, fs::RenameFlags::NOREPLACE) {
        // NFS and FUSE lack the flag. Linking and unlinking would be two steps, with a crash between
        // them delivering twice; so look first, while keeping this host's other writers out.
        Err(Errno::INVAL) => {
            let guard = fs::openat(new_dir, ".", OFlags::DIRECTORY | WARY, Mode::empty())?;
            rustix::io::retry_on_intr(|| fs::flock(&guard, FlockOperation::LockExclusive))?;
            match fs::statat(new_dir, new, AtFlags::SYMLINK_NOFOLLOW) {
                Err(Errno::NOENT) => fs::renameat(old_dir, old, new_dir, new),
                found => found.and(Err(Errno::EXIST)),
            }
        }
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leads_out_of_the_folder() {
        let outer = tempfile::tempdir().unwrap();
        let (inner, secret) = (outer.path().join("inner"), outer.path().join("secret"));
        std::fs::create_dir(&inner).unwrap();
        std::fs::write(&secret, "x").unwrap();
        std::os::unix::fs::symlink("..", inner.join("up")).unwrap();
        std::os::unix::fs::symlink(&secret, inner.join("link")).unwrap();

        let dir = Dir::open(&inner).unwrap();
        for path in [Path::new("../secret"), &secret, Path::new("up/secret"), Path::new("link")] {
            assert!(!matches!(dir.read(path), Ok(Some(_))), "{path:?} was opened");
            let _ = dir.remove(path);
            assert!(secret.exists(), "{path:?} was removed");
        }
        assert!(dir.make_folders(Path::new("up/new")).is_err());
    }
}
