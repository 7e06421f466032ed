//! Steps 5 to 7: carries out a committed plan. Each step passes over what was done before a crash.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use jiff::Timestamp;

use super::{Batch, stage};
use crate::folder::area::unique;
use crate::folder::destination::Destination;
use crate::folder::disk::{self, Content, Dir, Replace, Unsynced, have_same_bytes, mode_after};
use crate::folder::plan::{Disposal, Item, Staged};
use crate::folder::spot::Fate;
use crate::folder::{names, records};
use crate::report::Report;

/// The items whose originals could not be moved, by slot. They hold up no others.
type Stuck = Vec<(usize, io::Error)>;

impl Batch<'_> {
    /// Takes up a plan that another batch committed.
    pub(super) fn resume(&mut self, plan: Vec<Item>) -> io::Result<()> {
        (self.plan, self.is_adopted) = (plan, true);
        let Self { places, unsynced, .. } = self;
        for item in &mut self.plan {
            let staged = places.reports.staged(&Staged::Report.of(item.slot));
            item.report = records::read(places.reports.root()?, &staged)?;
            // What the last holder published, it may not have synced.
            let output = item.output.as_ref().map(|output| (&places.output, output.path()));
            let report = Some((&places.reports, &*item.report_path));
            for (place, path) in
                [output, item.original.target(places), report].into_iter().flatten()
            {
                unsynced.name(place.root()?, path);
            }
        }
        Ok(())
    }

    /// An item whose output cannot be published leaves the plan, and its file is set aside.
    pub(super) fn publish_outputs(&mut self) -> io::Result<()> {
        for item in std::mem::take(&mut self.plan) {
            match self.publish_output(&item) {
                Ok(()) => self.plan.push(item),
                Err(fate) => self.withdrawn.push((item.slot, fate)),
            }
        }
        if self.withdrawn.is_empty() {
            Ok(())
        } else {
            self.work.amend(&self.plan, &mut self.unsynced)
        }
    }

    fn publish_output(&mut self, item: &Item) -> Result<(), Fate> {
        let Some(output) = &item.output else { return Ok(()) };
        let Some(replace) = output.replace() else { return Ok(()) };
        let (place, staged) = (&self.places.output, Staged::Output.of(item.slot));
        let original = match &item.claimed {
            Some(claimed) => Some((claimed, self.work.files()?.stat(&claimed.path)?)),
            None => None,
        };
        match (place.root()?.stat(&place.staged(&staged))?, original) {
            (None, Some((_, None))) if self.is_adopted => Ok(()),
            // If the whole stage is gone, someone else removed it, and its files with it.
            (None, _) if self.is_adopted && place.has_stage()? => Ok(()),
            (_, Some((claimed, Some(now)))) if Content::of(&now) != claimed.content => {
                Err(Fate::Busy)
            }
            (Some(stat), _) if stat.st_size as u64 == output.proven_bytes() => {
                match place.publish(&staged, output.path(), replace, &mut self.unsynced) {
                    Err(error) if is_taken(&error) => Err(Fate::Postponed),
                    published => Ok(published?),
                }
            }
            _ => Err(Fate::Failed(format!(
                "something else removed or changed {:?}; it must leave dot folders alone",
                place.full(&place.staged(&staged))
            ))),
        }
    }

    pub(super) fn dispose_of_originals(&mut self) -> io::Result<Stuck> {
        let mut stuck = Stuck::new();
        // Those that a rename cannot take to their place are copied there, and removed only once
        // the copy is durable under its name.
        let mut copied = Vec::new();
        let mut spare = Vec::new();
        for index in 0..self.plan.len() {
            match self.move_original(index) {
                Ok(true) => {}
                Ok(false) => spare.push(index),
                Err(error) if error.kind() == ErrorKind::CrossesDevices => {
                    match self.copy_original(index) {
                        Ok(()) => copied.push(index),
                        Err(error) => stuck.push((self.plan[index].slot, error)),
                    }
                }
                Err(error) => stuck.push((self.plan[index].slot, error)),
            }
        }
        if !copied.is_empty() {
            self.unsynced.sync()?;
        }
        for index in copied {
            match self.shelve_copy(index) {
                Ok(()) => spare.push(index),
                Err(error) => stuck.push((self.plan[index].slot, error)),
            }
        }
        if !spare.is_empty() {
            self.unsynced.sync()?;
        }
        for index in spare {
            stuck.extend(
                self.remove_original(index).err().map(|error| (self.plan[index].slot, error)),
            );
        }
        Ok(stuck)
    }

    /// Says whether the original is out of the work area now; if not, it is no longer needed.
    fn move_original(&mut self, index: usize) -> io::Result<bool> {
        let item = &self.plan[index];
        let Some(claimed) = &item.claimed else { return self.shelve_copy(index).map(|()| true) };
        let (root, from) = (self.work.files()?.clone(), claimed.path.clone());
        match item.original {
            _ if self.is_adopted && !root.has(&from)? => Ok(true),
            Disposal::Stay | Disposal::Delete => Ok(false),
            Disposal::Archive(_) | Disposal::Hold(_) => self.shelve(index, &root, &from),
        }
    }

    fn copy_original(&mut self, index: usize) -> io::Result<()> {
        let item = &self.plan[index];
        if let (Some(claimed), Some((place, path))) =
            (&item.claimed, item.original.target(&self.places))
            && let Some((original, stat)) = self.work.files()?.read(&claimed.path)?
        {
            let staged = Staged::Original.of(item.slot);
            place.discard(&staged)?;
            let copy = |copy: &File| disk::copy(&original, copy);
            place.write(&staged, path, mode_after(&stat), &mut self.unsynced, copy)?;
        }
        Ok(())
    }

    fn shelve_copy(&mut self, index: usize) -> io::Result<()> {
        let item = &self.plan[index];
        let Some((place, _)) = item.original.target(&self.places) else { return Ok(()) };
        let (root, from) = (place.root()?.clone(), place.staged(&Staged::Original.of(item.slot)));
        if item.claimed.is_some() || root.has(&from)? {
            self.shelve(index, &root, &from)?;
        }
        Ok(())
    }

    /// Moves a file to the place of the item's original, unless that holds the same bytes already.
    fn shelve(&mut self, index: usize, dir: &Dir, from: &Path) -> io::Result<bool> {
        while let Some((place, path)) = self.plan[index].original.target(&self.places) {
            match place.move_in(dir, from, path, Replace::No, &mut self.unsynced) {
                Err(error) if is_taken(&error) => {}
                moved => return moved.map(|()| true),
            }
            if let (Some((ours, _)), Ok(Some((theirs, _)))) = (dir.read(from)?, place.read(path))
                && have_same_bytes(&ours, &theirs)?
            {
                self.unsynced.name(place.root()?, path);
                return self.unsynced.file(place.root()?, theirs).map(|()| false);
            }
            self.reshelve(index)?;
        }
        Ok(false)
    }

    /// Finds the original another name, as its own was taken after the commit, and says so in the
    /// staged report and page and in the plan.
    fn reshelve(&mut self, index: usize) -> io::Result<()> {
        let Self { places, unsynced, plan, .. } = self;
        let item = &mut plan[index];
        let (place, path) = match &mut item.original {
            Disposal::Archive(path) => (&places.archive, path),
            Disposal::Hold(path) => (&places.held, path),
            Disposal::Stay | Disposal::Delete => return Ok(()),
        };
        let wanted = place.route(&item.name)?.path;
        let is_free = !names::is_page(&wanted) && place.stat(&wanted)?.is_none();
        *path = if is_free { wanted } else { place.vacancy(&wanted, Timestamp::now())? }.into();
        if let Some(report) = &mut item.report
            && let Some(stat) =
                places.reports.stat(&places.reports.staged(&Staged::Report.of(item.slot)))?
        {
            report.source.set_moved_to(&place.full(path));
            let edition = unique();
            let revised = |kind: Staged| kind.of(item.slot).with_extension(&edition);
            stage::stage_records(places, item, revised, mode_after(&stat), unsynced)?;
            unsynced.sync()?;
            for (place, kind) in [(&places.reports, Staged::Report), (&places.held, Staged::Page)] {
                if place.stat(&place.staged(&revised(kind)))?.is_some() {
                    place.publish(
                        &revised(kind),
                        &place.staged(&kind.of(item.slot)),
                        Replace::Yes,
                        unsynced,
                    )?;
                }
            }
        }
        self.work.amend(plan, unsynced)
    }

    /// An original that was written to after all is left, to be converted again.
    fn remove_original(&mut self, index: usize) -> io::Result<()> {
        if let Some(claimed) = &self.plan[index].claimed {
            let (root, path) = (self.work.files()?, &claimed.path);
            if root.stat(path)?.is_some_and(|now| Content::of(&now) == claimed.content) {
                root.remove(path)?;
                self.unsynced.name(root, path);
            }
        }
        Ok(())
    }

    /// Goes on past a report that cannot be published, and returns the first such error.
    pub(super) fn publish_reports(
        &mut self,
        stuck: &Stuck,
        published: &mut Vec<Report>,
    ) -> io::Result<()> {
        let mut result = Ok(());
        for index in 0..self.plan.len() {
            let item = &self.plan[index];
            if item.report.is_some() && stuck.iter().all(|(slot, _)| *slot != item.slot) {
                let done = self.publish_report(index);
                published.extend(self.plan[index].report.take_if(|_| done.is_ok()));
                result = result.and(done);
            }
        }
        result
    }

    fn publish_report(&mut self, index: usize) -> io::Result<()> {
        let Self { places, unsynced, plan, work, .. } = self;
        let item = &plan[index];
        let page = Staged::Page.of(item.slot);
        if let Disposal::Hold(path) = &item.original
            && places.held.stat(&places.held.staged(&page))?.is_some()
        {
            match places.held.publish(&page, &names::page(path), Replace::Yes, unsynced) {
                // A sender's folder has the page's name. The report says all that the page would.
                Err(error) if error.kind() == ErrorKind::IsADirectory => {}
                published => published?,
            }
        }
        let (place, staged) = (&places.reports, Staged::Report.of(item.slot));
        loop {
            let item = &mut plan[index];
            match place.publish(&staged, &item.report_path, Replace::No, unsynced) {
                Err(error) if is_taken(&error) => {}
                published => return published,
            }
            let path = records::route(place, &item.name)?.path;
            if path == *item.report_path {
                supersede(place, &path, unsynced)?;
            } else {
                // Since the commit, a folder has taken its name, or a file that of its folder.
                item.report_path = path.into();
                work.amend(plan, unsynced)?;
            }
        }
    }
}

/// Gives the report at `path` a timestamped name. Another daemon may be doing the same.
fn supersede(reports: &Destination, path: &Path, unsynced: &mut Unsynced) -> io::Result<()> {
    let Some(old) = reports.stat(path)? else { return Ok(()) };
    let vacancy =
        reports.vacancy(path, Timestamp::from_second(old.st_mtime as _).unwrap_or_default())?;
    match reports.move_in(reports.root()?, path, &vacancy, Replace::No, unsynced) {
        Err(error) if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotFound) => {
            Ok(())
        }
        moved => moved,
    }
}

/// Whether something else has the wanted name, or that of a folder on the way.
fn is_taken(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotADirectory)
}
