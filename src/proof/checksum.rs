//! The size and checksum by which a report identifies a file's bytes.

use std::io::{self, Read, Write};

use clap::ValueEnum;
use serde::Serialize;
use sha2::Digest as _;
use twox_hash::XxHash3_128;

/// A kind of checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// XXH3-128, as `xxhsum -H2` prints it. It shows accidents, not tampering.
    Xxh128,
    /// SHA-256, as `sha256sum` prints it.
    Sha256,
}

impl Algorithm {
    /// The algorithm that a recorded checksum names.
    pub fn of(checksum: &str) -> Option<Self> {
        Self::from_str(checksum.split_once(':')?.0, false).ok()
    }
}

/// The size and checksum of some bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digest {
    /// How many there are.
    pub bytes: u64,
    /// The algorithm's name, a colon, and hexadecimal digits.
    pub checksum: String,
}

impl Digest {
    /// The digest of all that is left in `reader`.
    pub fn of(reader: impl Read, algorithm: Algorithm) -> io::Result<Self> {
        let mut hasher = Hasher::new(algorithm);
        io::copy(&mut io::BufReader::with_capacity(1 << 16, reader), &mut hasher)?;
        Ok(hasher.digest())
    }
}

/// Makes a [`Digest`] from chunks.
pub struct Hasher {
    bytes: u64,
    state: State,
}

enum State {
    Xxh128(Box<XxHash3_128>),
    Sha256(sha2::Sha256),
}

impl Hasher {
    /// A hasher that has seen nothing.
    pub fn new(algorithm: Algorithm) -> Self {
        let state = match algorithm {
            Algorithm::Xxh128 => State::Xxh128(Box::default()),
            Algorithm::Sha256 => State::Sha256(sha2::Sha256::new()),
        };
        Self { bytes: 0, state }
    }

    /// Takes the next chunk.
    pub fn update(&mut self, chunk: &[u8]) {
        self.bytes += chunk.len() as u64;
        match &mut self.state {
            State::Xxh128(state) => state.write(chunk),
            State::Sha256(state) => state.update(chunk),
        }
    }

    /// The digest of the chunks so far.
    pub fn digest(&self) -> Digest {
        let checksum = match &self.state {
            State::Xxh128(state) => format!("xxh128:{:032x}", state.finish_128()),
            State::Sha256(state) => {
                let sum = state.clone().finalize();
                sum.iter().fold("sha256:".to_owned(), |text, byte| text + &format!("{byte:02x}"))
            }
        };
        Digest { bytes: self.bytes, checksum }
    }
}

impl Write for Hasher {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        self.update(chunk);
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checksums_are_those_of_xxhsum_and_sha256sum() {
        let sum = |algorithm| Digest::of(&b"abc"[..], algorithm).unwrap().checksum;
        assert_eq!(sum(Algorithm::Xxh128), "xxh128:06b05ab6733a618578af5f94892f3950");
        assert_eq!(
            sum(Algorithm::Sha256),
            "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
        );
    }
}
