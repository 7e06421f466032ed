//! Power cuts, simulated by shutting down loop-mounted file systems without flushing anything.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Command;

use rustix::fs::{major, minor, syncfs};

use crate::harness::Hot;
use crate::ledger::{Durability, Ledger};
use crate::machine::{isolated, kill_before, succeed, traced};

/// A file system in an image file.
struct Disk {
    image: PathBuf,
    mount: PathBuf,
}

impl Disk {
    fn new(hot: &Hot, name: &str, kind: &str) -> Self {
        let disk = Self { image: hot.path(format!("{name}.img")), mount: hot.path(name) };
        // The smallest that xfs allows.
        File::create(&disk.image).unwrap().set_len(320 << 20).unwrap();
        succeed(Command::new(format!("mkfs.{kind}")).arg("-q").arg(&disk.image));
        fs::create_dir(&disk.mount).unwrap();
        disk.power_up();
        hot.make_folders(name);
        disk
    }

    fn power_up(&self) {
        succeed(Command::new("mount").args(["-o", "loop"]).args([&self.image, &self.mount]));
    }

    /// Commits the journal, as any other program's sync may. Without that everything rolls back,
    /// and even a daemon that never syncs loses nothing.
    fn sync_something_else(&self, number: usize) {
        let folder = self.mount.join(format!("unrelated-{number}"));
        fs::create_dir(&folder).unwrap();
        File::open(folder).unwrap().sync_all().unwrap();
    }

    fn cut_power(&self) {
        // On any other file system this would stop a real disk. So the folder is opened first, is
        // shown to lie on the loop device of our own image, and is handed over open.
        let folder = File::open(&self.mount).unwrap();
        let device = folder.metadata().unwrap().dev();
        let backing =
            format!("/sys/dev/block/{}:{}/loop/backing_file", major(device), minor(device));
        let backing = fs::read_to_string(backing).expect("the folder is on a loop device");
        assert_eq!(backing.trim_end(), self.image.canonicalize().unwrap().to_str().unwrap());

        succeed(
            Command::new("xfs_io").args(["-x", "-c", "shutdown", "/proc/self/fd/0"]).stdin(folder),
        );
        assert!(fs::write(self.mount.join("probe"), "").is_err(), "the file system still works");
        succeed(Command::new("umount").arg(&self.mount));
    }
}

/// Cuts the power twice while a daemon works, the second time in its recovery or the work after
/// that, and returns what is wrong in the end. With two disks, input and output lie apart.
fn faults_after_two_cuts(kinds: &[&str], seed: u64, syncs: bool) -> Vec<String> {
    let (hot, mut random) = (Hot::new(), fastrand::Rng::with_seed(seed));
    let disks: Vec<_> =
        kinds.iter().zip(["a", "b"]).map(|(kind, name)| Disk::new(&hot, name, kind)).collect();
    let folders = match (kinds.len(), random.bool()) {
        (1, _) => ["a/in", "a/out", "a/reports", "a/archive"],
        (_, true) => ["a/in", "b/out", "b/reports", "a/archive"],
        (_, false) => ["a/in", "b/out", "a/reports", "b/archive"],
    };
    let [_, output, reports, archive] = folders;
    let places = format!("output = '{output}'\nreports = '{reports}'\narchive = '{archive}'");
    hot.write("config.toml", format!("[[folder]]\nroot = 'a'\n{places}"));
    let args = "run --config config.toml --once --ready rename --from windows-1252";

    // A few files are synced one by one, and many at once.
    let mut ledger = Ledger::new(&hot, folders);
    let count = if random.bool() { random.usize(1..4) } else { random.usize(10..40) };
    let mut send =
        |durability| (0..count).for_each(|_| _ = ledger.send(random.usize(1..400), durability));
    send(Durability::Sure);
    disks.iter().for_each(|disk| syncfs(File::open(&disk.mount).unwrap()).unwrap());
    send(Durability::Unsynced);

    // Each file is renamed to be claimed, and three times after the commit.
    let (files, mut faults) = (2 * count, Vec::new());
    for (cut, renames) in [files..4 * files + 2, 1..3 * files].into_iter().enumerate() {
        let mut injections = vec![kill_before("renameat2", random.usize(renames))];
        injections
            .extend((!syncs).then(|| "inject=fsync,syncfs,sync_file_range:retval=0".to_owned()));
        let code = ledger.collect_during(|| traced(&hot, &injections, args));
        faults.extend((code == Some(2)).then(|| "the daemon met an error".to_owned()));
        ledger.collect();
        for disk in &disks {
            if random.u8(..4) > 0 {
                disk.sync_something_else(cut);
            }
            disk.cut_power();
            disk.power_up();
        }
    }
    let ran = hot.run(args);
    faults.extend(ledger.faults());
    faults.extend((ran.code == 2).then_some(ran.stderr));
    disks.iter().for_each(|disk| _ = succeed(Command::new("umount").arg(&disk.mount)));
    faults
}

/// How many runs of two cuts each: `CHARSETD_POWER_CUT_RUNS` asks for a longer trial.
fn runs() -> u64 {
    std::env::var("CHARSETD_POWER_CUT_RUNS").map_or(15, |runs| runs.parse().unwrap())
}

fn survives(kinds: &[&str]) {
    for seed in 0..runs() {
        assert_eq!(faults_after_two_cuts(kinds, seed, true), [""; 0], "seed {seed}");
    }
}

#[test]
#[ignore = "needs root, strace, e2fsprogs and xfsprogs"]
fn on_ext4() {
    isolated(|| survives(&["ext4"]));
}

#[test]
#[ignore = "needs root, strace and xfsprogs"]
fn on_xfs() {
    isolated(|| survives(&["xfs"]));
}

#[test]
#[ignore = "needs root, strace, e2fsprogs and xfsprogs"]
fn with_input_and_output_on_different_disks() {
    isolated(|| survives(&["ext4", "xfs"]));
}

#[test]
#[ignore = "needs root, strace, e2fsprogs and xfsprogs"]
fn the_same_cuts_break_a_daemon_that_does_not_sync() {
    isolated(|| {
        for kind in ["ext4", "xfs"] {
            let seeds = 0..runs() / 3;
            let broken = seeds
                .clone()
                .filter(|&seed| !faults_after_two_cuts(&[kind], seed, false).is_empty());
            let broken = broken.count();
            println!("{kind}: {broken} of {} runs broke a promise", seeds.end);
            assert!(broken > 0);
        }
    });
}
