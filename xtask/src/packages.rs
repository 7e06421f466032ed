//! Fetches Debian packages and crates, each once, with their ordinary clients.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

const LINGUA_VERSION: &str = "1.3.0";

/// A folder of unpacked packages.
pub struct Packages {
    cache: PathBuf,
    /// The name and version of each that was asked for.
    used: RefCell<BTreeSet<String>>,
}

impl Packages {
    pub fn new(cache: PathBuf) -> Self {
        Self { cache, used: RefCell::default() }
    }

    /// The root of a Debian package's files.
    pub fn debian(&self, name: &str) -> Result<PathBuf> {
        let folder = self.fetch(name, |scratch| {
            output(Command::new("apt-get").args(["download", name]).current_dir(scratch))?;
            let archive = files(scratch, ".deb")?.pop().context("apt-get left no package")?;
            output(
                Command::new("dpkg-deb")
                    .arg("--raw-extract")
                    .arg(archive)
                    .arg(scratch.join("root")),
            )
        })?;
        let control = fs::read_to_string(folder.join("root/DEBIAN/control"))?;
        let version = control.lines().find_map(|line| line.strip_prefix("Version: "));
        self.used.borrow_mut().insert(format!("{name} {}", version.context("it has no version")?));
        Ok(folder.join("root"))
    }

    /// The n-grams of one of Lingua's model crates.
    pub fn lingua(&self, language: &str) -> Result<PathBuf> {
        let name = format!("lingua-{language}-language-model");
        let folder = self.fetch(&name, |scratch| {
            let manifest = format!(
                "[package]\nname = 'fetch'\nedition = '2024'\n[lib]\npath = 'none.rs'\n\
                 [dependencies]\n{name} = '={LINGUA_VERSION}'\n[workspace]\n"
            );
            fs::write(scratch.join("Cargo.toml"), manifest)?;
            output(
                Command::new(env!("CARGO"))
                    .args(["vendor", "--respect-source-config"])
                    .current_dir(scratch),
            )
        })?;
        self.used.borrow_mut().insert(format!("{name} {LINGUA_VERSION}"));
        Ok(folder.join("vendor").join(name).join("models/ngrams.fst"))
    }

    /// A line for each package that was asked for.
    pub fn versions(&self) -> String {
        let heading =
            "# The packages that model.bin was trained on. docs/detection.md credits them.\n";
        self.used.borrow().iter().fold(heading.into(), |list, line| list + line + "\n")
    }

    /// The folder `name`, which appears only once `fill` has succeeded.
    fn fetch(&self, name: &str, fill: impl Fn(&Path) -> Result<Vec<u8>>) -> Result<PathBuf> {
        let folder = self.cache.join(name);
        if !folder.exists() {
            eprintln!("fetching {name}");
            let scratch = self.cache.join("unfinished");
            if scratch.exists() {
                fs::remove_dir_all(&scratch)?;
            }
            fs::create_dir_all(&scratch)?;
            fill(&scratch).with_context(|| format!("cannot fetch {name}"))?;
            fs::rename(scratch, &folder)?;
        }
        Ok(folder)
    }
}

/// The files below `folder` whose paths end in `suffix`, in order.
pub fn files(folder: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path().to_string_lossy().ends_with(suffix) {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

/// What a command that must succeed prints.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let done = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    Ok(done.stdout)
}
