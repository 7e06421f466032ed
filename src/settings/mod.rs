//! The settings, each defined once for flags and config keys.
//!
//! [`Settings`] govern one file's conversion and [`FolderSettings`] a hot folder. A command line
//! or a table of the config is a [`Layer`]: the values that it names, to be laid over others.
//!
//! ```
//! use charsetd::settings::{Newlines, Overrides, Settings};
//!
//! let mut overrides = Overrides::default();
//! overrides.set("newlines", &"lf".into(), ".".as_ref())?;
//! assert_eq!(overrides.over(&Settings::default()).newlines, Newlines::Lf);
//! # Ok::<(), String>(())
//! ```

mod conversion;
mod folder;
mod layer;
mod pattern;
mod syntax;
mod table;

pub use conversion::{
    Bom, Declarations, DictionaryFile, Newlines, OnBinary, OnDoubt, OnInvalid, References, Repair,
    Settings,
};
pub use folder::{FolderSettings, OnConflict, Original, Ready};
pub use layer::Layer;
pub use pattern::Pattern;
pub use syntax::{Written, did_you_mean, source_label};
pub use table::{Definition, Table};

/// The conversion settings that one command line, folder or rule names.
pub type Overrides = Layer<Settings>;

/// The hot-folder settings that one command line or folder names.
pub type FolderOverrides = Layer<FolderSettings>;
