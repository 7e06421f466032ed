//! Decides from detection's finding and the settings whether a file goes on, and how.

use super::{Job, Reason, ReasonCode, Warning, WarningCode};
use crate::detect::{Basis, Detection, Finding, Obstacle};
use crate::encoding::Encoding;
use crate::markup::Kind;
use crate::proof::{OutputClaim, SourceClaim};
use crate::settings::{Bom, Declarations, OnBinary, OnDoubt, OnInvalid, Repair};

pub enum Admission<'a> {
    Convert(Plan<'a>),
    Copy,
    Hold(Reason),
}

/// How one file is to be read and written.
pub struct Plan<'a> {
    pub job: &'a Job<'a>,
    pub source: SourceClaim,
    pub is_ascii: bool,
    /// The bytes at the start of the source, and at its end, that are not text.
    pub bom: u64,
    pub padding: u64,
    pub output: OutputClaim,
}

pub fn admit<'a>(
    job: &'a Job,
    kind: Kind,
    size: u64,
    finding: &Finding,
    warnings: &mut Vec<Warning>,
) -> Admission<'a> {
    let settings = job.settings;
    let released = job.released_as.is_some();
    let repairs = |repair| settings.repair.contains(&repair);
    let hold = |code, message: String| Admission::Hold(Reason::new(code, message));
    if let Some(message) = finding.overruled.clone() {
        warnings.push(Warning { code: WarningCode::Overruled, message });
    }

    let encoding = match (&finding.obstacle, finding.detection.encoding) {
        (Some(Obstacle::Unsupported { what }), _) => {
            return hold(ReasonCode::Unsupported, what.clone());
        }
        (Some(Obstacle::Binary { .. }), _) | (_, None) if settings.on_binary == OnBinary::Copy => {
            return Admission::Copy;
        }
        (Some(Obstacle::Binary { format }), _) => return Admission::Hold(binary(*format)),
        (_, None) => return Admission::Hold(binary(None)),
        (_, Some(Encoding::REPLACEMENT)) => {
            let message = "its encoding is one that browsers refuse to read";
            return hold(ReasonCode::Unsupported, message.into());
        }
        (_, Some(encoding)) => encoding,
    };
    let drops_padding = repairs(Repair::Padding);
    if finding.padding > 0 && !drops_padding && !released {
        return Admission::Hold(padded(size, finding.padding));
    }
    let mixes_lines = match finding.obstacle {
        Some(Obstacle::Mixed { .. }) if repairs(Repair::MixedLines) => true,
        Some(Obstacle::Mixed { line, offset }) => {
            return Admission::Hold(mixed(encoding, line, offset));
        }
        _ => false,
    };
    if !finding.detection.sure {
        let doubt = doubt(encoding, &finding.detection);
        if settings.on_doubt == OnDoubt::Hold {
            let advice = "name it with from, narrow the choice with language or candidates, \
                          or set on-doubt to best-guess";
            return hold(ReasonCode::DoubtfulEncoding, format!("{doubt}; {advice}"));
        }
        warnings.push(Warning { code: WarningCode::Guessed, message: doubt });
    }

    let bom = match (settings.to, settings.bom) {
        (Encoding::UTF_8, Bom::None) => false,
        (Encoding::UTF_8, Bom::Keep) => finding.bom > 0,
        (target, _) => target.is_unicode(),
    };
    Admission::Convert(Plan {
        job,
        source: SourceClaim {
            encoding,
            bytes: size,
            replaces_invalid: settings.on_invalid == OnInvalid::Replace,
            replaces_cut: released,
            mixes_lines,
            drops_padding,
        },
        is_ascii: finding.detection.basis == Basis::Ascii,
        bom: finding.bom as u64,
        padding: if drops_padding { finding.padding } else { 0 },
        output: OutputClaim {
            encoding: settings.to,
            bom,
            kind,
            keeps_declarations: settings.declarations == Declarations::Keep,
            checksum: settings.checksum,
        },
    })
}

fn binary(format: Option<&str>) -> Reason {
    let sign = format.unwrap_or("it has NUL bytes");
    let message = format!("it is not text ({sign}); set on-binary to copy to deliver it as it is");
    Reason::new(ReasonCode::Binary, message)
}

fn padded(size: u64, padding: u64) -> Reason {
    let offset = size - padding;
    let message = format!(
        "it ends in NULs from offset {offset} on, as after an unfinished copy; \
         send it again or, if they are padding, add padding to repair"
    );
    Reason { offset: Some(offset), ..Reason::new(ReasonCode::Truncated, message) }
}

fn mixed(legacy: Encoding, line: u64, offset: u64) -> Reason {
    let message = format!(
        "some lines are UTF-8 and others {legacy}, as line {line} shows; \
         add mixed-lines to repair to read each line in its own encoding"
    );
    let reason = Reason::new(ReasonCode::MixedEncodings, message);
    Reason { line: Some(line), offset: Some(offset), ..reason }
}

fn doubt(best: Encoding, detection: &Detection) -> String {
    let rivals: Vec<_> = detection.candidates.iter().take(3).map(|c| c.encoding.name()).collect();
    match rivals.as_slice() {
        [] => format!("the encoding is in doubt: {best} is only a guess"),
        _ => format!("the encoding is in doubt: {best} is likeliest, then {}", rivals.join(", ")),
    }
}
