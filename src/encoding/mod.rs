//! Names and labels, decoders and encoders.
