//! The input as html5gum pulls it.

use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};

use super::Supply;

/// The input ran out before the end of the file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Dry {
    /// The tokenizer can carry on from here.
    #[error("out of input in text")]
    InText,
    /// It cannot.
    #[error("out of input in markup")]
    InMarkup,
}

pub(super) struct Input {
    supply: Arc<Supply>,
    buffer: Vec<u8>,
    /// Where `buffer` starts in the file.
    offset: u64,
    at: usize,
    /// Where in `buffer` running text must stop.
    stop: usize,
    is_complete: bool,
    has_nul: bool,
}

impl Input {
    pub fn new(supply: Arc<Supply>) -> Self {
        Self {
            supply,
            buffer: Vec::new(),
            offset: 0,
            at: 0,
            stop: 0,
            is_complete: false,
            has_nul: false,
        }
    }

    #[cold]
    fn refill(&mut self) {
        if self.is_complete {
            return;
        }
        let mut fresh = self.supply.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        if !fresh.is_empty() {
            self.has_nul |= memchr::memchr(0, &fresh).is_some();
            self.buffer.drain(..self.at);
            self.buffer.append(&mut fresh);
            self.offset += std::mem::take(&mut self.at) as u64;
        }
        let stop = self.supply.stop.load(Ordering::Relaxed);
        self.is_complete = stop == u64::MAX;
        self.stop = stop.saturating_sub(self.offset).min(self.buffer.len() as u64) as usize;
    }

    /// Whether `len` more bytes are there. They may only be missing at the end of the file.
    #[inline]
    fn has(&mut self, len: usize) -> Result<bool, Dry> {
        if self.at + len <= self.buffer.len() {
            return Ok(true);
        }
        self.refill();
        let has = self.at + len <= self.buffer.len();
        if has || self.is_complete { Ok(has) } else { Err(Dry::InMarkup) }
    }
}

impl html5gum::Reader for Input {
    type Error = Dry;

    #[inline(always)]
    fn read_byte(&mut self) -> Result<Option<u8>, Dry> {
        if !self.has(1)? {
            return Ok(None);
        }
        self.at += 1;
        Ok(Some(self.buffer[self.at - 1]))
    }

    #[inline]
    fn try_read_string(&mut self, wanted: &[u8], case_sensitive: bool) -> Result<bool, Dry> {
        let matches = self.has(wanted.len())? && {
            let next = &self.buffer[self.at..][..wanted.len()];
            if case_sensitive { next == wanted } else { next.eq_ignore_ascii_case(wanted) }
        };
        self.at += if matches { wanted.len() } else { 0 };
        Ok(matches)
    }

    #[inline(always)]
    fn read_until<'b>(
        &'b mut self,
        needles: &[u8],
        char_buf: &'b mut [u8; 4],
    ) -> Result<Option<&'b [u8]>, Dry> {
        // Only the names of tags and attributes end at a slash. html5gum enters their states
        // without recording it, so it cannot resume there.
        let is_name = is_among(needles, b'/');
        let end = if is_name {
            self.has(1)?;
            self.buffer.len()
        } else {
            if self.at >= self.stop {
                self.refill();
                if self.at >= self.stop && !self.is_complete {
                    return Err(Dry::InText);
                }
            }
            self.stop
        };
        let rest = &self.buffer[self.at..end];
        let len = match *needles {
            _ if rest.first().is_some_and(|first| is_among(needles, *first)) => 1,
            // Names are so short that a plain loop is quickest.
            _ if is_name => rest.iter().take_while(|&&byte| !is_among(needles, byte)).count(),
            // Running text is long enough for vectors to beat html5gum's own search.
            [one, two, 0, three] if !self.has_nul => {
                memchr::memchr3(one, two, three, rest).unwrap_or(rest.len())
            }
            _ => {
                let mut searcher = html5gum::Readable::to_reader(rest);
                let Ok(piece) = searcher.read_until(needles, char_buf);
                piece.map_or(0, <[u8]>::len)
            }
        };
        self.at += len;
        Ok((len > 0).then(|| &rest[..len]))
    }
}

/// Unlike `contains`, this folds to a few comparisons, since the needles are constants.
#[inline(always)]
fn is_among(needles: &[u8], byte: u8) -> bool {
    needles.iter().fold(false, |found, &needle| found | (needle == byte))
}
