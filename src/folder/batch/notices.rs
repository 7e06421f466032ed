//! Tells `exec` of each outcome at least once.
//!
//! A finished batch leaves its plan behind as its notices. A newline is appended for each one that
//! has been given, so that a crash repeats one at most.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use rustix::fs::OFlags;

use crate::config::Folder;
use crate::convert::{ReasonCode, Status};
use crate::folder::area::{Area, Part};
use crate::folder::destination::Destinations;
use crate::folder::plan::{Disposal, Item};
use crate::folder::spot::Origin;
use crate::folder::{names, records};

/// One outcome.
#[derive(Debug)]
pub struct Notice {
    /// The file's path below the input.
    pub name: PathBuf,
    pub status: Status,
    pub reason: Option<ReasonCode>,
    /// Where the file was dropped.
    pub source: PathBuf,
    /// Where it lies now, unless it was deleted.
    pub original: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub report: PathBuf,
    pub review: Option<PathBuf>,
}

impl Notice {
    fn new(folder: &Folder, item: &Item) -> Self {
        let places = Destinations::new(folder, "");
        let source = folder.input.join(&*item.name);
        let moved_to = item.original.target(&places).map(|(place, path)| place.full(path));
        Self {
            name: item.name.to_path_buf(),
            status: item.status,
            reason: item.reason,
            output: item.output.as_ref().map(|output| places.output.full(output.path())),
            report: places.reports.full(&item.report_path),
            review: moved_to.as_deref().filter(|_| !item.status.is_delivered()).map(names::page),
            original: if let Disposal::Stay = item.original {
                Some(source.clone())
            } else {
                moved_to
            },
            source,
        }
    }
}

/// Calls `give` with each notice that is due and no other daemon is giving, oldest first. One at
/// which it breaks stays due.
pub fn give_notices(
    folder: &Folder,
    mut give: impl FnMut(Notice) -> ControlFlow<()>,
) -> io::Result<()> {
    for origin in Origin::ALL {
        let Some(area) = Area::find(origin.work(folder))? else { continue };
        for id in area.ids(Part::Notices)?.iter().filter(|id| area.sees_lock_of(id)) {
            let name = Part::Notices.of(id);
            let Some(mut file) = area.lock(&name, OFlags::APPEND)? else { continue };
            let mut json = Vec::new();
            (&file).take(records::LONGEST).read_to_end(&mut json)?;
            let given = json.len() - json.trim_ascii_end().len();
            let plan: Vec<Item> = serde_json::from_slice(&json).unwrap_or_default();
            for item in plan.iter().skip(given) {
                if give(Notice::new(folder, item)).is_break() {
                    return Ok(());
                }
                // On a full disk this fails, which at worst repeats a notice.
                let _ = file.write_all(b"\n");
            }
            area.dir.remove(&name)?;
        }
    }
    Ok(())
}
