//! What the model knows of one character.

/// A character's entry in the model.
#[derive(Clone, Copy)]
pub struct Character {
    /// The letter that stands for it in n-grams: its lower case or its plain form.
    pub folded: u16,
    /// Its script, if it is part of a word.
    pub script: Option<Script>,
    /// Its case.
    pub case: Case,
    /// Its stored cost out of context, in the language that uses it most.
    pub cost: u8,
}

/// The scripts between which a word does not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "most are the scripts' own names")]
pub enum Script {
    Latin,
    Greek,
    Cyrillic,
    Georgian,
    Hebrew,
    Arabic,
    Thai,
    /// Chinese characters and full-width kana.
    Han,
    Hangul,
    HalfWidthKana,
    /// A script that only Unicode can write.
    Other,
    /// Not a script: a Hebrew or Arabic sign that most writers leave out, and so do the n-grams.
    Point,
}

/// A letter's case.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Case {
    Neither,
    Lower,
    Upper,
}

impl Script {
    /// Whether it is set in square cells, and runs on into digits and Latin words with no space.
    pub fn is_east_asian(self) -> bool {
        matches!(self, Self::Han | Self::Hangul | Self::HalfWidthKana)
    }

    /// The longest n-grams that the model holds for it.
    pub fn order(self) -> usize {
        if matches!(self, Self::Han | Self::Hangul) { 2 } else { 3 }
    }
}

impl Character {
    /// The entry as it is stored.
    pub fn to_bytes(self) -> [u8; 4] {
        let [low, high] = self.folded.to_le_bytes();
        let script = self.script.map_or(0xF, |script| script as u8);
        [low, high, script | (self.case as u8) << 4, self.cost]
    }

    #[inline]
    pub(super) fn from_bytes([low, high, class, cost]: [u8; 4]) -> Self {
        use Script::*;
        const SCRIPTS: [Script; 12] = [
            Latin,
            Greek,
            Cyrillic,
            Georgian,
            Hebrew,
            Arabic,
            Thai,
            Han,
            Hangul,
            HalfWidthKana,
            Other,
            Point,
        ];
        let case = match class >> 4 {
            0 => Case::Neither,
            1 => Case::Lower,
            _ => Case::Upper,
        };
        let script = SCRIPTS.get(usize::from(class & 0xF)).copied();
        Self { folded: u16::from_le_bytes([low, high]), script, case, cost }
    }
}
