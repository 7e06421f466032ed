//! `charsetd convert` against iconv and uconv.

use std::fs;

use charsetd::encoding::Encoding;

use crate::corpus::{agreed, sized};
use crate::results;
use crate::rig::{KB, Lap, MB, Rig, command, on_one_core, race, run};

pub const COMMON: [(Encoding, &str); 7] = [
    (Encoding::WINDOWS_1252, "de"),
    (Encoding::WINDOWS_1251, "ru"),
    (Encoding::GBK, "zh-Hans"),
    (Encoding::BIG5, "zh-Hant"),
    (Encoding::SHIFT_JIS, "ja"),
    (Encoding::EUC_KR, "ko"),
    (Encoding::UTF_16LE, "zh-Hans"),
];

/// One text in an encoding and in UTF-8.
struct Pair {
    encoding: Encoding,
    bytes: Vec<u8>,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    ToUtf8,
    FromUtf8,
}

impl Way {
    fn name(self, encoding: Encoding) -> String {
        match self {
            Self::ToUtf8 => format!("{encoding} to UTF-8"),
            Self::FromUtf8 => format!("UTF-8 to {encoding}"),
        }
    }

    /// The program with its flags.
    fn words(self, program: &str, encoding: Encoding) -> String {
        let name = match (program, encoding) {
            // iconv's Shift_JIS has no backslash.
            ("iconv", Encoding::SHIFT_JIS) => "CP932",
            ("iconv", Encoding::IBM858) => "IBM858",
            ("iconv", Encoding::IBM1140) => "IBM1140",
            ("iconv", Encoding::X_MAC_CYRILLIC) => "MAC-CYRILLIC",
            _ => encoding.name(),
        };
        match self {
            Self::ToUtf8 => format!("{program} -f {name} -t UTF-8"),
            Self::FromUtf8 => format!("{program} -f UTF-8 -t {name}"),
        }
    }
}

impl Pair {
    fn new(rig: &Rig, encoding: Encoding, language: &str, size: usize, peers: &[&str]) -> Self {
        let readers: Vec<_> = peers.iter().map(|peer| Way::ToUtf8.words(peer, encoding)).collect();
        let text = agreed(rig, rig.corpus.text_in(language, encoding), encoding, &readers);
        let text = sized(&text, encoding, size);
        let bytes = encoding.encode_all(&text).unwrap();
        rig.file("encoded.txt", &bytes);
        rig.file("utf-8.txt", &text);
        Self { encoding, bytes, text }
    }

    fn lap(&self, rig: &Rig, way: Way, program: &str) -> Lap<'_> {
        self.lap_of(rig, way, &way.words(program, self.encoding))
    }

    fn lap_of(&self, rig: &Rig, way: Way, words: &str) -> Lap<'_> {
        let input = rig.path(if way == Way::ToUtf8 { "encoded.txt" } else { "utf-8.txt" });
        rig.converting(command(words), &input, move |output| match way {
            Way::ToUtf8 => output == self.text.as_bytes(),
            Way::FromUtf8 => {
                let output =
                    output.strip_prefix(self.encoding.bom().unwrap_or(b"")).unwrap_or(output);
                // Duplicate codes and shifts let right outputs differ.
                output == self.bytes
                    || self.encoding.decode_all(output).as_ref() == Some(&self.text)
            }
        })
    }
}

const OURS: &str = "charsetd convert";

pub fn common_pairs(rig: &mut Rig) {
    for (encoding, language) in COMMON {
        let ways = wanted_ways(rig, "common", encoding);
        if ways.is_empty() {
            continue;
        }
        let pair = Pair::new(rig, encoding, language, 64 * MB, &["iconv", "uconv"]);
        for way in ways {
            let lap = |program| pair.lap(rig, way, program);
            let [iconv, uconv, ours, one_core] =
                race(3, [lap("iconv"), lap("uconv"), lap(OURS), on_one_core(lap(OURS))]);
            let detecting = (way == Way::ToUtf8).then(|| race(3, [pair.lap_of(rig, way, OURS)])[0]);
            let name = way.name(encoding);
            rig.results.add_pair(results::Pair { name, iconv, uconv, ours, detecting, one_core });
        }
    }
}

pub fn other_encodings(rig: &mut Rig) {
    let mut ratios = Vec::new();
    for encoding in Encoding::all().filter(|&e| COMMON.iter().all(|common| common.0 != e)) {
        let ways = wanted_ways(rig, "other", encoding);
        let probe = || command(&Way::ToUtf8.words("iconv", encoding)).output().unwrap();
        if ways.is_empty() || !probe().status.success() {
            continue;
        }
        let pair = Pair::new(rig, encoding, rig.corpus.language_for(encoding), 32 * MB, &["iconv"]);
        for way in ways {
            let [iconv, ours] = race(2, [pair.lap(rig, way, "iconv"), pair.lap(rig, way, OURS)]);
            println!("{:32} {:6.1} ms, {:.1}x iconv", way.name(encoding), 1e3 * ours, iconv / ours);
            ratios.push((way.name(encoding), iconv / ours));
        }
    }
    if let Some((name, least)) = ratios.iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
        let work = format!("{} other pairs, 32 MB: worst ({name})", ratios.len());
        rig.results.add_ratio(work, "iconv", *least, 1.0);
    }
}

fn wanted_ways(rig: &Rig, group: &str, encoding: Encoding) -> Vec<Way> {
    let mut ways = vec![Way::ToUtf8, Way::FromUtf8];
    ways.dedup_by_key(|way| way.name(encoding));
    ways.retain(|way| rig.wants(&format!("{group} {}", way.name(encoding))));
    ways
}

pub fn one_small_file(rig: &mut Rig) {
    for (encoding, language) in [COMMON[0], COMMON[2]] {
        let work = format!("One 4 KB file of {encoding}, detected");
        if rig.wants(&work) {
            let pair = Pair::new(rig, encoding, language, 4 * KB, &["iconv"]);
            let laps = [pair.lap(rig, Way::ToUtf8, "iconv"), pair.lap_of(rig, Way::ToUtf8, OURS)];
            let [iconv, ours] = race(200, laps);
            rig.results.add_ratio(work, "iconv", iconv / ours, 1.0 / 3.0);
        }
    }
}

pub fn memory(rig: &mut Rig) {
    for (flags, limit) in [("", 32.0), (" --script taiwan", 48.0)] {
        let work = format!("Peak memory of `convert{flags}`, 512 MB of GBK");
        if rig.wants(&work) {
            let text = sized(&rig.corpus.text_in("zh-Hans", Encoding::GBK), Encoding::GBK, 8 * MB);
            let input =
                rig.file("encoded.txt", Encoding::GBK.encode_all(&text).unwrap().repeat(64));
            let (ours, peak) = (command(&format!("{OURS}{flags}")), rig.path("peak"));
            let mut measured = command("time -f %M -o");
            measured.arg(&peak).arg(ours.get_program()).args(ours.get_args());
            run(measured.arg("-o").arg(rig.path("output")).arg(input));
            fs::remove_file(rig.path("output")).unwrap();
            let kilobytes: f64 = fs::read_to_string(peak).unwrap().trim().parse().unwrap();
            rig.results.add_amount(work, kilobytes / 1024.0, "MB", limit);
        }
    }
}
