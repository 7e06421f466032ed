//! The page that lies beside a held file: one document, with no script and nothing to fetch.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use bytesize::ByteSize;

use super::{Advice, Reading, readings};
use crate::convert::{Reason, ReasonCode};
use crate::encoding::Encoding;
use crate::report::{Report, printable, printable_path};

/// The review page of a held file. A delivered file has none, and gives an empty string.
pub fn page(report: &Report) -> String {
    report.reason.as_ref().map(|reason| Page { report, reason }.to_string()).unwrap_or_default()
}

struct Page<'a> {
    report: &'a Report,
    reason: &'a Reason,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let source = &self.report.source;
        let held = source.moved_to().unwrap_or_else(|| source.path.clone()).to_path_buf();
        let name = printable_path(held.file_name().map_or(&held, Path::new));
        let name = Text(&name);
        let Advice { headline, explanation, choice } = Advice::on(self.reason.code);
        let style = include_str!("page.css");
        write!(
            f,
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Held: {name}</title>
<style>
{style}</style>
</head>
<body>
<p class="file"><bdi>{name}</bdi> was not delivered</p>
<h1>{headline}</h1>
<p>{explanation} The file lies beside this page, unchanged.</p>
"#
        )?;
        let readings = readings(self.report);
        if let Some(choice) = choice.filter(|_| !readings.is_empty()) {
            writeln!(f, "<p>{choice} It is then converted, and this page goes away.</p>")?;
            writeln!(f, r#"<div class="readings">"#)?;
            readings.iter().try_for_each(|reading| card(f, reading))?;
            writeln!(f, "</div>")?;
        }
        let guess = self.report.detection.as_ref().and_then(|detection| detection.encoding);
        let another_may_work = match self.reason.code {
            ReasonCode::Unsupported => guess.is_some_and(Encoding::is_ebcdic),
            code => code == ReasonCode::DoubtfulEncoding,
        };
        if another_may_work && !readings.is_empty() {
            writeln!(
                f,
                "<p>If none is right, ask the sender which encoding it has. Make a folder of that name \
                 in <code>release/</code>, and move the file there.</p>"
            )?;
        } else {
            writeln!(
                f,
                "<p>Once the cause is mended, move it into <code>release/auto/</code> to have it \
                 tried again.</p>"
            )?;
        }
        self.details(f)?;
        writeln!(f, "</body>\n</html>")
    }
}

impl Page<'_> {
    fn details(&self, f: &mut Formatter) -> fmt::Result {
        let Self { report, reason } = self;
        let place = [("line", reason.line), ("column", reason.column), ("byte", reason.offset)];
        let place: Vec<_> =
            place.iter().filter_map(|&(unit, count)| Some(format!("{unit} {}", count?))).collect();
        let dropped = report.folder.as_ref().map_or(&report.source.path, |folder| &folder.path);
        let rows = [
            ("Cause", format!("{}: {}", reason.code, printable(&reason.message))),
            ("Place", place.join(", ")),
            ("Dropped as", printable_path(&dropped.to_path_buf())),
            ("Size", ByteSize(report.source.bytes).to_string()),
            ("Held", report.finished.strftime("%Y-%m-%d %H:%M:%S UTC").to_string()),
        ];
        writeln!(f, "<h2>Details for an administrator</h2>\n<dl>")?;
        for (term, value) in rows.iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(f, "<dt>{term}</dt><dd>{}</dd>", Text(value))?;
        }
        writeln!(f, "</dl>")
    }
}

fn card(f: &mut Formatter, reading: &Reading) -> fmt::Result {
    let encoding = Text(reading.encoding.name());
    writeln!(f, "<section>\n<h2>{encoding} <small>{}</small></h2>", Text(&reading.likelihood()))?;
    // A browser that offers to translate the page must leave the evidence alone.
    write!(f, r#"<div class="sample" lang="" translate="no">"#)?;
    for line in &reading.lines {
        write!(f, r#"<div dir="auto">"#)?;
        for stretch in line {
            let text = Text(&stretch.text);
            if stretch.differs { write!(f, "<mark>{text}</mark>")? } else { text.fmt(f)? }
        }
        writeln!(f, "</div>")?;
    }
    writeln!(f, "</div>\n<p>Move it to <code>release/{encoding}/</code></p>\n</section>")
}

/// Text between tags.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
    }
}
