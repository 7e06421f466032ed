//! Daemons that die. `tests/system` kills them at every step and at random.

use crate::harness::{Hot, eventually, files_below, is_converting, legacy, long_file};

#[test]
fn a_living_daemon_adopts_a_dead_ones_work_and_no_other() {
    let hot = Hot::new();
    hot.put("in/a.txt", long_file());
    let first = hot.serve("");
    eventually("the conversion began", || is_converting(&hot));
    first.signal(rustix::process::Signal::STOP);
    assert!(hot.once("--json").exits(0).reports().is_empty() && is_converting(&hot));
    assert_eq!(hot.status()["waiting"]["count"], 1);

    drop(first);
    hot.once("").exits(0);
    assert_eq!(files_below(&hot.path("out"), true).len(), 1);
    assert!(hot.read("archive/a.txt") == long_file() && !hot.has("in/.charsetd"));
}

fn holds_a_file_that_kills_it_each_time(flags: &str) {
    let hot = Hot::new();
    hot.put("in/poison.txt", long_file());
    for _ in 0..5 {
        let daemon = hot.serve(flags);
        eventually("the conversion began", || is_converting(&hot));
        drop(daemon);
        // Without the last stage, the next conversion's start can be seen.
        for path in files_below(&hot.path("out"), true) {
            std::fs::remove_file(hot.path("out").join(path)).unwrap();
        }
    }
    hot.put("in/good.txt", legacy("good"));
    hot.once(flags).exits(1);
    assert_eq!(hot.report("poison.txt")["reason"]["code"], "crashed");
    assert!(hot.read("held/poison.txt") == long_file() && hot.list("out") == ["good.txt"]);
}

#[test]
fn a_file_that_kills_the_daemon_each_time_is_held() {
    std::thread::scope(|scope| {
        scope.spawn(|| holds_a_file_that_kills_it_each_time("--original keep"));
        holds_a_file_that_kills_it_each_time("");
    });
}
