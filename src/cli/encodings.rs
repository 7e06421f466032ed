//! `charsetd encodings`: lists the encodings and their labels.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::{Exit, Result};
use crate::encoding::Encoding;

#[derive(clap::Args)]
#[command(after_help = "Labels ignore case and punctuation: UTF8, utf_8 and utf-8 are one label.")]
pub struct Args {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    name: Encoding,
    labels: Vec<&'static str>,
    /// What a source so labelled is read as, if it can be read.
    read_as: Option<Encoding>,
    writable: bool,
}

impl Listing {
    fn of(encoding: Encoding) -> Self {
        let usable = encoding != Encoding::REPLACEMENT;
        Self {
            name: encoding,
            labels: encoding.labels().collect(),
            read_as: usable.then(|| encoding.widest()),
            writable: usable,
        }
    }

    fn note(&self) -> String {
        match self.read_as {
            None => " (neither read nor written)".into(),
            Some(wider) if wider != self.name => format!(" (read as {wider})"),
            Some(_) => String::new(),
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let mut out = BufWriter::new(io::stdout().lock());
    for listing in Encoding::all().map(Listing::of) {
        if args.json {
            writeln!(out, "{}", serde_json::to_string(&listing)?)?;
        } else {
            writeln!(out, "{:15} {}{}", listing.name, listing.labels.join(" "), listing.note())?;
        }
    }
    out.flush()?;
    Ok(Exit::Done)
}
