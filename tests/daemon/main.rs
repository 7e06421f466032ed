//! `charsetd run`, through the real binary, with no privileges and no other tools.

#[path = "../common/mod.rs"]
mod common;
mod harness;

mod conflicts;
mod crashes;
mod exec;
mod finding;
mod kept;
mod once;
mod process;
mod readiness;
mod release;
mod safety;
