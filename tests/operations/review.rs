//! Settling a held file: its page, `charsetd held` and `charsetd release`.

use crate::common::{Scratch, encoded};
use crate::{DOUBTFUL, assert_has, printed, serve_once};

fn holding(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for name in names {
        scratch.write(format!("hot/in/{name}"), DOUBTFUL);
    }
    serve_once(&scratch, "").exits(1);
    scratch
}

fn offered_folders(page: &str) -> Vec<&str> {
    let folders = page.split("<code>").skip(1).map(|rest| rest.split_once("</code>").unwrap().0);
    folders.filter(|folder| *folder != "release/").collect()
}

#[test]
fn moving_a_file_where_its_page_says_converts_it() {
    let scratch = holding(&["sub/a.csv"]);
    let page = scratch.text("hot/held/sub/a.csv.review.html");
    assert_has(&page, "1;<mark>è</mark>");
    for folder in offered_folders(&page) {
        assert!(scratch.path("hot").join(folder).is_dir(), "{folder}");
    }
    std::fs::rename(
        scratch.path("hot/held/sub/a.csv"),
        scratch.path("hot/release/windows-1252/a.csv"),
    )
    .unwrap();
    serve_once(&scratch, "").exits(0);
    assert_eq!(scratch.text("hot/out/sub/a.csv"), "1;è\r\n");
    assert!(!scratch.has("hot/held/sub/a.csv.review.html"));
}

#[test]
fn a_page_offers_only_what_can_help() {
    let chinese = "请大家在星期五下班以前把重要的资料备份到自己的电脑。\n".repeat(5);
    let german = "Jürgen Müller aus Köln\n".repeat(5);
    let cases = [
        ("binary", b"%PDF-1.4\n\0\x01".to_vec(), "", "not a text file"),
        (
            "invalid-bytes",
            [encoded(&chinese, "gbk"), b"\xff\n".to_vec()].concat(),
            "-f gbk",
            "damaged",
        ),
        (
            "mixed-encodings",
            [german.clone().into(), encoded(&german, "cp1252")].concat(),
            "",
            "mixes two",
        ),
        ("missing-characters", chinese.into(), "-t latin1", "would be lost"),
        ("too-large", german.into(), "--max-size 10", "too large"),
    ];
    for (code, bytes, settings, headline) in cases {
        let scratch = Scratch::new();
        scratch.write("hot/in/a.txt", bytes);
        serve_once(&scratch, settings).exits(1);
        let page = scratch.text("hot/held/a.txt.review.html");
        assert_has(&page, code);
        assert_has(&page, headline);
        assert_eq!(offered_folders(&page), ["release/auto/"], "{code}");
    }
}

#[test]
fn a_file_that_only_needs_a_go_ahead_is_offered_its_own_encoding() {
    let padded = [encoded("Jürgen Müller aus Köln\n", "cp1252"), vec![0; 9]].concat();
    let ebcdic = encoded(&"CUSTOMER 0001 ACME TRADING LONDON       ".repeat(6), "cp037");
    for (bytes, folder) in [(padded, "release/windows-1252/"), (ebcdic, "release/IBM037/")] {
        let scratch = Scratch::new();
        scratch.write("hot/in/a.txt", bytes);
        serve_once(&scratch, "").exits(1);
        assert_eq!(offered_folders(&scratch.text("hot/held/a.txt.review.html"))[0], folder);
        std::fs::rename(scratch.path("hot/held/a.txt"), scratch.path(format!("hot/{folder}a.txt")))
            .unwrap();
        serve_once(&scratch, "").exits(0);
        assert!(scratch.has("hot/out/a.txt"));
    }
}

