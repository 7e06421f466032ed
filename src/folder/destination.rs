//! A folder that files are published in, by way of a private stage on its own mount.

use std::cell::OnceCell;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rustix::fs::{self, Gid, Mode, Stat};

use super::disk::{Dir, Replace, Unsynced, is_absent, kind_of, open_once};
use super::names;
use crate::config::Folder;

/// Where a hot folder's files end up.
pub struct Destinations {
    pub output: Destination,
    pub reports: Destination,
    pub archive: Destination,
    pub held: Destination,
}

impl Destinations {
    /// With the stages of the batch `id`.
    pub fn new(folder: &Folder, id: &str) -> Self {
        let paths = [&folder.output, &folder.reports, &folder.archive, &folder.held];
        let [output, reports, archive, held] = paths.map(|path| Destination::new(path, id));
        Self { output, reports, archive, held }
    }

    pub fn all(&self) -> [&Destination; 4] {
        [&self.output, &self.reports, &self.archive, &self.held]
    }
}

/// One of them. Nothing is opened or made until it is needed.
pub struct Destination {
    path: PathBuf,
    stage_name: PathBuf,
    root: OnceCell<Dir>,
    stage: OnceCell<(Dir, Heritage)>,
}

/// The way to a path in a destination.
pub struct Route {
    /// The wanted path, or one beside it if a file has the name of a folder on the way.
    pub path: PathBuf,
    /// The last folder on the way that exists.
    nearest: PathBuf,
}

/// What a folder passes on to the files that are made in it.
#[derive(PartialEq, Eq)]
struct Heritage {
    group: u32,
    is_setgid: bool,
    acl: Vec<u8>,
}

impl Heritage {
    fn of(folder: &Dir) -> io::Result<Self> {
        let stat = fs::fstat(folder)?;
        let mut acl = Vec::new();
        for name in ["system.posix_acl_default", "system.nfs4_acl"] {
            let mut value = [0; 4096];
            let length = fs::fgetxattr(folder, name, &mut value).unwrap_or(0);
            acl.extend(&value[..length]);
        }
        let is_setgid = Mode::from_raw_mode(stat.st_mode).contains(Mode::SGID);
        Ok(Self { group: stat.st_gid, is_setgid, acl })
    }
}

impl Destination {
    pub fn new(path: &Path, id: &str) -> Self {
        let stage_name = format!(".charsetd-{id}").into();
        Self { path: path.to_owned(), stage_name, root: OnceCell::new(), stage: OnceCell::new() }
    }

    /// The full path of `path` in the destination.
    pub fn full(&self, path: &Path) -> PathBuf {
        self.path.join(path)
    }

    pub fn root(&self) -> io::Result<&Dir> {
        open_once(&self.root, || Dir::open(&self.path))
    }

    /// The root, unless it is missing, as it may be in a dry run.
    pub fn root_if_present(&self) -> io::Result<Option<&Dir>> {
        match self.root() {
            Err(error) if is_absent(&error) => Ok(None),
            root => root.map(Some),
        }
    }

    /// What lies at `path`, if anything.
    pub fn stat(&self, path: &Path) -> io::Result<Option<Stat>> {
        self.root_if_present()?.map_or(Ok(None), |root| root.stat(path))
    }

    /// The regular file at `path`, if there is one.
    pub fn read(&self, path: &Path) -> io::Result<Option<(File, Stat)>> {
        self.root_if_present()?.map_or(Ok(None), |root| root.read(path))
    }

    pub fn route(&self, wanted: &Path) -> io::Result<Route> {
        let mut nearest = PathBuf::new();
        let mut names = wanted.iter();
        for _ in 1..wanted.iter().count() {
            let mut folder = nearest.join(names.next().unwrap_or_default());
            loop {
                match self.stat(&folder)? {
                    Some(stat) if kind_of(&stat).is_dir() => break nearest = folder,
                    Some(_) => folder = names::detour(&folder),
                    None => return Ok(Route { path: folder.join(names.as_path()), nearest }),
                }
            }
        }
        Ok(Route { path: nearest.join(names.as_path()), nearest })
    }

    /// Fails if a file could not be published by this route for want of a permission, or since it
    /// leads onto a mount that no rename from the stage reaches.
    pub fn check(&self, route: &Route) -> io::Result<()> {
        let Some(root) = self.root_if_present()? else { return Ok(()) };
        let folder = root.sub(&route.nearest)?;
        if !route.nearest.as_os_str().is_empty() && mount_of(&folder)? != mount_of(root)? {
            return Err(io::Error::other(format!(
                "{:?} is a file system of its own, which {:?} must not have below it",
                folder.path(),
                self.path
            )));
        }
        folder.check_writable()
    }

