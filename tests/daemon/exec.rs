//! The program that is told of each outcome.

use rustix::process::Signal;

use crate::harness::{Hot, eventually, files_below, legacy};

const RUN: &str = "run --config config.toml --from latin1 --ready rename";

fn with_script(script: &str) -> Hot {
    let hot = Hot::new();
    hot.write(
        "config.toml",
        format!("[[folder]]\nname = 'n'\nroot = '.'\nexec = ['sh', '-c', '''{script}''']"),
    );
    hot
}

#[test]
fn it_gets_each_outcome_with_its_paths() {
    let hot = with_script(
        r#"test -f "$CHARSETD_REPORT" && env | grep ^CHARSETD_ >"$CHARSETD_STATUS.env"; echo noise"#,
    );
    hot.put("in/$(touch x).txt", legacy("a"));
    hot.put_partial("in/b.txt", legacy("b"));
    assert_eq!(hot.run(&format!("{RUN} --once --json")).exits(1).reports().len(), 2);

    let has = |status, variable: &str| {
        let variable = variable.replace('@', hot.root().to_str().unwrap());
        assert!(
            hot.text(format!("{status}.env"))
                .lines()
                .any(|line| line == format!("CHARSETD_{variable}")),
            "{variable}"
        );
    };
    for variable in
        ["FOLDER=n", "REASON=", "OUTPUT=@/out/$(touch x).txt", "ORIGINAL=@/archive/$(touch x).txt"]
    {
        has("converted", variable);
    }
    for variable in
        ["REASON=truncated", "SOURCE=@/in/b.txt", "OUTPUT=", "REVIEW=@/held/b.txt.review.html"]
    {
        has("held", variable);
    }
    assert!(!hot.has("x") && !hot.has("in/.charsetd"));
}

#[test]
fn it_has_a_time_limit_and_its_failures_show_in_status() {
    let hot = with_script("sleep 600");
    hot.put("in/a.txt", legacy("a"));
    hot.run(&format!("{RUN} --once --exec-timeout 50ms")).exits(0).says("exec-timeout");
    let status = hot.status();
    assert!(status["exec_failures"] == 1 && status["served"] == false, "{status}");
}

#[test]
fn it_holds_up_no_file_and_runs_again_after_a_crash() {
    // The first run lasts as long as its daemon.
    let hot = with_script(
        r#"echo "${CHARSETD_OUTPUT##*/}" >>told; while test ! -e go && kill -0 $PPID; do sleep .02; done"#,
    );
    let daemon = hot.start(RUN);
    hot.flush("a.txt");
    eventually("it started", || hot.has("told") && hot.text("told") == "a.txt\n");
    hot.flush("b.txt");
    drop(daemon);

    hot.write("go", "");
    hot.run(&format!("{RUN} --once")).exits(0);
    hot.run(&format!("{RUN} --once")).exits(0);
    assert_eq!(hot.text("told"), "a.txt\na.txt\nb.txt\n");
}

#[test]
fn a_daemon_that_reloads_while_it_runs_shows_once_in_status() {
    let hot = with_script("touch began; while test ! -e go && kill -0 $PPID; do sleep .02; done");
    let daemon = hot.start(RUN);
    hot.flush("a.txt");
    hot.wait_for("began");
    let shown = || {
        let files = files_below(&hot.path("reports"), true);
        files.iter().filter(|path| path.extension().is_some_and(|it| it == "daemon")).count()
    };
    eventually("the daemon showed", || shown() == 1);
    daemon.signal(Signal::HUP);
    eventually("it showed anew", || shown() == 2);
    hot.flush("b.txt");
    assert_eq!(hot.status()["daemons"].as_array().unwrap().len(), 1);
    hot.write("go", "");
    daemon.stop();
}
