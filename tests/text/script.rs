//! Conversion between the Chinese scripts, and what it leaves alone.

use charsetd::edit::script::{Convert, Options, Script, Survey};
use charsetd::encoding::Encoding;
use charsetd::markup::Kind;
use charsetd::proof::rules::ScriptRule;

use crate::common::{Scratch, encoded};
use crate::{convert, convert_in, edit};

const TRADITIONAL: &str = "這是我們寫給各位鄰居的說明，請將車輛停在巷口。\n";
const JAPANESE: &str = "来週の国際会議について、資料をお送りします。\n";

#[track_caller]
fn becomes(source: &str, settings: &str, expected: &str) {
    let converted = convert("a.txt", source, &format!("-f utf-8 --script {settings}"));
    assert_eq!(converted.text(), expected);
}

#[track_caller]
fn stays(source: &str, settings: &str) {
    becomes(source, settings, source);
}

#[test]
fn each_region_gets_its_forms() {
    let source = "他看着屋里的账户说话";
    becomes(source, "taiwan", "他看著屋裡的賬戶說話");
    becomes(source, "hong-kong", "他看着屋裏的賬户説話");
    becomes("他看著屋裡，衞生很好；他看着屋裏", "simplified", "他看着屋里，卫生很好；他看着屋里");
    becomes("干燥的面条", "traditional", "乾燥的麵條");
}

#[test]
fn a_form_that_the_target_lacks_gives_way_to_one_that_it_has() {
    for (source, script, target, expected) in [
        ("他说着这里", "hong-kong", "big5-hkscs", "他說着這裏"),
        ("他说着这里", "hong-kong", "big5", "他說著這裏"),
        ("起床的卫兵", "traditional", "big5", "起床的衛兵"),
        ("駉駉的馬", "simplified", "gbk", "駉駉的马"),
    ] {
        let converted =
            convert("a.txt", source, &format!("-f utf-8 -t {target} --script {script}"));
        assert_eq!(converted.bytes(), encoded(expected, target), "{script} in {target}");
    }
}

#[test]
fn a_rare_phrase_does_not_split_a_common_word() {
    becomes("此系统对表格进行复制", "taiwan", "此系統對表格進行複製");
}

#[test]
fn the_character_engine_ignores_context() {
    becomes(
        "皇后的头发，一目了然",
        "traditional --script-engine character",
        "皇後的頭發，一目了然",
    );
    becomes("头发和软件", "taiwan --script-engine character --vocabulary", "頭發和軟體");
}

#[test]
fn vocabulary_is_swapped_in_both_directions() {
    becomes("鼠标和U盘", "taiwan --vocabulary", "滑鼠和隨身碟");
    becomes("滑鼠和軟體", "simplified --vocabulary", "鼠标和软件");
    becomes("容量为1GB超过上限", "taiwan --vocabulary", "容量為1GB超過上限");
}

#[test]
fn the_report_counts_characters_and_swapped_words() {
    let report = convert("a.txt", "头发和打印机", "-f utf-8 --script taiwan --vocabulary").report;
    assert_eq!(report["edits"]["script"], 3);
    assert_eq!(report["status"], "converted");
}

#[test]
fn a_file_in_the_wanted_script_stays_even_where_a_line_shows_nothing() {
    let source = format!("范先生,于小姐\n{TRADITIONAL}后里,台北,空氣污染\n");
    stays(&source, "taiwan");
    stays(&source, "traditional");
    stays("乾隆年间的著作\n", "simplified");
}

#[test]
fn a_stray_character_in_a_long_file_stays() {
    stays(&format!("{}范先生住在广安\n", TRADITIONAL.repeat(8)), "taiwan");
}

#[test]
fn each_part_of_a_mixed_file_is_judged_by_itself() {
    becomes("里長談岳飛\n头发在后面\n", "taiwan", "里長談岳飛\n頭髮在後面\n");
    becomes("里長談岳飛，头发在后面\n", "taiwan", "里長談岳飛，頭髮在後面\n");
    becomes("里長們談論這個软件\n", "taiwan", "里長們談論這個軟件\n");
}

#[test]
fn traditional_text_takes_the_wanted_regions_forms() {
    becomes("里長説這裏住着很多人", "taiwan", "里長說這裡住著很多人");
    becomes("里長說這裡很溫暖", "hong-kong", "里長説這裏很温暖");
    stays("里長說這裡有溫泉，那裏沒有", "taiwan");
}

#[test]
fn traditional_text_takes_the_vocabulary_only_if_it_has_the_mainlands() {
    becomes("這個軟件的文件", "taiwan --vocabulary", "這個軟體的檔案");
    stays("請依程序簽署這份文件", "taiwan --vocabulary");
    stays("軟體的演算法寫在這份文件裡", "taiwan --vocabulary");
}

#[test]
fn a_japanese_file_stays_even_where_a_line_has_no_kana() {
    let source = format!("国立大学\n{JAPANESE}東京都,会社員\n");
    stays(&source, "traditional");
    stays(&source, "simplified");
    stays("1,国分寺駅,学生\n2,横浜,会社員\n", "taiwan");

    let names = convert("a.csv", encoded("1,国会,学校\n", "sjis"), "-f sjis --script taiwan");
    assert_eq!(names.text(), "1,国会,学校\n");
}

