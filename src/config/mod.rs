//! The config file: folders, rules and validation.
