//! In no target does a character change or vanish without being counted in the report.

use std::collections::BTreeMap;

use charsetd::encoding::Encoding;
use fastrand::Rng;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use crate::common::Scratch;

/// Those that encoders are known to change without a word, and those that have a fallback.
const AWKWARD: &str = "¥‾−〜‖—¢£¬\\~%ｶﾞﾟ｡\u{E78D}\u{E7C7}\u{E81E}\u{E5E5}\u{E000}\u{F9DC}€\u{AD}\u{96}\
                       Ê\u{304}·・发發髮爲駅éßЖ中한😀𠮷\u{FFFD}\u{FEFF}";

const CHAINS: [&str; 4] =
    ["substitute,reference,question-mark", "reference,question-mark", "substitute", "reference"];

#[test]
fn every_change_is_counted_in_every_target() {
    let mut rng = Rng::with_seed(6);
    let mut kinds_seen = BTreeMap::new();
    for target in Encoding::all().filter(|&target| target != Encoding::REPLACEMENT) {
        let folder = Scratch::new();
        let sources: Vec<Vec<char>> = [1, 2, 60, 60].map(|len| characters(len, &mut rng)).into();
        let names = ["0.txt", "1.html", "2.txt", "3.html"];
        for (name, source) in names.iter().zip(&sources) {
            let words: String = source.iter().flat_map(|&c| [' ', c]).collect();
            folder.write(format!("in/{name}"), format!("\u{FEFF}x{words}"));
        }
        for (out, ways) in [("all", CHAINS[0]), ("some", CHAINS[rng.usize(1..CHAINS.len())])] {
            let settings = format!("-t {target} --on-missing {ways} --declarations keep");
            let reports = folder.run(&format!("convert in --output-dir {out} --json {settings}"));
            let mut reports = reports.json();
            reports.sort_by_key(|report| report["source"]["path"].to_string());
            assert_eq!(reports.len(), names.len(), "{settings}");

            for ((name, source), report) in names.iter().zip(&sources).zip(reports) {
                let output = format!("{out}/{name}");
                if report["status"] == "held" {
                    assert_eq!(report["reason"]["code"], "missing-characters", "{report}");
                    assert!(!ways.contains("question-mark") && !folder.has(output), "{report}");
                    continue;
                }
                let counts = differences(source, &read(target, &folder.read(output)), target);
                check(&report, &counts);
                kinds_seen.extend(counts);
            }
        }
    }
    assert_eq!(kinds_seen.len(), 4, "{kinds_seen:?}");
}

fn characters(len: usize, rng: &mut Rng) -> Vec<char> {
    let awkward: Vec<char> = AWKWARD.chars().collect();
    let character = |_| match rng.u8(..4) {
        0 => rng.char('\u{A0}'..'\u{700}'),
        1 => rng.char('\u{A0}'..'\u{FFF0}'),
        _ => *rng.choice(&awkward).unwrap(),
    };
    (0..len).map(character).collect()
}

fn read(target: Encoding, bytes: &[u8]) -> String {
    let mut text = String::new();
    assert!(target.reference_decoder().decode(bytes, true, &mut text).malformed.is_none());
    text
}

/// Compares the texts character by character, with no help from the converter.
fn differences(source: &[char], output: &str, target: Encoding) -> BTreeMap<&'static str, u64> {
    let written: Vec<&str> = output.split(' ').skip(1).collect();
    assert_eq!(written.len(), source.len(), "{target}: {output:?}");
    let mut counts = BTreeMap::new();
    for (&old, new) in source.iter().zip(written).filter(|(old, new)| old.to_string() != *new) {
        let kind = match new {
            "?" => "question_marks",
            _ if new == format!("&#{};", u32::from(old)) => "references_written",
            _ if new.nfd().eq(old.nfd()) => "substitutes",
            _ if new.chars().count() != 1 => panic!("{target}: {old:?} became {new:?}"),
            _ if target.is_jis() && "〜−‖—¢£¬".contains(old) => "twins",
            _ => "substitutes",
        };
        *counts.entry(kind).or_default() += 1;
    }
    counts
}

fn check(report: &Value, counts: &BTreeMap<&str, u64>) {
    let mut reported = report["edits"].clone();
    reported.as_object_mut().unwrap().remove("bom");
    assert_eq!(reported, json!(counts), "{report}");
    let is_lossy = counts.contains_key("substitutes") || counts.contains_key("question_marks");
    assert_eq!(report["status"] == "lossy", is_lossy, "{report}");
}
