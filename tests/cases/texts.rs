//! The texts that several cases share.

pub const BOM: &str = "\u{FEFF}";
pub const GERMAN: &str = "\
    Nr;Name;Straße;Ort;Betrag\r\n\
    1;Jürgen Müller;Königsallee 4;Düsseldorf;12,50 €\r\n\
    2;Bäckerei Groß;Mühlenweg 9;Köln;99,00 €\r\n\
    3;Sören Weiß;Lindenstraße 1;München;5,00 €\r\n";
pub const DOS: &str = "\
    KDNR  NAME           ORT\r\n\
    0001  Jürgen Müller  Düsseldorf\r\n\
    0002  Bäckerei Groß  Köln\r\n";
pub const BOX: &str = "\
    ╔═════════╦═══════╗\r\n\
    ║ STOCK   ║ COUNT ║\r\n\
    ╠═════════╬═══════╣\r\n\
    ║ Bolts   ║  120  ║\r\n\
    ╚═════════╩═══════╝\r\n";
pub const TRADITIONAL: &str = "\
    各位同事：本公司將於下週一進行系統維護，屆時檔案伺服器會暫停服務。請大家在星期五下班以前把重要的資料備份到自己的電腦。謝謝大家的合作。\r\n";
pub const SIMPLIFIED: &str = "\
    各位同事：本公司将于下周一进行系统维护，届时文件服务器会暂停服务。请大家在星期五下班以前把重要的资料备份到自己的电脑。谢谢大家的合作。\r\n";
pub const JAPANESE: &str = "お世話になっております。会議の資料を送りますので、ご確認ください。\r\n";
pub const WINDOWS_JAPANESE: &str = "\
    番号,氏名,備考\r\n\
    ①,髙橋 一郎,㈱山﨑商事の担当者です\r\n\
    ②,佐藤 花子,10時～18時、\\1200、C:\\data\\表\r\n";
pub const KOREAN: &str = "안녕하세요. 다음 주 회의 자료를 보내 드립니다.\r\n";
pub const FRENCH: &str = "“Déjà vu” – c’est l’été à Genève, où le café coûte 5 €.";

pub fn cantonese() -> String {
    format!("{TRADITIONAL}我哋喺深水埗嘅公司，鰂魚涌邨。\r\n")
}

/// Fixed-width records of half-width katakana.
pub fn bank_transfers() -> String {
    let names = ["ﾔﾏﾀﾞ ﾀﾛｳ", "ｽｽﾞｷ ﾊﾅｺ", "ｶ)ｻﾄｳｼﾖｳｼﾞ", "ﾀﾅｶ ｲﾁﾛｳ", "ｲﾄｳ ｹﾝｼﾞ", "ﾜﾀﾅﾍﾞ ﾕｷ"];
    let record = |(i, name): (usize, &str)| {
        format!("20001{:15}{}{name:30}{:010}\r\n", "ﾄｳｷﾖｳ", 1_234_567 + i, 50_000 + i)
    };
    names.into_iter().enumerate().map(record).collect()
}

/// A web page whose declaration names `label`.
pub fn page(label: &str, body: &str) -> String {
    page_with_head(&format!("<meta charset=\"{label}\">"), body)
}

pub fn page_with_head(head: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html><head>{head}<title>T</title></head><body>{body}</body></html>\n"
    )
}

pub fn random_bytes(count: usize, range: std::ops::RangeFrom<u8>) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| random.u8(range.clone())).collect()
}
