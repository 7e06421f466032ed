//! Counts the characters that show a text's language and script.

use std::ops::AddAssign;

use super::characters::signs;
use super::layout::sign;

/// Japanese text has under one Chinese sign in this many Han characters. Traditional Chinese has
/// about one in five, and Simplified one in three.
const HAN_PER_CHINESE_SIGN: u64 = 12;

/// Japanese has a rare kanji or two in a clause, as in 躊躇, but not so many so close together.
const FEWEST_PLAIN_SIGNS: u64 = 3;
const HAN_PER_PLAIN_SIGN: u64 = 4;

/// While a text is read, its five counts share one number, with this many bits for each.
const LANE: usize = 12;

/// The most bytes that are counted in one go: a character with a sign takes three.
pub const LONGEST_COUNTED: usize = 1 << LANE;

/// For each set of signs, a one in the lane of each.
const LANES: [u64; sign::STOP as usize] = {
    let mut lanes = [0; sign::STOP as usize];
    let mut signs = 1;
    while signs < lanes.len() {
        lanes[signs] = lanes[signs >> 1] << LANE | signs as u64 & 1;
        signs += 1;
    }
    lanes
};

/// How many characters show each sign.
#[derive(Clone, Copy, Default)]
pub struct Tally([u64; 5]);

impl Tally {
    /// Counts up to the first stop in `text`, and says where that ends.
    pub fn to_stop(text: &str) -> (Self, Option<usize>) {
        let (mut chars, mut lanes) = (text.chars(), 0);
        let stop = loop {
            let Some(c) = chars.next() else { break None };
            match LANES.get(usize::from(signs(c))) {
                Some(ones) => lanes += ones,
                None => break Some(text.len() - chars.as_str().len()),
            }
        };
        (Self(std::array::from_fn(|lane| (lanes >> (lane * LANE)) % (1 << LANE))), stop)
    }

    /// How many characters show `sign`.
    pub fn count(&self, sign: u8) -> u64 {
        self.0[sign.ilog2() as usize]
    }

    /// How many characters belong only to the script with the sign `unwanted`, and how many only
    /// to the other.
    pub fn scripts(&self, unwanted: u8) -> (u64, u64) {
        (self.count(unwanted), self.count(unwanted ^ (sign::SIMPLIFIED | sign::TRADITIONAL)))
    }

    /// Whether there is more of Japanese than of Chinese.
    pub fn leans_japanese(&self) -> bool {
        self.count(sign::JAPANESE) > self.count(sign::CHINESE)
    }

    /// Whether the Han characters are of a kind that no Japanese would explain.
    pub fn is_plainly_chinese(&self) -> bool {
        let chinese = self.count(sign::CHINESE);
        chinese >= FEWEST_PLAIN_SIGNS && chinese * HAN_PER_PLAIN_SIGN >= self.count(sign::HAN)
    }

    /// Whether there is Japanese, and no more of Chinese than Japanese itself has.
    pub fn is_all_japanese(&self) -> bool {
        self.leans_japanese()
            && self.count(sign::CHINESE) * HAN_PER_CHINESE_SIGN <= self.count(sign::HAN)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}
