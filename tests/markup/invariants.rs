//! What must hold for any input. The property tests and the fuzz targets share these checks.

use std::io::{self, Cursor, Read};
use std::path::Path;

use charsetd::convert::{Job, ReasonCode, Verdict, convert};
use charsetd::edit::{Editor, Edits, declarations, references};
use charsetd::encoding::Encoding;
use charsetd::markup::{HEAD, Kind, Regions, declared};
use charsetd::proof::markup::MarkupProof;
use charsetd::proof::{EditCounts, Failure, Passage, Revision};
use charsetd::settings::{Declarations, Newlines, References, Settings};
use charsetd::sniff::{self, Environment};
use charsetd::verify::{self, File};

pub const KINDS: [Kind; 8] =
    [Kind::Html, Kind::Xml, Kind::Code, Kind::Html, Kind::Css, Kind::Po, Kind::Python, Kind::Text];

/// `text` in chunks of `step` characters.
fn chunks(text: &str, step: usize) -> Vec<&str> {
    let mut cuts: Vec<usize> = text.char_indices().step_by(step).map(|(at, _)| at).collect();
    cuts.push(text.len());
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect()
}

fn edited(editor: Option<impl Editor>, chunks: &[&str]) -> Option<String> {
    let (mut editor, mut offered, mut edited) = (editor?, String::new(), String::new());
    for (chunk, last) in chunks.iter().map(|&chunk| (chunk, false)).chain([("", true)]) {
        offered += chunk;
        let mut edits = Edits::default();
        let settled = editor.propose(&offered, last, &mut edits);
        edits.apply(&offered[..settled], &mut edited);
        offered.drain(..settled);
    }
    assert_eq!(offered, "", "the last chunk must be settled");
    Some(edited)
}

fn rewritten(kind: Kind, chunks: &[&str]) -> Option<String> {
    edited(declarations::Rewrite::new(kind, Encoding::BIG5, Encoding::GBK, false, false), chunks)
}

/// The lexers and the editors give one result, wherever the chunks are cut.
pub fn check_chunks(kind: Kind, text: &str, step: usize) {
    let read = |chunks: &[&str]| {
        let (mut lexer, mut regions) = (Regions::new(kind), Vec::new());
        for chunk in chunks {
            lexer.feed(chunk, |range, region| {
                regions.extend(chunk[range].chars().map(|c| (c, region)));
            });
        }
        assert_eq!(regions.iter().map(|(c, _)| c).collect::<String>(), text);
        (regions, edited(references::Decode::new(kind), chunks), rewritten(kind, chunks))
    };
    assert_eq!(read(&[text]), read(&chunks(text, step)));
}

/// So do the parts that only begin to stream in a long file.
pub fn check_chunks_past_the_head(kind: Kind, text: &str, step: usize) {
    let head = format!("<html>{}", "x".repeat(HEAD));
    let cut = [&[head.as_str()], &chunks(text, step)[..]].concat();
    assert!(rewritten(kind, &cut) == rewritten(kind, &[&cut.concat()]), "{text:?}");

    // The tokenizer first stops after 64 KiB: within the source's `text`, and before the output's.
    let lead = "x".repeat((64_usize << 10).saturating_sub(text.len() / (step + 1)));
    let source = [&lead, text, &">".repeat(64 << 10)].concat();
    let output = source.replacen('x', "&#120;", lead.len().min(text.len()));
    let passages = [(source.as_str(), output.as_str())];
    let proof = MarkupProof::new(Kind::Html, Encoding::UTF_8, true).unwrap();
    assert_eq!(prove(proof, &passages, &EditCounts::new()), Ok(()));
}

/// Shows the proof each pair of a source's and an output's text.
pub fn prove(
    mut proof: MarkupProof,
    chunks: &[(&str, &str)],
    edits: &EditCounts,
) -> Result<(), Failure> {
    let mut steps = proof.steps();
    for (index, &(source, output)) in chunks.iter().enumerate() {
        let passage = Passage {
            text: source.into(),
            revisions: vec![Revision { text: output.into(), ..Revision::default() }],
            last: index + 1 == chunks.len(),
            ..Passage::default()
        };
        steps.iter_mut().try_for_each(|step| step(&passage))?;
    }
    drop(steps);
    proof.conclude(edits)
}

/// Writing and decoding references never fails the proof, and `verify` accepts what is delivered.
pub fn check_conversions(kind: Kind, text: &str) {
    // The tokenizer also finds a label that is spelt with references, or whose XML declaration
    // never ends. The editor does not, so such a page is held.
    let may_hide_label = text.contains('&') || !text.contains('>');
    let declarations = if may_hide_label { Declarations::Keep } else { Declarations::Rewrite };
    for (to, references, newlines) in [
        (Encoding::KOI8_R, References::Keep, Newlines::Keep),
        (Encoding::UTF_8, References::Decode, Newlines::Crlf),
    ] {
        let kind = Some(kind);
        let settings =
            Settings { kind, to, references, newlines, declarations, ..Settings::default() };
        let job = Job { released_as: Some(Encoding::UTF_8), ..Job::new(&settings) };
        let source = format!("\u{FEFF}{}", text.replace('\u{FEFF}', ""));
        let mut output = Vec::new();
        match convert(&mut Cursor::new(&source), &mut output, &job).unwrap().verdict {
            Verdict::Hold(reason) => assert_ne!(reason.code, ReasonCode::ProofFailed, "{reason:?}"),
            Verdict::Deliver(_) => {
                let file = |bytes| File { path: Path::new(""), bytes: Cursor::new(bytes) };
                let report = verify::pair(file(source.as_bytes()), file(&output), &job).unwrap();
                assert_eq!(report.reason, None, "{}", String::from_utf8_lossy(&output));
            }
        }
    }
}

/// A stream that gives at most so many bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// Sniffing does not depend on how the bytes arrive, and a change of encoding leaves the right text.
pub fn check_sniffing(page: &[u8], prescan_depth: usize, step: usize) {
    let environment = Environment { prescan_depth, ..Environment::default() };
    let browsed = sniff::browse(page, &environment).unwrap();
    assert_eq!(sniff::browse(Trickle(page, step), &environment).unwrap(), browsed);
    let kind = Kind::for_content(page);
    assert_eq!(declared(kind, Trickle(page, step)).unwrap(), declared(kind, page).unwrap());

    let mut decoder = sniff::Decoder::new(Cursor::new(page), &environment).unwrap();
    assert_eq!(decoder.sniffed(), sniff::sniff(page, &environment));
    let mut text = String::new();
    decoder.read(step * step, &mut text).unwrap();
    if decoder.change_encoding(browsed.encoding).unwrap() == sniff::Change::Restarted {
        text.clear();
    }
    while decoder.read(step, &mut text).unwrap() {}
    let bom = browsed.encoding.bom().filter(|_| browsed.origin == sniff::Origin::Bom);
    if let Some(whole) = browsed.encoding.decode_all(&page[bom.map_or(0, <[u8]>::len)..]) {
        assert_eq!(text, whole);
    }
}
