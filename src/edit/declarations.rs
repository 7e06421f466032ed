//! Makes a file's statement of its own encoding name the target.
