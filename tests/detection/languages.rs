//! Every encoding, in the languages and the kinds of file that it was used for.

use std::collections::BTreeSet;

use charsetd::detect::model::READABLE;

use crate::*;

const FRENCH: &str = "Le dépôt est fermé à Noël. Où êtes-vous passé ? Ça ne coûte rien.";
const ARABIC: &str = "المخزن مغلق حتى يوم الاثنين ويرجى إرسال الطلبات بالبريد فقط";

/// A language, a text in it, and the encodings to try.
const TEXTS: [(&str, &str, &str); 30] = [
    ("de", GERMAN, "1252 850 858 437 mac utf-8"),
    ("fr", FRENCH, "1252 l9 850 863 mac"),
    ("fr", "Le cœur de l'œuvre coûte déjà 5 € à ma sœur.", "1252 l9"),
    ("pt", "O armazém não abre às terças. As informações estão à disposição.", "1252 850 860"),
    ("da", "Lageret er lukket på søndag, så køb æbler og brød før weekenden.", "1252 865 mac"),
    ("is", "Það er lokað í dag því að búðin verður þrifin á morgun.", "1252 861 l6"),
    ("cy", "Mae'r tŷ ar lan y dŵr, ac mae'r gŵr yn ôl yn y tŷ heddiw.", "l8"),
    ("pl", POLISH, "1250 l2 852 l7 l10"),
    ("cs", "Sklad je zavřený až do příštího týdne, žádosti pošlete poštou.", "1250 l2 852"),
    ("hu", "A raktár hétfőig zárva, a sürgős műszereket később küldjük.", "1250 852"),
    ("lt", "Sandėlis uždarytas, todėl prašome užsakymus siųsti paštu į įmonę.", "1257 l4 l6 775"),
    ("lv", "Noliktava ir slēgta, tāpēc pasūtījumus lūdzam sūtīt pēc brīvdienām.", "1257 l4 775"),
    ("tr", "Depo salı gününe değin kapalı, siparişlerinizi lütfen yazılı gönderin.", "1254 857 l3"),
    ("eo", "La magazeno fermiĝis hieraŭ, ĉar ĉiuj ŝatas manĝi hejme.", "l3"),
    ("mt", "Il-maħżen magħluq il-ġimgħa d-dieħla minħabba ċ-ċelebrazzjoni.", "l3"),
    ("vi", "Kho đóng cư\u{309}a đê\u{301}n thư\u{301} hai, xin gư\u{309}i đơn qua thư.", "1258"),
    ("ru", RUSSIAN, "1251 koi8-r 866 855 cyrillic mac-cyrillic gbk sjis euc-jp"),
    (
        "uk",
        "Склад зачинено до понеділка, і ґанок також. Її заявка є в поштовій скриньці.",
        "1251 koi8-u 1125",
    ),
    (
        "sr",
        "Складиште је затворено, па ћемо пошиљке међутим слати њима поштом.",
        "1251 cyrillic 855",
    ),
    (
        "el",
        "Άνοιξε η αποθήκη. Οι παραγγελίες στέλνονται μόνο με το ταχυδρομείο.",
        "1253 greek 737 869",
    ),
    ("he", "המחסן סגור עד יום שני ואת ההזמנות יש לשלוח בדואר בלבד", "1255 hebrew 862"),
    ("he", "דבלב ראודב חולשל שי תונמזהה תאו ינש םוי דע רוגס ןסחמה", "hebrew 862"),
    ("ar", ARABIC, "1256 arabic 720"),
    ("ar", "ﻣﺭﺣﺏﺎ ﺑﻛﻣ ﻓﻲ ﻣﻛﺕﺏ ﺍﻟﺏﺭﻳﺩ", "864"),
    ("fa", "انبار تا دوشنبه بسته است و سفارش‌ها را بايد با پست بفرستيد", "1256"),
    ("th", "คลังสินค้าปิดจนถึงวันจันทร์ กรุณาส่งคำสั่งซื้อทางไปรษณีย์", "874"),
    ("zh", CHINESE, "gbk utf-8"),
    ("zh", TRADITIONAL, "big5 gbk"),
    ("ja", JAPANESE, "sjis euc-jp"),
    ("ko", KOREAN, "euc-kr"),
];

