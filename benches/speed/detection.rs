//! `charsetd detect` against uchardet and chardetng. docs/detection.md compares their answers.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde_json::Value;

use crate::rig::{Lap, Rig, command, on_one_core, race, run, timed};

pub fn labelled_sets(rig: &mut Rig) {
    for set in ["real", "synthetic"] {
        let work = format!("Detection of the {set} set, one core");
        if !rig.wants(&work) {
            continue;
        }
        let Some(data) = std::env::var_os("CHARSETD_DATA") else {
            println!("{work}: skipped, since CHARSETD_DATA is not set");
            continue;
        };
        let folder = rig.path(set);
        let files = unpack(&Path::new(&data).join(format!("detection/{set}.jsonl.xz")), &folder);
        let chardetng = Box::new(|| timed(|| files.iter().for_each(|file| guess(file))));
        let laps = [
            listing(command("uchardet"), &files),
            chardetng,
            listing(command("charsetd detect"), &files),
        ];
        let [uchardet, chardetng, ours] = race(3, laps.map(on_one_core));
        rig.results.add_ratio(work.clone(), "uchardet", uchardet / ours, 2.0);
        rig.results.add_ratio(work, "chardetng", chardetng / ours, 2.0);
    }
}

fn unpack(set: &Path, folder: &Path) -> Vec<PathBuf> {
    fs::create_dir(folder).unwrap();
    let lines = run(command("xz -dc").arg(set));
    let cases = serde_json::Deserializer::from_slice(&lines).into_iter::<Value>();
    let write = |(number, case): (usize, Value)| {
        let path = folder.join(number.to_string());
        fs::write(&path, BASE64_STANDARD.decode(case["data"].as_str().unwrap()).unwrap()).unwrap();
        path
    };
    cases.map(Result::unwrap).enumerate().map(write).collect()
}

/// A lap of a detector that is given every file at once, and must name each in its answer.
fn listing(mut detector: Command, files: &[PathBuf]) -> Lap<'_> {
    detector.args(files);
    Box::new(move || {
        let mut answers = Vec::new();
        let seconds = timed(|| answers = run(&mut detector));
        let folder = files[0].parent().unwrap().as_os_str().as_encoded_bytes();
        assert_eq!(memchr::memmem::find_iter(&answers, folder).count(), files.len());
        seconds
    })
}

fn guess(file: &Path) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&fs::read(file).unwrap(), true);
    black_box(detector.guess(None, Utf8Detection::Allow));
}
