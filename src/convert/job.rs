//! What is asked for one file.

use std::io::{self, Read, Seek};
use std::sync::atomic::AtomicBool;

use crate::detect::{self, Finding, Hints, Method};
use crate::encoding::Encoding;
use crate::markup::Kind;
use crate::settings::Settings;
use crate::sniff::Environment;

/// What is asked for one file.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// How to convert it.
    pub settings: &'a Settings,
    /// Its name's extension, without the dot, which tells its kind.
    pub extension: Option<&'a str>,
    /// The encoding that a person chose for it after it was held. It is obeyed, and the signs of
    /// an unfinished copy no longer hold the file.
    pub released_as: Option<Encoding>,
    /// How many threads a large file may use, the caller's included.
    pub threads: usize,
    /// Once this is true, the job ends with an [`io::ErrorKind::Interrupted`] error.
    pub cancel: Option<&'a AtomicBool>,
}

impl<'a> Job<'a> {
    /// A job on one thread for a file with no name.
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, extension: None, released_as: None, threads: 1, cancel: None }
    }

    /// Finds the kind and the encoding of `source`, as a conversion does first.
    pub fn examine<R: Read + Seek>(&self, source: &mut R) -> io::Result<(Kind, Finding)> {
        let kind = self.kind(source)?;
        source.rewind()?;
        Ok((kind, detect::detect(source, &self.hints(kind))?))
    }

    /// The kind of `source`: as set, or by its extension, or else by how it starts.
    pub fn kind<R: Read + Seek>(&self, source: &mut R) -> io::Result<Kind> {
        const HEAD: usize = 4096;
        if let Some(kind) = self.settings.kind.or_else(|| Kind::for_extension(self.extension?)) {
            return Ok(kind);
        }
        let mut head = Vec::with_capacity(HEAD);
        source.rewind()?;
        source.take(HEAD as u64).read_to_end(&mut head)?;
        Ok(Kind::for_content(&head))
    }

    fn hints(&self, kind: Kind) -> Hints {
        let settings = self.settings;
        let method = if self.released_as.is_some() { Method::Best } else { settings.method };
        // To a browser, the names of HZ and ISO-2022-KR mean the replacement encoding.
        let as_named = |encoding: Encoding| match method {
            Method::Browser => {
                Encoding::for_web_label(encoding.name().as_bytes()).unwrap_or(encoding)
            }
            Method::Best => encoding,
        };
        let from = self.released_as.or(settings.from).map(as_named);
        Hints {
            from,
            obey: self.released_as.is_some(),
            candidates: settings.candidates.clone(),
            languages: settings.language.clone(),
            method,
            environment: Environment {
                user_override: from,
                content_type: settings.content_type.clone(),
                parent: settings.parent_encoding.map(as_named),
                cached: settings.cached_encoding.map(as_named),
                default: settings.default_encoding.map(as_named),
                locale: settings.locale.clone(),
                prescan_depth: settings.prescan_depth,
            },
            kind,
        }
    }
}
