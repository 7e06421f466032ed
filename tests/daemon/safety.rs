//! What senders can put in a folder, and who can read what comes out.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Command;

use rustix::fs::{CWD, FileType, Mode, mknodat};

use crate::common::{BINARY, Ran};
use crate::harness::{Hot, QUICK, eventually, legacy, text};

fn chmod(hot: &Hot, path: &str, mode: u32) {
    fs::set_permissions(hot.path(path), Permissions::from_mode(mode)).unwrap();
}

/// A single run to which permissions apply, even if the tests run as root.
fn once_unprivileged(hot: &Hot, flags: &str) -> Ran {
    let mut command = Command::new(BINARY);
    if rustix::process::geteuid().is_root() {
        command = Command::new("setpriv");
        command.args(["--bounding-set=-all", "--inh-caps=-all", BINARY]);
    }
    command.args(format!("run . --once {QUICK} {flags}").split_whitespace());
    command.current_dir(hot.root()).output().unwrap().into()
}

#[test]
fn links_and_fifos_stay_with_one_warning() {
    let hot = Hot::new();
    let secret = hot.write("outside/secret.txt", "secret");
    symlink(&secret, hot.path("in/file-link")).unwrap();
    symlink(hot.path("outside"), hot.path("in/folder-link")).unwrap();
    fs::hard_link(&secret, hot.path("in/hard-link")).unwrap();
    mknodat(CWD, hot.path("in/fifo"), FileType::Fifo, Mode::RUSR | Mode::WUSR, 0).unwrap();

    let daemon = hot.serve("");
    daemon.wait_to_say("second hard link");
    // A change to the root calls for another scan.
    chmod(&hot, "in", 0o750);
    hot.flush("a.txt");
    let log = daemon.stop();
    for name in ["file-link", "folder-link", "hard-link", "fifo"] {
        assert!(hot.has(format!("in/{name}")) && log.matches(name).count() == 1, "{name}: {log}");
    }
    assert_eq!(hot.list("out"), ["a.txt"]);
    let status = hot.status();
    assert!(status["refused"].as_array().unwrap().len() == 4 && status["waiting"]["count"] == 0);
}

#[test]
fn a_file_that_is_renamed_by_linking_is_taken() {
    let hot = Hot::new();
    let daemon = hot.serve("--ready rename");
    fs::hard_link(hot.write("a.upload", legacy("a")), hot.path("in/a.txt")).unwrap();
    hot.flush("b.txt");
    fs::remove_file(hot.path("a.upload")).unwrap();
    hot.wait_for("out/a.txt");
    daemon.stop();
}

#[test]
fn a_subfolder_that_is_swapped_for_a_link_leads_nowhere() {
    let hot = Hot::new();
    hot.write("outside/a.txt", "secret");
    let writer = fs::File::create(hot.write("in/sub/a.txt", "")).unwrap();
    let daemon = hot.serve("--ready rename");
    hot.flush("sub/seen.txt");
    hot.rename("in/sub", "gone");
    symlink(hot.path("outside"), hot.path("in/sub")).unwrap();
    drop(writer);
    eventually("nothing waited", || hot.status()["waiting"]["count"] == 0);
    hot.flush("b.txt");
    daemon.stop();
    assert!(hot.has("outside/a.txt") && !hot.has("out/sub/a.txt"));
}

#[test]
fn links_in_the_destinations_are_not_followed() {
    let hot = Hot::new();
    let secret = hot.write("outside/a.txt", "secret");
    for folder in ["out", "archive", "reports"] {
        symlink(hot.path("outside"), hot.path(folder).join("sub")).unwrap();
    }
    symlink(hot.path("outside"), hot.path("in/.charsetd")).unwrap();
    symlink(&secret, hot.path("out/b.txt")).unwrap();
    for name in ["sub/a.txt", "b.txt"] {
        hot.put(format!("in/{name}"), legacy(name));
    }
    hot.once("--on-conflict overwrite").exits(0);

    assert_eq!(hot.contents("outside"), [b"secret"]);
    assert_eq!(hot.text(hot.report("b.txt")["output"]["path"].as_str().unwrap()), text("b.txt"));
    assert_eq!(hot.text("out/sub.folder/a.txt"), text("sub/a.txt"));
}

