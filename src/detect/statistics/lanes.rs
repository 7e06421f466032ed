//! Arithmetic over all the languages, in forms that the compiler vectorises.

use std::array;

use crate::detect::model::{LANGUAGES, PerLanguage};

/// No prior makes up for a cost this many nats above the least.
const NIL: f32 = 24.0;

pub fn least(costs: impl Iterator<Item = f32>) -> f32 {
    costs.fold(f32::INFINITY, f32::min)
}

/// As [`least`], over all the languages.
#[inline(always)]
pub fn lowest(values: &PerLanguage<f32>) -> f32 {
    reduce(values, f32::INFINITY, |a, b| if a < b { a } else { b })
}

pub fn sum(values: &PerLanguage<f32>) -> f32 {
    reduce(values, 0.0, |a, b| a + b)
}

pub fn place_of_highest(values: &PerLanguage<f32>) -> usize {
    let highest = reduce(values, 0.0, |a, b| if a > b { a } else { b });
    values.iter().position(|&value| value == highest).unwrap_or_default()
}

/// The chance of each of `costs`, against that of `floor`.
pub fn chances(costs: &PerLanguage<f32>, floor: f32) -> PerLanguage<f32> {
    let mut chances = [0.0; LANGUAGES];
    for (chance, &cost) in chances.iter_mut().zip(costs).filter(|it| *it.1 < floor + NIL) {
        *chance = (floor - cost).exp();
    }
    chances
}

pub fn product(a: &PerLanguage<f32>, b: &PerLanguage<f32>) -> PerLanguage<f32> {
    array::from_fn(|language| a[language] * b[language])
}

#[inline(always)]
fn reduce(values: &PerLanguage<f32>, start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, []) = values.as_chunks::<16>() else {
        unreachable!("the lanes fill their vectors")
    };
    let joined = chunks.iter().fold([start; 16], |a, b| array::from_fn(|at| join(a[at], b[at])));
    joined.into_iter().fold(start, join)
}