#[test]
fn a_sentence_gives_its_encoding_and_its_language() {
    let mut tried = BTreeSet::new();
    for (language, text, labels) in TEXTS {
        for label in labels.split(' ') {
            let found = reads_back(text, label).detection.language;
            assert_eq!(found.as_deref(), Some(language), "{text} in {label}");
            tried.insert(named(label));
        }
    }
    assert_eq!(tried, READABLE.into());
}

#[test]
fn names_in_capitals() {
    let lists = [
        ("1;MÜLLER;KÖLN\n2;SCHÄFER;DÜSSELDORF\n", "1252 850 mac"),
        ("1;WIŚNIEWSKI PAWEŁ;ŁÓDŹ\n2;DĄBROWSKA;GDAŃSK\n", "1250 l2 852"),
        ("1;ŞAHİN YILMAZ;İSTANBUL\n2;ÇAĞLAR ÖZTÜRK;MUĞLA\n", "1254 857"),
        ("1;ИВАНОВ ПЕТР;МОСКВА\n2;СИДОРОВА АННА;ТВЕРЬ\n", "1251 866 koi8-r cyrillic"),
        ("1;ΠΑΠΑΔΟΠΟΥΛΟΣ ΓΕΩΡΓΙΟΣ;ΑΘΗΝΑ\n2;ΝΙΚΟΛΑΟΥ ΜΑΡΙΑ;ΠΑΤΡΑ\n", "1253 737"),
    ];
    for (text, labels) in lists {
        labels.split(' ').for_each(|label| _ = reads_back(text, label));
    }
}

#[test]
fn a_list_may_mix_nationalities() {
    reads_back("Hélène Lefèvre\nJoão Gonçalves\nBjörn Åkesson\nIñigo Muñoz\nSøren Kjær\n", "1252");
}

#[test]
fn one_sign_among_ascii() {
    let texts =
        ["It’s done.", "He said “yes”.", "Acme® Widget™", "10–20", "£5", "a\u{A0}b 12\u{A0}kg"];
    texts.into_iter().for_each(|text| _ = reads_back(text, "1252"));
}

#[test]
fn a_high_byte_may_part_the_fields() {
    let tables = [
        ("John Smith;London;12\nMary Jones;Leeds;7\nTom Brown;York;9\n", "1252", "þ§¬"),
        ("Jürgen Müller;Köln;12\nAnna Roth;Düsseldorf;7\nHans Meier;Bonn;9\n", "1252", "þ§¦¬¶¤"),
        ("Paweł Wiśniewski;Łódź;12\nAnna Nowak;Kraków;7\nJan Bąk;Gdańsk;9\n", "1250", "ţ§¦¬"),
        ("Иван Петров;Москва;12\nАнна Смирнова;Тверь;7\nОлег Иванов;Омск;9\n", "1251", "ю§¦¬"),
    ];
    for (rows, label, separators) in tables {
        for separator in separators.chars() {
            let table = format!("name;city;count\n{rows}");
            reads_back(&table.replace(';', &separator.to_string()), label);
        }
    }
    reads_back("idþnameþcity\n1þAnnaþRome\n", "1252");
    // Legal discovery quotes its fields so.
    reads_back("þidþ\x14þnameþ\nþ1þ\x14þJosé Garcíaþ\nþ2þ\x14þAna Pérezþ\n", "1252");
    // Here the same byte is a letter, though every line has it twice.
    reads_back("işlem başladı\nşifre değişti\nkişi eşlendi\ngiriş başarılı\n", "1254");
}

