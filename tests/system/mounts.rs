//! Disks that fill, mounts that come and go or give no events, groups and ACLs.

use std::fs;
use std::os::unix::fs::MetadataExt;

use rustix::process::Signal;

use crate::harness::{Hot, QUICK, eventually, files_below, legacy, text};
use crate::ledger::{Durability, Ledger};
use crate::machine::{isolated, mount_tmpfs, shell};

fn trouble(hot: &Hot) -> String {
    hot.status()["trouble"].to_string()
}

#[test]
#[ignore = "needs root"]
fn everything_arrives_once_a_full_disk_has_space_again() {
    isolated(|| {
        for full in ["out", "reports", "archive", "."] {
            let hot = Hot::new();
            mount_tmpfs(&hot.path(full), "8M");
            hot.make_folders("");
            let mut ledger = Ledger::usual(&hot);
            let daemon = hot.serve("");
            eventually("it was served", || hot.status()["served"] == true);
            daemon.signal(Signal::STOP);
            (0..40).for_each(|_| _ = ledger.send(500, Durability::Sure));
            // Some of the files fit.
            shell(
                &hot,
                &format!("cat /dev/zero >{full}/.filler || truncate -s -64K {full}/.filler"),
            );
            daemon.signal(Signal::CONT);
            eventually("status told of it", || trouble(&hot).contains("No space left"));

            fs::remove_file(hot.path(full).join(".filler")).unwrap();
            eventually("all arrived", || hot.list("reports").len() == 40 && trouble(&hot) == "[]");
            daemon.stop();
            ledger.check(full);
            assert!(hot.list("held").is_empty());
        }
    });
}

#[test]
#[ignore = "needs root"]
fn a_file_that_never_fits_stops_no_others() {
    isolated(|| {
        let hot = Hot::new();
        mount_tmpfs(&hot.path("out"), "1M");
        hot.put("in/big.txt", legacy("big").repeat(100_000));
        let daemon = hot.serve("");
        eventually("status told of it", || trouble(&hot).contains("big.txt"));
        hot.flush("small.txt");
        daemon.stop();
        assert!(hot.list("held").is_empty() && hot.status()["waiting"]["count"] == 1);
    });
}

#[test]
#[ignore = "needs root"]
fn a_mount_over_the_input_is_noticed() {
    isolated(|| {
        let hot = Hot::new();
        let daemon = hot.serve("--tidy 1s");
        hot.flush("before.txt");
        mount_tmpfs(&hot.path("in"), "1M");
        hot.flush("on-the-mount.txt");
        // The daemon does not keep an idle mount busy.
        eventually("it could be unmounted", || shell(&hot, "umount in || echo busy").is_empty());
        hot.flush("after.txt");
        daemon.stop();
    });
}

#[test]
#[ignore = "needs root"]
fn bind_mounts_of_one_disk_are_crossed_by_copying() {
    isolated(|| {
        let hot = Hot::new();
        shell(&hot, "for d in in out reports archive held release; do mount --bind $d $d; done");
        hot.put_partial("in/a.txt", legacy("a"));
        hot.once("").exits(1);
        assert_eq!(hot.path("held/a.txt").metadata().unwrap().mtime(), 0);
        hot.run("release --root . a.txt --from latin1").exits(0);
        hot.once("").exits(0);
        assert_eq!((hot.text("out/a.txt"), hot.read("archive/a.txt")), (text("a"), legacy("a")));
        assert!(hot.list("held").is_empty() && hot.list("release").is_empty());
    });
}

#[test]
#[ignore = "needs root"]
fn a_mount_below_a_destination_is_refused_before_anything_is_delivered() {
    isolated(|| {
        let hot = Hot::new();
        hot.put("in/sub/a.txt", legacy("a"));
        shell(&hot, "mkdir archive/sub && mount --bind archive/sub archive/sub");
        hot.once("").exits(2).says("a file system of its own");
        assert!(hot.list("out").is_empty());
        shell(&hot, "umount archive/sub");
        hot.once("").exits(0);
        assert_eq!(hot.read("archive/sub/a.txt"), legacy("a"));
    });
}

#[test]
#[ignore = "needs root"]
fn a_release_by_root_stays_the_daemons_to_take() {
    isolated(|| {
        let hot = Hot::new();
        hot.put_partial("in/a.txt", legacy("a"));
        shell(&hot, "chown -R 4000:4000 .");
        let once = format!(
            "setpriv --reuid 4000 --regid 4000 --clear-groups $CHARSETD run . --once {QUICK}"
        );
        shell(&hot, &format!("{once} || $CHARSETD release --root . a.txt --from koi8-r; {once}"));
        assert!(hot.has("out/a.txt"));
    });
}