#[test]
fn a_planted_plan_moves_nothing_out_of_its_folders() {
    let hot = Hot::new();
    hot.write("secret.txt", "secret");
    let path = |path| serde_json::json!({ "path": path });
    let plan = serde_json::json!([{
        "slot": 0, "name": path("a"), "report_path": path("a.json"), "status": "converted",
        "claimed": { "path": path("../../../secret.txt"), "content": [6, 0, 0] },
        "original": { "Archive": path("a") },
    }]);
    hot.write("in/.charsetd/1.plan", plan.to_string());
    fs::create_dir(hot.path("in/.charsetd/1.files")).unwrap();
    hot.put("in/b.txt", legacy("b"));
    hot.once("").exits(2).says("is damaged");
    assert!(hot.has("secret.txt") && hot.list("archive") == ["b.txt"]);
}

#[test]
fn nothing_is_world_readable_unless_its_source_was() {
    let hot = Hot::new();
    hot.put("in/private.txt", legacy("private"));
    hot.put_partial("in/held.txt", legacy("private"));
    for path in ["in/private.txt", "in/held.txt"] {
        chmod(&hot, path, 0o600);
    }
    hot.put("in/public.txt", legacy("public"));
    chmod(&hot, "in/public.txt", 0o777);
    let by_umask = hot.write("probe", "").metadata().unwrap().mode() & 0o777;
    hot.once("").exits(1);

    let mode = |path| hot.path(path).metadata().unwrap().mode() & 0o777;
    let private = ["out/private.txt", "reports/private.txt.json", "held/held.txt.review.html"];
    assert_eq!(private.map(mode), [by_umask & 0o660; 3]);
    assert_eq!(mode("out/public.txt"), by_umask & 0o664);
}

#[test]
fn a_file_that_may_not_be_read_or_moved_stays_with_one_report() {
    let hot = Hot::new();
    for name in ["closed.txt", "locked/a.txt", "good.txt"] {
        hot.put(format!("in/{name}"), legacy(name));
    }
    chmod(&hot, "in/closed.txt", 0o200);
    chmod(&hot, "in/locked", 0o555);
    for _ in 0..2 {
        once_unprivileged(&hot, "").exits(1);
        assert_eq!(hot.list("reports"), ["closed.txt.json", "good.txt.json", "locked/a.txt.json"]);
    }
    for (name, missing) in [("closed.txt", "read permission"), ("locked/a.txt", "write permission")]
    {
        let reason = &hot.report(name)["reason"];
        assert!(
            reason["code"] == "unreadable" && reason["message"].as_str().unwrap().contains(missing)
        );
    }
    assert_eq!(hot.status()["unreadable"].as_array().unwrap().len(), 2);

    chmod(&hot, "in/closed.txt", 0o600);
    chmod(&hot, "in/locked", 0o755);
    once_unprivileged(&hot, "").exits(0);
    assert_eq!(hot.list("out").len(), 3);
}

#[test]
fn a_read_only_input_needs_keep() {
    let hot = Hot::new();
    hot.put("in/a.txt", legacy("a"));
    chmod(&hot, "in", 0o555);
    once_unprivileged(&hot, "").exits(1).says("keep");
    once_unprivileged(&hot, "--original keep").exits(0);
    assert_eq!(hot.text("out/a.txt"), text("a"));
    chmod(&hot, "in", 0o755);
}

#[test]
fn an_unwritable_destination_is_not_the_files_fault() {
    let hot = Hot::new();
    for name in ["sub/a.txt", "b.txt"] {
        hot.put(format!("in/{name}"), legacy(name));
    }
    fs::create_dir(hot.path("archive/sub")).unwrap();
    chmod(&hot, "archive/sub", 0o555);
    once_unprivileged(&hot, "").exits(2).says("archive/sub");
    assert!(hot.list("out") == ["b.txt"] && hot.list("held").is_empty());
    assert_eq!(hot.status()["waiting"]["count"], 1);

    chmod(&hot, "archive/sub", 0o755);
    once_unprivileged(&hot, "").exits(0);
    assert_eq!(hot.text("out/sub/a.txt"), text("sub/a.txt"));
}
