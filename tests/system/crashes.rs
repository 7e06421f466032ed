//! `kill -9`: before every call that changes the disk, and at random under load.

use std::fs;
use std::time::Duration;

use crate::harness::{Hot, eventually, files_below, legacy};
use crate::ledger::{Durability, Ledger};
use crate::machine::{isolated, kill_before, mount_tmpfs, shell, traced};

/// A file that is made is written or synced next, so these lie on both sides of every change.
const CALLS: [&str; 9] = [
    "renameat2",
    "renameat",
    "unlinkat",
    "mkdirat",
    "write",
    "pwrite64",
    "ftruncate",
    "fsync",
    "utimensat",
];

/// A hot folder with a few files in it, to crash on.
#[derive(Clone, Copy, Debug)]
struct Scene {
    flags: &'static str,
    files: usize,
    /// Whether each destination is a file system of its own.
    is_spread: bool,
}

impl Scene {
    fn set_up(self) -> (Hot, Ledger) {
        let hot = Hot::new();
        if self.is_spread {
            shell(&hot, "for d in out reports archive held; do mount -t tmpfs none $d; done");
        }
        let mut ledger = Ledger::usual(&hot);
        ledger.keeps_originals = !self.flags.contains("--original");
        let mut paths: Vec<_> = (0..self.files).map(|_| ledger.send(3, Durability::Sure)).collect();
        hot.put_partial("in/held.txt", legacy("held"));
        hot.write("reports/held.txt.json", "an earlier report");
        paths.push(hot.path("in/held.txt"));
        if self.flags.contains("marker") {
            paths.iter().for_each(|path| _ = hot.write(path.with_added_extension("done"), ""));
        }
        (hot, ledger)
    }

    fn args(self) -> String {
        format!("run . --once --from windows-1252 {}", self.flags)
    }

    /// Crashes at each of `points` in turn, then lets a daemon finish. Says whether the last was reached.
    fn play(self, points: &[(&str, usize)]) -> bool {
        let (hot, ledger) = self.set_up();
        let mut was_killed = false;
        for (index, &(call, nth)) in points.iter().enumerate() {
            assert!(was_killed || index == 0, "{points:?} starts with no crash");
            let code =
                traced(&hot, &[format!("trace={call}"), kill_before(call, nth)], &self.args());
            assert_ne!(code, Some(2), "{points:?}");
            was_killed = code.is_none();
            for report in hot.list("reports").iter().filter(|name| !name.starts_with("held")) {
                let name = report.strip_suffix(".json").unwrap();
                let prefix = name.rsplit('/').next().unwrap();
                let is_collected =
                    hot.list("out/.collected").iter().any(|it| it.starts_with(prefix));
                assert!(
                    is_collected || hot.has(format!("out/{name}")),
                    "{report} came first: {points:?}"
                );
            }
            ledger.collect();
        }
        let context = format!("{self:?} after {points:?}");
        let ran = hot.run(&self.args());
        assert!(ran.code < 2, "{context}: {}", ran.stderr);
        ledger.check(&context);
        let left = if self.flags.contains("keep") { self.files + 1 } else { 0 };
        assert_eq!(files_below(&hot.path("in"), true).len(), left, "{context}");
        assert_eq!(files_below(&hot.path("held"), true).len(), 2, "{context}");
        assert_eq!(hot.read("held/held.txt"), legacy("held"), "{context}");
        assert_eq!(hot.list("reports").len(), self.files + 2, "{context}");
        assert_eq!(hot.report("held.txt")["status"], "held", "{context}");
        was_killed
    }

    /// Crashes at every step of the run that follows the crashes at `before`, and counts the steps.
    fn play_every_step(self, before: &[(&str, usize)]) -> usize {
        let steps =
            |call| (1..).take_while(|&nth| self.play(&[before, &[(call, nth)]].concat())).count();
        CALLS.map(steps).iter().sum()
    }

