//! Finds and repairs UTF-8 that was encoded twice.
