//! The hot folders to serve, from a config file or from one root folder.
//!
//! ```
//! use charsetd::config::{Config, Flags};
//!
//! let config = Config::for_root("/srv/partners".as_ref(), &Flags::default())?;
//! let folder = &config.folders[0];
//! assert_eq!(folder.name, "partners");
//! assert!(folder.output.ends_with("partners/out"));
//! assert_eq!(folder.settings_for("2027/orders.csv".as_ref()).to.name(), "UTF-8");
//! # Ok::<(), charsetd::config::Error>(())
//! ```

mod error;
mod folder;
mod ignored;
mod layout;
mod reader;
mod section;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, thread};

pub use error::Error;
pub use folder::{Folder, Role};
pub use ignored::is_ignored;
pub(crate) use layout::resolve;

use crate::settings::{FolderOverrides, Overrides};

/// Where the config lies when no other is named.
pub const DEFAULT_PATH: &str = "/etc/charsetd/charsetd.toml";

/// Everything that one daemon does.
#[derive(Clone, Debug)]
pub struct Config {
    /// How many files are converted at once.
    pub workers: NonZeroUsize,
    /// Where metrics are written, in Prometheus's text format.
    pub metrics_file: Option<PathBuf>,
    /// At least one. Their names differ, and none writes where another watches.
    pub folders: Vec<Folder>,
}

/// The settings of a command line. They win over the whole config.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Flags {
    /// Those of one file's conversion.
    #[command(flatten)]
    pub conversion: Overrides,
    /// Those that only a hot folder has.
    #[command(flatten)]
    pub folder: FolderOverrides,
}

impl Config {
    /// Reads and validates a config file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::load_with(path, &Flags::default())
    }

    /// As [`Config::load`], with `flags` laid over every folder and rule.
    pub fn load_with(path: &Path, flags: &Flags) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { path: path.to_owned(), cause };
        let text = fs::read_to_string(path).map_err(unreadable)?;
        let absolute = std::path::absolute(path).map_err(unreadable)?;
        reader::read(&text, &absolute, flags).map_err(|problem| problem.locate(path, &text))
    }

    /// One hot folder with its six folders under `root`.
    pub fn for_root(root: &Path, flags: &Flags) -> Result<Self, Error> {
        let unusable = |problem: String| Error::Root { path: root.to_owned(), problem };
        let root = std::path::absolute(root).map_err(|error| unusable(error.to_string()))?;
        let folder = Folder::new(
            folder::name_after(&root),
            Some(root.clone()),
            Role::ALL.map(|role| root.join(role.usual_name())),
            flags.folder.or_defaults().clone(),
            flags.conversion.or_defaults().clone(),
        );
        let config = Self { workers: cores(), metrics_file: None, folders: vec![folder] };
        layout::check(&config.folders).map_err(|clash| unusable(clash.message))?;
        Ok(config)
    }
}

/// How many threads can really run at once, which is the default for `workers`.
pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}
