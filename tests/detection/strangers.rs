//! Languages that the model lacks. The sentences are model-written.

use charsetd::detect::knows_language;
use charsetd::markup::Kind;

use crate::*;

/// A language, a text in it, and its encodings.
const TEXTS: [(&str, &str, &str); 5] = [
    (
        "wa",
        "Li magazén est clôs disk' å londi. Vos ploz evoyî vosse dimande på courî, \
         et nos vs respondrans ossu rade ki possibe. Les ovrîs sont dedja evoye al måjhon.",
        "1252",
    ),
    (
        "ht",
        "Depo a fèmen jiska lendi. Tanpri voye kòmann ou yo pa lapòs, epi n ap reponn \
         ou anvan fen semèn nan. Mèsi anpil pou pasyans ou, se pa fòt travayè yo.",
        "1252",
    ),
    (
        "scn",
        "Lu magazzinu è chiusu finu a lùnniri. Si putìssivu mannari l'òrdini pi posta, \
         nuàutri vi rispunnemu sùbbitu, pirchì accussì è cchiù fàcili.",
        "1252 850",
    ),
    (
        "crh",
        "Anbar bazarertesige qadar qapalı. Sımarışlarıñıznı poçta ile yollañız, \
         biz sizge çabik cevap berecekmiz. Sabrıñız içün çoq sağ oluñız.",
        "1254",
    ),
    (
        "udm",
        "Склад вордиськон нуналозь пытсамын. Куриськонъёстэс почта пыр ыстэлэ, \
         ми тиледлы ваньмызлы валэктон сётомы. Чидаськемды понна бадзым тау.",
        "1251 koi8-r 866",
    ),
];

#[test]
fn a_paragraph_is_enough() {
    for (language, text, labels) in TEXTS {
        assert!(!knows_language(language), "{language} is no stranger");
        labels.split(' ').for_each(|label| _ = reads_back(text, label));
    }
}

#[test]
fn names_and_jargon_are_not_taken_for_a_stranger() {
    reads_back("Cătălin Preda\nRăzvan Tănase\nMădălina Dobre\nCălin Bălan\n", "1250");
    reads_back("Kovačič\nMiklavčič\nPavlič\nZupančič\nŽnidaršič\n", "1250");
    reads_back("Ağdaş\nAmapá\nİskenderiye\nKırşehir\nMuğla\n", "1254");
    let jargon = guess(&encoded("udmurtčina ugaritčina ujgurčina", "1250")).detection;
    assert!(!jargon.sure || jargon.encoding == Some(named("1250")), "{jargon:?}");
}

#[test]
fn a_declaration_vouches_for_a_stranger_only_if_no_known_language_objects() {
    let page = |text, label| {
        let bytes = encoded(&format!("<meta charset=\"iso-8859-1\"><p>{text}</p>"), label);
        examine(&bytes, &Hints { kind: Kind::Html, ..Hints::default() }).detection
    };
    for (text, label) in [("Kam jsi šel včera večer?", "1250"), ("Teşekkür ederiz", "1254")] {
        let found = page(text, label);
        assert!(!found.sure || found.encoding == Some(named(label)), "{found:?}");
    }
    let found = page("Depo a fèmen jiska lendi, mèsi anpil.", "1252");
    assert!(found.sure && found.encoding == Some(Encoding::WINDOWS_1252), "{found:?}");
}

#[test]
fn letters_that_two_pages_may_have_are_doubted() {
    // Long vowels, which have macrons in windows-1257 and circumflexes in windows-1252.
    doubted(&encoded("mālama kūkulu pīkake kāhuna lūlū mākou hīmeni nānā", "1257"));
    let samogitian = "Sondielis ožėdarīts lėg panedielė. Prašuom ožsakīmus siōstė pašto.";
    doubted(&encoded(samogitian, "1257"));
}

#[test]
fn a_latin_i_may_stand_in_a_cyrillic_word() {
    let ukrainian = "Вiддiл закритий до понедiлка, а всi заявки надсилайте тiльки поштою.";
    ["1251", "866", "koi8-r"].into_iter().for_each(|label| _ = reads_back(ukrainian, label));
}
