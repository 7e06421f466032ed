//! Stands in for characters that the target lacks.
