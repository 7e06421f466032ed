//! Names that are taken.

use std::fs;

use crate::harness::{Hot, legacy, text};

fn drop_twice(flags: &str, exit: i32) -> Hot {
    let hot = Hot::new();
    hot.put("in/export.csv", legacy(1));
    hot.once(flags).exits(0);
    hot.put("in/export.csv", legacy(2));
    hot.once(flags).exits(exit);
    hot
}

#[test]
fn rename_stamps_the_new_file_and_the_old_report() {
    let hot = drop_twice("", 0);
    let [stamped, plain] = &hot.list("out")[..] else { panic!("{:?}", hot.list("out")) };
    assert_eq!((&**plain, hot.text("out/export.csv")), ("export.csv", text(1)));
    assert!(stamped.starts_with("export.2") && stamped.ends_with("Z.csv"), "{stamped}");
    assert_eq!(hot.contents("archive"), [legacy(1), legacy(2)]);
    assert_eq!(hot.list("reports").len(), 2);

    let report = hot.report("export.csv");
    assert_eq!(hot.text(report["output"]["path"].as_str().unwrap()), text(2));
    assert_eq!(hot.read(report["source"]["moved_to"].as_str().unwrap()), legacy(2));
}

#[test]
fn overwrite_replaces_only_the_output() {
    let hot = drop_twice("--on-conflict overwrite", 0);
    assert_eq!(hot.contents("out"), [text(2).into_bytes()]);
    assert_eq!(hot.contents("archive"), [legacy(1), legacy(2)]);
}

#[test]
fn hold_leaves_the_output_and_holds_the_new_file() {
    let hot = drop_twice("--on-conflict hold", 1);
    assert_eq!(hot.contents("out"), [text(1).into_bytes()]);
    assert_eq!(hot.read("held/export.csv"), legacy(2));
    assert_eq!(hot.report("export.csv")["reason"]["code"], "name-taken");
}

#[test]
fn each_destination_decides_for_itself() {
    let hot = Hot::new();
    for day in 1..=3 {
        hot.put("in/export.csv", legacy(day));
        hot.once("").exits(0);
        assert_eq!(hot.text("out/export.csv"), text(day));
        fs::remove_file(hot.path("out/export.csv")).unwrap();
    }
    assert_eq!(hot.contents("archive"), [1, 2, 3].map(legacy));
    assert_eq!(hot.list("reports").len(), 3);
}

#[test]
fn the_same_bytes_are_no_conflict() {
    let hot = Hot::new();
    for _ in 0..2 {
        hot.put("in/a.txt", legacy("a"));
        hot.once("--on-conflict hold").exits(0);
    }
    assert_eq!([hot.list("out"), hot.list("archive")], [["a.txt"]; 2]);
    assert!(!hot.has("in/.charsetd"));
}

#[test]
fn a_file_and_a_folder_may_take_turns_with_one_name() {
    let hot = Hot::new();
    for name in ["data", "data/a.txt", "b.json/c.txt", "b", "b.json"] {
        hot.put(format!("in/{name}"), legacy(name));
        hot.once("--tidy 0s").exits(0);
        hot.once("--tidy 0s").exits(0);
        assert!(hot.contents("out").contains(&text(name).into_bytes()), "{name}");
        assert!(hot.contents("archive").contains(&legacy(name)), "{name}");
    }
    assert_eq!(hot.list("reports").len(), 5);
}

#[test]
fn names_may_clash_within_one_batch() {
    let hot = Hot::new();
    for name in ["a", "a.json/x"] {
        hot.put(format!("in/{name}"), legacy(name));
    }
    // A file and a folder of one name can only meet by way of release/.
    hot.put("release/auto/c", legacy("c"));
    hot.put("release/latin1/c/x", legacy("c/x"));
    hot.once("").exits(0);
    assert_eq!(["out", "archive", "reports"].map(|folder| hot.list(folder).len()), [4; 3]);
    assert!(!hot.has("in/.charsetd") && !hot.has("release/.charsetd"));
}

#[test]
fn folders_that_share_an_output_and_an_archive_never_overwrite_each_other() {
    let hot = Hot::new();
    let folder =
        |root| format!("[[folder]]\nroot = '{root}'\noutput = 'out'\narchive = 'archive'\n");
    hot.write("config.toml", format!("workers = 2\n{}{}", folder("a"), folder("b")));
    for root in ["a", "b"] {
        hot.make_folders(root);
        (0..40).for_each(|n| hot.put(format!("{root}/in/{n}.txt"), legacy(format!("{root}{n}"))));
    }
    hot.run("run --config config.toml --once --ready rename --from latin1").exits(0);

    assert_eq!([hot.list("out").len(), hot.list("archive").len()], [80, 80]);
    for (root, n) in ["a", "b"].into_iter().flat_map(|root| (0..40).map(move |n| (root, n))) {
        let report = crate::common::read_report(&hot.path(format!("{root}/reports/{n}.txt.json")));
        let word = format!("{root}{n}");
        assert_eq!(hot.text(report["output"]["path"].as_str().unwrap()), text(&word));
        assert_eq!(hot.read(report["source"]["moved_to"].as_str().unwrap()), legacy(&word));
    }
}
