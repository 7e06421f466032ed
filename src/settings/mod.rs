//! The settings, each defined once for flags and config keys.
