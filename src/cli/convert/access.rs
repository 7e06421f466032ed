//! Who may read an output: no more people than could read its source, or the file that it replaces.

use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use xattr::FileExt;

const GROUP: u32 = 0o070;
const SET_GROUP_ID: u32 = 0o2000;
const ACL: &str = "system.posix_acl_access";

/// The mode for a copy of `source` that is made in `folder`. The umask narrows it further.
pub fn mode_of_copy(source: &Metadata, folder: &Path) -> io::Result<u32> {
    let folder = fs::metadata(folder)?;
    let inherits = folder.mode() & SET_GROUP_ID != 0;
    let group = if inherits { folder.gid() } else { rustix::process::getegid().as_raw() };
    let mode = source.mode() & 0o777 | if source.is_dir() { 0o700 } else { 0o600 };
    Ok(if group == source.gid() { mode } else { for_another_group(mode) })
}

/// Makes `folder` and its parents. Those within `top` take after `source` and its parents.
pub fn create_folders(folder: &Path, source: &Path, top: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    if !folder.starts_with(top) {
        return fs::create_dir_all(folder);
    }
    create_folders(folder_of(folder), folder_of(source), top)?;
    let mode = mode_of_copy(&fs::metadata(source)?, folder_of(folder))?;
    // A recursive builder does not mind if another thread was first.
    DirBuilder::new().recursive(true).mode(mode).create(folder)
}

/// Gives `new` the mode, ACL and other attributes of the file at `path`, and if it can the group.
pub fn take_after(new: &File, path: &Path, existing: &Metadata) -> io::Result<()> {
    if fchown(new, None, Some(existing.gid())).is_err() {
        let mode = for_another_group(existing.mode() & 0o777);
        return new.set_permissions(Permissions::from_mode(mode));
    }
    // Not every file system has attributes, and not every user may set them all.
    let _ = new.remove_xattr(ACL);
    for name in xattr::list(path).into_iter().flatten() {
        if let Ok(Some(value)) = xattr::get(path, &name) {
            new.set_xattr(&name, &value)
                .or_else(|error| if name == ACL { Err(error) } else { Ok(()) })?;
        }
    }
    // Set-user-ID must not pass to another owner.
    let special = if new.metadata()?.uid() == existing.uid() { 0o7000 } else { 0 };
    new.set_permissions(Permissions::from_mode(existing.mode() & (special | 0o777)))
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref())
}

/// A group that had no rights of its own gets no more than everyone has.
fn for_another_group(mode: u32) -> u32 {
    mode & (!GROUP | mode << 3)
}
