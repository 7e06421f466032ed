//! The scores on the labelled sets, held to their bounds. `--nocapture` prints them.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use crate::common::{Scratch, public_data};
use crate::*;

#[derive(Deserialize)]
struct Case {
    band: String,
    /// A binary file has none.
    encoding: Option<String>,
    in_scope: bool,
    data: String,
}

#[derive(Debug, Default)]
struct Score {
    cases: usize,
    wrong: usize,
    sure: usize,
    sure_and_wrong: usize,
}

/// An answer is right when it gives the same text as the label.
fn is_right(answer: Option<&str>, label: Option<&str>, bytes: &[u8]) -> bool {
    let text = |name: &str| {
        let encoding = match (name, Encoding::for_bom(bytes)) {
            ("utf_8_sig" | "utf_16" | "utf_32", Some((marked, _))) => marked,
            _ => named(name),
        };
        encoding.decode_lossy(bytes)
    };
    answer.map(text) == label.map(text)
}

fn score(set: &str, settings: &str) -> Score {
    let path = public_data(&format!("detection/{set}.jsonl.xz"));
    let unpacked = Command::new("xz").arg("-dc").arg(path).output().unwrap().stdout;
    let cases = serde_json::Deserializer::from_slice(&unpacked).into_iter::<Case>();
    let cases: Vec<_> = cases.map(Result::unwrap).filter(|case| case.in_scope).collect();
    let scratch = Scratch::new();
    let bytes = |case: &Case| BASE64_STANDARD.decode(&case.data).unwrap();
    for (number, case) in cases.iter().enumerate() {
        scratch.write(format!("{number:05}"), bytes(case));
    }
    let answers = scratch.run(&format!("detect --json . {settings}")).exits(0).json();
    assert_eq!(answers.len(), cases.len());
    let mut score = Score { cases: cases.len(), ..Score::default() };
    let mut bands_of_errors = Vec::new();
    for (case, answer) in cases.iter().zip(answers) {
        let is_wrong =
            !is_right(answer["encoding"].as_str(), case.encoding.as_deref(), &bytes(case));
        let is_sure = answer["sure"] == true;
        score.wrong += usize::from(is_wrong);
        score.sure += usize::from(is_sure);
        score.sure_and_wrong += usize::from(is_sure && is_wrong);
        bands_of_errors.extend(is_wrong.then_some(&case.band));
    }
    println!("{set} {settings}: {score:?}, wrong in {bands_of_errors:?}");
    score
}

#[test]
#[ignore = "needs CHARSETD_DATA and xz"]
fn the_synthetic_set() {
    let Score { cases, wrong, sure, sure_and_wrong } = score("synthetic", "");
    assert_eq!(cases, 6000);
    assert!(wrong <= 30 && 100 * sure >= 96 * cases && sure_and_wrong <= 3);
}

#[test]
#[ignore = "needs CHARSETD_DATA and xz"]
fn the_real_set_with_and_without_its_declarations() {
    for (settings, most_wrong) in [("", 1), ("--kind text", 3)] {
        let Score { cases, wrong, sure, sure_and_wrong } = score("real", settings);
        assert_eq!(cases, 468);
        assert!(wrong <= most_wrong && 100 * sure >= 98 * cases && sure_and_wrong == 0);
    }
}
