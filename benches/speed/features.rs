//! Each feature through the library, the command line and the daemon, at three sizes.

use std::fs::File;
use std::path::Path;

use charsetd::convert::{Job, convert};
use charsetd::encoding::Encoding;
use charsetd::settings::Overrides;
use clap::Parser;

use crate::corpus::{Corpus, sized};
use crate::edits::page;
use crate::hot_folder::Daemon;
use crate::rig::{KB, Lap, MB, Rig, command, race, take, timed};

/// Each size, with its number of rounds.
const SIZES: [(usize, usize); 3] = [(4 * KB, 20), (MB, 5), (64 * MB, 1)];

/// An input, and the output that it must give. Where there is no other way to work that out, it
/// must give the same through every interface, and be changed.
type Sample = (Vec<u8>, Option<Vec<u8>>);

struct Feature {
    name: &'static str,
    flags: &'static str,
    extension: &'static str,
    sample: fn(&Corpus, usize) -> Sample,
}

const fn feature(
    name: &'static str,
    flags: &'static str,
    sample: fn(&Corpus, usize) -> Sample,
) -> Feature {
    Feature { name, flags, extension: "txt", sample }
}

const CYRILLIC: Encoding = Encoding::WINDOWS_1251;

const FEATURES: [Feature; 14] = [
    feature("Encoding given", "-f windows-1251", to_utf8),
    feature("Encoding detected", "", to_utf8),
    feature("UTF-8 unchanged", "", |corpus, size| both(russian(corpus, size), |text| text.into())),
    feature("From UTF-8", "-t windows-1251", |corpus, size| {
        let text = russian(corpus, size);
        let expected = CYRILLIC.encode_all(&text);
        (text.into(), expected)
    }),
    feature("SHA-256", "--checksum sha256", to_utf8),
    feature("Newlines", "--newlines lf", |corpus, size| {
        both(russian(corpus, size), |text| text.replace('\n', "\r\n").into())
    }),
    feature("References", "--references decode", |corpus, size| {
        both(russian(corpus, size), |text| text.replace('я', "&#1103;").into())
    }),
    Feature {
        extension: "html",
        ..feature("HTML", "", |corpus, size| {
            let (source, expected) = page(corpus, size);
            (source, Some(expected.into()))
        })
    },
    feature("Chinese script", "--script taiwan --vocabulary", chinese),
    feature("Substitutes", "-t big5 --on-missing substitute,question-mark", chinese),
    feature("Invalid bytes", "-f utf-8 --on-invalid replace", |corpus, size| {
        let text = russian(corpus, size).replace(".\n", "\u{FFFD}\n");
        both(text, |text| text.split('\u{FFFD}').map(str::as_bytes).collect::<Vec<_>>().join(&0xFF))
    }),
    feature("Mixed lines", "-f windows-1251 --repair mixed-lines", |corpus, size| {
        both(russian(corpus, size), |text| {
            let lines = text.split_inclusive('\n').zip([CYRILLIC, Encoding::UTF_8].iter().cycle());
            lines.flat_map(|(line, encoding)| encoding.encode_all(line).unwrap()).collect()
        })
    }),
    feature("Double encoding", "--repair double-encoded", |corpus, size| {
        let text = sized(corpus.text("de"), Encoding::UTF_8, size);
        (Encoding::WINDOWS_1252.decode_lossy(text.as_bytes()).into(), None)
    }),
    feature("Padding", "--repair padding", |corpus, size| {
        both(russian(corpus, size), |text| [text.as_bytes(), &[0; 100]].concat())
    }),
];

fn russian(corpus: &Corpus, size: usize) -> String {
    // `&#` would be read as a reference.
    sized(&corpus.text_in("ru", CYRILLIC).replace("&#", ""), Encoding::UTF_8, size)
}

fn chinese(corpus: &Corpus, size: usize) -> Sample {
    (sized(corpus.text("zh-Hans"), Encoding::UTF_8, size).into(), None)
}

fn to_utf8(corpus: &Corpus, size: usize) -> Sample {
    let text = sized(&corpus.text_in("ru", CYRILLIC), CYRILLIC, size);
    both(text, |text| CYRILLIC.encode_all(text).unwrap())
}

/// The sample in which `text` is the output.
fn both(text: String, input: impl Fn(&str) -> Vec<u8>) -> Sample {
    (input(&text), Some(text.into()))
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    overrides: Overrides,
}

pub fn every_interface(rig: &mut Rig) {
    for feature in FEATURES {
        if rig.wants(&format!("feature {}", feature.name)) {
            let daemon = Daemon::start(&rig.path("."), feature.flags);
            let times = SIZES.map(|(size, rounds)| feature.measure(rig, &daemon, size, rounds));
            rig.results.add_feature(feature.name, times);
        }
    }
}

impl Feature {
    fn measure(&self, rig: &Rig, daemon: &Daemon, size: usize, rounds: usize) -> [f64; 3] {
        let (bytes, expected) = (self.sample)(&rig.corpus, size);
        let input = rig.file(&format!("input.{}", self.extension), &bytes);
        let by_library = || self.by_library(&input, &rig.path("output"));
        let expected = expected.unwrap_or_else(|| {
            let (output, _) = by_library();
            assert!(output != bytes, "{} changed nothing", self.name);
            output
        });
        let is_right = |output: &[u8]| output == expected;
        let checked = |(output, seconds): (Vec<u8>, f64)| {
            assert!(is_right(&output), "wrong output from {}", self.name);
            seconds
        };
        let mut names = (0..).map(|number| format!("{size}-{number}.{}", self.extension));
        let laps: [Lap; 3] = [
            Box::new(|| checked(by_library())),
            rig.converting(command(&format!("charsetd convert {}", self.flags)), &input, is_right),
            Box::new(|| checked(daemon.convert(&names.next().unwrap(), &bytes))),
        ];
        race(rounds, laps)
    }

    fn by_library(&self, input: &Path, output: &Path) -> (Vec<u8>, f64) {
        let flags = Flags::parse_from(self.flags.split_whitespace());
        let settings = flags.overrides.or_defaults();
        let job = Job { extension: Some(self.extension), threads: 2, ..Job::new(settings) };
        let seconds = timed(|| {
            convert(&mut File::open(input).unwrap(), File::create(output).unwrap(), &job).unwrap();
        });
        (take(output), seconds)
    }
}
