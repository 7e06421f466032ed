//! The scores on the labelled sets, held to their bounds. `--nocapture` prints them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::Deserialize;

use crate::common::{Scratch, public_data};
use crate::*;

#[derive(Deserialize)]
struct Row {
    band: String,
    encoding: Option<String>,
    in_scope: bool,
    data: String,
}

struct Case {
    band: String,
    /// A binary file has none.
    label: Option<String>,
    bytes: Vec<u8>,
    path: PathBuf,
}

/// A labelled set, as files whose names say nothing.
struct Set {
    cases: Vec<Case>,
    folder: Scratch,
}

#[derive(Debug)]
struct Score {
    wrong: usize,
    sure: usize,
    sure_and_wrong: usize,
}

impl Case {
    /// An answer is right when it gives the same text as the label.
    fn accepts(&self, answer: Option<&str>) -> bool {
        let text = |name: &str| match Encoding::for_bom(&self.bytes) {
            Some((marked, _)) if name.to_lowercase().starts_with("utf") => {
                marked.decode_all(&self.bytes)
            }
            _ => Some(Encoding::for_source(name)?.decode_lossy(&self.bytes)),
        };
        answer.map(text) == self.label.as_deref().map(text)
    }
}

impl Set {
    fn load(name: &str) -> Self {
        let path = public_data(&format!("detection/{name}.jsonl.xz"));
        let unpacked = Command::new("xz").arg("-dc").arg(path).output().unwrap().stdout;
        let rows = serde_json::Deserializer::from_slice(&unpacked).into_iter::<Row>();
        let folder = Scratch::new();
        let case = |(number, row): (usize, Row)| {
            let bytes = BASE64_STANDARD.decode(row.data).unwrap();
            let path = folder.write(format!("{number:05}"), &bytes);
            Case { band: row.band, label: row.encoding, bytes, path }
        };
        let cases = rows.map(Result::unwrap).filter(|row| row.in_scope).enumerate().map(case);
        Self { cases: cases.collect(), folder }
    }

    /// Whether each answer is wrong. It prints how many are, by band.
    fn mark(&self, detector: &str, answers: &[Option<&str>]) -> Vec<bool> {
        assert_eq!(answers.len(), self.cases.len());
        let marks: Vec<_> =
            self.cases.iter().zip(answers).map(|(case, &it)| !case.accepts(it)).collect();
        let mut bands = BTreeMap::<_, usize>::new();
        for (case, &is_wrong) in self.cases.iter().zip(&marks) {
            *bands.entry(&case.band).or_default() += usize::from(is_wrong);
        }
        println!("{detector} is wrong on {bands:?}");
        marks
    }

    fn ours(&self, settings: &str) -> Score {
        let rows = self.folder.run(&format!("detect --json . {settings}")).exits(0).json();
        let answers: Vec<_> = rows.iter().map(|row| row["encoding"].as_str()).collect();
        let wrong = self.mark(&format!("charsetd {settings}"), &answers);
        let sure = || rows.iter().map(|row| row["sure"] == true);
        let score = Score {
            wrong: count(wrong.iter().copied()),
            sure: count(sure()),
            sure_and_wrong: count(sure().zip(&wrong).map(|(sure, &wrong)| sure && wrong)),
        };
        println!("  {score:?} of {}", rows.len());
        score
    }

    /// The errors of the better peer.
    fn peers(&self) -> usize {
        let guess = |case: &Case| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
            detector.feed(&case.bytes, true);
            // It expects its caller to look for a mark.
            let marked = Encoding::for_bom(&case.bytes).map(|(encoding, _)| encoding.name());
            marked.or(Some(detector.guess(None, Utf8Detection::Allow).name()))
        };
        let chardetng: Vec<_> = self.cases.iter().map(guess).collect();
        let paths = self.cases.iter().map(|case| &case.path);
        let printed = Command::new("uchardet").args(paths).output().unwrap().stdout;
        let names = str::from_utf8(&printed).unwrap().lines().map(|line| line.rsplit(' ').next());
        let uchardet: Vec<_> = names.map(|name| name.filter(|&name| name != "unknown")).collect();
        let errors = |peer, answers| count(self.mark(peer, answers).into_iter());
        errors("chardetng", &chardetng).min(errors("uchardet", &uchardet))
    }
}

fn count(marks: impl Iterator<Item = bool>) -> usize {
    marks.filter(|&mark| mark).count()
}

#[test]
#[ignore = "needs CHARSETD_DATA, xz and uchardet"]
fn the_synthetic_set() {
    let set = Set::load("synthetic");
    assert_eq!(set.cases.len(), 6000);
    let Score { wrong, sure, sure_and_wrong } = set.ours("");
    assert!(wrong <= 30 && 100 * sure >= 96 * set.cases.len() && sure_and_wrong <= 3);
    assert!(2 * wrong < set.peers());
}

#[test]
#[ignore = "needs CHARSETD_DATA, xz and uchardet"]
fn the_real_set_with_and_without_its_declarations() {
    let set = Set::load("real");
    assert_eq!(set.cases.len(), 468);
    let best_peer = set.peers();
    for (settings, most_wrong) in [("", 1), ("--kind text", 3)] {
        let Score { wrong, sure, sure_and_wrong } = set.ours(settings);
        assert!(wrong <= most_wrong && 100 * sure >= 98 * set.cases.len() && sure_and_wrong == 0);
        assert!(2 * wrong < best_peer);
    }
}
