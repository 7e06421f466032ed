//! Runs a folder's `exec` program for one outcome.

use std::io;
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::Command;

use crate::config::Folder;
use crate::folder::Notice;

/// Returns what went wrong, if anything did.
pub async fn run(folder: &Folder, notice: Notice) -> Result<(), String> {
    let handling = folder.handling_for(&notice.name);
    let Some((program, arguments)) = handling.exec.split_first() else { return Ok(()) };
    let source = notice.source.clone();
    let mut command = Command::new(program);
    command.args(arguments).envs(variables(folder, notice));
    wait_for(command, handling.exec_timeout)
        .await
        .map_err(|error| format!("exec {program:?} for {source:?}: {error}"))
}

fn variables(folder: &Folder, notice: Notice) -> [(&'static str, PathBuf); 8] {
    [
        ("CHARSETD_FOLDER", folder.name.clone().into()),
        ("CHARSETD_STATUS", notice.status.to_string().into()),
        ("CHARSETD_REASON", notice.reason.map(|code| code.to_string().into()).unwrap_or_default()),
        ("CHARSETD_SOURCE", notice.source),
        ("CHARSETD_ORIGINAL", notice.original.unwrap_or_default()),
        ("CHARSETD_OUTPUT", notice.output.unwrap_or_default()),
        ("CHARSETD_REPORT", notice.report),
        ("CHARSETD_REVIEW", notice.review.unwrap_or_default()),
    ]
}

async fn wait_for(mut command: Command, limit: Duration) -> io::Result<()> {
    // Our standard output is for reports, and systemd's socket for us alone.
    command.stdin(Stdio::null()).stdout(io::stderr().as_fd().try_clone_to_owned()?);
    command.env_remove("NOTIFY_SOCKET").env_remove("WATCHDOG_USEC").env_remove("WATCHDOG_PID");
    // In a group of its own, so that the time limit reaches its children too.
    let mut child = command.process_group(0).spawn()?;

    match tokio::time::timeout(limit, child.wait()).await {
        Ok(Ok(status)) if status.success() => Ok(()),
        Ok(ended) => Err(io::Error::other(ended?.to_string())),
        Err(_) => {
            if let Some(group) = child.id().and_then(|id| Pid::from_raw(id as i32)) {
                kill_process_group(group, Signal::KILL)?;
            }
            child.wait().await?;
            Err(io::Error::other(format!("killed after the exec-timeout of {limit:?}")))
        }
    }
}
