//! Opens what a command is given to read, so that it can be read more than once.

use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::os::fd::AsFd;
use std::path::Path;

use tempfile::{SpooledData, SpooledTempFile};

/// The path that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

/// A file, or a copy of what came through a pipe.
pub struct Input {
    data: SpooledData,
    /// `None` for a pipe or device.
    pub metadata: Option<Metadata>,
}

impl Input {
    /// Of a pipe, only one byte more than `limit` is read.
    pub fn open(path: &Path, limit: u64) -> io::Result<Self> {
        let standard = path == STANDARD_STREAM;
        let mut file = if standard {
            io::stdin().as_fd().try_clone_to_owned()?.into()
        } else {
            File::open(path)?
        };
        let metadata = file.metadata()?;
        // Standard input may be a file of which the shell has already read a part.
        if metadata.is_file() && (!standard || file.stream_position()? == 0) {
            return Ok(Self { data: SpooledData::OnDisk(file), metadata: Some(metadata) });
        }
        let mut copy = spool();
        let mut pipe = io::BufReader::with_capacity(1 << 16, file.take(limit.saturating_add(1)));
        io::copy(&mut pipe, &mut copy)?;
        copy.rewind()?;
        Ok(Self { data: copy.into_inner(), metadata: None })
    }

    /// The open file, unless this is a short copy in memory.
    pub fn file(&self) -> Option<&File> {
        match &self.data {
            SpooledData::OnDisk(file) => Some(file),
            SpooledData::InMemory(_) => None,
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.data {
            SpooledData::OnDisk(file) => file.read(buffer),
            SpooledData::InMemory(bytes) => bytes.read(buffer),
        }
    }
}

impl Seek for Input {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match &mut self.data {
            SpooledData::OnDisk(file) => file.seek(to),
            SpooledData::InMemory(bytes) => bytes.seek(to),
        }
    }
}

/// A private buffer that moves to a nameless temporary file when it grows.
pub fn spool() -> SpooledTempFile {
    const IN_MEMORY: usize = 2 << 20;
    SpooledTempFile::new(IN_MEMORY)
}

/// The extension that tells a file's kind.
pub fn extension(path: &Path) -> Option<&str> {
    path.extension().and_then(OsStr::to_str)
}
