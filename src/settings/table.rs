//! Turns one list of settings into a struct and the definitions that flags and keys are made from.

use std::path::Path;

use clap::builder::PossibleValue;

use super::Written;

/// A struct whose fields are settings.
pub trait Table: Clone + Default + Send + Sync + 'static {
    /// The title of its flags in `--help`.
    const HEADING: &'static str;
    /// One for each field, in order.
    const DEFINITIONS: &'static [Definition<Self>];

    /// Every config key.
    fn keys() -> impl Iterator<Item = &'static str> {
        Self::DEFINITIONS.iter().map(|definition| definition.key)
    }
}

/// All that is known of one setting of the table `T`.
pub struct Definition<T> {
    /// The config key, which is also the long flag.
    pub key: &'static str,
    /// The short flag.
    pub short: Option<char>,
    /// The default, as a user would write it.
    pub default: &'static str,
    /// The value's name in help; `None` for a switch, whose flag needs no value.
    pub placeholder: fn() -> Option<&'static str>,
    /// The valid words, where they are few.
    pub choices: fn() -> Vec<PossibleValue>,
    pub(super) doc: &'static str,
    /// Relative paths in the value start at the given folder.
    pub(super) read: fn(&mut T, &Written, &Path) -> Result<(), String>,
    pub(super) copy: fn(&mut T, &T),
}

impl<T> Definition<T> {
    /// What the setting does.
    pub fn help(&self) -> &'static str {
        self.doc.trim_start()
    }
}

/// Each entry is `field("key", short flag): type = "default", syntax;`.
macro_rules! table {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident: $heading:literal {$(
            $(#[doc = $doc:literal])+
            $field:ident($key:literal $(, $short:literal)?): $type:ty = $default:literal, $syntax:expr;
        )*}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        pub struct $name {$(
            $(#[doc = $doc])+
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self {$(
                    $field: Syntax::<$type>::read_word(&$syntax, $default, "".as_ref())
                        .expect("the default is valid"),
                )*}
            }
        }

        impl super::Table for $name {
            const HEADING: &'static str = $heading;
            const DEFINITIONS: &'static [super::Definition<Self>] = &[$(
                super::Definition {
                    key: $key,
                    short: [$(Some($short),)? None][0],
                    default: $default,
                    placeholder: || Syntax::<$type>::placeholder(&$syntax),
                    choices: || Syntax::<$type>::choices(&$syntax),
                    doc: concat!($($doc),+),
                    read: |table, written, base| {
                        table.$field = $syntax.read(written, base)?;
                        Ok(())
                    },
                    copy: |table, other| table.$field.clone_from(&other.$field),
                },
            )*];
        }
    };
}
pub(super) use table;
