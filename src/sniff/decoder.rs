//! Reads a page in the encoding that was sniffed, and changes it midway.

use std::io::{self, Read, Seek};

use twox_hash::XxHash3_128;

use super::{Confidence, Environment, Origin, Sniffed, sniff};
use crate::encoding::{self, Encoding};

/// What became of the text read so far, after [`Decoder::change_encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Change {
    /// It stands, and reading carries on.
    CarriedOn,
    /// It is wrong. Throw it away: the decoder is back at the start of the page.
    Restarted,
}

/// Decodes a page as a browser does: the BOM is dropped, and invalid bytes become U+FFFD.
///
/// ```
/// use std::io::Cursor;
///
/// use charsetd::encoding::Encoding;
/// use charsetd::sniff::{Change, Confidence, Decoder, Environment};
///
/// let mut decoder = Decoder::new(Cursor::new(b"<title>\xE4\xE0"), &Environment::default())?;
/// assert_eq!(decoder.confidence(), Confidence::Tentative);
/// let mut text = String::new();
/// while decoder.read(4096, &mut text)? {}
/// assert_eq!(text, "<title>äà");
///
/// // Suppose that the parser now meets `<meta charset=windows-1251>`.
/// if decoder.change_encoding(Encoding::WINDOWS_1251)? == Change::Restarted {
///     text.clear();
/// }
/// while decoder.read(4096, &mut text)? {}
/// assert_eq!((text.as_str(), decoder.confidence()), ("<title>да", Confidence::Certain));
/// # std::io::Result::Ok(())
/// ```
pub struct Decoder<R> {
    source: R,
    sniffed: Sniffed,
    /// The bytes that sniffing read ahead.
    ahead: io::Cursor<Vec<u8>>,
    progress: Progress,
}

/// One reading of a page from its start.
struct Progress {
    codec: encoding::Decoder,
    /// How many bytes were taken, with those of `undecoded`.
    taken: u64,
    undecoded: Vec<u8>,
    /// Stands for the text so far, which is not kept.
    fingerprint: XxHash3_128,
}

impl<R: Read> Decoder<R> {
    /// Sniffs `source`, waiting for the prescan's depth or the end. The decoder then stands at the
    /// start of the text.
    pub fn new(mut source: R, environment: &Environment) -> io::Result<Self> {
        const LONGEST_BOM: usize = 3;
        let mut head = Vec::new();
        let depth = environment.prescan_depth.max(LONGEST_BOM);
        source.by_ref().take(depth as u64).read_to_end(&mut head)?;
        let sniffed = sniff(&head, environment);
        let bom = sniffed.encoding.bom().filter(|_| sniffed.origin == Origin::Bom);
        head.drain(..bom.map_or(0, <[u8]>::len));
        let progress = Progress::new(sniffed.encoding);
        Ok(Self { source, sniffed, ahead: io::Cursor::new(head), progress })
    }

    /// The present encoding, and how it was arrived at.
    pub fn sniffed(&self) -> Sniffed {
        self.sniffed
    }

    /// Whether the encoding may still change.
    pub fn confidence(&self) -> Confidence {
        self.sniffed.confidence
    }

    /// Decodes up to `limit` more bytes, and appends their text. Returns false once the page has
    /// ended and there is nothing to append.
    pub fn read(&mut self, limit: usize, text: &mut String) -> io::Result<bool> {
        self.progress.read((&mut self.ahead).chain(&mut self.source), limit as u64, text)
    }
}

impl<R: Read + Seek> Decoder<R> {
    /// The standard's "change the encoding", for a parser that meets a `<meta>` naming `declared`.
    ///
    /// A certain encoding stays, and a tentative one becomes certain. To learn whether the text so
    /// far is the same under both, the source is read again.
    pub fn change_encoding(&mut self, declared: Encoding) -> io::Result<Change> {
        let old = self.sniffed.encoding;
        self.sniffed = self.sniffed.changed_to(declared);
        if self.sniffed.encoding == old {
            return Ok(Change::CarriedOn);
        }
        let ahead = std::mem::take(&mut self.ahead);
        let unread = ahead.get_ref().len() as u64 - ahead.position();
        let start = self.source.stream_position()? - unread - self.progress.taken;
        self.source.seek(io::SeekFrom::Start(start))?;

        let before = std::mem::replace(&mut self.progress, Progress::new(self.sniffed.encoding));
        let mut text = String::new();
        while let left @ 1.. = before.taken - self.progress.taken
            && self.progress.read(&mut self.source, left.min(64 << 10), &mut text)?
        {
            text.clear();
        }
        if self.progress.fingerprint.finish_128() == before.fingerprint.finish_128() {
            return Ok(Change::CarriedOn);
        }
        self.source.seek(io::SeekFrom::Start(start))?;
        self.progress = Progress::new(self.sniffed.encoding);
        Ok(Change::Restarted)
    }
}

impl Progress {
    fn new(encoding: Encoding) -> Self {
        let (codec, fingerprint) = (encoding.decoder(), XxHash3_128::new());
        Self { codec, taken: 0, undecoded: Vec::new(), fingerprint }
    }

    fn read(&mut self, source: impl Read, limit: u64, text: &mut String) -> io::Result<bool> {
        let start = text.len();
        let taken = source.take(limit.max(1)).read_to_end(&mut self.undecoded)?;
        self.taken += taken as u64;
        let mut at = 0;
        loop {
            let decoded = self.codec.decode(&self.undecoded[at..], taken == 0, text);
            at += decoded.read;
            if decoded.malformed.is_none() {
                break;
            }
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.undecoded.drain(..at);
        self.fingerprint.write(&text.as_bytes()[start..]);
        Ok(taken > 0 || text.len() > start)
    }
}
