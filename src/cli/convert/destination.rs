//! Keeps an output out of sight until it is proven, and then puts it in its place.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, Seek, Write};
use std::iter;
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, SpooledData, SpooledTempFile};

use super::Args;
use super::access::{self, folder_of};
use super::interrupt::Interrupt;
use super::tasks::Task;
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
    pub fn new(
        task: &Task,
        source: &Input,
        args: &Args,
        interrupt: &Interrupt,
    ) -> io::Result<Self> {
        let output = task.output.as_path();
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
        if let Some(top) = &args.output_dir {
            access::create_folders(folder_of(output), folder_of(&task.source), top)?;
        }
        let path =
            if existing.is_some() { fs::canonicalize(output)? } else { behind_links(output) };
        let folder = folder_of(&path);
        let mode = match (&existing, &source.metadata) {
            (Some(_), _) => 0o600,
            (None, Some(source)) => access::mode_of_copy(source, folder)?,
            (None, None) => 0o666,
        };
        interrupt.defer();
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

    /// Only in place is it an error that the owner cannot be kept.
    fn take_after(&self, existing: &Metadata) -> io::Result<()> {
        let new = self.temporary.as_file();
        match fchown(new, Some(existing.uid()), Some(existing.gid())) {
            Err(error) if self.in_place => {
                Err(io::Error::new(error.kind(), format!("cannot keep its owner: {error}")))
            }
            _ => access::take_after(new, &self.path, existing),
        }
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

/// Where `path` leads. A link is written through, even if nothing is there yet.
fn behind_links(path: &Path) -> PathBuf {
    /// The kernel's own limit.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1).last().unwrap_or_default()
}
