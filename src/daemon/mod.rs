//! The process that serves hot folders.
