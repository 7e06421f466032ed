//! The codecs: against their standards, against other implementations, and against each other.

mod codes;
mod labels;
mod peers;
mod routes;
mod seven_bit;
mod streams;
mod whatwg;
mod writing;
