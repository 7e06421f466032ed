//! The pipeline from a source to an outcome.
