//! One batch's part of the work area: its lock, its claimed files and its plan.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use rustix::fs::OFlags;

use crate::folder::area::{self, Area, Part};
use crate::folder::disk::{Dir, Replace, Unsynced, open_once};
use crate::folder::plan::Item;
use crate::folder::{names, records};

/// Held by one batch at a time. Dropping it leaves everything on disk, to be adopted.
pub struct Workspace {
    pub area: Area,
    id: String,
    pub lock: File,
    files: OnceCell<Dir>,
}

impl Workspace {
    /// A new one, in the area of the folder `root`.
    pub fn begin(root: &Path) -> io::Result<Self> {
        let (area, id, lock) = Area::join(root, Part::Lock)?;
        Ok(Self { area, id, lock, files: OnceCell::new() })
    }

    /// Takes over, one by one, those in the area of `root` that nobody holds.
    pub fn abandoned(root: &Path) -> io::Result<impl Iterator<Item = io::Result<Self>>> {
        let mut found = Vec::new();
        if let Some(area) = Area::find(root)? {
            prune_set_aside(&area)?;
            let mut parts = area.list()?;
            parts.retain(|(id, part)| part.is_of_open_batch() && area.sees_lock_of(id));
            parts.dedup_by(|a, b| a.0 == b.0);
            found.extend(parts.into_iter().map(|(id, _)| (area.clone(), id)));
        }
        Ok(found.into_iter().filter_map(|(area, id)| {
            let lock = area.lock(&Part::Lock.of(&id), OFlags::CREATE).transpose()?;
            Some(lock.map(|lock| Self { area, id, lock, files: OnceCell::new() }))
        }))
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The folder of the claimed files, made at the first call.
    pub fn files(&self) -> io::Result<&Dir> {
        open_once(&self.files, || self.make(Part::Files))
    }

    /// Makes one of the parts that are folders.
    pub fn make(&self, part: Part) -> io::Result<Dir> {
        self.area.dir.make_dir(&part.of(&self.id), 0o700)?;
        self.area.dir.sub(&part.of(&self.id))
    }

    /// Whether changes in `other` reach the disk in order with those in the area.
    pub fn shares_journal(&self, other: &Dir) -> bool {
        self.area.dir.device() == other.device()
    }

    pub fn sync(&self) -> io::Result<()> {
        self.area.dir.sync()
    }

    /// Writes the plan under a name that does not count.
    pub fn draft(&self, plan: &[Item], unsynced: &mut Unsynced) -> io::Result<()> {
        let Area { root, dir, .. } = &self.area;
        let name = Part::Draft.of(&self.id);
        dir.remove(&name)?;
        let mut draft = dir.create(&name, 0o600)?;
        draft.write_all(&serde_json::to_vec(plan)?)?;
        unsynced.name(root, &Part::Draft.path(&self.id));
        unsynced.file(root, draft)
    }

    /// Makes the draft, which must be durable, the plan.
    pub fn commit(&self) -> io::Result<()> {
        self.rename(Part::Draft, Part::Plan)?;
        self.sync()
    }

    /// Puts another plan in place of the committed one.
    pub fn amend(&self, plan: &[Item], unsynced: &mut Unsynced) -> io::Result<()> {
        self.draft(plan, unsynced)?;
        unsynced.sync()?;
        self.commit()
    }

    pub fn is_committed(&self) -> io::Result<bool> {
        self.area.dir.has(&Part::Plan.of(&self.id))
    }

    pub fn committed_plan(&self) -> io::Result<Option<Vec<Item>>> {
        if !self.is_committed()? {
            return Ok(None);
        }
        // The last holder may have died between the rename and the sync.
        self.sync()?;
        let name = Part::Plan.of(&self.id);
        records::read(&self.area.dir, &name)?.map(Some).ok_or_else(|| {
            let path = self.area.dir.path().join(name);
            io::Error::other(format!(
                "{path:?} is damaged; remove it to have its files converted again"
            ))
        })
    }

    pub fn retire_plan(&self, gives_notice: bool) -> io::Result<()> {
        if gives_notice {
            self.rename(Part::Plan, Part::Notices)?;
        } else {
            self.area.dir.remove(&Part::Plan.of(&self.id))?;
        }
        // A plan that came back after its stages had gone would take their files for published.
        self.sync()
    }

    /// Undoes a claim that was cut short, sets the claimed files aside, and removes the rest.
    pub fn dissolve(self) -> io::Result<()> {
        let Area { root, dir, .. } = &self.area;
        let (files, markers) = (Part::Files.path(&self.id), Part::Markers.path(&self.id));
        root.each_file(
            &markers,
            |_| false,
            |marker| {
                let home = area::path_before_claim(marker).unwrap_or(marker);
                match names::marked(home) {
                    Some(file) if !root.has(&files.join(file))? && root.has(file)? => {
                        root.rename(marker, root, home, Replace::Yes)
                    }
                    _ => root.remove(marker),
                }
            },
        )?;
        root.prune(&markers)?;
        if !root.prune(&files)? {
            self.rename(Part::Files, Part::Again)?;
        }
        dir.remove(&Part::Draft.of(&self.id))?;
        dir.remove(&Part::Lock.of(&self.id))
    }

    fn rename(&self, from: Part, to: Part) -> io::Result<()> {
        self.area.dir.rename(&from.of(&self.id), &self.area.dir, &to.of(&self.id), Replace::Yes)
    }
}

/// Removes the folders of set-aside files that have all been claimed again.
pub fn prune_set_aside(area: &Area) -> io::Result<()> {
    area.ids(Part::Again)?.iter().try_for_each(|id| area.dir.prune(&Part::Again.of(id)).map(drop))
}
