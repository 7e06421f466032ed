//! Reads languages.tsv.

use anyhow::{Context, Result, bail};
use charsetd::detect::model::Contestant;
use charsetd::encoding::Encoding;

/// The shares of encodings that several languages have in common.
const FAMILIES: [(&str, &str); 4] = [
    (
        "western",
        "1252:79 l9:7 850:7 437:3 mac:3 858:0.5 HP-Roman8:0.05 DEC-MCS:0.02 NeXTSTEP:0.005",
    ),
    ("central", "1250:58 l2:32 852:8 l10:0.4 MacCentralEurope:0.7"),
    ("baltic", "1257:60 l7:17 l4:11 775:10 l6:1 MacCentralEurope:0.3 CP770:0.1 CP773:0.1"),
    ("cyrillic", "1251:58 koi8-r:17 866:14 iso-8859-5:4 mac-cyrillic:3 855:2 ECMA-Cyrillic:0.01"),
];

/// One row of the table.
pub struct Language {
    pub code: &'static str,
    pub is_reversed: bool,
    pub weight: f32,
    /// Its usual encodings, with shares that add up to one.
    pub encodings: Vec<(Contestant, f32)>,
    /// Its letters beyond ASCII, unless it owns its whole script.
    pub letters: Option<&'static str>,
    /// Each source's kind, and the language's name there.
    pub sources: Vec<(&'static str, &'static str)>,
}

impl Language {
    /// Its commonest encoding.
    pub fn usual(&self) -> Contestant {
        self.encodings[0].0
    }

    /// Whether a folded letter of its script belongs to it.
    pub fn owns(&self, letter: char) -> bool {
        letter.is_ascii() || self.letters.is_none_or(|letters| letters.contains(letter))
    }
}

pub fn all() -> Result<Vec<Language>> {
    let rows = include_str!("../languages.tsv").lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| parse(row).with_context(|| format!("in languages.tsv: {row}"))).collect()
}

fn parse(row: &'static str) -> Result<Language> {
    let [code, weight, encodings, letters, sources] = row.split('\t').collect::<Vec<_>>()[..]
    else {
        bail!("a row has five columns");
    };
    let pair = |text: &'static str| text.split_once(':').context("expected NAME:VALUE");
    let expand = |name| FAMILIES.iter().find(|family| family.0 == name).map_or(name, |f| f.1);
    let mut shares = Vec::new();
    for entry in encodings.split(' ').map(expand).flat_map(|entries| entries.split(' ')) {
        let (label, share) = pair(entry)?;
        let decoy = || Contestant::all().find(|each| each.to_string() == label);
        let encoding = Encoding::for_source(label).map(Contestant::from).or_else(decoy);
        let encoding = encoding.with_context(|| format!("no encoding {label}"))?;
        shares.push((encoding, share.parse::<f32>()?));
    }
    let total: f32 = shares.iter().map(|share| share.1).sum();
    Ok(Language {
        code: code.trim_end_matches("/reversed"),
        is_reversed: code.ends_with("/reversed"),
        weight: weight.parse()?,
        encodings: shares.into_iter().map(|(encoding, share)| (encoding, share / total)).collect(),
        letters: (letters != "-").then_some(letters),
        sources: sources.split(' ').map(pair).collect::<Result<_>>()?,
    })
}
