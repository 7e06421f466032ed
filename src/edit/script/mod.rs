//! Converts Chinese between its scripts.
