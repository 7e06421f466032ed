//! Judges a declaration that another converter has added. It must bring nothing else with it.

use std::ops::Range;

use crate::markup::{Declaration, Dialect, opening, skip, strip_prefix_ignoring_case};

/// The words of the usual forms, the encoding's name aside.
const WORDS: &str = "meta charset http equiv content type text html application xhtml \
                     xml version 1 0 encoding coding vim set fileencoding";
/// What must stay at the top of a file to have its effect.
const LEADERS: [&str; 2] = ["#!", "<!doctype html"];

/// The part of `output` that adds `found`, if it may be added here. `output` starts with that
/// statement, and `source` is the source's text from the same place on.
pub(super) fn part(found: &Declaration, source: &str, output: &str) -> Option<Range<usize>> {
    let local = |offset: u64| (offset - found.statement.start) as usize;
    let statement = output.get(..local(found.statement.end))?;
    let (before, after) =
        (&statement[..local(found.place.start)], &statement[local(found.place.end)..]);
    if found.dialect == Dialect::Xml && opening::xml_attributes(source.as_bytes()).is_some() {
        // The source has the statement, which has only gained ` encoding="…"`.
        return Some(
            before.rsplit_once("encoding")?.0.trim_end().len()..local(found.place.end) + 1,
        );
    }
    let is_plain = [before, after]
        .iter()
        .flat_map(|text| text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()))
        .filter(|word| !word.is_empty())
        .all(|word| WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known)));
    let next = source.trim_ascii_start().as_bytes();
    let displaces = found.dialect != Dialect::Xml
        && LEADERS.iter().any(|leader| strip_prefix_ignoring_case(next, leader).is_some());
    // A meta may have been given a line of its own.
    let space = |text: &str| skip(text.as_bytes(), 0, u8::is_ascii_whitespace);
    let rest = &output[statement.len()..];
    let has_own_line = statement.ends_with('>') && rest.starts_with(['\r', '\n']);
    let gained = if has_own_line { space(rest).saturating_sub(space(source)) } else { 0 };
    (is_plain && !displaces).then_some(0..statement.len() + gained)
}