#[test]
#[ignore = "needs root and bindfs"]
fn a_fuse_mount_that_is_written_from_behind_is_served() {
    isolated(|| {
        let hot = Hot::new();
        hot.make_folders("behind");
        shell(&hot, "mkdir front && bindfs -o attr_timeout=0,entry_timeout=0 behind front");
        let daemon = hot.start(&format!("run front {QUICK}"));
        daemon.wait_to_say("cannot check for open writers");
        for version in 1..=2 {
            hot.put("behind/in/sub/a.txt", legacy(version));
            eventually("it was reported", || hot.list("behind/reports").len() == version);
        }
        daemon.stop();
        assert_eq!(hot.contents("behind/out"), [1, 2].map(|version| text(version).into_bytes()));
        assert_eq!(hot.contents("behind/archive"), [1, 2].map(legacy));
    });
}

#[test]
#[ignore = "needs root and bindfs"]
fn a_mount_that_hangs_stops_no_other_folder() {
    isolated(|| {
        let hot = Hot::new();
        hot.make_folders("stuck");
        hot.write(
            "config.toml",
            "workers = 1\n[[folder]]\nroot = 'stuck'\n[[folder]]\nroot = '.'\n",
        );
        shell(&hot, "mkdir behind");
        let mut bindfs = std::process::Command::new("bindfs");
        bindfs.args(["-f", "behind", "stuck/out"]).current_dir(hot.root());
        let bindfs = hot.spawn(bindfs);
        eventually("it was mounted", || shell(&hot, "mount").contains("stuck/out"));
        let daemon = hot.start("run --config config.toml --from latin1 --ready rename");
        hot.put("stuck/in/a.txt", legacy("a"));
        eventually("that batch ended", || {
            hot.has("stuck/reports/a.txt.json")
                && files_below(&hot.path("stuck/in"), true).is_empty()
        });

        bindfs.signal(Signal::STOP);
        hot.put("stuck/in/b.txt", legacy("b"));
        eventually("the next one began", || files_below(&hot.path("stuck/in"), true).len() > 1);
        hot.flush("c.txt");
        assert!(!hot.has("behind/b.txt"));
        bindfs.signal(Signal::CONT);
        hot.wait_for("behind/b.txt");
        daemon.stop();
    });
}

#[test]
#[ignore = "needs root, bindfs and strace"]
fn where_locks_stay_on_a_host_only_its_own_work_is_adopted() {
    isolated(|| {
        let hot = Hot::new();
        hot.put("behind/in/a.txt", legacy("a"));
        shell(&hot, "mkdir front && bindfs behind front");
        let run = format!("$CHARSETD run front --once {QUICK}");
        let on_other_host =
            |line: &str| shell(&hot, &format!("unshare --uts sh -c 'hostname other; {line}'"));
        on_other_host(&format!("! strace -f -o trace -e inject=fsync:signal=KILL {run}"));

        shell(&hot, &run);
        assert!(hot.list("behind/out").is_empty());
        assert!(
            hot.run("status --root front --json").json()[0]["other_hosts"]
                .to_string()
                .contains("@other")
        );
        on_other_host(&run);
        assert_eq!(hot.text("behind/out/a.txt"), text("a"));
    });
}

#[test]
#[ignore = "needs root and acl"]
fn new_files_take_their_folders_group_and_default_acl() {
    isolated(|| {
        let hot = Hot::new();
        for name in ["a.txt", "sub/new/b.txt"] {
            hot.put(format!("in/{name}"), legacy(name));
        }
        hot.put_partial("in/c.txt", legacy("c"));
        shell(
            &hot,
            "chmod -R go= in/* && chown -R 4000:4000 in/* && mkdir out/sub
             chgrp 4001 out reports held && chgrp 4002 out/sub && chmod 2770 out out/sub reports held
             setfacl -dm u:4003:r,o:r out reports held && setfacl -dm u:4004:r out/sub",
        );
        // As the packaged service: in none of those groups, with only these two capabilities.
        let caps = "+dac_override,+lease";
        let user = format!(
            "--reuid 4005 --regid 4005 --clear-groups --inh-caps {caps} --ambient-caps {caps}"
        );
        let log =
            shell(&hot, &format!("setpriv {user} $CHARSETD run . --once {QUICK} || test $? = 1"));
        assert!(!log.contains("CAP_LEASE"), "{log}");

        let expected = [
            ("out/a.txt", 4001, 4003),
            ("out/sub/new/b.txt", 4002, 4004),
            ("reports/sub/new/b.txt.json", 4001, 4003),
            ("held/c.txt.review.html", 4001, 4003),
        ];
        for (path, group, reader) in expected {
            assert_eq!(hot.path(path).metadata().unwrap().gid(), group, "{path}");
            let acl = shell(&hot, &format!("getfacl -cn {path}"));
            assert!(
                acl.contains(&format!("user:{reader}:r--\n")) && acl.contains("other::---"),
                "{path}: {acl}"
            );
        }
    });
}
