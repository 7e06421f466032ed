//! Each config in config/examples does its job.

use std::fs;

use serde_json::Value;

use crate::common::{Scratch, encoded, read_report};

const GERMAN: &str = "1;Jürgen Müller;Düsseldorf;12,50 €\r\n2;Bäckerei Groß;Köln;9,00 €\r\n";
const CHINESE: &str = "请大家在下班以前把软件和头发的照片备份到自己的电脑。\r\n";
const PICTURE: &[u8] = b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01";

/// An example's hot folder, after it has handled some files.
struct Served {
    scratch: Scratch,
    name: &'static str,
}

fn serve(name: &'static str, files: &[(&str, &[u8])], exit_code: i32) -> Served {
    let scratch = Scratch::new();
    let path = format!("{}/config/examples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    scratch.write("config.toml", fs::read_to_string(path).unwrap().replace("/srv/charsetd/", ""));
    scratch.run("check --config config.toml --create").exits(0);
    for (file, bytes) in files {
        scratch.write(format!("{name}/in/{file}"), bytes);
    }
    scratch.run("run --config config.toml --once --ready rename").exits(exit_code);
    Served { scratch, name }
}

impl Served {
    fn file(&self, path: &str) -> Vec<u8> {
        self.scratch.read(format!("{}/{path}", self.name))
    }

    fn text(&self, path: &str) -> String {
        self.scratch.text(format!("{}/{path}", self.name))
    }

    fn report(&self, file: &str) -> Value {
        read_report(&self.scratch.path(format!("{}/reports/{file}.json", self.name)))
    }
}

#[test]
fn gbk_to_big5() {
    let (letter, emoji) = (encoded(CHINESE, "gbk"), format!("{CHINESE}😀"));
    let files = [("a.txt", &*letter), ("b.txt", emoji.as_bytes()), ("c.html", emoji.as_bytes())];
    let served = serve("gbk-to-big5", &files, 1);
    let expected = "請大家在下班以前把軟體和頭髮的照片備份到自己的電腦。\r\n";
    assert_eq!(served.file("out/a.txt"), encoded(expected, "big5"));
    assert_eq!(served.report("b.txt")["reason"]["code"], "missing-characters");
    assert_eq!(served.file("out/c.html"), encoded(&format!("{expected}&#128512;"), "big5"));
}

#[test]
fn best_effort() {
    let broken = [&encoded(&CHINESE.repeat(9), "gbk")[..], b"\xFF\n"].concat();
    let padded = [encoded(GERMAN, "cp1252"), vec![0; 99]].concat();
    let mixed = [encoded(GERMAN, "cp1252"), GERMAN.into()].concat();
    let files = [
        ("broken.txt", &*broken),
        ("padded.csv", &padded),
        ("mixed.csv", &mixed),
        ("short.csv", b"1;\xE8\n"),
        ("picture.png", PICTURE),
    ];
    let served = serve("best-effort", &files, 0);
    assert_eq!(served.text("out/broken.txt"), CHINESE.repeat(9) + "\u{FFFD}\n");
    assert_eq!(served.report("broken.txt")["status"], "lossy");
    assert_eq!(served.text("out/padded.csv"), GERMAN);
    assert_eq!(served.text("out/mixed.csv"), GERMAN.repeat(2));
    assert_eq!(served.report("short.csv")["warnings"][0]["code"], "guessed");
    assert_eq!(served.file("out/picture.png"), PICTURE);
}

#[test]
fn csv_for_excel() {
    let table = encoded(GERMAN, "cp1252");
    let served = serve("csv-for-excel", &[("a.CSV", &table), ("b.tsv", &table)], 0);
    let marked = format!("\u{FEFF}{GERMAN}");
    assert_eq!(served.text("out/a.CSV"), marked);
    assert_eq!(served.file("out/b.tsv"), encoded(&marked, "utf-16le"));
}

#[test]
fn legacy_web_site() {
    let page = |label: &str, euro: &str| {
        format!("<html><head><meta charset=\"{label}\"></head><p>Café crème à Genève, 5 {euro}")
    };
    let style = |label: &str| format!("@charset \"{label}\";\np::after{{content:\"été\"}}\n");
    let files = [
        ("index.html", &*encoded(&page("iso-8859-1", "&#8364;"), "cp1252")),
        ("css/site.css", &encoded(&style("iso-8859-1"), "cp1252")),
        ("images/logo.png", PICTURE),
    ];
    let served = serve("legacy-web-site", &files, 0);
    assert_eq!(served.text("out/index.html"), page("utf-8", "€"));
    assert_eq!(served.text("out/css/site.css"), style("utf-8"));
    assert_eq!(served.file("out/images/logo.png"), PICTURE);
}

#[test]
fn subtitles() {
    let cue = |lines: &str| format!("1\r\n00:00:01,000 --> 00:00:03,000\r\n{lines}\r\n\r\n");
    let polish = cue("Gdzie byłeś wczoraj? Proszę, usiądź i posłuchaj. Muszę już iść.");
    let bilingual = |chinese: &str| cue(&format!("国の学校へ行きましょう\r\n{chinese}"));
    let files = [
        ("film.srt", &*encoded(&polish, "cp1250")),
        (
            "taiwan/film.srt",
            &encoded(&bilingual("我们一起去那个国家的学校吧，时间还来得及"), "gbk"),
        ),
        ("film.png", PICTURE),
    ];
    let served = serve("subtitles", &files, 0);
    assert_eq!(served.text("out/film.srt"), format!("\u{FEFF}{polish}"));
    let expected = bilingual("我們一起去那個國家的學校吧，時間還來得及");
    assert_eq!(served.text("out/taiwan/film.srt"), format!("\u{FEFF}{expected}"));
    assert_eq!(served.file("in/film.png"), PICTURE);
}