#[test]
fn a_code_page_that_we_lack_is_named_and_its_nearest_offered() {
    let scratch = Scratch::new();
    // Hungarian in Mac Central European.
    let bytes = b"Az els\xCE mez\xCE el\xCEtt a h\x87tral\x8Ev\xCE id\xCE l\x87that\x97.\n";
    scratch.write("hot/in/a.txt", bytes);
    serve_once(&scratch, "--on-doubt best-guess").exits(1);
    assert_eq!(scratch.read("hot/held/a.txt"), bytes);
    let page = scratch.text("hot/held/a.txt.review.html");
    assert!(page.contains("MacCentralEurope") && !page.contains("Make a folder"), "{page}");
    assert_eq!(offered_folders(&page)[0], "release/macintosh/");
}

#[test]
fn names_and_text_stay_text() {
    let name = "<img src=x>\x1b[2J\n.txt";
    let scratch = Scratch::new();
    scratch.write(format!("hot/in/{name}"), b"1;<script>&lt;\xe8\r\n");
    serve_once(&scratch, "").exits(1);
    let page = scratch.text(format!("hot/held/{name}.review.html"));
    assert_has(&page, "&lt;script&gt;&amp;lt;");
    assert!(!page.contains("<script") && !page.contains("<img"));

    let listing = printed(scratch.run("held --root hot").exits(0));
    let released = printed(scratch.run("release --root hot --all").exits(0));
    for text in [page, listing, released] {
        assert_has(&text, r"\u{1b}[2J\n.txt");
        assert!(!text.contains('\x1b'));
    }
}

#[test]
fn held_lists_each_file_with_its_reason_and_readings() {
    let scratch = holding(&["a.csv"]);
    scratch.write("hot/held/stray.txt", "put here by hand");
    let listing = printed(scratch.run("held --root hot").exits(0));
    for words in [
        "held/a.csv\n",
        "doubtful-encoding: ",
        "--from windows-1252 (",
        "1;è\n",
        "No report",
        "2 held",
    ] {
        assert_has(&listing, words);
    }
    let entries = scratch.run("held --root hot --json").exits(0).json();
    assert_eq!(entries.len(), 2);
    assert_eq!(entries[0]["reason"]["code"], "doubtful-encoding");
    assert_eq!(entries[0]["offered"][0], entries[0]["detection"]["encoding"]);
    assert!(entries[1]["reason"].is_null());
}

#[test]
fn release_takes_paths_names_and_folders() {
    let scratch = holding(&["a.csv", "b.csv", "sub/c.csv", "sub-d.csv"]);
    let names = "hot/held/a.csv hot/held/a.csv.review.html b.csv sub";
    let ran = scratch.run(&format!("release --root hot {names} --from cp1250 --json")).exits(0);
    assert_eq!(ran.says("No daemon serves hot").json().len(), 3);
    serve_once(&scratch, "").exits(0);
    for name in ["a.csv", "b.csv", "sub/c.csv"] {
        assert_eq!(scratch.text(format!("hot/out/{name}")), "1;č\r\n");
    }
    assert!(scratch.has("hot/held/sub-d.csv"));
}

#[test]
fn release_with_no_encoding_tries_the_present_settings() {
    let scratch = holding(&["a.csv"]);
    scratch.run("release --root hot a.csv").exits(0);
    serve_once(&scratch, "--language it").exits(0);
    assert_eq!(scratch.text("hot/out/a.csv"), "1;è\r\n");
    assert_eq!(printed(scratch.run("held --root hot").exits(0)), "No file is held.\n");
}

#[test]
fn a_mistake_releases_nothing() {
    let scratch = holding(&["a.csv"]);
    scratch.write("outside.csv", DOUBTFUL);
    for names in ["a.csv b.csv", "outside.csv", "../../outside.csv", "a.csv.review.html"] {
        scratch.run(&format!("release --root hot {names}")).exits(2).says("is not a held file");
    }
    scratch.run("release --root hot a.csv --from windos-1250").exits(2).says("windows-1250");
    assert!(scratch.has("hot/held/a.csv") && scratch.has("outside.csv"));
}
