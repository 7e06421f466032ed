//! Chinese script, and characters that the target lacks.

use crate::case::{cases, convert, survives};
use crate::common::encoded;
use crate::texts::*;

const EVERY_WAY: &str = "--on-missing substitute,reference,question-mark";

cases! {
    phrase: convert("a.txt", "头发和发展，皇后在后面。", "--script taiwan").gives("頭髮和發展，皇后在後面。");
    character: convert("a.txt", "头发", "--script traditional --script-engine character").gives("頭發");
    simplified: convert("a.txt", "頭髮和發展", "--script simplified").gives("头发和发展");
    words_kept: convert("a.txt", "这个软件", "--script taiwan").gives("這個軟件");
    words_swapped: convert("a.txt", "这个软件", "--script taiwan --vocabulary").gives("這個軟體");
    already: survives("a.txt", &format!("{TRADITIONAL}里長談岳飛"), "utf-8", "--script taiwan");
    japanese: survives("a.txt", &format!("{JAPANESE}国の学校"), "utf-8", "--script traditional");
    url: convert("a.txt", "请看 https://example.org/发展 这页", "--script taiwan")
        .gives("請看 https://example.org/发展 這頁");
    gbk_to_big5: convert("a.txt", encoded("这里的头发很长。", "gbk"), "-f gbk -t big5 --script taiwan")
        .gives(encoded("這裡的頭髮很長。", "big5"));
    link: {
        let source = page("gbk", r#"<a href="发展/软件.html" title="头发">发展</a>"#);
        convert("a.html", encoded(&source, "gbk"), "--script taiwan")
            .gives(page("utf-8", r#"<a href="发展/软件.html" title="頭髮">發展</a>"#))
    };
    lacking: convert("a.txt", "发展", "-t big5").held_as("missing-characters");
    substitute: convert("a.txt", "发展😀", &format!("-t big5 {EVERY_WAY}")).gives_lossy(encoded("發展?", "big5"));
    to_hz: convert("a.txt", "發展", &format!("-t hz {EVERY_WAY}")).gives_lossy(encoded("发展", "hz"));
    kana: convert("a.txt", "ｶﾅです", "-t iso-2022-jp").held_as("missing-characters");
    wide_kana: convert("a.txt", "ｶﾅ", &format!("-t iso-2022-jp {EVERY_WAY}"))
        .gives_lossy(encoded("カナ", "iso-2022-jp"));
    wave_dash: convert("a.txt", "10時\u{301C}18時", "-t cp932").gives(encoded("10時\u{FF5E}18時", "cp932"));
    yen: convert("a.txt", "¥120です", "-t cp932").held_as("missing-characters");
}
