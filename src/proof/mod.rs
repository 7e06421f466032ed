//! Checks an output against its source and the edits.
