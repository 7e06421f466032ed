//! The codecs alone, on each instruction set that this processor has.

use charsetd::encoding::Route;

use crate::conversion::COMMON;
use crate::corpus::sized;
use crate::rig::{KB, MB, Rig, race, timed};

pub fn every_route(rig: &mut Rig) {
    for (encoding, language) in COMMON {
        if !rig.wants(&format!("kernel {encoding}")) {
            continue;
        }
        let whole = sized(&rig.corpus.text_in(language, encoding), encoding, 4 * MB);
        let lines: Vec<_> = whole.split_inclusive('\n').collect();
        let lines_per_chunk = 128 * KB * lines.len() / whole.len();
        let with_bytes = |text: String| (encoding.encode_all(&text).unwrap(), text);
        let chunks: Vec<_> =
            lines.chunks(lines_per_chunk).map(<[_]>::concat).map(with_bytes).collect();
        let gigabytes = chunks.iter().map(|(bytes, _)| bytes.len()).sum::<usize>() as f64 / 1e9;
        let rates = |route| {
            let (mut read, mut written) = (String::new(), Vec::new());
            let mut decode = |(bytes, text): &(Vec<u8>, String)| {
                read.clear();
                let seconds =
                    timed(|| _ = encoding.decoder_on(route).decode(bytes, true, &mut read));
                assert!(read == *text);
                seconds
            };
            let mut encode = |(bytes, text): &(Vec<u8>, String)| {
                written.clear();
                let seconds =
                    timed(|| _ = encoding.encoder_on(route).encode(text, true, &mut written));
                assert!(written == *bytes);
                seconds
            };
            let seconds = race(
                10,
                [
                    Box::new(|| chunks.iter().map(&mut decode).sum()),
                    Box::new(|| chunks.iter().map(&mut encode).sum()),
                ],
            );
            seconds.map(|seconds| gigabytes / seconds)
        };
        rig.results.add_kernels(encoding.name(), Route::kernels().map(rates).collect());
    }
}
