//! The system calls that rustix lacks.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

/// The kernel's answer to a request for a read lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lease {
    /// No process has the file open for writing. One that opens it now waits until we close it, and
    /// we get SIGIO.
    Granted,
    /// A process has the file open for writing.
    Writer,
    /// The file is another user's and we lack `CAP_LEASE`, or its file system has no leases.
    Unavailable,
}

/// Asks for a read lease, which lasts until `file` is closed.
pub fn take_lease(file: &File) -> Lease {
    // SAFETY: the descriptor is open, and this command takes an integer.
    if unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_RDLCK) } == 0 {
        Lease::Granted
    } else if io::Error::last_os_error().kind() == io::ErrorKind::WouldBlock {
        Lease::Writer
    } else {
        Lease::Unavailable
    }
}

/// Whether no writer has come since the lease was granted.
pub fn lease_is_intact(file: &File) -> bool {
    // SAFETY: the descriptor is open, and this command takes no argument.
    unsafe { libc::fcntl(file.as_raw_fd(), libc::F_GETLEASE) == libc::F_RDLCK }
}

/// Locks one byte of `file` until it is closed, unless another open file has it locked.
pub fn lock_byte(file: &File, offset: u32) -> io::Result<bool> {
    // SAFETY: `flock` is made of integers, for which zero is valid.
    let mut lock: libc::flock = unsafe { std::mem::zeroed() };
    lock.l_type = libc::F_WRLCK as _;
    lock.l_whence = libc::SEEK_SET as _;
    lock.l_start = offset as _;
    lock.l_len = 1;
    // SAFETY: the descriptor is open, and this command reads one `flock`, which outlives the call.
    if unsafe { libc::fcntl(file.as_raw_fd(), libc::F_OFD_SETLK, &raw const lock) } == 0 {
        return Ok(true);
    }
    let error = io::Error::last_os_error();
    match error.raw_os_error() {
        Some(libc::EAGAIN | libc::EACCES) => Ok(false),
        _ => Err(error),
    }
}
