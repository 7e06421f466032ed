//! Finds rare byte patterns quickly.
