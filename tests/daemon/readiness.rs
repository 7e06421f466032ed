//! When a file is taken.

use std::fs::{self, File};
use std::io::Write;

use rustix::process::Signal;

use crate::harness::{Hot, eventually, is_converting, legacy, long_file, text};

#[test]
fn a_file_that_is_open_for_writing_is_never_taken() {
    for ready in ["settle", "rename", "marker"] {
        let hot = Hot::new();
        let daemon = hot.serve(&format!("--ready {ready}"));
        let mut writer = File::create(hot.path("in/a.txt")).unwrap();
        writer.write_all(&legacy(1)).unwrap();
        if ready == "marker" {
            for name in ["a.txt", "later", "latest"] {
                hot.write(format!("in/{name}.done"), "");
            }
        }
        hot.flush("later");
        hot.flush("latest");
        assert!(hot.has("in/a.txt"), "{ready}");

        writer.write_all(&legacy(2)).unwrap();
        drop(writer);
        hot.wait_for("reports/a.txt.json");
        assert_eq!(hot.text("out/a.txt"), text(1) + &text(2));
        daemon.stop();
    }
}

#[test]
fn a_single_run_leaves_an_open_file() {
    let hot = Hot::new();
    let mut writer = File::create(hot.path("in/a.txt")).unwrap();
    writer.write_all(b"half").unwrap();
    hot.once("").exits(0).says("it is in use");
    assert_eq!(hot.list("in"), ["a.txt"]);
}

#[test]
fn only_settle_waits_for_the_settle_time() {
    let [settling, renaming] = [Hot::new(), Hot::new()];
    for hot in [&settling, &renaming] {
        hot.put("in/a.txt", "old");
    }
    File::open(settling.path("in/a.txt")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let daemon = settling.start("run . --settle 1h");
    renaming.run("run . --once --settle 1h --ready rename").exits(0);
    assert!(renaming.has("out/a.txt"));

    eventually("the folder was served", || settling.status()["served"] == true);
    daemon.stop();
    assert_eq!(settling.list("in"), ["a.txt"], "an old mtime is no sign of rest");
}

#[test]
fn an_empty_file_waits_longer() {
    let hot = Hot::new();
    hot.put("in/empty.txt", "");
    hot.put("in/full.txt", "text");
    let order = hot.run("run . --once --json --settle 100ms").exits(0).reports();
    let [full, empty] =
        [0, 1].map(|n| order[n]["finished"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap());
    assert!(full < empty && order[1]["source"]["bytes"] == 0);
}

#[test]
fn a_marker_is_awaited_and_consumed() {
    let hot = Hot::new();
    let daemon = hot.serve("--ready marker --include *.csv");
    hot.put("in/sub/a.csv", legacy("a"));
    hot.write("in/early.csv.done", "");
    hot.flush("early.csv");
    assert_eq!(hot.list("in"), ["sub/a.csv"]);

    hot.write("in/sub/a.csv.done", "");
    hot.wait_for("reports/sub/a.csv.json");
    daemon.stop();
    assert!(hot.list("in").is_empty() && !hot.has("in/.charsetd"));
    assert_eq!(hot.list("out"), ["early.csv", "sub/a.csv"]);
}

#[test]
fn a_file_that_changes_after_its_claim_waits_again() {
    let hot = Hot::new();
    hot.put("in/a.txt", long_file());
    let reader = File::open(hot.path("in/a.txt")).unwrap();
    let daemon = hot.serve("");
    eventually("the conversion began", || is_converting(&hot));
    daemon.signal(Signal::STOP);
    assert!(!hot.has("out/a.txt"), "the file is too short for this test");

    // The open blocks until the daemon gives up its lease.
    let path = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&reader));
    std::thread::scope(|scope| {
        scope.spawn(|| fs::write(&path, legacy("new")).unwrap());
        eventually("the lease was broken", || {
            let pid = format!(" {} ", daemon.pid());
            let locks = fs::read_to_string("/proc/locks").unwrap();
            locks.lines().any(|lock| lock.contains("BREAKING") && lock.contains(&pid))
        });
        daemon.signal(Signal::CONT);
    });
    hot.wait_for("reports/a.txt.json");
    daemon.stop();
    assert_eq!(hot.contents("out"), [text("new").into_bytes()]);
    assert_eq!(hot.contents("archive"), [legacy("new")]);
}
