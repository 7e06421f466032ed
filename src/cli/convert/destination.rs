//! Keeps an output out of sight until it is proven, and then puts it in its place.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, SpooledData, SpooledTempFile};

use super::Args;
use crate::cli::input::{self, Input, STANDARD_STREAM};
use crate::convert::{Reason, ReasonCode};
use crate::proof::{Algorithm, Digest, Proof};
use crate::report::printable_path;

pub const BACKUP_EXTENSION: &str = "orig";

pub enum Staged {
    /// For standard output, a pipe or a device, which is written to and never replaced.
    Stream {
        spool: SpooledTempFile,
        stream: File,
    },
    File(Replacement),
}

pub struct Replacement {
    temporary: NamedTempFile,
    path: PathBuf,
    existing: Option<Metadata>,
    in_place: bool,
    backup: bool,
    checksum: Algorithm,
}

impl Staged {
    pub fn new(output: &Path, source: &Input, args: &Args) -> io::Result<Self> {
        let stream = |stream| Ok(Self::Stream { spool: input::spool(), stream });
        if output == STANDARD_STREAM {
            return stream(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        let existing = match fs::metadata(output) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // The shell may have opened a file as /dev/stdout or /dev/fd/N, perhaps for appending.
        let descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|it| output.starts_with(it));
        if existing.as_ref().is_some_and(|existing| descriptor || !existing.is_file()) {
            return stream(OpenOptions::new().write(true).append(descriptor).open(output)?);
        }
        // A link is written through, not replaced.
        let path = if existing.is_some() { fs::canonicalize(output)? } else { output.to_owned() };
        let folder = folder_of(&path);
        if args.output_dir.is_some() {
            fs::create_dir_all(folder)?;
        }
        // The umask and any default ACL narrow this further.
        let mode = match (&existing, &source.metadata) {
            (Some(_), _) => 0o600,
            (None, Some(source)) => source.mode() & 0o666 | 0o600,
            (None, None) => 0o666,
        };
        let temporary = tempfile::Builder::new()
            .prefix(".charsetd-")
            .permissions(Permissions::from_mode(mode))
            .tempfile_in(folder)
            .map_err(|error| io::Error::from(error.kind()))?;
        Ok(Self::File(Replacement {
            temporary,
            path,
            existing,
            in_place: args.in_place,
            backup: args.in_place && !args.no_backup,
            checksum: args.settings.or_defaults().checksum,
        }))
    }

    /// Gives the path of the backup that was made, or the reason why the file must stay as it is.
    pub fn publish(self, proof: &Proof) -> io::Result<Result<Option<PathBuf>, Reason>> {
        match self {
            Self::File(replacement) => replacement.publish(proof),
            Self::Stream { mut spool, mut stream } => {
                spool.rewind()?;
                match spool.into_inner() {
                    SpooledData::InMemory(bytes) => stream.write_all(bytes.get_ref())?,
                    SpooledData::OnDisk(mut file) => _ = io::copy(&mut file, &mut stream)?,
                }
                Ok(Ok(None))
            }
        }
    }
}

impl Write for Staged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match self {
            Self::Stream { spool, .. } => spool.write(bytes),
            Self::File(replacement) => replacement.temporary.as_file_mut().write(bytes),
        };
        written
            .map_err(|error| io::Error::new(error.kind(), format!("writing its output: {error}")))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Replacement {
    fn publish(self, proof: &Proof) -> io::Result<Result<Option<PathBuf>, Reason>> {
        if let Some(existing) = &self.existing {
            if existing.len() == proof.output().bytes && self.holds(&self.path, proof.output()) {
                return Ok(Ok(None));
            }
            self.take_after(existing)?;
        }
        let backup = self.backup.then(|| self.path.with_added_extension(BACKUP_EXTENSION));
        if let Some(backup) = &backup
            && !self.keep_original(backup)?
        {
            let message = format!(
                "{} holds other bytes, and a backup is never replaced; move it away",
                printable_path(backup)
            );
            return Ok(Err(Reason::new(ReasonCode::NameTaken, message)));
        }
        if self.in_place {
            // The only copy is about to go, so its successor must first be on the disk.
            self.temporary.as_file().sync_all()?;
        }
        self.temporary.persist(&self.path)?;
        Ok(Ok(backup))
    }

    fn holds(&self, path: &Path, digest: &Digest) -> bool {
        self.digest(path).is_ok_and(|found| found == *digest)
    }

    fn digest(&self, path: &Path) -> io::Result<Digest> {
        Digest::of(File::open(path)?, self.checksum)
    }

    /// Gives the new file the owner, mode, ACL and other attributes of the one that it replaces.
    fn take_after(&self, existing: &Metadata) -> io::Result<()> {
        use xattr::FileExt;
        const ACL: &str = "system.posix_acl_access";

        let new = self.temporary.as_file();
        match std::os::unix::fs::fchown(new, Some(existing.uid()), Some(existing.gid())) {
            Err(error) if self.in_place => {
                return Err(io::Error::new(
                    error.kind(),
                    format!("cannot keep its owner: {error}"),
                ));
            }
            // Another group must not inherit the old group's rights.
            Err(_) => return new.set_permissions(Permissions::from_mode(existing.mode() & 0o707)),
            Ok(()) => {}
        }
        // Not every file system has attributes, and not every user may set them all.
        let _ = new.remove_xattr(ACL);
        for name in xattr::list(&self.path).into_iter().flatten() {
            if let Ok(Some(value)) = xattr::get(&self.path, &name) {
                new.set_xattr(&name, &value)
                    .or_else(|error| if name == ACL { Err(error) } else { Ok(()) })?;
            }
        }
        new.set_permissions(existing.permissions())
    }

    /// False if `backup` is taken by other bytes.
    fn keep_original(&self, backup: &Path) -> io::Result<bool> {
        match fs::hard_link(&self.path, backup) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                let regular = fs::symlink_metadata(backup)?.is_file();
                Ok(regular && self.holds(backup, &self.digest(&self.path)?))
            }
            // FAT and some network mounts have no hard links.
            Err(_) => {
                let copy =
                    tempfile::Builder::new().prefix(".charsetd-").tempfile_in(folder_of(backup))?;
                fs::copy(&self.path, &copy)?;
                copy.as_file().sync_all()?;
                copy.persist_noclobber(backup)?;
                Ok(true)
            }
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref())
}
