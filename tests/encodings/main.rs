//! The codecs: against their standards, against other implementations, and against each other.

#[path = "../common/mod.rs"]
mod common;

mod codes;
mod labels;
mod listing;
mod peers;
mod routes;
mod seven_bit;
mod streams;
mod whatwg;
mod writing;
