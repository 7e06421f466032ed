//! The settings that only a hot folder has.

use std::time::Duration;

use clap::ValueEnum;

use super::Pattern;
use super::syntax::{Choice, CommandLine, List, Optional, Switch, Syntax, Word, duration};
use super::table::table;

table! {
    /// How a hot folder takes files and what it does afterwards.
    pub struct FolderSettings: "Hot folder" {
        /// Take only the files that match one of these globs.
        include("include"): Vec<Pattern> = "none", List(Word("GLOB", Pattern::new));
        /// Leave the files that match one of these globs.
        exclude("exclude"): Vec<Pattern> = "none", List(Word("GLOB", Pattern::new));
        /// What shows that a file is complete.
        ready("ready"): Ready = "settle", Choice;
        /// How long a file must stand still: by default 2s, or 30s on a network or FUSE mount.
        settle("settle"): Option<Duration> = "auto", Optional(Word("TIME", duration));
        /// What becomes of the original of a delivered file.
        original("original"): Original = "archive", Choice;
        /// What to do when an output's name is taken by other bytes.
        on_conflict("on-conflict"): OnConflict = "rename", Choice;
        /// How long an empty subfolder of the input stays before it is removed.
        tidy("tidy"): Option<Duration> = "never", Optional(Word("TIME", duration));
        /// Use a name's last sure encoding as a hint for the next file of that name.
        remember("remember"): bool = "false", Switch;
        /// A program and its arguments, run with no shell after each file.
        exec("exec"): Vec<String> = "none", CommandLine;
        /// How long that program may run.
        exec_timeout("exec-timeout"): Duration = "60s", Word("TIME", duration);
    }
}

/// What shows that a file is complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Ready {
    /// It has stood still for the settle time.
    Settle,
    /// It has its final name: senders upload under an ignored one.
    Rename,
    /// NAME.done exists.
    Marker,
}

/// What becomes of the original of a delivered file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Original {
    /// Move it to the archive.
    Archive,
    /// Delete it.
    Delete,
    /// Leave it in the input, which may be read-only.
    Keep,
}

/// What to do when an output's name is taken by other bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum OnConflict {
    /// Put a UTC timestamp before the new file's extension.
    Rename,
    /// Replace the earlier output.
    Overwrite,
    /// Hold the new file.
    Hold,
}

#[cfg(test)]
mod tests {
    use crate::settings::{FolderOverrides, Written};

    fn exec(words: [&str; 2]) -> Vec<String> {
        let mut layer = FolderOverrides::default();
        layer
            .set("exec", &Written::List(words.map(Into::into).into()), "/etc/hot".as_ref())
            .unwrap();
        layer.or_defaults().exec.clone()
    }

    #[test]
    fn only_a_relative_program_starts_at_the_configs_folder() {
        assert_eq!(exec(["bin/tell", "a/b"]), ["/etc/hot/bin/tell", "a/b"]);
        assert_eq!(exec(["/bin/tell", " a, b"]), ["/bin/tell", " a, b"]);
        assert_eq!(exec(["tell", "a"]), ["tell", "a"]);
    }
}
