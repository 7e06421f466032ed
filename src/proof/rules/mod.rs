//! The rules that edits must keep, written apart from the editors.
