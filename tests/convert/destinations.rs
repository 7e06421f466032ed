//! Standard output, `-o`, pipes and links.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Ran, Scratch};
use crate::{TEXT, legacy, mode, set_mode};

fn filter(args: &str, input: Vec<u8>) -> Ran {
    let scratch = Scratch::new();
    let mut command = scratch.command(args.split(' '));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let feeder = std::thread::spawn(move || stdin.write_all(&input));
    let ran = child.wait_with_output().unwrap().into();
    let _ = feeder.join().unwrap();
    ran
}

#[test]
fn it_works_as_a_filter_with_a_summary() {
    let ran = filter("convert --from windows-1252", legacy()).exits(0);
    assert_eq!(ran.stdout, TEXT.as_bytes());
    assert_eq!(
        ran.stderr,
        "-: converted, windows-1252 -> UTF-8, 63 -> 69 bytes, 63 characters, proof verified\n"
    );
}

#[test]
fn a_long_pipe_arrives_whole() {
    let ran = filter("convert -f windows-1252", legacy().repeat(50_000)).exits(0);
    assert!(ran.stdout == TEXT.repeat(50_000).as_bytes());
}

#[test]
fn a_fault_at_the_end_keeps_everything_from_standard_output() {
    let input = (TEXT.repeat(50_000) + "中").into_bytes();
    let ran = filter("convert -t windows-1252", input).exits(1).says("line 150001, column 1");
    assert!(ran.stdout.is_empty());
}

#[test]
fn an_endless_input_is_refused_at_the_limit() {
    Scratch::new().run("convert --max-size 1MiB /dev/zero").exits(1).says("too-large");
}

#[test]
fn a_held_file_leaves_the_old_output_and_no_litter() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "中");
    scratch.write("b.txt", "old");
    scratch.run("convert -t latin1 -o b.txt a.txt").exits(1);
    assert_eq!(scratch.text("b.txt"), "old");
    assert_eq!(fs::read_dir(scratch.root()).unwrap().count(), 2);
}

#[test]
fn an_output_that_is_already_right_is_not_written() {
    let scratch = Scratch::new();
    scratch.write("a.txt", legacy());
    let inode = scratch.write("b.txt", TEXT).metadata().unwrap().ino();
    scratch.run("convert -f cp1252 -o b.txt a.txt").exits(0);
    assert_eq!(scratch.path("b.txt").metadata().unwrap().ino(), inode);
}

#[test]
fn a_private_source_gives_a_private_output() {
    let scratch = Scratch::new();
    set_mode(scratch.write("a.txt", legacy()), 0o600);
    scratch.run("convert -f cp1252 -o b.txt a.txt").exits(0);
    assert_eq!(mode(scratch.path("b.txt")), 0o600);
}

#[test]
fn a_link_is_written_through() {
    let scratch = Scratch::new();
    scratch.write("a.txt", legacy());
    std::os::unix::fs::symlink(scratch.write("real.txt", "old"), scratch.path("link")).unwrap();
    scratch.run("convert -f cp1252 -o link a.txt").exits(0);
    assert!(scratch.path("link").is_symlink());
    assert_eq!(scratch.text("real.txt"), TEXT);
}

#[test]
fn a_link_to_nothing_is_written_through() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", legacy());
    std::os::unix::fs::symlink("real.txt", scratch.path("in/link")).unwrap();
    scratch.run("convert -f cp1252 -o in/link in/a.txt").exits(0);
    assert_eq!(scratch.text("in/real.txt"), TEXT);
}

#[test]
#[ignore = "needs root"]
fn another_group_gains_no_rights() {
    let scratch = Scratch::new();
    std::os::unix::fs::chown(scratch.write("a.txt", legacy()), None, Some(8765)).unwrap();
    set_mode(scratch.path("a.txt"), 0o640);
    scratch.run("convert -f cp1252 -o b.txt a.txt").exits(0);
    assert_eq!(mode(scratch.path("b.txt")), 0o600);
}

#[test]
fn an_interrupt_leaves_no_litter() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", legacy().repeat(500_000));
    let flags = "convert -f cp1252 --newlines lf --checksum sha256 --output-dir out in";
    let mut child = scratch.command(flags.split(' ')).spawn().unwrap();
    let names = || fs::read_dir(scratch.path("out")).into_iter().flatten().flatten();
    while child.try_wait().unwrap().is_none() {
        if names().count() > 0 {
            kill_process(Pid::from_child(&child), Signal::INT).unwrap();
            break;
        }
    }
    let ended = child.wait().unwrap();
    // On a busy machine the signal may come too late.
    assert!(ended.signal() == Some(Signal::INT.as_raw()) || ended.success());
    assert!(names().all(|entry| entry.file_name() == "a.txt"));
}

#[test]
fn a_pipe_is_written_to_and_stays_a_pipe() {
    let scratch = Scratch::new();
    scratch.write("a.txt", legacy());
    let pipe = scratch.path("pipe");
    rustix::fs::mkfifoat(rustix::fs::CWD, &pipe, rustix::fs::Mode::RWXU).unwrap();
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    scratch.run("convert -f cp1252 -o pipe a.txt").exits(0);
    assert_eq!(reader.join().unwrap(), TEXT);
    assert!(scratch.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn dev_stdout_adds_to_a_redirected_file() {
    let scratch = Scratch::new();
    scratch.write("a.txt", legacy());
    let log = File::options().append(true).open(scratch.write("log", "first\n")).unwrap();
    let mut command = scratch.command("convert -f cp1252 -o /dev/stdout a.txt".split(' '));
    Ran::from(command.stdout(log).output().unwrap()).exits(0);
    assert_eq!(scratch.text("log"), format!("first\n{TEXT}"));
}

#[test]
fn a_full_device_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("a.txt", legacy());
    scratch.run("convert -f cp1252 -o /dev/full a.txt").exits(2).says("No space left");
}

#[test]
fn a_source_is_never_its_own_output() {
    let scratch = Scratch::new();
    scratch.write("a.txt", legacy());
    scratch.run("convert -o ./a.txt a.txt").exits(2).says("--in-place");
    scratch.run("convert --output-dir . a.txt").exits(2).says("--in-place");
    assert_eq!(scratch.read("a.txt"), legacy());
}

#[test]
fn a_bad_setting_shows_its_own_commands_usage() {
    Scratch::new().run("convert --from nope x").exits(2).says("Usage: charsetd convert");
}

#[test]
fn wrong_usage_names_the_cause() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "a");
    scratch.run("convert gone.txt").exits(2).says("gone.txt: No such file");
    scratch.run("convert a.txt a.txt").exits(2).says("--output-dir or --in-place");
    scratch.run("convert .").exits(2).says("is a folder");
    scratch.run("convert --in-place").exits(2).says("standard input has no name");
    scratch.run("convert --json a.txt").exits(2).says("--output");
    scratch.run("convert -o no/where.txt a.txt").exits(2).says("no/where.txt");
}
