//! `charsetd run`: serves hot folders.

use std::path::PathBuf;

use super::{Exit, Result};
use crate::config::{Config, DEFAULT_PATH, Flags};
use crate::daemon::{self, Mode, Options, Worst};

#[derive(clap::Args)]
pub struct Args {
    /// Serve this one folder with no config file, making in, out, reports, archive, held and
    /// release in it
    #[arg(conflicts_with = "config")]
    dir: Option<PathBuf>,
    /// Serve every folder of this config file
    #[arg(long, value_name = "FILE", default_value = DEFAULT_PATH)]
    config: PathBuf,
    /// Handle what is there now, then exit
    #[arg(long)]
    once: bool,
    /// As --once, but change nothing and print what would happen
    #[arg(long)]
    dry_run: bool,
    /// Print each report on standard output, as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args) -> Result<Exit> {
    let mode = match args {
        Args { dry_run: true, .. } => Mode::DryRun,
        Args { once: true, .. } => Mode::Once,
        _ => Mode::Serve,
    };
    let reload = || load(&args).map_err(|error| error.to_string());
    let worst = daemon::run(load(&args)?, reload, Options { mode, prints_reports: args.json })?;
    Ok(match (mode, worst) {
        (Mode::Serve, _) | (_, Worst::Nothing) => Exit::Done,
        (_, Worst::Held) => Exit::Held,
        (_, Worst::Error) => Exit::Failed,
    })
}

fn load(args: &Args) -> Result<Config> {
    let Some(dir) = &args.dir else { return Ok(Config::load_with(&args.config, &args.flags)?) };
    let config = Config::for_root(dir, &args.flags)?;
    if !args.dry_run {
        config.folders.iter().try_for_each(|folder| folder.create())?;
    }
    Ok(config)
}
