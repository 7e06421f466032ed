//! Trains the detection model, and measures it on what it has not seen.

mod corpus;
mod evaluate;
mod languages;
mod letters;
mod packages;
mod pages;
mod train;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, Subcommand};

use packages::Packages;

/// Trains and evaluates the detection model. It needs Debian's apt-get, unzip and bzip2.
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    task: Task,
    /// Where downloads are kept [default: target/training]
    #[arg(long, global = true)]
    cache: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Task {
    /// Write src/detect/model/model.bin, and the list of its sources beside it
    Train,
    /// Score detection on fresh text, in minor languages and decoy pages, with languages left out, and with encodings left out
    Evaluate {
        /// Also list each answer that is sure and wrong
        #[arg(long)]
        errors: bool,
    },
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let packages = Packages::new(cli.cache.unwrap_or_else(|| root.join("target/training")));
    let languages = languages::all()?;
    let trained = train::each(&languages, &packages)?;
    match cli.task {
        Task::Train => {
            let folder = root.join("src/detect/model");
            let model = train::assemble(&trained, |_| true)?;
            println!("{} languages in {} bytes", languages.len(), model.len());
            fs::write(folder.join("model.bin"), model)?;
            fs::write(folder.join("sources.txt"), packages.versions())?;
            Ok(())
        }
        Task::Evaluate { errors } => evaluate::run(&languages, &trained, &packages, errors),
    }
}