#[test]
fn a_sign_on_every_line_parts_no_fields() {
    reads_back("Jamón;€15\nPiña;€2\nCafé;€4\nAzúcar;€3\n", "l9");
    let ranges = encoded("Jamón 15€-18€\nPiña 2€-3€\nCafé 4€-6€\nAzúcar 3€-4€\n", "l9");
    assert_eq!(guess(&ranges).detection.encoding, Some(Encoding::ISO_8859_15));
    reads_back("Muñoz;1º;2ª\nGarcía;3º;1ª\nPérez;2º;4ª\nIbáñez;5º;3ª\n", "850");
    reads_back("Rocha;Nº1\nDias;Nº2\nRamos;Nº3\nBorges;Nº4\nPinto;Nº5\n", "850");
}

#[test]
fn ligatures_are_two_letters() {
    reads_back("The ofﬁce ﬁles are on the ﬁrst ﬂoor, beside the “workﬂow” chart.", "mac");
}

#[test]
fn a_few_rare_letters_are_no_sign_of_another_code_page() {
    let french = "Après l'été, les élèves étudièrent à côté du château les dépôts würmiens, \
                  goûtèrent un vin d'aÿ à Noël, et cætera. Ils étaient très déçus.";
    reads_back(french, "1252");
    reads_back("หนังสือที่ ๐๔๑๒/๓๑๓๔ ลงวันที่ ๒๕ มีนาคม ๒๕๔๘ เรื่องการส่งคำสั่งซื้อ", "874");
}

#[test]
fn half_width_katakana() {
    for label in ["sjis", "euc-jp"] {
        reads_back("20009ﾐﾂｲｽﾐﾄﾓ   ｼﾝｼﾞﾕｸ  ｺﾊﾞﾔｼ ﾏｺﾄ\n20001ﾐｽﾞﾎ ｼﾌﾞﾔ ﾕ)ｻｸﾗﾃﾞﾝｷ\n", label);
        reads_back("A01,ﾎﾞｰﾙﾍﾟﾝ ｸﾛ,120\nA02,ｺﾋﾟｰﾖｳｼ A4,450\nA03,ｸﾘｱﾌｧｲﾙ,80\n", label);
    }
}

#[test]
fn box_drawing() {
    let table = |a, b| format!("┌──────┬─────┐\n│{a}│{b} │\n└──────┴─────┘\n");
    for label in ["437", "koi8-r", "gbk", "sjis", "big5"] {
        reads_back(&table("Bolts ", "  12"), label);
    }
    reads_back(&table("Müller", "Köln"), "850");
    reads_back(&table("Товары", "Цена"), "866");
    reads_back(&format!("Report\n{}\nTotal 5\n", "─".repeat(60)), "koi8-r");
    reads_back("C:.\n├───docs\n│   └───old\n└───src\n", "437");
}

#[test]
fn vowel_points_are_ordinary() {
    reads_back("שָׁלוֹם לְכֻלָּם וּבְרוּכִים הַבָּאִים", "1255");
    reads_back("مَرْحَبًا بِكُمْ فِي الْمَدِينَةِ", "1256");
}

#[test]
fn four_byte_codes_make_gbk_gb18030() {
    let found = |text: &str| reads_back(text, "gb18030").detection.encoding;
    assert_eq!(found(CHINESE), Some(Encoding::GBK));
    assert_eq!(found(&format!("收到😀{CHINESE}")), Some(Encoding::GB18030));
}

#[test]
fn units_and_lone_signs_in_an_ascii_table() {
    for cells in ["20°C;25°C", "68 °F", "5 µm;10 µg", "±0.5"] {
        reads_back(&format!("id;value\n1;{cells}\n"), "1252");
    }
    let others = [("20°C", "437"), ("100元", "big5"), ("1000원", "euc-kr"), ("12 Kč", "1250")];
    for (cell, label) in others {
        reads_back(&format!("id;value\n1;{cell}\n"), label);
    }
}
