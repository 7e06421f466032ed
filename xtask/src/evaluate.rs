//! Measures detection on what the model has never met.
//!
//! The text is GTK's and GLib's translations, on which nothing is trained. Every language counts
//! the same and so does every encoding, so rare ones weigh far more here than they do in life.

use std::fmt;
use std::io::Cursor;

use anyhow::Result;
use charsetd::detect::Hints;
use charsetd::detect::model::{CONTESTANTS, ENGLISH, Model};
use charsetd::encoding::Encoding;

use crate::corpus::{legacy_spelling, translations};
use crate::packages::{Packages, files};
use crate::train::{self, Trained};

/// The lengths of the cases, in characters.
const LENGTHS: [usize; 3] = [25, 150, 1000];
const CASES_PER_PAIR: usize = 6;
/// Languages are left out in this many groups.
const FOLDS: usize = 8;

struct Case {
    language: usize,
    encoding: Encoding,
    is_usual: bool,
    length: usize,
    text: String,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    cases: usize,
    wrong: usize,
    sure: usize,
    sure_and_wrong: usize,
}

/// One test's tallies, by length.
struct Test<'a> {
    name: &'static str,
    tallies: [Tally; LENGTHS.len()],
    /// The languages, if errors are to be listed.
    listing: Option<&'a [Trained<'a>]>,
}

pub fn run(trained: &[Trained], packages: &Packages, lists_errors: bool) -> Result<()> {
    let cases = cases(trained, packages)?;
    let mut languages: Vec<_> = cases.iter().map(|case| case.language).collect();
    languages.dedup();
    println!("{} cases in {} languages\n", cases.len(), languages.len());
    let listing = lists_errors.then_some(trained);
    let [mut usual, mut unusual, mut no_language, mut no_user, mut no_encoding] = [
        "Usual pairs",
        "Unusual pairs",
        "Language left out",
        "Sole language left out",
        "Encoding left out",
    ]
    .map(|name| Test { name, tallies: Default::default(), listing });

    let file = train::assemble(trained, |_| true)?;
    let model = Model::new(&file);
    for case in &cases {
        if !case.is_usual {
            unusual.run(&model, case, Vec::new())?;
            continue;
        }
        usual.run(&model, case, Vec::new())?;
        let is_wrong = |each: &Encoding| each.decode_all(&case.bytes).as_ref() != Some(&case.text);
        no_encoding.run(&model, case, CONTESTANTS.into_iter().filter(is_wrong).collect())?;
    }
    for fold in 0..FOLDS {
        // A language goes with its variants. English stays, since the model needs it.
        let first =
            |at: usize| trained.iter().position(|t| t.language.code == trained[at].language.code);
        let is_out = |at| at != ENGLISH && first(at).is_some_and(|first| first % FOLDS == fold);
        let file = train::assemble(trained, |at| !is_out(at))?;
        let model = Model::new(&file);
        for case in cases.iter().filter(|case| case.is_usual && is_out(case.language)) {
            let usual = trained[case.language].language.encodings[0].0;
            let uses_it = |at: usize| trained[at].language.encodings[0].0 == usual;
            let has_peer = (0..trained.len()).any(|at| !is_out(at) && uses_it(at));
            if has_peer { &mut no_language } else { &mut no_user }.run(&model, case, Vec::new())?;
        }
    }
    println!("| Test | Characters | Cases | Wrong | Sure | Sure and wrong |");
    println!("| --- | --- | --- | --- | --- | --- |");
    print!("{usual}{unusual}{no_language}{no_user}{no_encoding}");
    Ok(())
}

