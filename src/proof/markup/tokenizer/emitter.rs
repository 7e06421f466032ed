//! Writes down what html5gum finds, piece by piece, so that no token need fit in memory.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use html5gum::{Emitter, State};

use super::tokens::{Declared, Tokens, mark};
use super::{Supply, labels};
use crate::markup::{Dialect, HEAD};

pub(super) struct Recorder {
    supply: Arc<Supply>,
    tokens: Tokens,
    /// How far into the page html5gum has read.
    offset: u64,
    /// The start tag or XML declaration under way, which is dropped if it names an encoding.
    open: Option<Open>,
    name: Vec<u8>,
    is_end_tag: bool,
    closes_itself: bool,
    /// The element whose end tag ends raw text.
    raw_element: &'static [u8],
    /// How many `<svg>` and `<math>` elements are open.
    foreign: u32,
    /// Where the latest `<` stood, and whether only white space came before the first.
    tag_offset: u64,
    at_top: bool,
    has_ended: bool,
}

#[derive(Clone, Copy)]
struct Open {
    /// Its first byte and its first piece in `tokens`.
    byte: usize,
    piece: usize,
}

impl Recorder {
    pub fn new(supply: Arc<Supply>) -> Self {
        Self {
            supply,
            tokens: Tokens::default(),
            offset: 0,
            open: None,
            name: Vec::new(),
            is_end_tag: false,
            closes_itself: false,
            raw_element: b"",
            foreign: 0,
            tag_offset: 0,
            at_top: true,
            has_ended: false,
        }
    }

    #[inline]
    fn write(&mut self, piece: &[u8]) {
        let Tokens { bytes, ends, start, .. } = &mut self.tokens;
        bytes.extend_from_slice(piece);
        ends.push((bytes.len() as u32, self.offset.saturating_sub(*start) as u32));
    }

    #[inline]
    fn mark(&mut self, mark: u8) {
        self.tokens.bytes.push(mark);
    }

    #[inline]
    fn begin(&mut self, mark: u8) {
        self.open = Some(Open { byte: self.tokens.bytes.len(), piece: self.tokens.ends.len() });
        self.mark(mark);
    }

    /// Ends the open token. If `labels` finds encodings in it, they are recorded in its place.
    #[cold]
    fn take_declaration(&mut self, dialect: Dialect, labels: fn(&[u8]) -> Vec<String>) {
        let tokens = &mut self.tokens;
        let open = self.open.take().filter(|open| tokens.bytes.len() - open.byte <= HEAD);
        let Some(open) = open else { return };
        for label in labels(&tokens.bytes[open.byte..]) {
            tokens.declarations.push(Declared { dialect, label, offset: self.tag_offset });
            tokens.bytes.truncate(open.byte);
            tokens.ends.truncate(open.piece);
        }
    }

    /// Hands over all but the open token.
    #[cold]
    fn hand_over(&mut self) -> Tokens {
        let Tokens { bytes, ends, .. } = &mut self.tokens;
        self.open.take_if(|open| self.has_ended || bytes.len() - open.byte > HEAD);
        let settled = if self.open.is_some() { self.tag_offset } else { self.offset };
        let mut next = Tokens { start: settled, ..Tokens::default() };
        if !self.has_ended {
            next.bytes.reserve(bytes.len());
            next.ends.reserve(ends.len());
        }
        if let Some(open) = &mut self.open {
            next.bytes.extend(bytes.drain(open.byte..));
            ends.truncate(open.piece);
            *open = Open { byte: 0, piece: 0 };
        }
        Tokens { settled, ..std::mem::replace(&mut self.tokens, next) }
    }

    /// The part of tree construction that steers the tokenizer.
    fn state_after_start_tag(&mut self) -> Option<State> {
        let (element, state): (&[u8], _) = match &self.name[..] {
            b"svg" | b"math" => {
                self.foreign = self.foreign.saturating_add(u32::from(!self.closes_itself));
                return None;
            }
            _ if self.foreign > 0 && self.closes_itself => return None,
            b"script" => (b"script", State::ScriptData),
            b"title" => (b"title", State::RcData),
            b"textarea" => (b"textarea", State::RcData),
            b"style" => (b"style", State::RawText),
            b"xmp" => (b"xmp", State::RawText),
            b"iframe" => (b"iframe", State::RawText),
            b"noembed" => (b"noembed", State::RawText),
            b"noframes" => (b"noframes", State::RawText),
            b"plaintext" => (b"", State::PlainText),
            _ => return None,
        };
        self.raw_element = element;
        Some(state)
    }
}

