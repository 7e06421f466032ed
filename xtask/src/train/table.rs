//! Packs the languages' weights into the model's table of n-grams.

use anyhow::{Result, ensure};
use charsetd::detect::model::ngrams::{
    BUCKETS, DENSE, INLINE, Ngram, PAYLOAD_BITS, ROW_ALIGNMENT, SLOTS,
};
use charsetd::detect::model::{LANGUAGES, STEPS};
use rustc_hash::FxHashMap;

use super::smoothing::Weight;

/// From this many languages on, a row has a weight for all. That is larger, but faster to add.
const DENSE_FROM: usize = 14;

#[derive(Default)]
struct Row {
    /// Each language, and its weight as a signed byte.
    entries: Vec<[u8; 2]>,
    usefulness: f32,
}

/// The buckets and the rows.
pub fn pack<'a>(lanes: impl Iterator<Item = &'a [Weight]>) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut rows = FxHashMap::<Ngram, Row>::default();
    for (language, weights) in lanes.enumerate() {
        for &Weight { ngram, nats, share } in weights {
            let stored = (nats * STEPS).round() as i8;
            if stored != 0 {
                let row = rows.entry(ngram).or_default();
                row.entries.push([language as u8, stored as u8]);
                // A letter without its weight would count as never used.
                row.usefulness += share * nats.abs() + f32::from(ngram.last(1) == ngram);
            }
        }
    }
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_by(|a, b| b.1.usefulness.total_cmp(&a.1.usefulness).then(a.0.cmp(&b.0)));

    let mut buckets = vec![[0u32; SLOTS]; BUCKETS];
    // No row may start at zero, which means that there is none.
    let mut stored = vec![0; ROW_ALIGNMENT];
    for (ngram, Row { entries, .. }) in rows {
        let (bucket, fingerprint) = ngram.place();
        let is_rival = |slot: &&mut u32| **slot == 0 || **slot >> PAYLOAD_BITS == fingerprint;
        let Some(slot @ 0) = buckets[bucket].iter_mut().find(is_rival) else { continue };
        let payload = match entries[..] {
            [only] => INLINE | u32::from(u16::from_be_bytes(only)),
            _ => append(&entries, &mut stored)?,
        };
        *slot = fingerprint << PAYLOAD_BITS | payload;
    }
    Ok((buckets.as_flattened().iter().flat_map(|slot| slot.to_le_bytes()).collect(), stored))
}

/// Appends a row, and returns its payload.
fn append(entries: &[[u8; 2]], rows: &mut Vec<u8>) -> Result<u32> {
    let place = (rows.len() / ROW_ALIGNMENT) as u32;
    ensure!(place < INLINE, "the rows outgrow their payloads: keep fewer n-grams");
    if entries.len() < DENSE_FROM {
        rows.push(entries.len() as u8);
        rows.extend(entries.as_flattened());
    } else {
        let mut weights = [0; LANGUAGES];
        entries.iter().for_each(|&[language, weight]| weights[usize::from(language)] = weight);
        rows.push(DENSE);
        rows.extend(weights);
    }
    rows.resize(rows.len().next_multiple_of(ROW_ALIGNMENT), 0);
    Ok(place)
}
