//! Files as people really send them, and what must become of each. All names are made up.

#[path = "../common/mod.rs"]
mod common;

mod case;
mod texts;

mod basics;
mod chinese;
mod damage;
mod detection;
mod markup;
