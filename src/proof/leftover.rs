//! The end of one chunk, which a stage could not deal with until it saw the next.

use std::borrow::Cow;

/// Bytes or text kept from one passage for the next.
pub trait Leftover<T: ToOwned + ?Sized> {
    /// What was kept, and then `next`. Nothing is kept any longer.
    fn rejoin<'a>(&mut self, next: &'a T) -> Cow<'a, T>;
}

impl Leftover<[u8]> for Vec<u8> {
    fn rejoin<'a>(&mut self, next: &'a [u8]) -> Cow<'a, [u8]> {
        if self.is_empty() { next.into() } else { [&std::mem::take(self), next].concat().into() }
    }
}

impl Leftover<str> for String {
    fn rejoin<'a>(&mut self, next: &'a str) -> Cow<'a, str> {
        if self.is_empty() { next.into() } else { (std::mem::take(self) + next).into() }
    }
}
