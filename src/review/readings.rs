//! The ways in which a held file could be read, and where they differ.

use std::collections::HashSet;

use super::Advice;
use crate::convert::ReasonCode;
use crate::encoding::Encoding;
use crate::report::{Report, printable};

/// Some lines of a file, as one encoding reads them.
pub struct Reading {
    pub encoding: Encoding,
    pub probability: f64,
    pub lines: Vec<Vec<Stretch>>,
}

impl Reading {
    /// The probability in words, never rounded to a certainty.
    pub fn likelihood(&self) -> String {
        match self.probability * 100.0 {
            ..1.0 => "under 1% likely".to_owned(),
            99.0.. => "over 99% likely".to_owned(),
            percent => format!("{percent:.0}% likely"),
        }
    }
}

/// A part of a line, with its control characters spelled out.
pub struct Stretch {
    pub text: String,
    /// Whether some other reading has something else here.
    pub differs: bool,
}

/// The encodings under which releasing the file could help, likeliest first.
pub fn offered(report: &Report) -> Vec<Encoding> {
    previews(report).iter().map(|preview| preview.encoding).collect()
}

/// The reading of each of the [`offered`] encodings.
pub fn readings(report: &Report) -> Vec<Reading> {
    let previews = previews(report);
    let mark = |(number, line): (usize, &str)| {
        let others = previews.iter().filter_map(|other| other.text.lines().nth(number));
        stretches(line, others)
    };
    let reading = |preview: &Preview| Reading {
        encoding: preview.encoding,
        probability: preview.probability,
        lines: preview.text.lines().enumerate().map(mark).collect(),
    };
    previews.iter().map(reading).collect()
}

struct Preview<'a> {
    encoding: Encoding,
    probability: f64,
    text: &'a str,
}

fn previews(report: &Report) -> Vec<Preview<'_>> {
    let (Some(reason), Some(detection)) = (&report.reason, &report.detection) else {
        return Vec::new();
    };
    if Advice::on(reason.code).choice.is_none() {
        return Vec::new();
    }
    let best_can_work = match reason.code {
        ReasonCode::InvalidBytes => false,
        // EBCDIC may be right, and so may the nearest page to one that we seem to lack.
        ReasonCode::Unsupported => {
            detection.encoding.and_then(Encoding::single_byte_table).is_some()
        }
        _ => true,
    };
    let best = detection.encoding.filter(|_| best_can_work).map(|encoding| Preview {
        encoding,
        probability: detection.probability,
        text: detection.preview.as_deref().unwrap_or_default(),
    });
    let rivals = detection.candidates.iter().map(|rival| Preview {
        encoding: rival.encoding,
        probability: rival.probability,
        text: &rival.preview,
    });
    // An outsider under which the file is not even valid would only be held again.
    let is_hopeless = |rival: &Preview| {
        rival.probability < 0.01 && rival.text.contains(char::REPLACEMENT_CHARACTER)
    };
    best.into_iter().chain(rivals.filter(|rival| !is_hopeless(rival))).collect()
}

/// Cuts `line` where it starts or stops agreeing with all the `others`.
fn stretches<'a>(line: &str, others: impl Iterator<Item = &'a str>) -> Vec<Stretch> {
    let mut marked: Vec<(char, bool)> = line.chars().map(|c| (c, false)).collect();
    for other in others {
        // Readings of one length cut the bytes into characters at the same places. Others do not line up.
        if other.chars().count() == marked.len() {
            for ((ours, differs), theirs) in marked.iter_mut().zip(other.chars()) {
                *differs |= *ours != theirs;
            }
        } else {
            let theirs: HashSet<char> = other.chars().collect();
            for (ours, differs) in &mut marked {
                *differs |= !theirs.contains(ours);
            }
        }
    }
    let stretch = |run: &[(char, bool)]| {
        let text: String = run.iter().map(|&(c, _)| if c == '\t' { ' ' } else { c }).collect();
        Stretch { text: printable(&text).into_owned(), differs: run[0].1 }
    };
    marked.chunk_by(|a, b| a.1 == b.1).map(stretch).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bracketed(line: &str, others: &[&str]) -> String {
        let show = |Stretch { text, differs }| if differs { format!("[{text}]") } else { text };
        stretches(line, others.iter().copied()).into_iter().map(show).collect()
    }

    #[test]
    fn only_what_differs_is_marked() {
        assert_eq!(bracketed("Kraków;Łódź", &["Kraków;£ódŸ"]), "Kraków;[Ł]ód[ź]");
        assert_eq!(bracketed("1,张伟,北京", &["1,ÕÅÎ°,±±¾©"]), "1,[张伟],[北京]");
        assert_eq!(bracketed("да", &["ад"]), "[да]");
        assert_eq!(bracketed("a\u{9b}", &["a›"]), r"a[\u{9b}]");
        assert_eq!(bracketed("alone", &[]), "alone");
    }
}
