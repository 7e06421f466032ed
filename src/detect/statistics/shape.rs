//! The length and the case of a run of letters.

use crate::detect::model::Case;

// Costs are in nats.
const CAPITALIZED: f32 = 0.8;
/// A word in capitals. A reading gets most of this back when the word before was in capitals too.
pub const CAPITALS: f32 = 3.0;
const CHANGE_OF_CASE: f32 = 8.0;

/// What has been seen of a run so far.
#[derive(Default)]
pub struct Shape {
    pub letters: usize,
    pub ascii: usize,
    pub capitals: u32,
    /// The capitals since the last small letter.
    streak: u32,
    has_small: bool,
    pub changes: u32,
}

impl Shape {
    pub fn add(&mut self, letter: char, case: Case) {
        self.letters += 1;
        self.ascii += usize::from(letter.is_ascii());
        match case {
            Case::Upper => {
                self.changes += u32::from(self.has_small && self.streak == 0);
                self.capitals += 1;
                self.streak += 1;
            }
            Case::Lower => {
                self.changes += u32::from(self.streak > 1);
                self.has_small = true;
                self.streak = 0;
            }
            Case::Neither => {}
        }
    }

    pub fn in_capitals(&self) -> bool {
        self.capitals > 1 && !self.has_small
    }

    pub fn cost_of_case(&self) -> f32 {
        match self.capitals {
            0 => 0.0,
            _ if self.in_capitals() => CAPITALS,
            _ => CAPITALIZED + CHANGE_OF_CASE * self.changes as f32,
        }
    }
}
