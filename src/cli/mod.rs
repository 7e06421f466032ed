//! The command line: one module for each command, and what they share.

mod check;
mod convert;
mod detect;
mod encodings;
mod held;
mod release;
mod run;
mod status;
mod verify;

mod folders;
mod input;
mod parallel;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{FromArgMatches, Parser, Subcommand};

use crate::report::printable_path;

/// Detects the encoding of text files, converts them, and proves that the text survived.
#[derive(Parser)]
#[command(name = "charsetd", version, max_term_width = 100, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_CODES: &str = "\
Exit codes:
  0  Every file was delivered, verified or examined; the daemon stopped on request
  1  A file was held or skipped, or a proof failed
  2  Wrong usage, a bad config, or an I/O error";

#[derive(Subcommand)]
enum Command {
    /// Serve hot folders
    Run(run::Args),
    /// Convert files, trees or standard input
    Convert(convert::Args),
    /// Name the encoding of files, with the rivals when in doubt
    Detect(detect::Args),
    /// Prove that an output, made by any tool, is faithful to its source
    Verify(verify::Args),
    /// Validate the config and the folders' permissions
    Check(check::Args),
    /// Show how each hot folder is doing
    Status(status::Args),
    /// List held files, with their reasons and readings
    Held(held::Args),
    /// Send held files through again
    Release(release::Args),
    /// List encodings and their labels
    Encodings(encodings::Args),
}

/// How a command ended. The worst of several is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Done,
    Held,
    Failed,
}

/// Its message is printed as it is, so users' text in it must have been made printable.
type Error = Box<dyn std::error::Error + Send + Sync>;
type Result<T> = std::result::Result<T, Error>;

/// The commands and their flags, from which man pages and completions are made.
pub fn command() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let result = match parse().command {
        Command::Run(args) => run::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Detect(args) => detect::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Check(args) => check::run(args),
        Command::Status(args) => status::run(args),
        Command::Held(args) => held::run(args),
        Command::Release(args) => release::run(args),
        Command::Encodings(args) => encodings::run(args),
    };
    ExitCode::from(result.unwrap_or_else(|error| complain(&error)) as u8)
}

/// As `Cli::parse`, but a bad setting is shown with its own command's usage.
fn parse() -> Cli {
    let mut all = command();
    let matches = all.get_matches_mut();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| {
        let given = matches.subcommand_name().and_then(|name| all.find_subcommand_mut(name));
        error.format(given.expect("a command is required")).exit()
    })
}

/// Prints an error, unless it only says that our reader has seen enough.
fn complain(error: &Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_none_or(|io| io.kind() != io::ErrorKind::BrokenPipe) {
        tell(&format!("charsetd: {error}"));
    }
    Exit::Failed
}

/// Prints a line on standard error. If that fails, there is nobody left to tell.
fn tell(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Makes an I/O error name the path that it is about.
fn at_path<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> io::Error {
    move |error| {
        let error = error.into();
        io::Error::new(error.kind(), format!("{}: {error}", printable_path(path)))
    }
}
