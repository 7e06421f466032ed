//! Files that come as real senders send them.

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::harness::{Hot, eventually, legacy, text};
use crate::machine::{isolated, shell};

/// Far shorter than the uploads' stalls, so that only the check for open writers protects them.
const SERVE: &str = "run . --from windows-1252 --settle 50ms";
const STALL: Duration = Duration::from_millis(400);
const LINES: usize = 40_000;

#[track_caller]
fn check_arrivals(hot: &Hot, names: &[&str]) {
    names.iter().for_each(|name| hot.wait_for(format!("reports/{name}.json")));
    assert_eq!(hot.list("out"), names);
    for name in names {
        assert!(hot.text(format!("out/{name}")) == text("up").repeat(LINES), "{name}");
        assert!(hot.read(format!("archive/{name}")) == legacy("up").repeat(LINES), "{name}");
    }
}

fn with_upload() -> Hot {
    let hot = Hot::new();
    hot.write("upload", legacy("up").repeat(LINES));
    hot
}

/// Writes the upload in two halves with a stall between them.
fn send_with_stall(mut to: impl Write) {
    let half = legacy("up").repeat(LINES / 2);
    to.write_all(&half).unwrap();
    sleep(STALL);
    to.write_all(&half).unwrap();
}

#[test]
#[ignore = "needs root, rsync, openssh-client and openssh-sftp-server"]
fn by_cp_mv_rsync_and_sftp() {
    isolated(|| {
        let hot = with_upload();
        let _daemon = hot.start(SERVE);
        shell(
            &hot,
            "touch -d 2001-01-01 upload; cp upload in/cp; cp -p upload in/cp-p
             cp upload near; mv near in/mv
             mkdir far; mount -t tmpfs none far; cp upload far/file; mv far/file in/mv-far
             rsync -a --mkpath --bwlimit 2M upload in/new/rsync
             rsync -a --inplace --bwlimit 2M upload in/rsync-inplace
             printf '%s\\n' 'put upload in/sftp' 'put upload in/a.filepart' \
                'rename -l in/a.filepart in/sftp-renamed' >batch
             sftp -l 24000 -D /usr/lib/openssh/sftp-server -b batch",
        );
        let names =
            ["cp", "cp-p", "mv", "mv-far", "new/rsync", "rsync-inplace", "sftp", "sftp-renamed"];
        check_arrivals(&hot, &names);
    });
}

#[test]
#[ignore = "needs root and rsync"]
fn what_an_aborted_rsync_leaves_is_held() {
    isolated(|| {
        let hot = with_upload();
        let _daemon = hot.start(SERVE);
        let mut rsync = Command::new("rsync");
        rsync
            .args(["-a", "--partial", "--bwlimit", "200K", "upload", "in/cut"])
            .current_dir(hot.root());
        let rsync = hot.spawn(rsync);
        eventually("a part was written", || {
            !shell(&hot, "find in -name '.cut.*' -size +100k").is_empty()
        });
        rsync.signal(rustix::process::Signal::INT);
        hot.wait_for("reports/cut.json");
        assert_eq!(hot.report("cut")["reason"]["code"], "truncated");
    });
}

#[test]
#[ignore = "needs root, samba, smbclient and iproute2"]
fn by_smbclient_to_a_real_smbd() {
    isolated(|| {
        let hot = with_upload();
        let root = hot.root().display();
        let folders = [
            "private dir",
            "lock directory",
            "state directory",
            "cache directory",
            "pid directory",
            "ncalrpc dir",
        ];
        let folders = folders.map(|key| format!("{key} = {root}/samba\n")).concat();
        hot.write(
            "samba/smb.conf",
            format!(
                "[global]\ninterfaces = 127.0.0.1\nbind interfaces only = yes\ndisable netbios = yes\n\
                 smb ports = 44500\nmap to guest = bad user\nguest account = root\nload printers = no\n\
                 log file = {root}/samba/log\n{folders}\
                 [in]\npath = {root}/in\nguest ok = yes\nread only = no\n"
            ),
        );
        shell(&hot, "ip link set lo up");
        let mut smbd = Command::new("smbd");
        smbd.args(["-F", "--no-process-group", "-l"]).arg(hot.path("samba"));
        smbd.arg("-s").arg(hot.path("samba/smb.conf")).stdin(Stdio::null());
        let _smbd = hot.spawn(smbd);
        eventually("smbd listened", || TcpStream::connect("127.0.0.1:44500").is_ok());

        let _daemon = hot.start(SERVE);
        let client = "smbclient //127.0.0.1/in -p 44500 -N -s samba/smb.conf";
        shell(
            &hot,
            &format!(
                "{client} -c 'put upload plain; mkdir new; put upload new/a.tmp; rename new/a.tmp new/a'"
            ),
        );
        let mut stalling = Command::new("sh");
        stalling.args(["-c", &format!("{client} -c 'put - stalled'")]).current_dir(hot.root());
        let mut stalling = stalling.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        let mut pipe = stalling.stdin.take().unwrap();
        // Past the longer wait of an empty file, then in the middle.
        hot.wait_for("in/stalled");
        sleep(2 * STALL);
        send_with_stall(&mut pipe);
        drop(pipe);
        assert!(stalling.wait().unwrap().success());
        check_arrivals(&hot, &["new/a", "plain", "stalled"]);
    });
}

#[test]
#[ignore = "needs root"]
fn by_a_writer_that_stalls() {
    isolated(|| {
        let hot = Hot::new();
        let _daemon = hot.start(SERVE);
        send_with_stall(File::create(hot.path("in/stalled")).unwrap());
        check_arrivals(&hot, &["stalled"]);
    });
}

#[test]
#[ignore = "needs root"]
fn by_a_writer_that_appends_and_closes_for_longer_than_the_settle_time() {
    isolated(|| {
        let hot = Hot::new();
        let _daemon = hot.start("run . --from windows-1252");
        for _ in 0..40 {
            let mut file =
                fs::OpenOptions::new().create(true).append(true).open(hot.path("in/log")).unwrap();
            file.write_all(&legacy("up").repeat(LINES / 40)).unwrap();
            drop(file);
            sleep(Duration::from_millis(75));
        }
        check_arrivals(&hot, &["log"]);
    });
}
