//! Chinese script against OpenCC, and web pages against lol_html.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use charsetd::encoding::Encoding;
use lol_html::{AsciiCompatibleEncoding, HtmlRewriter, Settings, doc_comments, doc_text, element};

use crate::corpus::{Corpus, sized};
use crate::rig::{CACHE, KB, MB, Rig, command, race, run, take, timed};

const OPENCC: &str = "1.4.2";

pub fn script(rig: &mut Rig) {
    for (language, script, config, goal) in
        [("zh-Hans", "taiwan", "s2tw", 3.0), ("zh-Hant", "simplified", "tw2s", 2.0)]
    {
        let work = format!("`--script {script}`, 16 MB");
        if !rig.wants(&work) {
            continue;
        }
        let text = sized(rig.corpus.text(language), Encoding::UTF_8, 16 * MB);
        let (input, output) = (rig.file("utf-8.txt", &text), rig.path("output"));
        let home = opencc_home();
        let mut opencc = Command::new(home.join("bin/opencc"));
        opencc.arg("-c").arg(home.join(format!("share/opencc/{config}.json")));
        opencc.arg("-i").arg(&input).arg("-o").arg(&output);
        run(&mut opencc);
        let theirs = String::from_utf8(take(&output)).unwrap();
        // The two differ by design in a few words.
        let is_close = |ours: &[u8]| {
            let ours = String::from_utf8_lossy(ours);
            10 * differing_lines(&ours, &theirs) < differing_lines(&text, &theirs)
        };
        let ours = command(&format!("charsetd convert -f UTF-8 --script {script}"));
        let peer_lap = Box::new(|| {
            let seconds = timed(|| drop(run(&mut opencc)));
            assert!(take(&output) == theirs.as_bytes());
            seconds
        });
        let [peer, ours] = race(3, [peer_lap, rig.converting(ours, &input, is_close)]);
        rig.results.add_ratio(work, &format!("OpenCC {OPENCC}"), peer / ours, goal);
    }
}

fn differing_lines(one: &str, other: &str) -> usize {
    assert_eq!(one.lines().count(), other.lines().count());
    one.lines().zip(other.lines()).filter(|(one, other)| one != other).count()
}

/// OpenCC's own program and dictionaries, from its Python package.
fn opencc_home() -> PathBuf {
    let target = Path::new(CACHE).join(format!("opencc-{OPENCC}"));
    if !target.exists() {
        run(command(&format!("python3 -m pip install opencc=={OPENCC} --target")).arg(&target));
    }
    target.join("opencc/clib")
}

/// A Russian page of about `size` bytes in windows-1251, and what it must become in UTF-8.
pub fn page(corpus: &Corpus, size: usize) -> (Vec<u8>, String) {
    let pages = corpus.text_in("ru-html", Encoding::WINDOWS_1251);
    let bodies = pages.split("<body").filter_map(|page| page.split_once("</body>"));
    let bodies: String =
        bodies.flat_map(|(body, _)| [body.split_once('>').unwrap().1, "\n"]).collect();
    let body = sized(&bodies, Encoding::WINDOWS_1251, size);
    let page = |charset| format!("<!doctype html><head><meta charset=\"{charset}\"></head>{body}");
    (Encoding::WINDOWS_1251.encode_all(&page("windows-1251")).unwrap(), page("utf-8"))
}

pub fn html(rig: &mut Rig) {
    let work = "HTML with the tokenizer's proof, 64 MB";
    if !rig.wants(work) {
        return;
    }
    let (source, expected) = page(&rig.corpus, 64 * MB);
    let (input, converted) = (rig.file("page.html", source), rig.file("utf-8.txt", &expected));
    let two_passes = Box::new(|| {
        let [source, output] = [&input, &converted].map(|path| fs::read(path).unwrap());
        timed(|| {
            let tags = count_tags(&source, encoding_rs::WINDOWS_1251);
            assert_eq!(tags, count_tags(&output, encoding_rs::UTF_8));
        })
    });
    let is_right = |output: &[u8]| output == expected.as_bytes();
    let [peer, ours] =
        race(3, [two_passes, rig.converting(command("charsetd convert"), &input, is_right)]);
    rig.results.add_ratio(work.into(), "two lol_html passes", peer / ours, 2.0);
}

/// Has lol_html hand over every tag, text and comment, and does no more with them.
fn count_tags(page: &[u8], encoding: &'static encoding_rs::Encoding) -> usize {
    let mut tags = 0;
    let settings = Settings::new()
        .with_encoding(AsciiCompatibleEncoding::new(encoding).unwrap())
        .append_element_content_handler(element!("*", |_| {
            tags += 1;
            Ok(())
        }))
        .append_document_content_handler(doc_text!(|text| {
            black_box(text.as_str());
            Ok(())
        }))
        .append_document_content_handler(doc_comments!(|_| Ok(())));
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    page.chunks(128 * KB).for_each(|chunk| rewriter.write(chunk).unwrap());
    rewriter.end().unwrap();
    tags
}
