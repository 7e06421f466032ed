//! Detection, through the library and through `charsetd detect`.

#[path = "../common/mod.rs"]
mod common;

mod command;
mod damage;
mod doubt;
mod hints;
mod lacking;
mod languages;
mod scores;
mod strangers;
mod structure;
mod whole_file;

use std::io::Cursor;

use charsetd::detect::{Detection, Finding, Hints, detect};
use charsetd::encoding::Encoding;
use common::encoded;

const GERMAN: &str = "1;Jürgen Müller;Königsallee 4;Düsseldorf\n2;Sören Weiß;Mühlenweg 9;Köln\n";
const POLISH: &str = "Proszę usiąść i posłuchać, bo muszę już iść do środka.\n";
const RUSSIAN: &str = "Склад закрыт до понедельника.\nЗаявки принимаются только по почте.\n";
const CHINESE: &str =
    "仓库周末不开门，请大家提前领取需要的材料。\n下周一恢复正常上班，谢谢合作。\n";
const TRADITIONAL: &str =
    "倉庫週末不開門，請大家提前領取需要的材料。\n下週一恢復正常上班，謝謝合作。\n";
const JAPANESE: &str = "倉庫は週末お休みです。必要な資材は早めに受け取ってください。\n";
const KOREAN: &str = "창고는 주말에 문을 닫습니다. 필요한 자재는 미리 받아 가세요.\n";

fn named(label: &str) -> Encoding {
    Encoding::for_source(label).unwrap()
}

fn examine(bytes: &[u8], hints: &Hints) -> Finding {
    detect(&mut Cursor::new(bytes), hints).unwrap()
}

fn guess(bytes: &[u8]) -> Finding {
    examine(bytes, &Hints::default())
}

#[track_caller]
fn doubted(bytes: &[u8]) -> Detection {
    let detection = guess(bytes).detection;
    assert!(!detection.sure && detection.probability < 0.99, "{detection:?}");
    detection
}

/// Asserts that `text`, saved in `label`, is sure to be read as that text, with nothing amiss.
#[track_caller]
fn reads_back(text: &str, label: &str) -> Finding {
    let bytes = encoded(text, label);
    let finding = guess(&bytes);
    let read = finding.detection.encoding.map(|encoding| encoding.decode_lossy(&bytes));
    let start: String = text.chars().take(40).collect();
    assert!(read.as_deref() == Some(text), "{start:?} in {label}: {finding:?}");
    assert!(finding.detection.sure && finding.obstacle.is_none(), "{label}: {finding:?}");
    finding
}
