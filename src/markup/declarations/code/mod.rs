//! Finds the declarations in server pages and programs.
//!
//! The language is not known, so each keyword is judged by the bytes around it, and by whether it
//! stands in a comment or in the page's own text.

mod comments;
mod keyword;

use comments::Comments;

use super::Declaration;
use crate::markup::{Kind, Region, Regions};

/// How far a keyword's context reaches back and ahead.
const BEHIND: usize = 1024;
const AHEAD: usize = 256;

#[derive(Debug)]
pub(super) struct CodeScanner {
    /// The bytes that are not read yet, and up to [`BEHIND`] before them.
    window: Vec<u8>,
    /// Where `window` starts in the file.
    offset: u64,
    /// How much of `window` is read.
    at: usize,
    comments: Comments,
    regions: Regions,
}

impl Default for CodeScanner {
    fn default() -> Self {
        let (comments, regions) = (Comments::default(), Regions::new(Kind::Code));
        Self { window: Vec::new(), offset: 0, at: 0, comments, regions }
    }
}

impl CodeScanner {
    pub fn feed(&mut self, bytes: &[u8], last: bool, found: &mut Vec<Declaration>) {
        let Self { window, offset, at, comments, regions } = self;
        let passed = at.saturating_sub(BEHIND);
        window.drain(..passed);
        window.extend_from_slice(bytes);
        *offset += passed as u64;
        let start = *at - passed;
        *at = if last { window.len() } else { window.len().saturating_sub(AHEAD).max(start) };
        regions.feed_bytes(&window[start..*at], |range, region| {
            for here in start + range.start..start + range.end {
                let from = here.saturating_sub(BEHIND);
                let is_live = comments.read(&window[from..here], &window[here..], region);
                if is_live && region != Region::Text && keyword::may_start(&window[here..]) {
                    let context = &window[from..window.len().min(here + AHEAD)];
                    found.extend(keyword::declaration(context, *offset + from as u64, here - from));
                }
            }
        });
    }

    /// The offset before which every keyword has been judged.
    pub fn settled(&self) -> u64 {
        self.offset + self.at as u64
    }
}
