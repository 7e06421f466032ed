//! The promises of a hot folder, tried against crashes, power cuts, floods and real file servers.
//!
//! These tests need root and the Debian packages that `.ci/run` installs. Each runs in mount,
//! network and process namespaces of its own, so it leaves no mount, port or server behind.

#[path = "../common/mod.rs"]
mod common;
#[path = "../daemon/harness.rs"]
mod harness;
mod ledger;
mod machine;

mod crashes;
mod floods;
mod mounts;
mod power_cuts;
mod uploads;