    /// A vacant name beside `path`, with `time` in it.
    pub fn vacancy(&self, path: &Path, time: Timestamp) -> io::Result<PathBuf> {
        for name in names::stamped(path, time) {
            if self.stat(&name)?.is_none() {
                return Ok(name);
            }
        }
        unreachable!("the stamped names never run out")
    }

    /// Makes a file in the stage, with the group and ACL that the end of `route` would give it.
    pub fn create(&self, staged: &Path, route: &Route, mode: u32) -> io::Result<File> {
        let root = self.root()?;
        let (stage, of_stage) = open_once(&self.stage, || {
            root.make_dir(&self.stage_name, 0o700)?;
            Ok((root.sub(&self.stage_name)?, Heritage::of(root)?))
        })?;
        let is_at_root = route.nearest.as_os_str().is_empty();
        let home = root.sub(&route.nearest)?;
        let of_home = if is_at_root { of_stage } else { &Heritage::of(&home)? };
        let file = if of_home == of_stage {
            stage.create(staged, mode)?
        } else {
            // Only the kernel can give a file a group that we are not in, so it is born at home.
            let file = home.create(&self.stage_name, mode)?;
            home.rename(&self.stage_name, stage, staged, Replace::No).inspect_err(|_| {
                let _ = home.remove(&self.stage_name);
            })?;
            file
        };
        if !of_home.is_setgid && of_home.group != rustix::process::getegid().as_raw() {
            // Without the setgid bit, this is open only to the group's members.
            let _ = fs::fchown(&file, None, Some(Gid::from_raw(of_home.group)));
        }
        Ok(file)
    }

    /// Stages a whole file that is to lie beside `path`.
    pub fn write(
        &self,
        staged: &Path,
        path: &Path,
        mode: u32,
        unsynced: &mut Unsynced,
        fill: impl FnOnce(&File) -> io::Result<()>,
    ) -> io::Result<()> {
        let file = self.create(staged, &self.route(path)?, mode)?;
        if let Err(error) = fill(&file) {
            self.discard(staged)?;
            let message = format!("cannot write {:?}: {error}", self.full(path));
            return Err(io::Error::new(error.kind(), message));
        }
        self.keep(staged, file, unsynced)
    }

    /// The path of a staged file below the root.
    pub fn staged(&self, staged: &Path) -> PathBuf {
        self.stage_name.join(staged)
    }

    pub fn has_stage(&self) -> io::Result<bool> {
        self.root()?.has(&self.stage_name)
    }

    /// Notes a finished file of the stage as yet to be synced.
    pub fn keep(&self, staged: &Path, file: File, unsynced: &mut Unsynced) -> io::Result<()> {
        unsynced.name(self.root()?, &self.staged(staged));
        unsynced.file(self.root()?, file)
    }

    pub fn discard(&self, staged: &Path) -> io::Result<()> {
        self.root()?.remove(&self.staged(staged))
    }

    /// Moves a staged file to `path`.
    pub fn publish(
        &self,
        staged: &Path,
        path: &Path,
        replace: Replace,
        unsynced: &mut Unsynced,
    ) -> io::Result<()> {
        match self.stage.get() {
            Some((stage, _)) => self.move_in(stage, staged, path, replace, unsynced),
            None => self.move_in(self.root()?, &self.staged(staged), path, replace, unsynced),
        }
    }

    /// Moves the file at `from` below `source` to `path`, making the folders on the way.
    pub fn move_in(
        &self,
        source: &Dir,
        from: &Path,
        path: &Path,
        replace: Replace,
        unsynced: &mut Unsynced,
    ) -> io::Result<()> {
        let root = self.root()?;
        source.move_to(from, root, path, replace)?;
        unsynced.name(source, from);
        unsynced.name(root, path);
        Ok(())
    }

    /// Removes the stage with all that is in it, and says whether there was one.
    pub fn remove_stage(&self) -> io::Result<bool> {
        let has_stage = self.stat(&self.stage_name)?.is_some();
        if has_stage {
            self.root()?.remove_tree(&self.stage_name)?;
        }
        Ok(has_stage)
    }
}

/// Bind mounts share a device, and btrfs subvolumes a mount.
fn mount_of(folder: &Dir) -> io::Result<(u64, u32, u32)> {
    let stat = fs::statx(folder, "", fs::AtFlags::EMPTY_PATH, fs::StatxFlags::MNT_ID)?;
    Ok((stat.stx_mnt_id, stat.stx_dev_major, stat.stx_dev_minor))
}