fn cases(trained: &[Trained], packages: &Packages) -> Result<Vec<Case>> {
    let roots = [packages.debian("libgtk2.0-common")?, packages.debian("libglib2.0-data")?];
    let mut random = fastrand::Rng::with_seed(1);
    let mut cases = Vec::new();
    for (at, Trained { language, .. }) in trained.iter().enumerate() {
        let locale = match (language.code, language.encodings[0].0) {
            ("zh", Encoding::BIG5) => "zh_TW",
            ("zh", _) => "zh_CN",
            ("en", _) => "en_GB",
            _ if trained[..at].iter().any(|other| other.language.code == language.code) => continue,
            (code, _) => code,
        };
        let mut messages = Vec::new();
        for folder in roots.iter().map(|root| root.join("usr/share/locale").join(locale)) {
            for path in if folder.exists() { files(&folder, ".mo")? } else { Vec::new() } {
                messages.extend(translations::catalogue(&path)?);
            }
        }
        messages.retain(|message| !message.is_ascii());
        messages.iter_mut().for_each(|message| *message = legacy_spelling(language.code, message));
        for encoding in CONTESTANTS.into_iter().filter(|&each| each != Encoding::UTF_8) {
            let is_usual = language.encodings.iter().any(|usual| usual.0 == encoding);
            let is_single_byte = encoding.single_byte_table().is_some();
            let writes = |c: char| encoding.can_write(c);
            if !(is_usual
                || is_single_byte && language.letters.is_some_and(|l| l.chars().all(writes)))
            {
                continue;
            }
            let has_letter =
                |message: &str| message.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
            let fitting: Vec<_> =
                messages.iter().filter(|m| has_letter(m) && m.chars().all(writes)).collect();
            if fitting.len() < 40 {
                continue;
            }
            for length in (0..LENGTHS.len()).cycle().take(LENGTHS.len() * CASES_PER_PAIR) {
                let text = excerpt(&fitting, LENGTHS[length], &mut random);
                if let Some(bytes) = encoding.encode_all(&text) {
                    cases.push(Case { language: at, encoding, is_usual, length, text, bytes });
                }
            }
        }
    }
    Ok(cases)
}

/// Random messages cut to `length` characters, of which some are not ASCII.
fn excerpt(messages: &[&String], length: usize, random: &mut fastrand::Rng) -> String {
    loop {
        let lines = std::iter::repeat_with(|| messages[random.usize(..messages.len())]);
        let text: String = lines.flat_map(|line| line.chars().chain(['\n'])).take(length).collect();
        if !text.is_ascii() {
            return text;
        }
    }
}

impl Test<'_> {
    fn run(&mut self, model: &Model, case: &Case, candidates: Vec<Encoding>) -> Result<()> {
        let hints = Hints { candidates, ..Hints::default() };
        let found = model.detect(&mut Cursor::new(&case.bytes), &hints)?.detection;
        let text = found.encoding.and_then(|encoding| encoding.decode_all(&case.bytes));
        let is_wrong = text.as_ref() != Some(&case.text);
        // An answer under which the bytes are invalid is held, however sure.
        let is_sure = found.sure && text.is_some();
        let tally = &mut self.tallies[case.length];
        tally.cases += 1;
        tally.wrong += usize::from(is_wrong);
        tally.sure += usize::from(is_sure);
        tally.sure_and_wrong += usize::from(is_sure && is_wrong);
        if let (Some(trained), Some(answer), true) =
            (self.listing, found.encoding, is_sure && is_wrong)
        {
            let (code, length) = (trained[case.language].language.code, LENGTHS[case.length]);
            println!(
                "{}: {length} characters of {code} in {}, not {answer}",
                self.name, case.encoding
            );
        }
        Ok(())
    }
}

impl fmt::Display for Test<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (length, Tally { cases, wrong, sure, sure_and_wrong }) in
            LENGTHS.iter().zip(self.tallies)
        {
            let [wrong, sure, both] =
                [wrong, sure, sure_and_wrong].map(|n| 100.0 * n as f32 / cases as f32);
            let name = self.name;
            writeln!(
                out,
                "| {name} | {length} | {cases} | {wrong:.1}% | {sure:.1}% | {both:.1}% |"
            )?;
        }
        Ok(())
    }
}
