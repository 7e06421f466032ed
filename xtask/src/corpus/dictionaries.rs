//! The words, names and characters of Chinese, Japanese and Korean.

use std::fs;
use std::iter::once;
use std::process::Command;

use anyhow::{Context, Result};
use charsetd::detect::model::ngrams::BOUNDARY;
use charsetd::encoding::Encoding;
use opencc_fmmseg::OpenCC;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{Corpus, Counts, DAMPING, UNKNOWN, runs};
use crate::languages::Language;
use crate::packages::{Packages, output};

// How many letters each part counts for.
const WORDS_SIZE: f32 = 600e3;
const PEOPLE_SIZE: f32 = 200e3;
const PLACES_SIZE: f32 = 60e3;
/// How many words they count for in the screen.
const SCREEN_SIZE: f32 = 10e3;
/// The share of a language's text that is given to each character in common use, and to each
/// that its national standard has.
const COMMON_SHARE: f32 = 1e-5;
const STANDARD_SHARE: f32 = 4e-7;
const JAMO_SHARE: f32 = 5e-5;

type Entries = Vec<(String, f32)>;

impl Corpus {
    /// A name stands alone, and so has [`BOUNDARY`] for an `edge`. A word runs on.
    fn add_entries(&mut self, entries: &Entries, edge: u16, size: f32) {
        let mut counts = Counts::default();
        let total: f32 = entries.iter().map(|entry| entry.1).sum();
        for (entry, weight) in entries {
            runs(entry).iter().for_each(|run| counts.add_word(run, edge, *weight));
            *self.words.entry(entry.clone()).or_default() += weight * SCREEN_SIZE / total;
        }
        self.counts.blend(&counts, size);
    }
}

pub fn jieba(corpus: &mut Corpus, packages: &Packages, is_traditional: bool) -> Result<()> {
    let path =
        packages.debian("python3-jieba")?.join("usr/lib/python3/dist-packages/jieba/dict.txt");
    let mut dictionary = fs::read_to_string(path)?;
    if is_traditional {
        dictionary = OpenCC::new().s2tw(&dictionary, false);
    }
    let (mut words, mut people, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for line in dictionary.lines() {
        let [word, count, class] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
        let count: f32 = count.parse()?;
        words.push((word.into(), count.powf(DAMPING)));
        match class {
            "nr" | "nrfg" if word.chars().count() <= 3 => people.push((word.into(), 1.0)),
            "ns" => places.push((word.into(), count.sqrt())),
            _ => {}
        }
    }
    corpus.add_entries(&words, UNKNOWN, WORDS_SIZE);
    corpus.add_entries(&people, BOUNDARY, PEOPLE_SIZE);
    corpus.add_entries(&places, BOUNDARY, PLACES_SIZE);
    Ok(())
}

/// With `as_half_width`, the entries' readings as banks write them.
pub fn ipadic(corpus: &mut Corpus, packages: &Packages, as_half_width: bool) -> Result<()> {
    /// An entry this much dearer is taken to be e times rarer.
    const COST_SCALE: f32 = 1200.0;
    let folder = packages.debian("mecab-ipadic")?.join("usr/share/mecab/dic/ipadic");
    let narrow = half_width_forms();
    let parts = [
        ("Noun.name", BOUNDARY, PEOPLE_SIZE),
        ("Noun.place", BOUNDARY, PLACES_SIZE),
        ("Noun.org", BOUNDARY, PLACES_SIZE),
        ("Noun", if as_half_width { BOUNDARY } else { UNKNOWN }, WORDS_SIZE / 4.0),
    ];
    for (name, edge, size) in parts {
        let table = Encoding::EUC_JP.decode_lossy(&fs::read(folder.join(format!("{name}.csv")))?);
        let mut entries = Entries::new();
        for line in table.lines() {
            let fields: Vec<_> = line.split(',').collect();
            let weight = (-fields[3].parse::<f32>()?.max(3000.0) / COST_SCALE).exp();
            if !as_half_width {
                entries.push((fields[0].into(), weight));
                continue;
            }
            let reading: String = fields[11].nfd().filter_map(|c| narrow.get(&c)).collect();
            // Banks have no small kana.
            let enlarge = |c| "ｧｨｩｪｫｬｭｮｯ".chars().zip("ｱｲｳｴｵﾔﾕﾖﾂ".chars()).find(|pair| pair.0 == c);
            let large = reading.chars().map(|c| enlarge(c).map_or(c, |pair| pair.1)).collect();
            entries.extend([(reading, weight), (large, weight)]);
        }
        corpus.add_entries(&entries, edge, size);
    }
    Ok(())
}

fn half_width_forms() -> FxHashMap<char, char> {
    ('ｦ'..='ﾟ').filter_map(|narrow| Some((once(narrow).nfkd().next()?, narrow))).collect()
}

/// Gives a little to characters that the text may lack. `regions` are IICore's letters for them.
pub fn unihan(
    corpus: &mut Corpus,
    packages: &Packages,
    language: &Language,
    regions: &str,
) -> Result<()> {
    let path = packages.debian("unicode-data")?.join("usr/share/unicode/Unihan_IRGSources.txt.bz2");
    let table = String::from_utf8(output(Command::new("bzcat").arg(path))?)?;
    let total = corpus.counts.total();
    let mut add = |c: char, share: f32| {
        for run in runs(c.encode_utf8(&mut [0; 4])) {
            corpus.counts.add_word(&run, UNKNOWN, share * total);
        }
    };
    for line in table.lines().filter_map(|line| line.strip_prefix("U+")) {
        // The value is a letter for the priority, and then one for each region.
        if let Some((code, value)) = line.split_once("\tkIICore\t")
            && value[1..].contains(|region| regions.contains(region))
        {
            add(
                char::from_u32(u32::from_str_radix(code, 16)?).context("no character")?,
                COMMON_SHARE,
            );
        }
    }
    let standard =
        match language.usual().encoding().context("the language has no readable encoding")? {
            Encoding::GBK => Encoding::GB2312,
            usual => usual,
        };
    for c in ('ぁ'..='힣').filter(|&c| standard.can_write(c)) {
        // Korean's bare letters are common in informal writing, which the sources lack.
        let is_jamo = language.code == "ko" && matches!(c, 'ㄱ'..='ㅣ');
        add(c, if is_jamo { JAMO_SHARE } else { STANDARD_SHARE });
    }
    Ok(())
}
