//! Which files are found, and in what order.

use std::fs;

use crate::harness::{Hot, eventually, is_converting, legacy, long_file};

#[test]
fn ignored_and_excluded_names_stay() {
    let hot = Hot::new();
    let left =
        [".a.txt", ".git/a.txt", "~$a.txt", "a.txt.part", "@eaDir/a.txt", "a.xml", "old/a.txt"];
    left.iter()
        .chain(&["A.TXT", "new/a.txt"])
        .for_each(|name| _ = hot.write(format!("in/{name}"), "x"));
    hot.once("--include **/*.txt --exclude old/**").exits(0);
    assert_eq!(hot.list("out"), ["A.TXT", "new/a.txt"]);
    assert!(left.iter().all(|name| hot.has(format!("in/{name}"))));
}

#[test]
fn files_in_fresh_moved_and_replaced_folders_are_found() {
    let hot = Hot::new();

    let daemon = hot.serve("--ready rename");
    hot.flush("first");
    (0..60).for_each(|n| hot.put(format!("in/{n}/a/b/{n}.txt"), legacy(n)));
    hot.write("elsewhere/deep/a.txt", legacy("moved"));
    hot.rename("elsewhere", "in/moved");
    eventually("all arrived", || hot.list("reports").len() == 62);

    hot.rename("in/moved", "in/renamed");
    hot.flush("renamed/deep/b.txt");
    hot.rename("in", "old");
    hot.flush("moved/deep/c.txt");
    hot.put("old/stale.txt", legacy("stale"));
    hot.flush("last");
    daemon.stop();
    assert!(hot.has("old/stale.txt"));
}

#[test]
fn a_missing_folder_is_waited_for_and_stops_no_other() {
    let hot = Hot::new();
    hot.write("config.toml", "[[folder]]\nroot = 'late'\n[[folder]]\nroot = '.'\n");
    let daemon = hot.start("run --config config.toml --ready rename --from latin1");
    hot.flush("a.txt");
    daemon.wait_to_say("late/in");
    assert!(!hot.has("late"));

    hot.make_folders("late");
    hot.put("late/in/b.txt", legacy("b"));
    hot.wait_for("late/out/b.txt");
    daemon.stop();
}

#[test]
fn tidy_removes_only_folders_that_have_been_empty_for_long_enough() {
    let hot = Hot::new();
    fs::create_dir(hot.path("in/empty")).unwrap();
    hot.write("in/busy/a.part", "");
    hot.once("--tidy 1h").exits(0);
    assert!(hot.has("in/empty"));
    hot.once("--tidy 0s").exits(0);
    assert!(!hot.has("in/empty") && hot.has("in/busy"));
}

#[test]
fn a_small_file_passes_a_long_one_even_with_one_worker() {
    let hot = Hot::new();
    hot.write("config.toml", "workers = 1\n[[folder]]\nroot = '.'\n");
    hot.put("in/long.txt", long_file().repeat(4));
    let daemon = hot.start("run --config config.toml --ready rename --from latin1");
    eventually("the conversion began", || is_converting(&hot));
    hot.flush("small.txt");
    assert!(!hot.has("out/long.txt"));
    drop(daemon);
}

#[test]
fn a_flood_does_not_starve_another_folder() {
    let hot = Hot::new();
    hot.make_folders("flood");
    hot.write("config.toml", "workers = 1\n[[folder]]\nroot = 'flood'\n[[folder]]\nroot = '.'\n");
    (0..4000).for_each(|n| _ = hot.write(format!("flood/in/{n}"), legacy(n)));
    let daemon = hot.start("run --config config.toml --ready rename --from latin1");
    eventually("the flood began", || !hot.list("flood/out").is_empty());
    hot.flush("urgent.txt");
    daemon.stop();
    assert!(!hot.list("flood/in").is_empty(), "the flood went first");
}
