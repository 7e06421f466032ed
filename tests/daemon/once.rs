//! Single runs: what ends up where, the exit codes, and a dry run.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::common::{Scratch, read_report};
use crate::harness::{Hot, files_below, legacy, text};

#[test]
fn a_file_gets_an_output_a_report_and_an_archived_original() {
    let hot = Hot::new();
    hot.put("in/2027/a.txt", legacy("a"));
    let printed = hot.once("--json").exits(0).says("2027/a.txt: converted").report();

    assert_eq!(hot.text("out/2027/a.txt"), text("a"));
    assert_eq!(hot.read("archive/2027/a.txt"), legacy("a"));
    assert_eq!(printed, hot.report("2027/a.txt"));
    assert_eq!(printed["proof"]["verified"], true);
    assert_eq!(printed["source"]["moved_to"], hot.path("archive/2027/a.txt").to_str().unwrap());
    assert_eq!(printed["output"]["path"], hot.path("out/2027/a.txt").to_str().unwrap());
    assert_eq!(files_below(hot.root(), true).len(), 3, "nothing else is left");
    assert!(hot.has("in/2027") && !hot.has("in/.charsetd") && !hot.has("reports/.charsetd"));
}

#[test]
fn files_that_cannot_be_delivered_are_held_and_stop_no_others() {
    let hot = Hot::new();
    hot.put("in/good.txt", legacy("good"));
    hot.put("in/sub/scan.pdf", b"%PDF-1.7\n\0\x01\x02\x03");
    hot.put("in/big.txt", legacy("big").repeat(100));
    hot.put_partial("in/partial.txt", legacy("partial"));
    hot.once("--max-size 1KB").exits(1);

    assert_eq!(files_below(&hot.path("out"), true), [Path::new("good.txt")]);
    assert!(!hot.has("out/sub"));
    for (name, code) in
        [("sub/scan.pdf", "binary"), ("big.txt", "too-large"), ("partial.txt", "truncated")]
    {
        assert_eq!(hot.report(name)["reason"]["code"], code);
        assert!(hot.has(format!("held/{name}")) && hot.has(format!("held/{name}.review.html")));
    }
    assert_eq!(hot.read("held/partial.txt"), legacy("partial"));
}

#[test]
fn a_dry_run_changes_nothing() {
    let scratch = Scratch::new();
    scratch.run("run absent --dry-run").exits(2).says("absent/in");
    assert!(!scratch.has("absent"));

    scratch.write("in/a.txt", legacy("a"));
    let dry_run =
        |flags| scratch.run(&format!("run . --dry-run --from latin1 --settle 0s {flags}")).exits(0);
    assert!(String::from_utf8(dry_run("").stdout).unwrap().contains("a.txt: would be converted"));
    assert_eq!(dry_run("--once --json").report()["status"], "converted");
    assert_eq!(walkdir::WalkDir::new(scratch.root()).into_iter().count(), 3);
}

#[test]
fn delete_leaves_no_original_of_a_delivered_file() {
    let hot = Hot::new();
    hot.put("in/a.txt", legacy("a"));
    hot.put_partial("in/b.txt", legacy("b"));
    hot.once("--original delete").exits(1);
    assert!(files_below(&hot.path("in"), true).is_empty() && hot.list("archive").is_empty());
    assert!(hot.has("out/a.txt") && hot.has("held/b.txt"));
}

#[test]
fn any_name_works() {
    let hot = Hot::new();
    let names = [
        b"K\xF6ln.txt".to_vec(),
        b"two\nlines\x1B[2J".to_vec(),
        vec![b'x'; 255],
        b"-rf *".to_vec(),
    ];
    let names = names.each_ref().map(|name| Path::new(OsStr::from_bytes(name)));
    for round in ["first", "second"] {
        names.iter().for_each(|name| hot.put(Path::new("in").join(name).join(name), legacy(round)));
        let log = hot.once("").exits(0).stderr;
        assert!(log.lines().count() == names.len() && !log.contains('\x1B'), "{log}");
    }
    for name in names {
        assert_eq!(hot.text(Path::new("out").join(name).join(name)), text("first"));
        for folder in ["out", "archive", "reports"] {
            assert_eq!(fs::read_dir(hot.path(folder).join(name)).unwrap().count(), 2, "{folder}");
        }
    }
    let report = read_report(
        &hot.path("reports").join(names[0]).join(names[0]).with_added_extension("json"),
    );
    assert!(report["source"]["path_bytes"].is_string());
}

#[test]
fn a_config_gives_folders_their_places_and_rules() {
    let hot = Hot::new();
    hot.write(
        "config.toml",
        "[[folder]]\nroot = '.'\noutput = 'import'\nfrom = 'latin1'\nready = 'rename'\n\
         [[folder.rule]]\nmatch = 'excel/**'\nbom = 'add'\n",
    );
    hot.put("in/a.csv", legacy("a"));
    hot.put("in/excel/b.csv", legacy("b"));
    hot.run("run --config config.toml --once").exits(2).says("import");
    assert!(!hot.has("import") && hot.has("in/a.csv"));

    fs::create_dir(hot.path("import")).unwrap();
    hot.run("run --config config.toml --once").exits(0);
    assert_eq!(hot.text("import/a.csv"), text("a"));
    assert_eq!(hot.text("import/excel/b.csv"), format!("\u{FEFF}{}", text("b")));
}

#[test]
fn a_rule_can_say_when_its_files_are_taken_and_what_follows() {
    let hot = Hot::new();
    let rules = [
        ("marked", "ready = 'marker'"),
        ("kept", "original = 'keep'"),
        ("deleted", "original = 'delete'"),
        ("replaced", "on-conflict = 'overwrite'"),
        ("told", "exec = ['sh', '-c', 'echo ${CHARSETD_SOURCE##*/} >>told']"),
    ];
    let tables = rules.map(|(name, line)| format!("[[folder.rule]]\nmatch = '{name}*'\n{line}\n"));
    hot.write(
        "config.toml",
        format!("[[folder]]\nroot = '.'\nready = 'rename'\n{}", tables.concat()),
    );
    for name in [
        "marked-1",
        "marked-1.done",
        "marked-2",
        "kept",
        "deleted",
        "replaced",
        "told",
        "told.done",
    ] {
        hot.put(format!("in/{name}"), "new");
    }
    hot.write("out/replaced", "old");
    hot.run("run --config config.toml --once").exits(0);

    assert_eq!(hot.list("in"), ["kept", "marked-2"]);
    assert_eq!(hot.list("out"), ["deleted", "kept", "marked-1", "replaced", "told", "told.done"]);
    assert_eq!(hot.list("archive"), ["marked-1", "replaced", "told", "told.done"]);
    assert_eq!((&*hot.text("out/replaced"), hot.text("told").lines().count()), ("new", 2));
}

#[test]
fn remember_passes_a_names_last_sure_encoding_on() {
    let hot = Hot::new();
    let hint = |bytes: &[u8], flags: &str| {
        hot.put("in/a.txt", bytes);
        hot.run(&format!("run . --once --ready rename {flags}"));
        hot.report("a.txt")["settings"]["cached-encoding"].clone()
    };
    assert!(
        hint(b"\xCF\xF0\xE8\xE2\xE5\xF2, \xEC\xE8\xF0", "--remember --from windows-1251").is_null()
    );
    assert_eq!(hint(b"plain ASCII says nothing", "--remember"), "windows-1251");
    assert_eq!(hint(b"\xC4\xE0", "--remember"), "windows-1251");
    assert!(hint(b"\xCD\xE5\xF2", "").is_null());
}
