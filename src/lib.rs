//! Detects a text file's encoding, converts it, and proves that the text survived.

// A module imports only those above it.

// The text core: synchronous, over `Read` and `Write`.
pub mod encoding;

pub mod markup;

pub mod sniff;

pub mod detect;

pub mod edit;

pub mod proof;

pub mod settings;

pub mod convert;

// Files.
pub mod report;

pub mod verify;

pub mod config;

mod review;

mod folder;

// The process.
mod daemon;

#[doc(hidden)]
pub mod cli;
