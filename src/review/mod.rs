//! The page that lets a person settle a held file.
