//! What kind of file system a folder lies on, and so what the kernel can tell about it.

use std::os::fd::AsFd;

use rustix::fs;

use super::Dir;

/// Magic numbers, from statfs(2) and the file systems' sources.
const FUSE: u32 = 0x6573_5546;
const NFS: u32 = 0x6969;
const CIFS: u32 = 0xFF53_4D42;
const SMB2: u32 = 0xFE53_4D42;
const CEPH: u32 = 0x00C3_6400;
const GFS2: u32 = 0x0116_1970;
const OCFS2: u32 = 0x7461_636F;
const LUSTRE: u32 = 0x0BD0_0BD0;
const GPFS: u32 = 0x4750_4653;
const AFS: u32 = 0x5346_414F;
const KAFS: u32 = 0x6B41_4653;
const PLAN_9: u32 = 0x0102_1997;
const VIRTUALBOX: u32 = 0x786F_4256;

/// Mount options that keep `flock` within one host.
const LOCAL_LOCKING: [&str; 6] = [
    "nolock",
    "local_lock=all",
    "local_lock=flock",
    "nobrl",
    "localflocks",
    "lockproto=lock_nolock",
];

/// A kind of file system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// This kernel sees every change and every writer.
    Local,
    /// Files may also be written from behind the mount.
    Fuse,
    /// Files may also be written by other hosts.
    Network { can_share_locks: bool },
}

impl Medium {
    pub fn of(file: impl AsFd) -> rustix::io::Result<Self> {
        Ok(match fs::fstatfs(file)?.f_type as u32 {
            FUSE => Self::Fuse,
            NFS | CIFS | SMB2 | CEPH | GFS2 | OCFS2 => Self::Network { can_share_locks: true },
            LUSTRE | GPFS | AFS | KAFS | PLAN_9 | VIRTUALBOX => {
                Self::Network { can_share_locks: false }
            }
            _ => Self::Local,
        })
    }

    pub fn is_local(self) -> bool {
        self == Self::Local
    }
}

impl Dir {
    /// Whether everyone who can reach the folder would see a lock taken in it.
    pub fn shares_locks(&self) -> bool {
        match self.medium() {
            Medium::Local => true,
            Medium::Network { can_share_locks: true } => std::fs::read("/proc/self/mountinfo")
                .is_ok_and(|table| {
                    locks_cross_hosts(&String::from_utf8_lossy(&table), self.device())
                }),
            Medium::Fuse | Medium::Network { .. } => false,
        }
    }
}

/// In a line of proc_pid_mountinfo(5), the third field is the device and the last its options.
fn locks_cross_hosts(mounts: &str, device: u64) -> bool {
    let device = format!("{}:{}", fs::major(device), fs::minor(device));
    let mount = mounts.lines().find(|line| line.split(' ').nth(2) == Some(&device));
    let options = mount.and_then(|line| line.rsplit(' ').next());
    options.is_some_and(|options| !options.split(',').any(|one| LOCAL_LOCKING.contains(&one)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mount_options_tell_whether_locks_cross_hosts() {
        let mounts = "40 1 0:51 / /a rw shared:9 - nfs4 files:/a rw,vers=4.2,local_lock=none\n\
                      41 1 0:52 / /b rw - nfs files:/b rw,vers=3,nolock,local_lock=all\n\
                      42 1 0:53 / /c rw - cifs //files/c rw,vers=3.1.1,nobrl";
        let crosses = |minor| locks_cross_hosts(mounts, fs::makedev(0, minor));
        assert_eq!([51, 52, 53, 54].map(crosses), [true, false, false, false]);
    }
}
