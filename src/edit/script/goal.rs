//! Chooses the built-in dictionaries for a script.

use super::Script;
use super::characters::table;
use super::layout::{column, sign};
use super::lexicon::Lexicon;

static REWORDINGS: &str = include_str!(concat!(env!("OUT_DIR"), "/rewordings"));

macro_rules! lexicons {
    ($($name:ident = $file:literal;)+) => {$(
        static $name: Lexicon = Lexicon::new(table!($file, ".slots"), table!($file, ".spans"));
    )+};
}

lexicons! {
    TRADITIONAL = "traditional";
    TRADITIONAL_RESTYLED = "traditional-restyled";
    TRADITIONAL_TELLTALES = "traditional-telltales";
    SIMPLIFIED = "simplified";
    SIMPLIFIED_RESTYLED = "simplified-restyled";
    SIMPLIFIED_TELLTALES = "simplified-telltales";
    BIG5_FORMS = "big5-forms";
}

/// Where a conversion leads.
#[derive(Clone, Copy)]
pub struct Goal {
    simplifies: bool,
    column: usize,
}

impl Goal {
    /// The goal of these settings. [`Script::Keep`] has none.
    pub fn new(script: Script, vocabulary: bool) -> Option<Self> {
        let vocabulary = usize::from(vocabulary);
        let column = match script {
            Script::Keep => return None,
            Script::Traditional => column::PLAIN,
            Script::Simplified => column::PLAIN + vocabulary,
            Script::Taiwan => column::TAIWAN + vocabulary,
            Script::HongKong => column::HONG_KONG + vocabulary,
        };
        Some(Self { simplifies: script == Script::Simplified, column })
    }

    /// Whether the wanted script is Simplified.
    pub fn simplifies(self) -> bool {
        self.simplifies
    }

    /// The sign of the script that is to go.
    pub(super) fn unwanted_sign(self) -> u8 {
        if self.simplifies { sign::TRADITIONAL } else { sign::SIMPLIFIED }
    }

    /// For text in the other script.
    pub fn conversion(self) -> Lexicon {
        self.choose(&SIMPLIFIED, &TRADITIONAL)
    }

    /// For text in the wanted script that has another region's forms or words.
    pub(super) fn restyling(self) -> Lexicon {
        self.choose(&SIMPLIFIED_RESTYLED, &TRADITIONAL_RESTYLED)
    }

    /// The forms and words that give a region away. Those of the wanted region stay as they are.
    pub(super) fn telltales(self) -> Lexicon {
        self.choose(&SIMPLIFIED_TELLTALES, &TRADITIONAL_TELLTALES)
    }

    fn choose(self, simplified: &Lexicon, traditional: &Lexicon) -> Lexicon {
        if self.simplifies { simplified } else { traditional }.in_column(self.column)
    }

    /// The built-in pairs that are more than a change of forms.
    pub fn rewordings(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let script = if self.simplifies { 'S' } else { 'T' };
        let column = char::from(b'0' + self.column as u8);
        REWORDINGS.lines().filter_map(move |line| {
            let (columns, pair) = line.strip_prefix(script)?.split_once('\t')?;
            pair.split_once('\t').filter(|_| columns.contains(column))
        })
    }
}

/// The form of `c` that Taiwan uses, be `c` Simplified, Japanese or a variant.
pub fn taiwan_form(c: char) -> Option<char> {
    BIG5_FORMS.longest(c.encode_utf8(&mut [0; 4]))?.replacement()?.chars().next()
}
