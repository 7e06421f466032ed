//! Refuses folders that lie in one another, where files would loop, mix or overwrite each other.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::{Folder, Role};

/// Two folders that must lie apart and do not.
pub(super) struct Clash {
    /// The inner and then the outer one, each as an index into the hot folders and a role.
    pub between: [(usize, Role); 2],
    pub message: String,
}

struct Place<'a> {
    index: usize,
    folder: &'a Folder,
    role: Role,
    resolved: PathBuf,
}

impl Place<'_> {
    fn describe(&self) -> String {
        format!("the {} folder of {:?} ({:?})", self.role.key(), self.folder.name, self.resolved)
    }
}

fn places(folders: &[Folder]) -> impl Iterator<Item = Place<'_>> {
    folders.iter().enumerate().flat_map(|(index, folder)| {
        folder.places().map(|(role, path)| Place { index, folder, role, resolved: resolve(path) })
    })
}

/// Finds the first clash among all the folders of all the hot folders.
pub(super) fn check(folders: &[Folder]) -> Result<(), Clash> {
    // Sorted by path, whatever lies in a folder comes straight after it.
    let mut places: Vec<_> = places(folders).collect();
    places.sort_by(|a, b| a.resolved.cmp(&b.resolved));
    for (position, outer) in places.iter().enumerate() {
        let later = places[position + 1..].iter();
        for inner in later.take_while(|inner| inner.resolved.starts_with(&outer.resolved)) {
            if let Some(harm) = harm(inner, outer) {
                let relation =
                    if inner.resolved == outer.resolved { "is also" } else { "lies inside" };
                return Err(Clash {
                    between: [(inner.index, inner.role), (outer.index, outer.role)],
                    message: format!(
                        "{} {relation} {}, so {harm}; put them side by side",
                        inner.describe(),
                        outer.describe()
                    ),
                });
            }
        }
    }
    Ok(())
}

fn harm(inner: &Place, outer: &Place) -> Option<&'static str> {
    match (inner.role.is_watched(), outer.role.is_watched()) {
        (true, true) => Some("a file there would be taken twice"),
        (true, false) | (false, true) => {
            Some("what is written there could be taken for a new file")
        }
        // Several hot folders may deliver to one place, since none reads its own state back from there.
        _ if inner.role == outer.role && matches!(inner.role, Role::Output | Role::Archive) => None,
        _ => Some("their files could not be told apart"),
    }
}

/// Refuses a file of the daemon's own, called `what`, that lies where files are taken from.
pub(super) fn check_unwatched(folders: &[Folder], what: &str, file: &Path) -> Result<(), Clash> {
    let file = resolve(file);
    let mut watched = places(folders).filter(|place| place.role.is_watched());
    match watched.find(|place| file.starts_with(&place.resolved)) {
        None => Ok(()),
        Some(place) => Err(Clash {
            between: [(place.index, place.role); 2],
            message: format!(
                "{what} lies inside {}, so it would be taken for a new file",
                place.describe()
            ),
        }),
    }
}

/// Where an absolute path leads, through symbolic links and `..`.
///
/// Unlike [`fs::canonicalize`], it takes a path that does not exist yet, as on an absent mount.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    /// The kernel's limit.
    const MOST_LINKS: usize = 40;
    let mut resolved = PathBuf::new();
    let mut links_left = MOST_LINKS;
    follow(&mut resolved, path, &mut links_left);
    resolved
}

fn follow(resolved: &mut PathBuf, path: &Path, links_left: &mut usize) {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            _ => {
                resolved.push(component);
                if *links_left > 0
                    && let Ok(target) = fs::read_link(&resolved)
                {
                    *links_left -= 1;
                    resolved.pop();
                    follow(resolved, &target, links_left);
                }
            }
        }
    }
}
