//! The metrics file and the example alert rules, as Prometheus judges them.

use std::fs::File;
use std::process::Command;

use crate::common::Scratch;
use crate::{DOUBTFUL, assert_has, tool};

const ALERTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/alerts.yml");

/// Handles two files in a folder with an awkward name.
fn with_metrics() -> Scratch {
    let scratch = Scratch::new();
    let config = r#"
        metrics-file = "charsetd.prom"
        folder = [{ name = 'a"} 1\', root = "hot", ready = "rename" }]"#;
    scratch.write("c.toml", config);
    scratch.run("check --config c.toml --create").exits(0);
    scratch.write("hot/in/plain.txt", "plain");
    scratch.write("hot/in/doubt.csv", DOUBTFUL);
    scratch.run("run --config c.toml --once").exits(1);
    scratch
}

fn metric_names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic() && c != '_');
    words.filter(|word| word.starts_with("charsetd_") && !word.ends_with('_'))
}

#[test]
fn the_alerts_and_the_manual_name_the_real_metrics() {
    let metrics = with_metrics().text("charsetd.prom");
    assert_has(&metrics, r#"charsetd_held_files{folder="a\"} 1\\"} 1"#);
    let manual = include_str!("../../docs/operations.md");
    let alerts = std::fs::read_to_string(ALERTS).unwrap();
    for name in metric_names(manual).chain(metric_names(&alerts)) {
        assert_has(&metrics, &format!("# TYPE {name} "));
    }
    for line in metrics.lines().filter(|line| line.starts_with("# TYPE")) {
        metric_names(line).for_each(|name| assert_has(manual, name));
    }
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_the_metrics_and_the_alerts() {
    let scratch = with_metrics();
    let metrics = File::open(scratch.path("charsetd.prom")).unwrap();
    tool(Command::new("promtool").args(["check", "metrics"]).stdin(metrics));
    tool(Command::new("promtool").args(["check", "rules", ALERTS]));
}
