//! Decodes numeric character references.
