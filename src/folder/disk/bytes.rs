//! Copies and compares whole files.

use std::fs::{File, FileTimes};
use std::io::{self, BufRead, BufReader, Seek};

use rustix::fs::Stat;

use crate::proof::{Algorithm, Digest};

/// The mode of a file that holds or quotes the text of one with this `stat`, before the umask.
pub fn mode_after(stat: &Stat) -> u32 {
    0o660 | (stat.st_mode & 0o004)
}

/// Copies all of `original`, with its modification time.
pub fn copy(mut original: &File, mut copy: &File) -> io::Result<()> {
    original.rewind()?;
    io::copy(&mut original, &mut copy)?;
    copy.set_times(FileTimes::new().set_modified(original.metadata()?.modified()?))
}

/// Whether `file` holds the bytes that a report recorded.
pub fn has_digest(mut file: &File, bytes: u64, checksum: &str) -> io::Result<bool> {
    match Algorithm::of(checksum) {
        Some(algorithm) if file.metadata()?.len() == bytes => {
            file.rewind()?;
            Ok(Digest::of(file, algorithm)?.checksum == checksum)
        }
        _ => Ok(false),
    }
}

/// Compares two files that were just opened. A checksum could be forged, and cost an original.
pub fn have_same_bytes(a: &File, b: &File) -> io::Result<bool> {
    let [mut a, mut b] = [a, b].map(|file| BufReader::with_capacity(1 << 16, file));
    loop {
        let (ours, theirs) = (a.fill_buf()?, b.fill_buf()?);
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}