/// Defines methods that only write down the piece that they are given.
macro_rules! write_through {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method(&mut self, piece: &[u8]) {
            self.write(piece);
        }
    )*};
}

impl Emitter for Recorder {
    type Token = Tokens;

    #[inline]
    fn pop_token(&mut self) -> Option<Tokens> {
        let is_due = self.has_ended || self.offset >= self.supply.stop.load(Ordering::Relaxed);
        is_due.then(|| self.hand_over())
    }

    #[inline]
    fn move_position(&mut self, by: isize) {
        self.offset = self.offset.wrapping_add_signed(by as i64);
    }

    fn emit_eof(&mut self) {
        self.write(&[mark::END_OF_FILE]);
        self.has_ended = true;
    }

    #[inline]
    fn emit_string(&mut self, text: &[u8]) {
        self.at_top = self.at_top && text.trim_ascii().is_empty();
        self.write(text);
    }

    #[inline]
    fn start_open_tag(&mut self) {
        self.tag_offset = self.offset - 1;
    }

    #[inline]
    fn init_start_tag(&mut self) {
        self.name.clear();
        (self.is_end_tag, self.closes_itself, self.at_top) = (false, false, false);
        self.begin(mark::START_TAG);
    }

    #[inline]
    fn init_end_tag(&mut self) {
        self.name.clear();
        (self.is_end_tag, self.at_top) = (true, false);
    }

    #[inline]
    fn push_tag_name(&mut self, part: &[u8]) {
        self.name.extend_from_slice(part);
        // In raw text an end tag may turn out to be none, so it is written when it is complete.
        if !self.is_end_tag {
            self.write(part);
        }
    }

    fn set_self_closing(&mut self) {
        self.closes_itself = true;
        self.mark(mark::SELF_CLOSING);
    }

    #[inline]
    fn emit_current_tag(&mut self) -> Option<State> {
        if self.is_end_tag {
            self.mark(mark::END_TAG);
            self.tokens.bytes.extend_from_slice(&self.name);
            self.write(&[mark::CLOSE]);
            if let b"svg" | b"math" = &self.name[..] {
                self.foreign = self.foreign.saturating_sub(1);
            }
            return None;
        }
        self.mark(mark::CLOSE);
        if self.name == b"meta" {
            self.take_declaration(Dialect::Web, labels::in_meta);
        }
        self.open = None;
        self.state_after_start_tag()
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.name == self.raw_element
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.foreign > 0
    }

    #[inline]
    fn init_attribute(&mut self) {
        self.mark(mark::ATTRIBUTE);
    }

    #[inline]
    fn init_attribute_value(&mut self) {
        self.mark(mark::VALUE);
    }

    fn init_processing_instruction(&mut self) {
        if std::mem::take(&mut self.at_top) {
            self.begin(mark::COMMENT)
        } else {
            self.init_comment()
        }
    }

    fn init_comment(&mut self) {
        self.at_top = false;
        self.mark(mark::COMMENT);
    }

    fn emit_current_comment(&mut self) {
        self.mark(mark::CLOSE);
        self.take_declaration(Dialect::Xml, labels::in_xml_declaration);
    }

    fn init_doctype(&mut self) {
        self.at_top = false;
        self.mark(mark::DOCTYPE);
    }

    fn emit_current_doctype(&mut self) {
        self.mark(mark::CLOSE);
    }

    fn emit_current_processing_instruction(&mut self) {
        self.open = None;
        self.mark(mark::CLOSE);
    }

    #[inline]
    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_error(&mut self, _: html5gum::Error) {}

    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}

    fn set_force_quirks(&mut self) {}

    write_through! {
        push_attribute_name push_attribute_value push_comment push_doctype_name
        set_doctype_public_identifier push_doctype_public_identifier
        set_doctype_system_identifier push_doctype_system_identifier
        push_processing_instruction_target push_processing_instruction_data
    }
}
