//! The Debian package, unpacked and run under a throw-away systemd.

use std::path::Path;
use std::process::Command;

use crate::common::Scratch;
use crate::{assert_has, tool};

#[test]
#[ignore = "needs root, cargo-deb, systemd, and with-systemd in CHARSETD_TOOLS"]
fn the_package_serves_its_folder_under_systemd() {
    let scratch = Scratch::new();
    let (package, tree) = (scratch.path("charsetd.deb"), scratch.path("tree"));
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    tool(
        Command::new(env!("CARGO"))
            .current_dir(project)
            .args(["deb", "--no-build", "--fast", "--profile", profile, "--output"])
            .arg(&package),
    );

    let contents = tool(Command::new("dpkg-deb").arg("--contents").arg(&package));
    for file in [
        "man1/charsetd-run.1.gz",
        "man5/charsetd.toml.5.gz",
        "completions/charsetd",
        "report.schema.json",
    ] {
        assert_has(&contents, file);
    }
    let conffiles = tool(Command::new("dpkg-deb").arg("--info").arg(&package).arg("conffiles"));
    assert_has(&conffiles, "/etc/charsetd/charsetd.toml");

    tool(Command::new("dpkg-deb").arg("--extract").args([&package, &tree]));
    let tools = std::env::var_os("CHARSETD_TOOLS").expect("CHARSETD_TOOLS holds with-systemd");
    let script = project.join("tests/operations/service.sh");
    let said = tool(Command::new(Path::new(&tools).join("with-systemd")).args([tree, script]));
    assert_has(&said, "all steps passed");
}
