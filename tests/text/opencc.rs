//! Script conversion beside OpenCC's. Run with `--nocapture` to see the figures.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::common::{Ran, Scratch, public_data};
use crate::convert;

/// OpenCC's configurations, and the settings that answer to them.
const CONFIGURATIONS: [(&str, &str); 10] = [
    ("s2t", "traditional"),
    ("s2tw", "taiwan"),
    ("s2twp", "taiwan --vocabulary"),
    ("s2hk", "hong-kong"),
    ("s2hkp", "hong-kong --vocabulary"),
    ("t2s", "simplified"),
    ("tw2s", "simplified"),
    ("tw2sp", "simplified --vocabulary"),
    ("hk2s", "simplified"),
    ("hk2sp", "simplified --vocabulary"),
];

const HANDBOOK: &str = "/usr/share/doc/debian-handbook/html/zh-TW";

#[test]
#[ignore = "needs CHARSETD_DATA"]
fn most_of_openccs_expectations_are_met() {
    let cases = fs::read(public_data("opencc").join("testcases.json")).unwrap();
    let cases: Value = serde_json::from_slice(&cases).unwrap();
    let (mut met, mut all) = (0, 0);
    for case in cases["cases"].as_array().unwrap() {
        for (configuration, settings) in CONFIGURATIONS {
            let Some(expected) = case["expected"][configuration].as_str() else { continue };
            let converted = ours(case["input"].as_str().unwrap(), settings);
            met += usize::from(converted == expected);
            all += 1;
        }
    }
    println!("{met} of {all} expectations are met");
    assert_eq!(all, 473);
    assert!(met >= 415, "only {met} are met");
}

#[test]
#[ignore = "needs Debian's debian-handbook, and the opencc command of the Python package"]
fn taiwanese_prose_comes_back_no_worse_than_through_opencc() {
    let original = handbook();
    let wrong = |back: String| {
        assert_eq!(back.chars().count(), original.chars().count());
        original.chars().zip(back.chars()).filter(|(old, new)| old != new).count()
    };
    let simplified = opencc(&original, "tw2s");
    let through_opencc = wrong(opencc(&simplified, "s2tw"));
    let on_the_way_back = wrong(ours(&simplified, "taiwan"));
    let both_ways = wrong(ours(&ours(&original, "simplified"), "taiwan"));
    println!(
        "of {} Han characters, {through_opencc} differ through OpenCC, {both_ways} through \
         charsetd, and {on_the_way_back} when charsetd converts OpenCC's Simplified text back",
        original.chars().filter(|&c| is_han(c)).count()
    );
    assert!(both_ways.max(on_the_way_back) <= through_opencc);
}

fn is_han(c: char) -> bool {
    ('一'..='\u{9FFF}').contains(&c)
}

/// The handbook's distinct lines of Chinese, without their tags.
fn handbook() -> String {
    let mut lines = BTreeSet::new();
    for entry in fs::read_dir(HANDBOOK).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "html") {
            let page = fs::read_to_string(path).unwrap();
            let text: String =
                page.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect();
            let chinese = text.lines().filter(|line| line.chars().any(is_han));
            lines.extend(chinese.map(|line| format!("{}\n", line.trim())));
        }
    }
    assert!(lines.len() > 1000);
    lines.into_iter().collect()
}

fn ours(text: &str, settings: &str) -> String {
    convert("a.txt", format!("\u{FEFF}{text}"), &format!("--script {settings}")).text().into()
}

fn opencc(text: &str, configuration: &str) -> String {
    let folder = Scratch::new();
    let mut command = Command::new("opencc");
    command.args(["-c", configuration, "-i"]).arg(folder.write("a.txt", text));
    String::from_utf8(Ran::from(command.output().unwrap()).exits(0).stdout).unwrap()
}