#[test]
fn japanese_lines_and_quotations_stay_in_a_chinese_file() {
    let source = format!("{JAPANESE}关于下周的会议，我们这就发资料。\n他说「国の学校」这个词\n");
    let expected = format!("{JAPANESE}關於下週的會議，我們這就發資料。\n他說「国の学校」這個詞\n");
    becomes(&source, "taiwan", &expected);
}

#[test]
fn a_long_name_in_kana_does_not_make_a_clause_japanese() {
    becomes("我喜欢ドラえもん这个动画片", "taiwan", "我喜歡ドラえもん這個動畫片");
    becomes("他們說的となりのトトロ那麼好看", "simplified", "他们说的となりのトトロ那么好看");
    stays("軋轢を避けたいと思っている", "simplified");
}

#[test]
fn addresses_stay_and_the_text_after_them_does_not() {
    for (source, expected) in [
        ("见https://例子.中国/发展?词=头发，这页", "見https://例子.中国/发展?词=头发，這頁"),
        ("见WWW.example.org/发展 这页", "見WWW.example.org/发展 這頁"),
        ("见http://example.org/a.html这页", "見http://example.org/a.html這頁"),
        ("[发展](文档/发展_(旧).md)这页", "[發展](文档/发展_(旧).md)這頁"),
        ("1,http://example.org/发展,头发", "1,http://example.org/发展,頭髮"),
    ] {
        becomes(source, "taiwan", expected);
    }
}

#[test]
fn markup_changes_only_where_people_read() {
    let page = |text: &str| {
        format!(
            "<p id='头发' title='{text}'>{text}<!-- 头发 --><img src='头发.png' alt={text}>\
             <script>'头发'</script><style>p{{font-family:宋体}}</style>"
        )
    };
    let converted = convert("a.html", page("头发"), "-f utf-8 --script taiwan");
    assert_eq!(converted.text(), page("頭髮"));

    let feed = |text: &str| format!("<头发 键='头发'>{text}</头发>");
    assert_eq!(convert("a.xml", feed("头发"), "-f utf-8 --script taiwan").text(), feed("頭髮"));
}

#[test]
fn decoded_references_are_converted() {
    becomes("&#22836;&#21457;", "taiwan --references decode", "頭髮");
}

#[test]
fn no_phrase_is_cut_in_an_endless_line() {
    becomes(&"头发和发展".repeat(30_000), "taiwan", &"頭髮和發展".repeat(30_000));
}

#[test]
fn the_users_pairs_win_and_protect_names() {
    let folder = Scratch::new();
    folder.write("words.txt", "\u{FEFF}# ours\r\n范冰冰\t范冰冰\r\n\r\n软件 程式 軟體\r\n");
    let settings = "-f utf-8 --script taiwan --vocabulary --script-dictionary words.txt";
    let converted = convert_in(&folder, "a.txt", "规范冰冰的软件开发", settings);
    assert_eq!(converted.text(), "規范冰冰的程式開發");
}

#[test]
fn a_dictionary_may_be_utf_16_but_not_legacy() {
    let folder = Scratch::new();
    let settings = "--script taiwan --script-dictionary words.txt";
    folder.write("words.txt", encoded("\u{FEFF}软件\t程式\r\n", "utf-16le"));
    assert_eq!(convert_in(&folder, "a.txt", "这个软件", settings).text(), "這個程式");
    folder.write("words.txt", encoded("软件\t程式\r\n", "gbk"));
    folder.run(&format!("convert {settings}")).exits(2).says("not valid UTF-8; convert it");
}

#[test]
fn a_bad_dictionary_is_refused_by_its_line() {
    let folder = Scratch::new();
    folder.write("words.txt", "软件\t程式\n鼠标\n");
    let ran = folder.run("convert --script taiwan --script-dictionary words.txt");
    ran.exits(2).says("words.txt").says("line 2");
}

#[test]
fn the_rule_accepts_the_conversion_of_every_character() {
    let text: String = ('\u{3400}'..='\u{9FFF}').chain('\u{20000}'..='\u{323AF}').collect();
    for (script, target) in [
        (Script::Simplified, Encoding::UTF_8),
        (Script::Traditional, Encoding::BIG5),
        (Script::Taiwan, Encoding::UTF_8),
        (Script::HongKong, Encoding::BIG5_HKSCS),
    ] {
        let options = Options { script, vocabulary: true, ..Options::default() };
        // An empty survey has every line converted that does not show the wanted script.
        let survey = Survey::new(&options, Kind::Text, Encoding::UTF_8).unwrap();
        let lines: String = text.chars().flat_map(|c| [c, '\n']).collect();
        let editor = Convert::new(survey).unwrap().for_target(target);
        let edited = edit(editor, ScriptRule::new(&options), &[&lines]);
        let changed = lines.lines().zip(edited.lines()).filter(|(old, new)| old != new).count();
        assert!(changed > 3500, "{script:?} changed {changed}");
    }
}
