//! A test's own corner of the machine: namespaces, mounts, and a daemon under strace.

use std::ffi::OsStr;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::common::BINARY;
use crate::harness::Hot;

/// Runs the calling test again in new namespaces, where `test` finds an empty tmpfs to work on.
pub fn isolated(test: impl FnOnce()) {
    const INSIDE: &str = "CHARSETD_TEST_IS_ISOLATED";
    if env::var_os(INSIDE).is_some() {
        mount_tmpfs(&env::temp_dir(), "3G");
        return test();
    }
    let (name, scratch) =
        (std::thread::current().name().unwrap().to_owned(), tempfile::tempdir().unwrap());
    let mut again = Command::new("unshare");
    again.args(["--mount", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]);
    again.arg(env::current_exe().unwrap()).args(["--exact", &name, "--ignored", "--nocapture"]);
    let printed = succeed(again.env(INSIDE, "1").env("TMPDIR", scratch.path()));
    println!("{printed}");
    assert!(printed.contains("1 passed"));
}

/// Returns what the command printed.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {}\n{printed}", output.status);
    printed
}

/// Runs a line of shell in the hot folder's root.
#[track_caller]
pub fn shell(hot: &Hot, line: &str) -> String {
    succeed(Command::new("sh").args(["-ec", line]).current_dir(hot.root()).env("CHARSETD", BINARY))
}

pub fn mount_tmpfs(path: &Path, size: &str) {
    fs::create_dir_all(path).unwrap();
    succeed(
        Command::new("mount")
            .args(["-t", "tmpfs", "-o", &format!("size={size}"), "none"])
            .arg(path),
    );
}

/// Runs charsetd under strace with these `-e` expressions, and returns its exit code unless it
/// was killed.
pub fn traced(hot: &Hot, expressions: &[String], args: &str) -> Option<i32> {
    let mut strace = Command::new("strace");
    strace.args(["-f", "-qq", "-o", "trace"]).current_dir(hot.root());
    strace.args(expressions.iter().flat_map(|expression| [OsStr::new("-e"), expression.as_ref()]));
    let ran = strace.arg(BINARY).args(args.split_whitespace()).output().unwrap();
    assert!(ran.status.signal() == Some(9) || matches!(ran.status.code(), Some(0..=2)), "{ran:?}");
    ran.status.code()
}

/// The expression that kills charsetd as one of its threads is about to make its `nth` such call.
pub fn kill_before(call: &str, nth: usize) -> String {
    format!("inject={call}:signal=KILL:when={nth}")
}
