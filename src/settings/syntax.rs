//! How the value of a setting is written, and what is said when it is wrong.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::de::{self, Deserialize, Deserializer};

use crate::encoding::Encoding;

/// A value as a flag, a config key or a report holds it, before it is understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// A word, number or truth value; or a list with commas.
    Word(String),
    /// An array.
    List(Vec<String>),
}

impl From<&str> for Written {
    fn from(word: &str) -> Self {
        Self::Word(word.to_owned())
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Written;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string, a whole number, true, false or an array of strings")
            }
            fn visit_str<E>(self, word: &str) -> Result<Written, E> {
                Ok(word.into())
            }
            fn visit_bool<E>(self, truth: bool) -> Result<Written, E> {
                Ok(Written::Word(truth.to_string()))
            }
            fn visit_i64<E>(self, number: i64) -> Result<Written, E> {
                Ok(Written::Word(number.to_string()))
            }
            fn visit_u64<E>(self, number: u64) -> Result<Written, E> {
                Ok(Written::Word(number.to_string()))
            }
            fn visit_unit<E>(self) -> Result<Written, E> {
                Ok(NONE.into())
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Written, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Written::List)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

const NONE: &str = "none";

/// A way to write a `T`. Relative paths start at `base`.
pub(super) trait Syntax<T> {
    fn read_word(&self, word: &str, base: &Path) -> Result<T, String>;

    fn placeholder(&self) -> Option<&'static str>;

    fn read(&self, written: &Written, base: &Path) -> Result<T, String> {
        match written {
            Written::Word(word) => self.read_word(word.trim(), base),
            Written::List(_) => Err("expected one value, not a list".to_owned()),
        }
    }

    fn choices(&self) -> Vec<PossibleValue> {
        Vec::new()
    }
}

/// One of an enum's variants.
pub(super) struct Choice;

impl<T: ValueEnum> Syntax<T> for Choice {
    fn read_word(&self, word: &str, _: &Path) -> Result<T, String> {
        T::from_str(word, true).map_err(|_| {
            let choices = Syntax::<T>::choices(self);
            let names: Vec<_> = choices.iter().map(PossibleValue::get_name).collect();
            let hint = did_you_mean(word, names.iter().copied());
            format!("{word:?} is not one of {}{hint}", names.join(", "))
        })
    }

    fn placeholder(&self) -> Option<&'static str> {
        Some("CHOICE")
    }

    fn choices(&self) -> Vec<PossibleValue> {
        T::value_variants().iter().filter_map(T::to_possible_value).collect()
    }
}

/// On or off.
pub(super) struct Switch;

impl Syntax<bool> for Switch {
    fn read_word(&self, word: &str, _: &Path) -> Result<bool, String> {
        match word.to_ascii_lowercase().as_str() {
            "true" | "on" | "yes" => Ok(true),
            "false" | "off" | "no" => Ok(false),
            _ => Err(format!("{word:?} is neither true nor false")),
        }
    }

    fn placeholder(&self) -> Option<&'static str> {
        None
    }
}

/// A placeholder, and the function that reads the word.
pub(super) struct Word<T>(pub &'static str, pub fn(&str) -> Result<T, String>);

impl<T> Syntax<T> for Word<T> {
    fn read_word(&self, word: &str, _: &Path) -> Result<T, String> {
        self.1(word)
    }

    fn placeholder(&self) -> Option<&'static str> {
        Some(self.0)
    }
}

/// A path, and the function that loads the file.
pub(super) struct File<T>(pub fn(&Path) -> Result<T, String>);

impl<T> Syntax<T> for File<T> {
    fn read_word(&self, word: &str, base: &Path) -> Result<T, String> {
        self.0(&base.join(word))
    }

    fn placeholder(&self) -> Option<&'static str> {
        Some("FILE")
    }
}

/// A value, or a word for its absence.
pub(super) struct Optional<S>(pub S);

impl<T, S: Syntax<T>> Syntax<Option<T>> for Optional<S> {
    fn read_word(&self, word: &str, base: &Path) -> Result<Option<T>, String> {
        if [NONE, "auto", "never"].iter().any(|absent| word.eq_ignore_ascii_case(absent)) {
            return Ok(None);
        }
        self.0.read_word(word, base).map(Some)
    }

    fn placeholder(&self) -> Option<&'static str> {
        self.0.placeholder()
    }

    fn choices(&self) -> Vec<PossibleValue> {
        self.0.choices()
    }
}

