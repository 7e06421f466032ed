//! More files than the events can name.

use rustix::process::Signal;

use crate::harness::{Hot, eventually};
use crate::ledger::{Durability, Ledger};
use crate::machine::isolated;

#[test]
#[ignore = "needs root"]
fn two_paused_daemons_deliver_50_000_files_exactly_once() {
    isolated(|| {
        let hot = Hot::new();
        let mut ledger = Ledger::usual(&hot);
        let daemons = [(); 2].map(|()| hot.serve("--ready rename"));
        eventually("both served", || hot.status()["daemons"].as_array().unwrap().len() == 2);
        daemons.iter().for_each(|daemon| daemon.signal(Signal::STOP));
        (0..50_000).for_each(|_| _ = ledger.send(1, Durability::Sure));
        daemons.iter().for_each(|daemon| daemon.signal(Signal::CONT));

        ledger.collect_during(|| eventually("all were taken", || hot.list("in").is_empty()));
        let shares = daemons.map(|daemon| daemon.stop().matches(": converted").count());
        ledger.check("after the flood");
        println!("the daemons delivered {shares:?}");
        assert!(shares[0] + shares[1] == 50_000 && !shares.contains(&0));
    });
}

#[test]
#[ignore = "needs root and strace"]
fn a_folder_that_cannot_be_watched_is_scanned() {
    isolated(|| {
        let failures = [
            ("inotify_add_watch", "ENOSPC", "max_user_watches"),
            ("inotify_init1", "EMFILE", "max_user_instances"),
        ];
        for (call, error, sysctl) in failures {
            let hot = Hot::new();
            let mut strace = std::process::Command::new("strace");
            strace.args(["-f", "-o", "trace", "-e", &format!("inject={call}:error={error}")]);
            strace.args([
                crate::common::BINARY,
                "run",
                ".",
                "--ready",
                "rename",
                "--from",
                "latin1",
            ]);
            strace.current_dir(hot.root());
            let daemon = hot.spawn(strace);
            daemon.wait_to_say(sysctl);
            // The first scan may still see the first file, but is over before that has its report.
            hot.flush("a.txt");
            hot.flush("sub/b.txt");
            assert_eq!(daemon.log().matches(sysctl).count(), 1);
        }
    });
}
