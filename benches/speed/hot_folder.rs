//! The daemon: a backlog of small files against a shell loop, and the wait for one file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use charsetd::encoding::Encoding;
use tempfile::TempDir;

use crate::conversion::COMMON;
use crate::corpus::sized;
use crate::rig::{CACHE, KB, Rig, command, race, run, take, timed};

const BACKLOG: usize = 10_000;

/// The loop's rate does not depend on the count, and all of the backlog would take it a minute.
const LOOP_BACKLOG: usize = 500;

/// A file that uchardet gets wrong costs the loop the same, so its failure is ignored.
const SHELL_LOOP: &str = r#"mkdir out archive; for f in in/*; do
    iconv -f "$(uchardet "$f")" -t UTF-8 "$f" > "out/${f#in/}" 2>/dev/null; mv "$f" archive/
done"#;

/// A running daemon with a hot folder of its own.
pub struct Daemon {
    process: Child,
    root: TempDir,
}

impl Daemon {
    pub fn start(parent: &Path, flags: &str) -> Self {
        let root = tempfile::tempdir_in(parent).unwrap();
        let mut daemon = command(&format!("charsetd run --ready rename {flags}"));
        let daemon =
            Self { process: daemon.arg(root.path()).stderr(Stdio::null()).spawn().unwrap(), root };
        wait_for(&daemon.root.path().join("in"));
        daemon.convert("first.txt", b"is answered once the daemon is up\n");
        daemon
    }

    /// The output, and the seconds from the rename into in/ until it was there.
    pub fn convert(&self, name: &str, bytes: &[u8]) -> (Vec<u8>, f64) {
        let at = |folder| self.root.path().join(folder).join(name);
        fs::write(at("."), bytes).unwrap();
        let seconds = timed(|| {
            fs::rename(at("."), at("in")).unwrap();
            wait_for(&at("out"));
        });
        wait_for(&at("archive"));
        fs::remove_file(at("archive")).unwrap();
        (take(&at("out")), seconds)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn wait_for(path: &Path) {
    let start = Instant::now();
    while !path.exists() {
        assert!(start.elapsed() < Duration::from_secs(30), "{path:?} never came");
        sleep(Duration::from_micros(100));
    }
}

/// Different files of 4 KB in the common legacy encodings by turns, each with its text.
fn small_files(rig: &Rig, count: usize) -> Vec<(Vec<u8>, String)> {
    let legacy = COMMON.into_iter().filter(|(encoding, _)| !encoding.is_unicode());
    let cut = |(encoding, language): (Encoding, &str)| {
        let text = rig.corpus.text_in(language, encoding);
        let mut files = vec![(Vec::new(), String::new())];
        for line in sized(&text, encoding, count * KB).split_inclusive('\n') {
            let (bytes, text) = files.last_mut().unwrap();
            bytes.extend(encoding.encode_all(line).unwrap());
            text.push_str(line);
            if bytes.len() >= 4 * KB {
                files.push(Default::default());
            }
        }
        files
    };
    let sets: Vec<_> = legacy.map(cut).collect();
    (0..count).map(|number| sets[number % sets.len()][number / sets.len()].clone()).collect()
}

/// Seconds a file, on disk, for a command that empties in/ into out/ and archive/.
fn drain(files: &[(Vec<u8>, String)], words: &str, last_word: &str) -> (f64, TempDir) {
    let root = tempfile::tempdir_in(CACHE).unwrap();
    fs::create_dir(root.path().join("in")).unwrap();
    for (number, (bytes, _)) in files.iter().enumerate() {
        fs::write(place(&root, "in", number), bytes).unwrap();
    }
    run(command("sync -f").arg(root.path()));
    let mut drainer = command(words);
    drainer.arg(last_word).current_dir(&root).stderr(Stdio::null());
    let seconds = timed(|| _ = drainer.status().unwrap());
    assert_eq!(fs::read_dir(root.path().join("in")).unwrap().count(), 0, "{drainer:?}");
    (seconds / files.len() as f64, root)
}

fn place(root: &TempDir, folder: &str, number: usize) -> PathBuf {
    root.path().join(format!("{folder}/{number}.txt"))
}

pub fn many_small_files(rig: &mut Rig) {
    let work = "10,000 small files on disk through `run --once`";
    if !rig.wants(work) {
        return;
    }
    let files = small_files(rig, BACKLOG);
    // ext4 is slow to reuse the inodes of files just deleted, so all stay until the end.
    let mut roots = Vec::new();
    let ours = Box::new(|| {
        let (seconds, root) = drain(&files, "charsetd run --once --ready rename", ".");
        let mut held = 0;
        for (number, (_, text)) in files.iter().enumerate() {
            match fs::read(place(&root, "out", number)) {
                Ok(output) => assert!(output == text.as_bytes(), "wrong output for file {number}"),
                Err(_) => held += 1,
            }
        }
        assert!(held <= BACKLOG / 50, "{held} files were held");
        roots.push(root);
        seconds
    });
    let mut loop_roots = Vec::new();
    let shell_loop = Box::new(|| {
        let (seconds, root) = drain(&files[..LOOP_BACKLOG], "sh -c", SHELL_LOOP);
        loop_roots.push(root);
        seconds
    });
    let [peer, ours] = race(3, [shell_loop, ours]);
    let work = format!("{work}: {:.0} a second", 1.0 / ours);
    rig.results.add_ratio(work, "a loop of uchardet, iconv and mv", peer / ours, 25.0);
}

pub fn latency(rig: &mut Rig) {
    let work = "Latency of an idle daemon on disk, 99th percentile";
    if !rig.wants(work) {
        return;
    }
    let daemon = Daemon::start(Path::new(CACHE), "");
    let text = sized(&rig.corpus.text_in("ru", Encoding::KOI8_R), Encoding::KOI8_R, 4 * KB);
    let bytes = Encoding::KOI8_R.encode_all(&text).unwrap();
    let wait = |number| {
        sleep(Duration::from_millis(20));
        let (output, seconds) = daemon.convert(&format!("{number}.txt"), &bytes);
        assert!(output == text.as_bytes());
        seconds
    };
    let mut waits: Vec<_> = (0..300).map(wait).collect();
    waits.sort_by(f64::total_cmp);
    rig.results.add_amount(work.into(), 1e3 * waits[waits.len() * 99 / 100 - 1], "ms", 25.0);
}