/// An array, or words with commas between them.
pub(super) struct List<S>(pub S);

impl<T, S: Syntax<T>> Syntax<Vec<T>> for List<S> {
    fn read_word(&self, words: &str, base: &Path) -> Result<Vec<T>, String> {
        if words.eq_ignore_ascii_case(NONE) {
            return Ok(Vec::new());
        }
        // A comma between braces belongs to a glob.
        let mut depth = 0_usize;
        let items = words.split(|c| {
            match c {
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            c == ',' && depth == 0
        });
        let items = items.map(str::trim).filter(|item| !item.is_empty());
        items.map(|item| self.0.read_word(item, base)).collect()
    }

    fn read(&self, written: &Written, base: &Path) -> Result<Vec<T>, String> {
        match written {
            Written::Word(words) => self.read_word(words.trim(), base),
            Written::List(items) => items.iter().map(|item| self.0.read_word(item, base)).collect(),
        }
    }

    fn placeholder(&self) -> Option<&'static str> {
        Some("LIST")
    }

    fn choices(&self) -> Vec<PossibleValue> {
        self.0.choices()
    }
}

/// A list of a program and its arguments. A bare name is left for `PATH` to find.
pub(super) struct CommandLine;

impl Syntax<Vec<String>> for CommandLine {
    fn read_word(&self, words: &str, base: &Path) -> Result<Vec<String>, String> {
        self.read(&words.into(), base)
    }

    fn read(&self, written: &Written, base: &Path) -> Result<Vec<String>, String> {
        let mut words = List(Word("WORD", text)).read(written, base)?;
        if let Some(program) = words.first_mut().filter(|program| program.contains('/')) {
            let path = base.join(&program).into_os_string();
            *program = path.into_string().map_err(|path| format!("{path:?} is not UTF-8"))?;
        }
        Ok(words)
    }

    fn placeholder(&self) -> Option<&'static str> {
        Some("LIST")
    }
}

/// The end of an error message that offers the nearest of the `valid` spellings, if one is near.
pub fn did_you_mean<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    const NEAR: f64 = 0.5;
    let word = word.to_ascii_lowercase();
    let likeness = |name: &str| {
        let name = name.to_ascii_lowercase();
        // Edit distance finds typing slips, and Jaro-Winkler a word that was cut short.
        strsim::normalized_damerau_levenshtein(&word, &name)
            .max(strsim::jaro_winkler(&word, &name) - 0.3)
    };
    let scored = valid.into_iter().map(|name| (likeness(name), name));
    match scored.min_by(|a, b| b.0.total_cmp(&a.0)) {
        Some((score, name)) if score >= NEAR => format!("; did you mean {name:?}?"),
        _ => String::new(),
    }
}

/// The encoding that `label` means for a source, or a message with the nearest label.
pub fn source_label(label: &str) -> Result<Encoding, String> {
    Encoding::for_source(label.trim()).ok_or_else(|| unknown_label(label))
}

pub(super) fn target_label(label: &str) -> Result<Encoding, String> {
    match Encoding::for_target(label) {
        Some(encoding) if encoding.can_write('A') => Ok(encoding),
        None if Encoding::for_source(label).is_none() => Err(unknown_label(label)),
        None if Encoding::for_source(label) == Some(Encoding::UTF_8) => {
            Err(format!("{label:?} cannot be written; use utf-8, and set bom to add"))
        }
        _ => Err(format!("{label:?} cannot be written")),
    }
}

fn unknown_label(label: &str) -> String {
    let hint = match label.split_once("//") {
        Some(_) => "; for iconv's //TRANSLIT and //IGNORE, see on-missing and on-invalid".into(),
        None => did_you_mean(label, Encoding::all().flat_map(Encoding::labels)),
    };
    format!("{label:?} is not an encoding that `charsetd encodings` lists{hint}")
}

pub(super) fn text(word: &str) -> Result<String, String> {
    Ok(word.to_owned())
}

pub(super) fn duration(word: &str) -> Result<Duration, String> {
    let span = if word == "0" { Ok(jiff::Span::new()) } else { word.parse::<jiff::Span>() };
    span.and_then(|span| span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()))
        .and_then(Duration::try_from)
        .map_err(|_| {
            format!("{word:?} is not a time with a unit, like \"500ms\", \"2s\" or \"7d\"")
        })
}
