//! `charsetd check`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::Scratch;
use crate::{assert_has, printed};

fn drop_in(scratch: &Scratch, config: &str) -> String {
    scratch.write("etc/c.toml", config);
    let drop_in = printed(scratch.run("check --config etc/c.toml --drop-in").exits(0));
    drop_in.replace(scratch.root().to_str().unwrap(), "")
}

fn lines_of<'a>(drop_in: &'a str, directive: &str) -> Vec<&'a str> {
    drop_in.lines().filter_map(|line| line.strip_prefix(directive)).collect()
}

#[test]
fn missing_folders_are_named_and_made_only_on_request() {
    let scratch = Scratch::new();
    assert_has(&printed(scratch.run("check --root hot").exits(2)), "hot/in is missing");
    assert!(!scratch.has("hot"));
    assert_eq!(printed(scratch.run("check --root hot --create").exits(0)), "hot: ok\n");
    assert_eq!(fs::read_dir(scratch.path("hot")).unwrap().count(), 6);
}

#[test]
fn in_a_groups_tree_the_group_may_drop_but_not_alter_the_archive() {
    let scratch = Scratch::new();
    fs::set_permissions(scratch.root(), Permissions::from_mode(0o2755)).unwrap();
    scratch.run("check --root hot --create").exits(0);
    let mode = |name| scratch.path(name).metadata().unwrap().permissions().mode();
    assert_eq!(mode("hot/in") & 0o2070, 0o2070);
    assert_eq!(mode("hot/archive"), mode("hot"));
}

#[test]
fn every_problem_is_listed() {
    let scratch = Scratch::new();
    scratch.write(
        "c.toml",
        "metrics-file = 'no/m.prom'\n[[folder]]\nroot = 'hot'\nexec = 'mail -s held'",
    );
    scratch.write("hot/out", "a file");
    let findings = &scratch.run("check --config c.toml --json").exits(2).json()[0];
    assert_eq!(findings["ok"], false);
    assert_has(&findings["problems"].to_string(), "metrics-file");
    let problems = findings["folders"][0]["problems"].as_array().unwrap();
    assert_eq!(problems.len(), 7);
    assert_has(&problems[1].to_string(), "not a directory");
    assert_has(&problems[6].to_string(), "there is no shell");
    scratch.run("check --config c.toml --config-only").exits(0);
}

#[test]
fn a_bad_config_is_shown_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("c.toml", "[[folder]]\nroot = 'hot'\nbom = 'ad'\n");
    let ran = scratch.run("check --config c.toml").exits(2);
    ran.says("c.toml:3:7: bom:").says("    3 | bom = 'ad'\n      |       ^^^^\n");
    scratch.run("check --config none.toml").exits(2).says("--config FILE");
}

#[test]
fn the_drop_in_opens_only_what_the_config_uses() {
    let scratch = Scratch::new();
    let config = "
        metrics-file = '../metrics/charsetd.prom'
        [[folder]]
        root = '../hot'
        output = '../100% erp'
        [[folder]]
        root = '/srv/charsetd/kept'
        input = '../share'
        original = 'keep'";
    scratch.write("hot/.keep", "");
    symlink("../vault", scratch.path("hot/archive")).unwrap();
    let drop_in = drop_in(&scratch, config);
    assert_eq!(lines_of(&drop_in, "BindPaths=-"), ["\"/100%% erp\"", "/hot", "/vault", "/metrics"]);
    assert_eq!(lines_of(&drop_in, "BindReadOnlyPaths=-"), ["/etc", "/share"]);
    assert_eq!(lines_of(&drop_in, "RequiresMountsFor=").len(), 6);
    assert_has(&drop_in, "ExecStart=/usr/bin/charsetd run --config /etc/c.toml\n");
    assert!(!drop_in.contains("PrivateNetwork"));
}

#[test]
fn the_drop_in_offers_the_network_to_exec() {
    let config = "[[folder]]\nroot = '/srv/charsetd/a'\nexec = ['true']";
    assert_has(&drop_in(&Scratch::new(), config), "PrivateNetwork=no\n");
}
