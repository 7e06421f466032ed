//! The HTML standard's encoding sniffing algorithm.
