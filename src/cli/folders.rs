//! How the commands that look at hot folders find them.

use std::path::{Path, PathBuf};

use crate::config::{self, Config, Flags};

#[derive(clap::Args)]
pub struct Folders {
    /// The config that names the hot folders
    #[arg(long, value_name = "FILE", default_value = config::DEFAULT_PATH)]
    config: PathBuf,
    /// One hot folder with no config, as `charsetd run DIR` serves it
    #[arg(long, value_name = "DIR", conflicts_with = "config")]
    root: Option<PathBuf>,
}

impl Folders {
    pub fn load(&self) -> Result<Config, config::Error> {
        match &self.root {
            Some(root) => Config::for_root(root, &Flags::default()),
            None => Config::load(&self.config),
        }
    }

    /// The config file, unless a root stands in for it.
    pub fn config_file(&self) -> Option<&Path> {
        self.root.is_none().then_some(&self.config)
    }
}
