//! Turns the arguments into a list of sources, each with its output.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io::{self, IsTerminal};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Args;
use super::destination::BACKUP_EXTENSION;
use crate::cli::input::STANDARD_STREAM;
use crate::cli::{Exit, Result, at_path, complain, tell};
use crate::config;
use crate::report::printable_path;

pub struct Task {
    pub source: PathBuf,
    pub output: PathBuf,
    pub bytes: u64,
    /// Another source that lies at `output`, or whose output goes there.
    pub output_taken_by: Option<PathBuf>,
    identity: Option<Identity>,
}

/// A file's device and inode, which are the same by whichever path it is reached.
type Identity = (u64, u64);

fn identity(metadata: &Metadata) -> Identity {
    (metadata.dev(), metadata.ino())
}

impl Task {
    fn new(source: PathBuf, output: PathBuf, metadata: Option<&Metadata>) -> Self {
        let file = metadata.filter(|metadata| metadata.is_file());
        let (bytes, identity) = (file.map_or(0, Metadata::len), file.map(identity));
        Self { source, output, bytes, output_taken_by: None, identity }
    }
}

/// The tasks, and whether some path could not be listed.
pub fn list(args: &Args) -> Result<(Vec<Task>, Exit)> {
    let mut exit = Exit::Done;
    let mut tasks = Vec::new();
    if args.output_dir.is_none() && !args.in_place {
        tasks.push(only_task(args)?);
    } else if args.paths.is_empty() || args.paths.iter().any(|path| path == STANDARD_STREAM) {
        return Err("standard input has no name; send it to standard output or use -o".into());
    } else {
        for result in args.paths.iter().flat_map(|path| tasks_below(path, args)) {
            match result {
                Ok(task) => tasks.push(task),
                Err(error) => exit = complain(&error.into()),
            }
        }
    }
    if args.in_place {
        // A file that is named twice, or also through a link, must be converted once.
        let mut seen = HashSet::new();
        tasks.retain(|task| fs::canonicalize(&task.source).map_or(true, |path| seen.insert(path)));
    } else {
        mark_clashes(&mut tasks)?;
    }
    Ok((tasks, exit))
}

fn only_task(args: &Args) -> Result<Task> {
    let many = "several files need --output-dir or --in-place";
    let source = match args.paths.as_slice() {
        [] if io::stdin().is_terminal() => return Err("name a file, or - to type the text".into()),
        [] => Path::new(STANDARD_STREAM),
        [source] => source,
        _ => return Err(many.into()),
    };
    let output = args.output.clone().unwrap_or_else(|| STANDARD_STREAM.into());
    if args.json && output == Path::new(STANDARD_STREAM) {
        return Err("--json needs standard output for the report; give -o a file".into());
    }
    let metadata = match source.to_str() {
        Some(STANDARD_STREAM) => fs::metadata("/dev/stdin").ok(),
        _ => Some(fs::metadata(source).map_err(at_path(source))?),
    };
    if metadata.as_ref().is_some_and(Metadata::is_dir) {
        return Err(format!("{} is a folder, and {many}", printable_path(source)).into());
    }
    Ok(Task::new(source.to_owned(), output, metadata.as_ref()))
}

fn tasks_below<'a>(top: &'a Path, args: &'a Args) -> impl Iterator<Item = io::Result<Task>> + 'a {
    let output_dir = args.output_dir.as_ref().and_then(|dir| fs::metadata(dir).ok());
    let is_output_dir = move |entry: &DirEntry| {
        entry.file_type().is_dir()
            && (output_dir.as_ref().zip(fs::metadata(entry.path()).ok()))
                .is_some_and(|(dir, entry)| identity(dir) == identity(&entry))
    };
    let wanted = move |entry: &DirEntry| {
        let backup = entry.path().extension().is_some_and(|it| it == BACKUP_EXTENSION);
        entry.depth() == 0
            || !(config::is_ignored(entry.file_name()) || backup || is_output_dir(entry))
    };
    let entries = WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(wanted);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => task_for(&entry, top, args).map_err(at_path(entry.path())).transpose(),
        Err(error) => {
            let path = error.path().unwrap_or(top).to_owned();
            let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
            Some(Err(at_path(&path)(cause)))
        }
    })
}

fn task_for(entry: &DirEntry, top: &Path, args: &Args) -> io::Result<Option<Task>> {
    let (path, named) = (entry.path(), entry.depth() == 0);
    let metadata = if named { fs::metadata(path)? } else { fs::symlink_metadata(path)? };
    if metadata.is_dir() {
        return Ok(None);
    }
    if !metadata.is_file() {
        if named {
            return Err(io::Error::other("it is not a regular file; convert it alone, with -o"));
        }
        tell(&format!("{}: passed over, as it is not a regular file", printable_path(path)));
        return Ok(None);
    }
    let output = match &args.output_dir {
        Some(dir) if named => dir.join(entry.file_name()),
        Some(dir) => dir.join(path.strip_prefix(top).map_err(io::Error::other)?),
        None => path.to_owned(),
    };
    Ok(Some(Task::new(path.to_owned(), output, Some(&metadata))))
}

/// No output may replace a source, or another output of this run.
fn mark_clashes(tasks: &mut [Task]) -> Result<()> {
    let sources: HashMap<_, _> =
        tasks.iter().filter_map(|task| Some((task.identity?, task.source.clone()))).collect();
    let mut outputs = HashMap::new();
    for task in tasks.iter_mut().filter(|task| task.output != Path::new(STANDARD_STREAM)) {
        let existing = fs::metadata(&task.output).ok().map(|metadata| identity(&metadata));
        if existing.is_some() && existing == task.identity {
            let source = printable_path(&task.output);
            return Err(format!("{source} would replace itself; use --in-place for that").into());
        }
        let first = outputs.entry(task.output.clone()).or_insert_with(|| task.source.clone());
        let earlier = (*first != task.source).then(|| first.clone());
        task.output_taken_by = earlier.or_else(|| sources.get(&existing?).cloned());
    }
    Ok(())
}
