//! One hot folder: where its six folders lie, and which settings a file in it gets.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::Mode;

use crate::settings::{FolderSettings, Original, Pattern, Settings};

/// What one of a hot folder's six folders is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Senders drop files here.
    Input,
    /// Converted files.
    Output,
    /// A report for every outcome.
    Reports,
    /// The originals of delivered files.
    Archive,
    /// The originals of held and skipped files.
    Held,
    /// A held file that is moved into a subfolder of this goes through again.
    Release,
}

impl Role {
    /// All six, in the order of declaration.
    pub const ALL: [Self; 6] =
        [Self::Input, Self::Output, Self::Reports, Self::Archive, Self::Held, Self::Release];

    /// The config key that puts this folder elsewhere.
    pub fn key(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
            Self::Reports => "reports",
            Self::Archive => "archive",
            Self::Held => "held",
            Self::Release => "release",
        }
    }

    /// Its name under the root.
    pub fn usual_name(self) -> &'static str {
        match self {
            Self::Input => "in",
            Self::Output => "out",
            _ => self.key(),
        }
    }

    /// Whether files are taken from it.
    pub fn is_watched(self) -> bool {
        matches!(self, Self::Input | Self::Release)
    }
}

/// One hot folder. Its paths are absolute.
#[derive(Clone, Debug)]
pub struct Folder {
    /// Names it in logs, metrics and `status`. It holds no control characters.
    pub name: String,
    /// Holds those of the six folders that were not put elsewhere.
    pub root: Option<PathBuf>,
    /// See [`Role::Input`].
    pub input: PathBuf,
    /// See [`Role::Output`].
    pub output: PathBuf,
    /// See [`Role::Reports`].
    pub reports: PathBuf,
    /// See [`Role::Archive`].
    pub archive: PathBuf,
    /// See [`Role::Held`].
    pub held: PathBuf,
    /// See [`Role::Release`].
    pub release: PathBuf,
    /// How files are taken, and what happens afterwards, unless a rule says otherwise.
    pub settings: FolderSettings,
    /// For a file that no rule matches.
    pub(super) conversion: Settings,
    pub(super) rules: Vec<Rule>,
}

/// The settings of the files that match any of some globs.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub patterns: Vec<Pattern>,
    pub handling: FolderSettings,
    pub conversion: Settings,
}

impl Folder {
    /// `places` is in the order of [`Role::ALL`].
    pub(super) fn new(
        name: String,
        root: Option<PathBuf>,
        places: [PathBuf; 6],
        settings: FolderSettings,
        conversion: Settings,
    ) -> Self {
        let [input, output, reports, archive, held, release] = places;
        let rules = Vec::new();
        Self {
            name,
            root,
            input,
            output,
            reports,
            archive,
            held,
            release,
            settings,
            conversion,
            rules,
        }
    }

    /// The settings of the first rule that matches this path below the input, or else the folder's.
    pub fn settings_for(&self, relative_path: &Path) -> &Settings {
        self.rule_for(relative_path).map_or(&self.conversion, |rule| &rule.conversion)
    }

    /// Likewise, the hot-folder settings.
    pub fn handling_for(&self, relative_path: &Path) -> &FolderSettings {
        self.rule_for(relative_path).map_or(&self.settings, |rule| &rule.handling)
    }

    fn rule_for(&self, relative_path: &Path) -> Option<&Rule> {
        self.rules.iter().find(|rule| any_matches(&rule.patterns, relative_path))
    }

    /// Every set of hot-folder settings that a file here could get.
    pub fn all_handlings(&self) -> impl Iterator<Item = &FolderSettings> {
        self.rules.iter().map(|rule| &rule.handling).chain([&self.settings])
    }

    /// The `exec` programs that a file here could start.
    pub fn programs(&self) -> BTreeSet<&str> {
        self.all_handlings()
            .filter_map(|handling| handling.exec.first().map(String::as_str))
            .collect()
    }

    /// Whether the folder of this role is never written.
    pub fn only_reads(&self, role: Role) -> bool {
        role == Role::Input
            && self.all_handlings().all(|handling| handling.original == Original::Keep)
    }

    /// Every set of settings that a file here could get.
    pub fn all_settings(&self) -> impl Iterator<Item = &Settings> {
        self.rules.iter().map(|rule| &rule.conversion).chain([&self.conversion])
    }

    /// Whether `include` and `exclude` let this file in. See also [`is_ignored`](super::is_ignored).
    pub fn admits(&self, relative_path: &Path) -> bool {
        let FolderSettings { include, exclude, .. } = &self.settings;
        (include.is_empty() || any_matches(include, relative_path))
            && !any_matches(exclude, relative_path)
    }

    /// The six folders.
    pub fn places(&self) -> [(Role, &Path); 6] {
        let paths =
            [&self.input, &self.output, &self.reports, &self.archive, &self.held, &self.release];
        Role::ALL.map(|role| (role, paths[role as usize].as_path()))
    }

    /// Makes those of the six folders that are missing.
    pub fn create(&self) -> io::Result<()> {
        self.places().into_iter().filter(|(_, path)| !path.is_dir()).try_for_each(|(role, path)| {
            create(role, path).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot create {path:?}: {error}"))
            })
        })
    }
}

/// A setgid parent marks a tree that a group shares, so there its members get to move files in and out.
fn create(role: Role, path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    let mode = Mode::from_raw_mode(fs::metadata(path)?.mode());
    if mode.contains(Mode::SGID) && !matches!(role, Role::Reports | Role::Archive) {
        rustix::fs::chmod(path, mode | Mode::RWXG)?;
    }
    Ok(())
}

fn any_matches(patterns: &[Pattern], relative_path: &Path) -> bool {
    patterns.iter().any(|pattern| pattern.matches(relative_path))
}

/// The name of a hot folder that was given none.
pub(super) fn name_after(path: &Path) -> String {
    let name = path.file_name().map_or("default".into(), |name| name.to_string_lossy());
    name.replace(char::is_control, "_")
}
