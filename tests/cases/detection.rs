//! Files whose encoding nobody names.

use crate::case::{cases, convert, survives, survives_or_is_doubted};
use crate::common::encoded;
use crate::texts::*;

/// Five megabytes of ASCII, and then `last`.
fn ledger(last: &str) -> String {
    let row = |i| format!("{i:07};Acme Trading Ltd;Main Street {};{}.50\r\n", i % 200, i % 997);
    (0..100_000).map(row).collect::<String>() + last
}

fn subtitles(lines: &[&str], label: &str) {
    let cue =
        |(i, line)| format!("{}\r\n00:00:{i:02},000 --> 00:00:{i:02},900\r\n{line}\r\n\r\n", i + 1);
    survives("a.srt", &lines.iter().enumerate().map(cue).collect::<String>(), label, "");
}

const LIKE_UTF_8: &str = "1,谢伟\r\n2,钱伟\r\n";
const ALBUM: &str =
    "PERFORMER \"陈晓明\"\r\nTITLE \"夏天的风\"\r\n  TRACK 01 AUDIO\r\n    TITLE \"回家\"\r\n";

cases! {
    german: survives("a.csv", GERMAN, "cp1252", "");
    late_euro: survives("a.csv", &ledger("9999999;Fee 12 €;x;1.00\r\n"), "cp1252", "");
    late_umlaut: survives("a.csv", &ledger("9999999;Müller GmbH;x;1.00\r\n"), "cp1252", "");
    late_evidence:
        survives("a.csv", &("Kraków;Józef\r\n".repeat(40_000) + "Łódź;Świętokrzyska;Śląsk\r\n"), "cp1250", "");
    pounds: survives("a.csv", "id,item,price\r\n1,Desk,£120\r\n2,Chair,£45\r\n", "cp1252", "");
    capitals: survives("a.csv", "1;MÜLLER;KÖLN\r\n2;SCHÄFER;DÜSSELDORF\r\n3;BÖHM;MÜNCHEN\r\n", "cp1252", "");
    bank: survives("a.txt", &bank_transfers(), "cp932", "");
    cp932: survives("a.csv", WINDOWS_JAPANESE, "cp932", "");
    dos: survives("a.txt", DOS, "cp850", "");
    box_drawing: survives("a.txt", BOX, "cp437", "");
    no_bom_16_chinese: survives("a.txt", SIMPLIFIED, "utf-16le", "");
    hkscs: survives("a.txt", &cantonese(), "big5-hkscs", "");
    cp950: survives("a.txt", &format!("{TRADITIONAL}價格€5，這裏有恒春的碁盤。\r\n"), "cp950", "");
    hz: survives("a.txt", SIMPLIFIED, "hz", "");
    lisp: survives("a.lisp", "(format t \"~{~a~^, ~}\" items)\n(format t \"~{ab~}\" xs)\n", "ascii", "");
    coloured_log: survives("a.log", "\x1B[1mok\x1B(B\x1B[m done\n", "ascii", "");
    short_big5: survives("a.csv", "1,王小明,台北\r\n", "cp950", "");
    short_gbk: survives_or_is_doubted("a.csv", &encoded("1,张伟,北京\r\n", "gbk"), "1,张伟,北京\r\n");
    gbk_looks_like_utf_8: survives_or_is_doubted("a.csv", &encoded(LIKE_UTF_8, "gbk"), LIKE_UTF_8);
    named_gbk: survives("a.csv", LIKE_UTF_8, "gbk", "-f gbk");
    one_accent_utf_8: survives("a.cue", "PERFORMER \"Renée\"\r\n", "utf-8", "");
    narrowed: survives("a.csv", "1;è\r\n", "cp1252", "--language it");
    polish: subtitles(&["Gdzie byłeś wczoraj?", "Proszę, usiądź i posłuchaj.", "Muszę już iść."], "cp1250");
    croatian: subtitles(&["Gdje si bio sinoć?", "Čekaj, doći ću sutra.", "Što želiš?"], "cp1250");
    russian: subtitles(&["Где ты был вчера?", "Мне пора идти."], "cp1251");
    arabic: subtitles(&["أين كنت ليلة أمس؟", "يجب أن أذهب الآن."], "cp1256");
    album: survives("a.cue", ALBUM, "gbk", "");
    user_defined: {
        let text = format!("{TRADITIONAL}客戶：王\u{E000}");
        survives_or_is_doubted("a.csv", &encoded(&text, "cp950"), &text)
    };
    upgraded_one_accent: survives("a.csv", "1;Renée\r\n", "utf-8", "-f cp1252").warns("overruled");
    iso_2022_cn: convert("a.txt", b"\x1B$)A\x0E=;;;\x0F\n", "").held_as("unsupported");
    one_byte: convert("a.txt", b"\xE8", "").held_as("doubtful-encoding truncated");
    noise: convert("a.txt", random_bytes(400, 128..), "").held_as("doubtful-encoding binary");
    one_bad_byte: convert("a.txt", [encoded(SIMPLIFIED, "gbk").repeat(9), b"\xFF\n".into()].concat(), "")
        .held_as("invalid-bytes");
    ebcdic: convert("a.dat", encoded(&"CUSTOMER 0001 ACME TRADING LONDON       ".repeat(6), "cp037"), "")
        .held_as("unsupported");
}
