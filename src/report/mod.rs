//! The JSON record of one file, and its one-line summary.
