#!/bin/bash
# The life of the packaged service. It runs as root, in a throw-away system that holds the package.
set -eEuo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND"; journalctl --no-pager -u charsetd' ERR

hot=/srv/charsetd/default
config=/etc/charsetd/charsetd.toml

eventually() {
  for _ in {1..300}; do "$@" && return; sleep 0.1; done
  false
}
property() { systemctl show --value --property "$1" charsetd; }
changed() { [[ $(property "$1") != "$2" ]]; }
holds() { [[ -f $1 && $(<"$1") == "$2" ]]; }
logged() { [[ -n $(journalctl --quiet -u charsetd "$@") ]]; }
as_sender() { setpriv --reuid 1234 --regid 1234 --clear-groups "$@"; }
as_colleague() { setpriv --reuid 1235 --regid 1235 --groups charsetd "$@"; }
# Writes a line of German in windows-1252, readable by its owner alone.
send() { as_sender bash -c 'umask 077; printf "J\xfcrgen M\xfcller;K\xf6ln;D\xfcsseldorf\n" >"$1"' - "$1"; }
text='Jürgen Müller;Köln;Düsseldorf'

echo "the unit is sound and tight"
systemd-analyze verify --man=no --recursive-errors=no charsetd.service
systemd-analyze security --no-pager --threshold=15 charsetd.service | tail -1
[[ $(charsetd check) == "default: ok" ]]

echo "it converts another user's private file"
systemctl start charsetd
install -d -o 1234 -g 1234 -m 755 $hot/in/sender
send $hot/in/sender/first.csv
eventually holds $hot/out/sender/first.csv "$text"
eventually test -f $hot/archive/sender/first.csv
as_colleague test -r $hot/out/sender/first.csv
[[ $(stat -c %A $hot/out/sender/first.csv) == *--- ]]
[[ -n $(property StatusText) ]]
eventually logged CHARSETD_FOLDER=default

echo "a colleague settles a held file"
as_colleague bash -c 'printf "1;\xe8\n" >"$1"' - $hot/in/doubt.csv
eventually test -f $hot/held/doubt.csv.review.html -a -f $hot/held/doubt.csv
as_colleague grep -q release/windows-1252/ $hot/held/doubt.csv.review.html
as_colleague mv $hot/held/doubt.csv $hot/release/windows-1252/
eventually holds $hot/out/doubt.csv '1;è'
[[ $(as_colleague charsetd status) == "default: served"* ]]

echo "it refuses to reload a bad config, and reloads a good one"
first=$(property MainPID)
cp $config /tmp/packaged.toml
echo 'redy = "rename"' >>$config
if systemctl reload charsetd 2>/dev/null; then false; fi
{ cat /tmp/packaged.toml; printf 'ready = "rename"\nnewlines = "crlf"\n'; } >/tmp/new.toml
mv /tmp/new.toml $config
systemctl reload charsetd
eventually logged --grep reloaded _PID="$first"
send $hot/in/sender/second.csv
eventually holds $hot/out/sender/second.csv "$text"$'\r'
[[ $(property MainPID) == "$first" ]]

echo "it comes back after kill -9"
kill -9 "$first"
send $hot/in/sender/third.csv
eventually holds $hot/out/sender/third.csv "$text"$'\r'
[[ $(property NRestarts) == 1 ]]

echo "it sees only its own folders, until a drop-in adds more"
mkdir -p /var/lib/metrics /home/private "/home/100% erp"
[[ ! -e /proc/$(property MainPID)/root/home ]]
install -D -m 755 /dev/stdin /opt/hook <<'HOOK'
#!/bin/sh
readlink /proc/self/ns/net >"$CHARSETD_OUTPUT.network"
HOOK
cat >$config <<'CONFIG'
metrics-file = "/var/lib/metrics/charsetd.prom"
[[folder]]
root = "/home/partners"
output = "/home/100% erp"
ready = "rename"
exec = ["/opt/hook"]
CONFIG
charsetd check --create
chmod 1777 /home/partners/in
charsetd check --drop-in | install -D -m 644 /dev/stdin /etc/systemd/system/charsetd.service.d/config.conf
[[ $(charsetd check) == *"drop-in is current." ]]
systemctl daemon-reload
systemctl restart charsetd
send /home/partners/in/fourth.csv
eventually holds "/home/100% erp/fourth.csv" "$text"
eventually holds "/home/100% erp/fourth.csv.network" "$(readlink /proc/self/ns/net)"
eventually as_sender grep -qs '^charsetd_files_total' /var/lib/metrics/charsetd.prom
[[ -e /proc/$(property MainPID)/root/home/partners && ! -e /proc/$(property MainPID)/root/home/private ]]

echo "it feeds the watchdog, which replaces it when it hangs"
printf '[Service]\nWatchdogSec=4\n' >/etc/systemd/system/charsetd.service.d/watchdog.conf
systemctl daemon-reload
systemctl restart charsetd
eventually changed WatchdogTimestampMonotonic "$(property WatchdogTimestampMonotonic)"
[[ $(property NRestarts) == 0 ]]
kill -STOP "$(property MainPID)"
eventually changed NRestarts 0
eventually systemctl --quiet is-active charsetd

echo "it stops cleanly"
systemctl stop charsetd
[[ $(property Result) == success && $(property ExecMainStatus) == 0 && $(property ActiveState) == inactive ]]
echo "all steps passed"
