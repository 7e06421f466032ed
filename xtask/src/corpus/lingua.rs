//! Recovers counts from Lingua's models.
//!
//! A model maps each n-gram to the logarithm of its last letter's probability, given the others.
//! It has no word boundaries: they are what an n-gram's count leaves over after its extensions.

use std::fs;
use std::path::Path;

use anyhow::Result;
use charsetd::detect::model::ngrams::BOUNDARY;
use fst::Streamer;
use rustc_hash::FxHashMap;

use super::{Counts, UNKNOWN};
use crate::letters::letter;

/// Below this share of all letters, what is left over is rounding error.
const NEGLIGIBLE: f64 = 1e-9;

pub fn counts(path: &Path) -> Result<Counts> {
    let model = fst::Map::new(fs::read(path)?)?;
    let mut shares = FxHashMap::<Vec<char>, f64>::default();
    let mut stream = model.stream();
    while let Some((key, bits)) = stream.next() {
        let text = str::from_utf8(key)?;
        if text.chars().count() <= 3 {
            let ngram: Vec<char> = text.chars().collect();
            // Keys come in order, so the prefix is already there.
            let prefix = shares.get(&ngram[..ngram.len() - 1]).copied().unwrap_or(1.0);
            shares.insert(ngram, prefix * f64::from_bits(bits).exp());
        }
    }
    let has_context = shares.keys().any(|ngram| ngram.len() > 1);
    let edge = if has_context { ' ' } else { '\0' };
    let mut windows = FxHashMap::<[char; 3], f64>::default();
    for (ngram, share) in &shares {
        let terms: &[([char; 3], f64)] = match ngram[..] {
            [a] => &[([edge, a, edge], 1.0)],
            [a, b] => &[
                ([edge, a, b], 1.0),
                ([a, b, edge], 1.0),
                ([edge, a, edge], -1.0),
                ([edge, b, edge], -1.0),
            ],
            [a, b, c] => &[
                ([a, b, c], 1.0),
                ([edge, b, c], -1.0),
                ([a, b, edge], -1.0),
                ([edge, b, edge], 1.0),
            ],
            _ => &[],
        };
        terms
            .iter()
            .for_each(|(window, sign)| *windows.entry(*window).or_default() += sign * share);
    }
    let fold = |c| match c {
        ' ' => Some(BOUNDARY),
        '\0' => Some(UNKNOWN),
        _ => letter(c).map(|(_, folded)| folded),
    };
    let mut counts = Counts::default();
    for (window, share) in windows {
        if let ([Some(a), Some(b), Some(c)], true) = (window.map(fold), share > NEGLIGIBLE) {
            counts.add([a, b, c], share as f32);
        }
    }
    Ok(counts)
}