    fn play_all(self) {
        let steps = self.play_every_step(&[]);
        // Just before the commit, which is the first plain rename, and just after it.
        let claims = (self.files + 1) * if self.flags.contains("marker") { 2 } else { 1 };
        let after_commit = if self.flags.contains("keep") { 1 } else { claims + 1 };
        let undoing = self.play_every_step(&[("renameat", 1)]);
        let finishing = self.play_every_step(&[("renameat2", after_commit)]);
        println!(
            "{self:?}: {steps} steps, {undoing} after an early crash, {finishing} after a late one"
        );
        assert!(steps > 40 && undoing > 40 && finishing > 20);
    }
}

#[test]
#[ignore = "needs root and strace"]
fn at_every_step_on_one_file_system() {
    isolated(|| Scene { flags: "--ready rename", files: 2, is_spread: false }.play_all());
}

#[test]
#[ignore = "needs root and strace"]
fn at_every_step_across_file_systems() {
    isolated(|| Scene { flags: "--ready rename", files: 2, is_spread: true }.play_all());
}

#[test]
#[ignore = "needs root and strace"]
fn at_every_step_with_markers_and_no_archive() {
    isolated(|| {
        Scene { flags: "--ready marker --original delete", files: 2, is_spread: false }.play_all()
    });
}

#[test]
#[ignore = "needs root and strace"]
fn at_every_step_with_kept_originals() {
    isolated(|| {
        Scene { flags: "--ready rename --original keep", files: 2, is_spread: false }.play_all()
    });
}

#[test]
#[ignore = "needs root and strace"]
fn exec_hears_of_every_outcome_whatever_the_step() {
    isolated(|| {
        for call in ["renameat2", "renameat", "unlinkat", "fsync"] {
            for nth in 1.. {
                let hot = Hot::new();
                hot.write("tell", "echo $CHARSETD_SOURCE >>told");
                hot.put("in/a.txt", "a");
                let args = "run . --once --ready rename --exec sh,tell";
                let was_killed = traced(&hot, &[kill_before(call, nth)], args).is_none();
                hot.run(args).exits(0);
                assert!(hot.text("told").contains("in/a.txt"), "{call} {nth}");
                if !was_killed {
                    break;
                }
            }
        }
    });
}

#[test]
#[ignore = "needs root"]
fn at_200_random_moments_under_load() {
    isolated(|| {
        let (hot, mut random) = (Hot::new(), fastrand::Rng::with_seed(4));
        mount_tmpfs(&hot.path("archive"), "1G");
        let mut ledger = Ledger::usual(&hot);
        let args = "run . --from windows-1252 --ready rename";
        let open_batches = || {
            let names = fs::read_dir(hot.path("in/.charsetd")).into_iter().flatten().flatten();
            names
                .map(|entry| entry.path())
                .filter(|path| path.extension().unwrap() == "lock")
                .collect::<Vec<_>>()
        };
        let mut in_mid_batch = 0;
        for _ in 0..200 {
            for _ in 0..random.usize(1..60) {
                let lines = if random.u8(..20) == 0 { 20_000 } else { random.usize(1..200) };
                ledger.send(lines, Durability::Sure);
            }
            let (abandoned, sent) = (open_batches(), files_below(&hot.path("in"), false));
            ledger.collect_during(|| {
                let _daemon = hot.spawn(hot.command(args.split(' ')));
                // One kill in four may fall into recovery.
                if random.u8(..4) > 0 {
                    eventually("a batch began", || {
                        open_batches().iter().any(|lock| !abandoned.contains(lock))
                            || !hot.path("in").join(&sent[0]).exists()
                    });
                }
                let longest = 1_000 << random.u8(..6);
                std::thread::sleep(Duration::from_micros(random.u64(..longest)));
            });
            in_mid_batch += usize::from(!open_batches().is_empty());
        }
        ledger.collect_during(|| hot.run(&format!("{args} --once")));
        ledger.check("after 200 kills");
        println!("{in_mid_batch} of 200 kills left a batch open");
        assert!(in_mid_batch >= 50);
    });
}
