//! Makes a file's statements of its own encoding name the target, and adds one that it needs.

use std::cell::OnceCell;
use std::ops::Range;

use super::{EditKind, Editor, Edits};
use crate::encoding::Encoding;
use crate::markup::{Addition, Declaration, Dialect, HEAD, Kind, Scanner};

/// Rewrites and adds declarations, and touches no other byte.
///
/// It settles nothing until it has seen the file's first [`HEAD`] bytes, since a declaration is
/// added near the top only if none follows.
pub struct Rewrite {
    kind: Kind,
    target: Encoding,
    /// Whether a reader that is told nothing could misread the output, where it did not before.
    needs_declaration: bool,
    writes_bom: bool,
    scanner: Scanner,
    head: Option<Head>,
    /// Where the text on offer starts in the file, and how much of it the scanner has seen.
    offset: u64,
    scanned: usize,
    /// Edits of text that is not settled yet, in order.
    pending: Vec<(Range<u64>, String)>,
}

/// The top of the file, which decides between the names of one encoding.
struct Head {
    text: String,
    is_whole: bool,
    exceeds_standard: OnceCell<bool>,
}

impl Rewrite {
    /// There is no editor for a kind that declares nothing.
    pub fn new(
        kind: Kind,
        source: Encoding,
        target: Encoding,
        had_bom: bool,
        writes_bom: bool,
    ) -> Option<Self> {
        // What a browser assumes depends on its user's locale. Other readers assume UTF-8.
        let is_assumed =
            target == Encoding::US_ASCII || (target == Encoding::UTF_8 && kind != Kind::Html);
        Some(Self {
            kind,
            target,
            needs_declaration: (source != target || had_bom) && !writes_bom && !is_assumed,
            writes_bom,
            scanner: Scanner::new(kind)?,
            head: None,
            offset: 0,
            scanned: 0,
            pending: Vec::new(),
        })
    }

    fn addition(&self, head: &Head) -> Option<(Range<u64>, String)> {
        let reads_alike =
            head.is_whole && head.text.is_ascii() && self.target.is_ascii_compatible();
        if !self.needs_declaration || reads_alike {
            return None;
        }
        let Addition { at, dialect, around: (before, after) } =
            Addition::for_head(self.kind, head.text.as_bytes())?;
        Some((at as u64..at as u64, before + &self.name(dialect, head)? + &after))
    }

    fn correction(&self, found: Declaration, head: &Head) -> Option<(Range<u64>, String)> {
        // A reader would manage with the wider encoding's name, but the narrow one was asked for.
        let is_narrow = self.target != self.target.widest();
        // After a BOM, Python takes no other spelling than `utf-8`.
        let defies_bom = self.writes_bom
            && found.dialect == Dialect::Python
            && !found.label.eq_ignore_ascii_case("utf-8");
        // In a page, the XML declaration is read by a browser too.
        let reader = if self.kind == Kind::Html { Dialect::Web } else { found.dialect };
        let is_right = [found.dialect, reader].iter().all(|it| it.reads(&found.label, self.target))
            && (!is_narrow || found.encoding == self.target);
        if is_right && !defies_bom {
            return None;
        }
        let name = self.name(reader, head).filter(|name| *name != found.label)?;
        Some((found.place, name))
    }

    fn name(&self, dialect: Dialect, head: &Head) -> Option<String> {
        let exceeds_standard = || head.text.chars().any(|c| is_extension(c, self.target));
        // Python and gettext know the superset's name well, so it also covers text not yet seen.
        let is_needed = |_: &&str| {
            (!head.is_whole && dialect != Dialect::Xml)
                || *head.exceeds_standard.get_or_init(exceeds_standard)
        };
        let superset = dialect.superset_name(self.target).filter(is_needed);
        superset.map(String::from).or_else(|| dialect.name(self.target))
    }
}

impl Editor for Rewrite {
    fn propose(&mut self, text: &str, last: bool, edits: &mut Edits) -> usize {
        let mut found = Vec::new();
        self.scanner.feed(&text.as_bytes()[self.scanned..], last, &mut found);
        self.scanned = text.len();
        let head = match self.head.take() {
            Some(head) => head,
            None if text.len() < HEAD && !last => return 0,
            None => {
                let head = Head {
                    text: text[..text.floor_char_boundary(HEAD)].into(),
                    is_whole: text.len() < HEAD,
                    exceeds_standard: OnceCell::new(),
                };
                self.pending.extend(self.addition(&head));
                head
            }
        };
        for declaration in found {
            self.pending.extend(self.correction(declaration, &head));
        }
        self.head = Some(head);
        self.pending.sort_by_key(|(old, _)| old.start);

        let reached = self.scanner.settled();
        let ready = self.pending.partition_point(|(old, _)| old.end <= reached);
        let reached = self.pending.get(ready).map_or(reached, |(old, _)| old.start.min(reached));
        let in_text = |place: u64| (place - self.offset) as usize;
        for (old, new) in self.pending.drain(..ready) {
            edits.push(EditKind::Declarations, in_text(old.start)..in_text(old.end), &new);
        }
        let settled = text.floor_char_boundary(in_text(reached));
        self.offset += settled as u64;
        self.scanned -= settled;
        settled
    }
}

/// Whether `target` writes `c` as a code that its national standard lacks, or reads otherwise.
fn is_extension(c: char, target: Encoding) -> bool {
    let bytes = if c.is_ascii() { None } else { target.encode_all(c.encode_utf8(&mut [0; 4])) };
    let Some(&[lead, trail]) = bytes.as_deref() else { return false };
    let code = u16::from_be_bytes([lead, trail]);
    match target {
        Encoding::SHIFT_JIS => {
            matches!(code, 0x8160 | 0x8161 | 0x817C | 0x8191 | 0x8192 | 0x81CA)
                || matches!(lead, 0x87 | 0xED..)
        }
        Encoding::EUC_KR => lead < 0xA1 || trail < 0xA1,
        _ => {
            matches!(code, 0xA145 | 0xA14E | 0xA15A | 0xA1C2..=0xA1C5 | 0xA1E3 | 0xA1F2 | 0xA1F3)
                || matches!(code, 0xA1FE..=0xA247 | 0xA3C0..=0xA3FE | 0xC6A1..=0xC8FE | 0xF9D6..)
        }
    }
}
