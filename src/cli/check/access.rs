//! Whether the user who runs `check` could do what the daemon must.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use rustix::fs::{Access, AtFlags, CWD, accessat};

use crate::config::{Folder, Role};
use crate::report::printable_path;

const READ: Access = Access::READ_OK.union(Access::EXEC_OK);
const WRITE: Access = READ.union(Access::WRITE_OK);

/// What keeps this hot folder from being served.
pub fn problems(folder: &Folder) -> Vec<String> {
    let places = folder.places().into_iter().filter_map(|(role, path)| {
        let read_only = folder.only_reads(role);
        let error = open_folder(path, if read_only { READ } else { WRITE }).err()?;
        let problem = match error.kind() {
            io::ErrorKind::NotFound => "is missing; mount it, or make it with `charsetd check --create`".to_owned(),
            _ if read_only => format!("cannot be read by this user: {error}"),
            _ if role == Role::Input => format!("cannot be emptied by this user: {error}; for a read-only share, set original = \"keep\""),
            _ => format!("cannot be written by this user: {error}"),
        };
        Some(format!("{} {} {problem}", role.key(), printable_path(path)))
    });
    let exec = folder.programs().into_iter().filter(|name| program(name).is_none()).map(|name| {
        format!("exec {name:?} is no program that this user can run; there is no shell, so write it as [\"/path/to/program\", \"argument\"]")
    });
    places.chain(exec).collect()
}

/// The file is replaced by a rename, so what counts is its folder.
pub fn metrics_problem(file: &Path) -> Option<String> {
    let written = if file.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        open_folder(file.parent()?, WRITE)
    };
    Some(format!("metrics-file {} cannot be written: {}", printable_path(file), written.err()?))
}

/// The file that running `name` would start.
pub fn program(name: &str) -> Option<PathBuf> {
    let runs = |path: &PathBuf| {
        path.is_file() && accessat(CWD, path, Access::EXEC_OK, AtFlags::EACCESS).is_ok()
    };
    if name.contains('/') {
        std::path::absolute(name).ok().filter(runs)
    } else {
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(runs)
    }
}

fn open_folder(path: &Path, access: Access) -> io::Result<()> {
    if !fs::metadata(path)?.is_dir() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    Ok(accessat(CWD, path, access, AtFlags::EACCESS)?)
}
