//! Looks words up in the built-in dictionaries, which lie ready in the binary.

use std::hint::select_unpredictable;

use super::characters::{code, table};
use super::layout::{column, sign, slot, span};
use super::{Engine, Script};

static REPLACEMENTS: &str = include_str!(concat!(env!("OUT_DIR"), "/replacements"));
static REWORDINGS: &str = include_str!(concat!(env!("OUT_DIR"), "/rewordings"));

macro_rules! lexicons {
    ($($name:ident = $file:literal;)+) => {$(
        static $name: Lexicon = Lexicon {
            slots: table!($file, ".slots").as_chunks().0,
            spans: table!($file, ".spans").as_chunks().0,
            column: column::PLAIN,
            phrases: u32::MAX,
        };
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
        Lexicon { column: self.column, ..*if self.simplifies { simplified } else { traditional } }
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
    BIG5_FORMS.longest(c.encode_utf8(&mut [0; 4])).replacement()?.chars().next()
}

/// One column of a table of words.
#[derive(Clone, Copy)]
pub struct Lexicon {
    slots: &'static [[u8; 8]],
    spans: &'static [[u8; 4]],
    column: usize,
    /// A word of several characters counts if its span has one of these bits.
    phrases: u32,
}

impl Lexicon {
    /// What `engine` sees of it. The character engine takes whole words only for `vocabulary`.
    pub(super) fn read_by(self, engine: Engine, vocabulary: bool) -> Self {
        match engine {
            Engine::Phrase => self,
            Engine::Character => {
                Self { phrases: if vocabulary { span::REWORDED } else { 0 }, ..self }
            }
        }
    }

    /// The longest word with which `text` starts, or else its first character as an unknown word.
    #[inline(always)]
    pub fn longest(&self, text: &str) -> Word {
        // Whether a character is known cannot be predicted, so the first step does not branch on it.
        let mut chars = text.chars();
        let mut slot = self.child(0, chars.next().unwrap_or_default());
        let mut longest = Word { len: text.len() - chars.as_str().len(), span: self.span(slot) };
        while let Some(c) = chars.next() {
            let base = (slot >> slot::BASE) as usize & 0xFF_FFFF;
            slot = self.child(select_unpredictable(base == 0, self.slots.len(), base), c);
            if slot == 0 {
                break;
            }
            let span = self.span(slot);
            let word = Word { len: text.len() - chars.as_str().len(), span };
            longest = select_unpredictable(span & self.phrases != 0, word, longest);
        }
        longest
    }

    /// The slot of the child `c` of the node with this `base`, or 0.
    #[inline(always)]
    fn child(&self, base: usize, c: char) -> u64 {
        let code = code(c);
        let index = base + usize::from(code);
        // Slot 0 is empty, since no word has the code 0.
        let index = select_unpredictable(index < self.slots.len(), index, 0);
        let slot = u64::from_le_bytes(self.slots[index]);
        select_unpredictable(slot as u16 == code, slot, 0)
    }

    #[inline(always)]
    fn span(&self, slot: u64) -> u32 {
        let column = select_unpredictable(slot & slot::VARIES == 0, 0, self.column);
        u32::from_le_bytes(self.spans[(slot >> slot::ROW) as usize + column])
    }
}

/// A word of a text, and what a lexicon has for it.
#[derive(Clone, Copy, Default)]
pub struct Word {
    /// Its length in bytes.
    pub len: usize,
    span: u32,
}

impl Word {
    /// A word of `len` bytes that is to be passed over.
    pub fn unknown(len: usize) -> Self {
        Self { len, span: span::ABSENT }
    }

    /// Whether the lexicon has it.
    #[inline]
    pub fn is_known(self) -> bool {
        self.span != span::ABSENT
    }

    /// What it becomes, unless it stays.
    #[inline]
    pub fn replacement(self) -> Option<&'static str> {
        let (offset, len) = ((self.span >> span::OFFSET) as usize, usize::from(self.span as u8));
        (len > 0).then(|| &REPLACEMENTS[offset..offset + len])
    }

    /// Whether it becomes another word. If not, each character becomes a form of itself.
    #[inline]
    pub fn is_reworded(self) -> bool {
        self.span & span::REWORDED != 0
    }
}
