//! `charsetd check`: whether a config is sound and its folders can be served.

mod access;
mod drop_in;

use std::io::{self, Write};

use serde::Serialize;

use super::folders::Folders;
use super::{Exit, Result};
use crate::config::Folder;
use crate::report::json_line;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    /// Make the folders that are missing
    #[arg(long)]
    create: bool,
    /// Judge the config alone, and print nothing if it is sound
    #[arg(long, conflicts_with_all = ["create", "drop_in", "json"])]
    config_only: bool,
    /// Print only the systemd drop-in that the config needs
    #[arg(long, conflicts_with_all = ["root", "json"])]
    drop_in: bool,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Findings<'a> {
    ok: bool,
    folders: Vec<FolderFindings<'a>>,
    /// Those that belong to no folder.
    problems: Vec<String>,
    drop_in: Option<String>,
}

#[derive(Serialize)]
struct FolderFindings<'a> {
    name: &'a str,
    problems: Vec<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let config = args.folders.load()?;
    if args.config_only {
        return Ok(Exit::Done);
    }
    if args.create {
        config.folders.iter().try_for_each(Folder::create)?;
    }
    let file = args.folders.config_file().map(std::path::absolute).transpose()?;
    let drop_in = file.and_then(|file| drop_in::needed_by(&config, &file));
    let mut out = io::stdout().lock();
    if args.drop_in {
        write!(out, "{}", drop_in.as_deref().unwrap_or("# This config needs no drop-in.\n"))?;
        return Ok(Exit::Done);
    }

    let folders: Vec<_> = config
        .folders
        .iter()
        .map(|folder| FolderFindings { name: &folder.name, problems: access::problems(folder) })
        .collect();
    let problems = Vec::from_iter(config.metrics_file.as_deref().and_then(access::metrics_problem));
    let ok = problems.is_empty() && folders.iter().all(|folder| folder.problems.is_empty());
    let findings = Findings { ok, folders, problems, drop_in };
    if args.json {
        writeln!(out, "{}", json_line(&findings))?;
    } else {
        print(&mut out, &findings)?;
    }
    Ok(if ok { Exit::Done } else { Exit::Failed })
}

fn print(out: &mut impl Write, findings: &Findings) -> io::Result<()> {
    for FolderFindings { name, problems } in &findings.folders {
        writeln!(out, "{name}: {}", if problems.is_empty() { "ok" } else { "cannot be served" })?;
        problems.iter().try_for_each(|problem| writeln!(out, "  {problem}"))?;
    }
    findings.problems.iter().try_for_each(|problem| writeln!(out, "{problem}"))?;
    if !findings.ok && !rustix::process::geteuid().is_root() {
        writeln!(
            out,
            "The packaged service has more rights than you; to judge for it, check as root."
        )?;
    }
    match &findings.drop_in {
        Some(text) if drop_in::is_installed(text) => {
            writeln!(out, "The service's drop-in is current.")
        }
        Some(text) => write!(out, "\n{text}"),
        None => Ok(()),
    }
}
