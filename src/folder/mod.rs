//! One hot folder on disk.
