//! Measures detection on what the model has never met.
//!
//! Every language counts the same and so does every encoding, so rare ones weigh far more here than
//! they do in life.

mod cases;

use std::collections::BTreeSet;
use std::fmt;
use std::io::Cursor;

use anyhow::Result;
use charsetd::detect::Hints;
use charsetd::detect::model::{ENGLISH, Model, READABLE};
use charsetd::encoding::Encoding;

use crate::languages::Language;
use crate::packages::Packages;
use crate::train::{self, Trained};
use cases::{Case, LENGTHS};

/// Languages are left out in this many groups.
const FOLDS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Tally {
    cases: usize,
    wrong: usize,
    sure: usize,
    sure_and_wrong: usize,
}

/// One test's tallies, by length.
struct Test {
    name: &'static str,
    lists_errors: bool,
    tallies: [Tally; LENGTHS.len()],
    languages: BTreeSet<String>,
}

pub fn run(
    languages: &[Language],
    trained: &[Trained],
    packages: &Packages,
    lists_errors: bool,
) -> Result<()> {
    let mut tests = [
        "Usual pairs",
        "Unusual pairs",
        "Minor languages",
        "Language left out",
        "Sole language left out",
        "Decoy pages",
        "Encoding left out",
    ]
    .map(|name| Test { name, lists_errors, tallies: Default::default(), languages: [].into() });
    let [usual, unusual, minor, no_language, no_user, decoy, no_encoding] = &mut tests;

    let file = train::assemble(trained, |_| true)?;
    let model = Model::new(&file);
    for case in &cases::minor(languages, packages)? {
        minor.run(&model, case, Vec::new())?;
    }
    let mut cases = cases::known(languages, packages)?;
    for case in &cases {
        let is_wrong = |each: &Encoding| each.decode_all(&case.bytes).as_ref() != Some(&case.text);
        match case.encoding.encoding() {
            None if READABLE.iter().all(is_wrong) => decoy.run(&model, case, Vec::new())?,
            None => {}
            Some(_) if !case.is_usual => unusual.run(&model, case, Vec::new())?,
            Some(_) => {
                usual.run(&model, case, Vec::new())?;
                no_encoding.run(&model, case, READABLE.into_iter().filter(is_wrong).collect())?;
            }
        }
    }

    cases.retain(|case| case.is_usual && case.encoding.encoding().is_some());
    for fold in 0..FOLDS {
        // A language goes with its variants. English stays, since the model needs it.
        let first = |row: usize| languages.iter().position(|it| it.code == languages[row].code);
        let is_out = |row| row != ENGLISH && first(row).is_some_and(|first| first % FOLDS == fold);
        let file = train::assemble(trained, |row| !is_out(row))?;
        let model = Model::new(&file);
        for case in &cases {
            let Some(row) = case.row.filter(|&row| is_out(row)) else { continue };
            let is_peer =
                |other| !is_out(other) && languages[other].usual() == languages[row].usual();
            let test =
                if (0..languages.len()).any(is_peer) { &mut *no_language } else { &mut *no_user };
            test.run(&model, case, Vec::new())?;
        }
    }
    println!("| Test | Languages | Characters | Cases | Wrong | Sure | Sure and wrong |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    tests.iter().for_each(|test| print!("{test}"));
    let fresh = &tests[..3];
    let languages: BTreeSet<_> = fresh.iter().flat_map(|test| &test.languages).collect();
    let together = fresh.iter().flat_map(|test| test.tallies).fold(Tally::default(), Tally::plus);
    println!("| The first three together | {} | all | {together} |", languages.len());
    Ok(())
}

impl Test {
    fn run(&mut self, model: &Model, case: &Case, candidates: Vec<Encoding>) -> Result<()> {
        let hints = Hints { candidates, ..Hints::default() };
        let found = model.detect(&mut Cursor::new(&case.bytes), &hints)?.detection;
        let text = found.encoding.and_then(|encoding| encoding.decode_all(&case.bytes));
        let is_wrong = text.as_ref() != Some(&case.text);
        // An answer under which the bytes are invalid is held, however sure.
        let is_sure = found.sure && text.is_some();
        self.languages.insert(case.code.clone());
        let [wrong, sure, sure_and_wrong] =
            [is_wrong, is_sure, is_sure && is_wrong].map(usize::from);
        let tally = &mut self.tallies[case.length];
        *tally = tally.plus(Tally { cases: 1, wrong, sure, sure_and_wrong });
        if let Some(answer) = found.encoding.filter(|_| self.lists_errors && is_sure && is_wrong) {
            let (name, length) = (self.name, LENGTHS[case.length]);
            let Case { code, encoding, .. } = case;
            println!("{name}: {length} characters of {code} in {encoding}, not {answer}");
        }
        Ok(())
    }
}

impl fmt::Display for Test {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, languages) = (self.name, self.languages.len());
        let mut rows = LENGTHS.iter().zip(self.tallies);
        rows.try_for_each(|(length, tally)| {
            writeln!(out, "| {name} | {languages} | {length} | {tally} |")
        })
    }
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            cases: self.cases + other.cases,
            wrong: self.wrong + other.wrong,
            sure: self.sure + other.sure,
            sure_and_wrong: self.sure_and_wrong + other.sure_and_wrong,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { cases, wrong, sure, sure_and_wrong } = *self;
        let [wrong, sure, both] =
            [wrong, sure, sure_and_wrong].map(|n| 100.0 * n as f32 / cases as f32);
        write!(out, "{cases} | {wrong:.1}% | {sure:.1}% | {both:.1}%")
    }
}
