//! The systemd drop-in that opens the packaged unit's sandbox as far as a config needs.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use rustix::fs::Mode;

use super::access::program;
use crate::config::{self, Config};

/// What `systemd/charsetd.service` lets the daemon write.
const UNIT_WRITES: [&str; 1] = ["/srv/charsetd"];
/// What it lets the daemon read besides.
const UNIT_READS: [&str; 5] = ["/etc/charsetd", "/usr", "/bin", "/sbin", "/lib"];

const PATH: &str = "/etc/systemd/system/charsetd.service.d/config.conf";

const STICKY: &str = "\
# Other users' files cannot be moved out of a sticky folder without this.
AmbientCapabilities=CAP_FOWNER
CapabilityBoundingSet=CAP_FOWNER
";

const NETWORK: &str = "\
# Leave out the rest unless an exec program uses the network.
PrivateNetwork=no
IPAddressDeny=
RestrictAddressFamilies=AF_INET AF_INET6 AF_NETLINK
BindReadOnlyPaths=-/etc/resolv.conf -/etc/hosts -/etc/ssl/certs
";

/// `file` is the config's own absolute path. `None` if the unit will do as it is.
pub fn needed_by(config: &Config, file: &Path) -> Option<String> {
    let (writes, reads) = paths_used(config, file);
    let writes = out_of_sight(writes, UNIT_WRITES.map(Path::new).to_vec());
    let in_sight = UNIT_WRITES.into_iter().chain(UNIT_READS).map(Path::new);
    let reads = out_of_sight(reads, in_sight.chain(writes.iter().map(PathBuf::as_path)).collect());

    let mut unit = String::new();
    let mut service = String::new();
    if file != config::DEFAULT_PATH {
        let option = format!("--config {}", quoted(file).replace('$', "$$"));
        service += &format!(
            "ExecStart=\nExecStart=/usr/bin/charsetd run {option}\n\
             ExecReload=\nExecReload=/usr/bin/charsetd check --config-only {option}\n\
             ExecReload=/bin/kill -HUP $MAINPID\n"
        );
    }
    for (directive, paths) in [("BindPaths", &writes), ("BindReadOnlyPaths", &reads)] {
        for path in paths {
            unit += &format!("RequiresMountsFor={}\n", quoted(path));
            // The dash lets the other folders be served while this one is missing.
            service += &format!("{directive}=-{}\n", quoted(path));
        }
    }
    if config.folders.iter().any(|folder| is_sticky(&folder.input)) {
        service += STICKY;
    }
    if config.folders.iter().any(|folder| !folder.programs().is_empty()) {
        service += NETWORK;
    }
    let unit = if unit.is_empty() { unit } else { format!("[Unit]\n{unit}\n") };
    (!service.is_empty()).then(|| {
        format!(
            "# To run this config as a service, save these lines as {PATH}\n\
             # (`charsetd check --drop-in` prints them alone), then: \
             systemctl daemon-reload && systemctl restart charsetd\n\
             {unit}[Service]\n{service}"
        )
    })
}

/// Whether `drop_in` has been saved, with or without its offer of the network.
pub fn is_installed(drop_in: &str) -> bool {
    fs::read_to_string(PATH).is_ok_and(|saved| saved.starts_with(drop_in.trim_end_matches(NETWORK)))
}

/// What the daemon writes, and what it only reads.
fn paths_used(config: &Config, file: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let folder_of = |file: &Path| file.parent().map(Path::to_owned);
    let mut writes = Vec::from_iter(config.metrics_file.as_deref().and_then(folder_of));
    // An editor replaces a file, and a mount of the file alone would go on showing the old one.
    let mut reads = vec![file.to_owned()];
    reads.extend(folder_of(file).filter(|folder| folder != "/etc" && folder != "/"));
    for folder in &config.folders {
        // One mount for the root, since files cannot be renamed from one mount to another.
        writes.extend(folder.root.clone());
        for (role, path) in folder.places() {
            if folder.only_reads(role) { &mut reads } else { &mut writes }.push(path.to_owned());
        }
        reads.extend(folder.programs().into_iter().filter_map(program));
        let dictionaries =
            folder.all_settings().filter_map(|settings| settings.script_dictionary.as_ref());
        reads.extend(dictionaries.map(|dictionary| dictionary.path.clone()));
    }
    (writes, reads)
}

/// The fewest paths to mount so that all of `paths` can be reached, given the trees `in_sight`.
fn out_of_sight(paths: Vec<PathBuf>, in_sight: Vec<&Path>) -> Vec<PathBuf> {
    let mut mounts: Vec<PathBuf> = Vec::new();
    // In this order a folder comes before what it holds.
    for path in BTreeSet::from_iter(paths) {
        let seen = |path: &Path| {
            in_sight
                .iter()
                .copied()
                .chain(mounts.iter().map(PathBuf::as_path))
                .any(|tree| path.starts_with(tree))
        };
        // A link inside a tree that is in sight may lead out of it, and systemd takes no `..`.
        let indirect = seen(&path) || path.components().any(|part| part == Component::ParentDir);
        let path = if indirect { config::resolve(&path) } else { path };
        if !seen(&path) {
            mounts.push(path);
        }
    }
    mounts
}

fn is_sticky(folder: &Path) -> bool {
    fs::metadata(folder).is_ok_and(|folder| Mode::from_raw_mode(folder.mode()).contains(Mode::SVTX))
}

/// A path as one word of a unit file.
fn quoted(path: &Path) -> String {
    let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-".contains(byte);
    let word = path.to_string_lossy().replace(char::is_control, "?");
    if path.as_os_str().as_bytes().iter().all(plain) {
        word
    } else {
        format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\"").replace('%', "%%"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unit_mounts_what_it_is_taken_to() {
        let unit = include_str!("../../../systemd/charsetd.service");
        for (directive, trees) in
            [("BindPaths=", &UNIT_WRITES[..]), ("BindReadOnlyPaths=", &UNIT_READS)]
        {
            let values = unit.lines().filter_map(|line| line.strip_prefix(directive));
            let mounts: Vec<_> = values
                .flat_map(str::split_whitespace)
                .map(|path| path.trim_start_matches('-'))
                .collect();
            assert!(trees.iter().all(|tree| mounts.contains(tree)), "{directive}{mounts:?}");
        }
    }
}
