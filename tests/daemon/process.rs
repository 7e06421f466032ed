//! Signals, systemd and metrics.

use std::os::unix::net::UnixDatagram;
use std::time::Duration;

use rustix::process::Signal;

use crate::harness::{Hot, QUICK, eventually, files_below, is_converting, legacy, long_file, text};

#[test]
fn a_signal_finishes_the_work_in_hand() {
    for signal in [Signal::TERM, Signal::INT] {
        let hot = Hot::new();
        hot.put("in/a.txt", long_file());
        let mut daemon = hot.serve("");
        eventually("the conversion began", || is_converting(&hot));
        daemon.signal(signal);
        assert_eq!(daemon.wait().code(), Some(0));
        assert!(hot.has("reports/a.txt.json") && !hot.has("in/.charsetd"));
    }
}

#[test]
fn a_second_signal_abandons_it_to_the_next_run() {
    let hot = Hot::new();
    let original = long_file().repeat(4);
    hot.put("in/a.txt", &original);
    let daemon = hot.serve("");
    eventually("the conversion began", || is_converting(&hot));
    daemon.signal(Signal::INT);
    daemon.wait_to_say("stopping");
    daemon.stop();
    assert!(files_below(&hot.path("out"), true).is_empty());
    hot.once("--max-size 1MB").exits(1);
    assert!(hot.read("held/a.txt") == original);
}

#[test]
fn a_reload_takes_a_good_config_and_refuses_a_bad_one() {
    let hot = Hot::new();
    let configure = |line| hot.write("config.toml", format!("[[folder]]\nroot = '.'\n{line}\n"));
    configure("");
    let daemon = hot.start("run --config config.toml --from latin1 --ready rename");
    configure("newlines = 'crlf'");
    daemon.signal(Signal::HUP);
    daemon.wait_to_say("reloaded");
    configure("newline = 'lf'");
    daemon.signal(Signal::HUP);
    daemon.wait_to_say("did you mean");

    hot.flush("a.txt");
    assert_eq!(hot.text("out/a.txt"), text("a.txt").replace('\n', "\r\n"));
    eventually("one daemon showed", || hot.status()["daemons"].as_array().unwrap().len() == 1);
    daemon.stop();
    assert_eq!(hot.status()["served"], false);
}

#[test]
fn systemd_hears_of_each_state_and_of_life_during_a_long_file() {
    let hot = Hot::new();
    let socket = UnixDatagram::bind(hot.path("notify")).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
    let hear = |words: &str| {
        let mut message = [0; 512];
        while let length = socket.recv(&mut message).unwrap()
            && !String::from_utf8_lossy(&message[..length]).contains(words)
        {}
    };
    hot.put("in/a.txt", long_file());
    let mut command = hot.command(format!("run . {QUICK}").split(' '));
    command.env("NOTIFY_SOCKET", hot.path("notify")).env("WATCHDOG_USEC", "30000");
    let mut daemon = hot.spawn(command);
    hear("READY=1");
    let mut while_converting = 0;
    while !hot.has("out/a.txt") {
        hear("WATCHDOG=1");
        while_converting += usize::from(is_converting(&hot));
    }
    assert!(while_converting > 1);
    hear("STATUS=1 delivered, 0 waiting, 0 held");

    daemon.signal(Signal::HUP);
    hear("RELOADING=1");
    hear("READY=1");
    daemon.signal(Signal::TERM);
    hear("STOPPING=1");
    drop(socket);
    assert!(daemon.wait().success());
}

#[test]
fn the_metrics_file_counts_files_bytes_and_waits() {
    let hot = Hot::new();
    hot.write("config.toml", "metrics-file = 'm.prom'\n[[folder]]\nname = 'a \"b\"'\nroot = '.'\n");
    hot.put("in/a.txt", legacy("a"));
    hot.put_partial("in/b.txt", legacy("b"));
    hot.put("in/c.txt", legacy("c"));
    for name in ["a", "b"] {
        hot.write(format!("in/{name}.txt.done"), "");
    }
    hot.run("run --config config.toml --once --from latin1 --ready marker").exits(1);

    let metrics = hot.text("m.prom");
    for line in [
        "files_total{@,status=\"converted\"} 1".to_owned(),
        "files_total{@,status=\"lossy\"} 0".to_owned(),
        format!("bytes_total{{@,direction=\"out\"}} {}", text("a").len()),
        "waiting_files{@} 1".to_owned(),
        "held_files{@} 1".to_owned(),
        "latency_seconds_count{@} 2".to_owned(),
    ] {
        let line = format!("\ncharsetd_{}\n", line.replace('@', r#"folder="a \"b\"""#));
        assert!(metrics.contains(&line), "no {line} in {metrics}");
    }
}
