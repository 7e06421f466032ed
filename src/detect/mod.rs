//! Finds a file's encoding, and says how sure that is.
