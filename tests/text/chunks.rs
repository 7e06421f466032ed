//! No editor's result depends on where the chunks are cut.

use std::fmt::Debug;
use std::sync::Arc;

use charsetd::edit::double_encoded::{Repair, Watch};
use charsetd::edit::missing::{Fallback, Fallbacks};
use charsetd::edit::script::{Convert, Dictionary, Options, Script, Survey};
use charsetd::encoding::Encoding;
use charsetd::markup::Kind;
use charsetd::proof::rules::{DoubleEncodedRule, FallbackRule, ScriptRule};
use fastrand::Rng;

use crate::edit;

const CHINESE: &str = "头发|发展|皇后|后面|软件|U|盘|里長|裏|軟件|范冰冰|国の学校|𠮷";
const BREAKS: &str = "，|。|\n| |a|https:/|/|www.|.org|](|)|<p title='|'>|<a href='|<!--|-->";

/// Joins random `pieces`, and checks that `result` is the same for several ways to cut the text.
fn check<T: PartialEq + Debug>(pieces: &str, most: usize, result: impl Fn(&[&str], u64) -> T) {
    let pieces: Vec<&str> = pieces.split('|').collect();
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let count = if seed % 4 == 0 { most } else { rng.usize(..most.min(200)) };
        let text: String = (0..count).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let whole = result(&[&text], seed);
        for longest in [1 + text.len() / 200, 1 + text.len() / 3] {
            let (mut chunks, mut rest) = (vec![""], text.as_str());
            while !rest.is_empty() {
                let chunk;
                (chunk, rest) = rest.split_at(rest.ceil_char_boundary(rng.usize(..=longest)));
                chunks.push(chunk);
            }
            assert_eq!(result(&chunks, seed), whole, "seed {seed}");
        }
    }
}

fn convert_script(chunks: &[&str], seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let dictionary = Dictionary::parse("范冰冰\t范冰冰\n展皇\t甲乙丙").unwrap();
    let options = Options {
        script: rng.choice([Script::Simplified, Script::Taiwan, Script::HongKong]).unwrap(),
        vocabulary: rng.bool(),
        dictionary: rng.bool().then(|| Arc::new(dictionary)),
        ..Options::default()
    };
    let kind = if rng.bool() { Kind::Html } else { Kind::Text };
    let mut survey = Survey::new(&options, kind, Encoding::UTF_8).unwrap();
    chunks.iter().for_each(|chunk| survey.feed(chunk));
    match Convert::new(survey) {
        Some(editor) => edit(editor, ScriptRule::new(&options), chunks),
        None => chunks.concat(),
    }
}

#[test]
fn script() {
    check(&format!("{CHINESE}|{BREAKS}"), 1500, convert_script);
}

#[test]
fn script_in_an_endless_sentence() {
    check(CHINESE, 1800, convert_script);
}

#[test]
fn fallbacks() {
    let chain = [Fallback::Substitute, Fallback::Reference, Fallback::QuestionMark];
    let targets =
        [Encoding::BIG5, Encoding::BIG5_HKSCS, Encoding::HZ_GB_2312, Encoding::ISO_2022_JP];
    check(&format!("{CHINESE}|{BREAKS}|ｶ|ﾞ|Ê|\u{304}|〜|😀"), 800, |chunks, seed| {
        let mut rng = Rng::with_seed(seed);
        let (target, chain) = (rng.choice(targets).unwrap(), &chain[rng.usize(..3)..]);
        let editor = Fallbacks::new(target, Kind::Html, chain).unwrap();
        edit(editor, FallbackRule::new(target, Kind::Html, chain), chunks)
    });
}

#[test]
fn letters_in_parts() {
    let chain = [Fallback::Substitute, Fallback::QuestionMark];
    let targets = [Encoding::WINDOWS_1252, Encoding::WINDOWS_1258, Encoding::EUC_KR];
    check("e|ệ|\u{301}|\u{302}|\u{323}|\u{1112}|\u{1161}|\u{11AB}| ", 2000, |chunks, seed| {
        let target = targets[seed as usize % targets.len()];
        let editor = Fallbacks::new(target, Kind::Text, &chain).unwrap();
        edit(editor, FallbackRule::new(target, Kind::Text, &chain), chunks)
    });
}

#[test]
fn repair() {
    for pieces in ["Ã¼|Ã–|Ã|¼|ü|K|a| |\n|â€™|Рџ", "ä¸\u{AD}|æ–‡"] {
        check(pieces, 4000, |chunks, _| edit(Repair::new(), DoubleEncodedRule, chunks));
    }
}

#[test]
fn watch() {
    check("Ã|Ã|”|©|A|A|a| |Рџ|Рџ|é|\u{A0}", 16, |chunks, _| {
        let mut watch = Watch::default();
        chunks.iter().for_each(|chunk| watch.feed(chunk));
        watch.found()
    });
}
