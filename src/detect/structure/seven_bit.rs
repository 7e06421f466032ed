//! Tells ISO 2022 and HZ from ASCII that happens to hold their escapes.

use std::io;
use std::ops::ControlFlow;

use memchr::memmem;

use crate::detect::model::symbols;
use crate::detect::model::{Model, nats};
use crate::detect::statistics::{SURE, logistic, rounded};
use crate::detect::survey::Survey;
use crate::detect::survey::source::Source;
use crate::detect::survey::words;
use crate::detect::{Basis, Candidate, Detection, Finding, preview};
use crate::encoding::Encoding;

// Costs are in nats.
/// What a Chinese character's two bytes cost as ASCII, with its share of the escapes.
const AS_ASCII: f32 = 10.5;
/// The log odds on HZ for a file that follows its grammar, before its characters are read.
const GRAMMATICAL: f32 = 1.0;
const DECLARED: f32 = 20.0;
const FAULT: f32 = 20.0;

/// The finding for a seven-bit file, unless it is plain ASCII.
pub fn examine(
    model: &Model,
    survey: &Survey,
    declared: &[Encoding],
    source: &mut Source,
) -> io::Result<Option<Finding>> {
    if survey.has_designation
        && let Some(finding) = iso_2022(source)?
    {
        return Ok(Some(finding));
    }
    if !survey.has_tilde_brace {
        return Ok(None);
    }
    hz(model, declared.contains(&Encoding::HZ_GB_2312), source)
}

/// Goes by the character sets that the file designates. Damage is left for the decoder to find.
fn iso_2022(source: &mut Source) -> io::Result<Option<Finding>> {
    let (mut japanese, mut korean, mut other) = (false, false, false);
    source.scan(0, |block, _| {
        for at in memchr::memchr_iter(0x1B, block) {
            match block[at + 1..] {
                [b'$', b'B' | b'@', ..] | [b'(', b'I', ..] => japanese = true,
                [b'$', b')', b'C', ..] => korean = true,
                [b'$', b'('..=b'/' | b'A'..=b'~', ..] | [b'.', b'A' | b'F', ..] => other = true,
                _ => {}
            }
        }
        ControlFlow::Continue(())
    })?;
    let encoding = if korean { Encoding::ISO_2022_KR } else { Encoding::ISO_2022_JP };
    let detection = Detection::plain(encoding, Basis::Structure);
    let is_cut = |source: &mut Source| {
        let tail = source.end.saturating_sub(2)..source.end;
        source.read(tail).map(|tail| *tail == *b"\x1B$")
    };
    Ok(if other || japanese && korean {
        let what = "its ISO 2022 escapes choose a character set that cannot be read, as in \
                    ISO-2022-CN or ISO-2022-JP-2; have it sent in another encoding";
        Some(Finding::unsupported(Detection { sure: false, probability: 0.0, ..detection }, what))
    } else {
        (japanese || korean || is_cut(source)?).then(|| detection.into())
    })
}

fn hz(model: &Model, is_declared: bool, source: &mut Source) -> io::Result<Option<Finding>> {
    let mut log_odds = if is_declared { DECLARED } else { GRAMMATICAL };
    let mut characters = 0;
    let mut first_shift = None;
    let mut decoder = Encoding::HZ_GB_2312.decoder();
    let mut text = String::new();
    let end = source.end;
    source.scan(0, |block, offset| {
        first_shift = first_shift.or_else(|| Some(offset + memmem::find(block, b"~{")? as u64));
        let is_last = offset + block.len() as u64 == end;
        let mut rest = block;
        loop {
            text.clear();
            let decoded = decoder.decode(rest, is_last, &mut text);
            for c in text.chars().filter(|c| !c.is_ascii()) {
                let entry = model.character(c as u16);
                let cost = entry.script.map_or(symbols::cost_alone(c), |_| nats(entry.cost.into()));
                log_odds += AS_ASCII - cost;
                characters += 1;
            }
            log_odds -= f32::from(decoded.malformed.is_some()) * FAULT;
            // Beyond this, either way, the rest of the file will not change the answer.
            if log_odds.abs() > 10.0 * FAULT {
                return ControlFlow::Break(());
            }
            if decoded.malformed.is_none() {
                return ControlFlow::Continue(());
            }
            // One bad byte can put all the pairs after it out of step.
            let line = words::line_around(rest, decoded.read);
            (rest, decoder) = (&rest[line.end..], Encoding::HZ_GB_2312.decoder());
        }
    })?;
    let probability = logistic(log_odds);
    let Some(start) = first_shift.filter(|_| characters > 0 && probability > 0.5) else {
        return Ok(None);
    };
    let mut detection = Detection {
        sure: probability >= SURE.into(),
        probability: rounded(probability),
        language: Some("zh".into()),
        ..Detection::plain(Encoding::HZ_GB_2312, Basis::Structure)
    };
    if !detection.sure {
        let bytes = source.read(start..start + 80)?;
        let line = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        detection.preview = Some(preview::start(Encoding::HZ_GB_2312, line));
        detection.candidates.push(Candidate::new(Encoding::UTF_8, 1.0 - probability, line));
    }
    Ok(Some(detection.into()))
}
