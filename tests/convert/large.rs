//! Memory does not grow with the file.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

use charsetd::proof::{Algorithm, Hasher};

use crate::common::{BINARY, Ran, Scratch, encoded};

#[test]
#[ignore = "needs GNU time and 5 GB of disk"]
fn two_gigabytes_on_one_line_convert_in_32_megabytes() {
    let text = "请大家在星期五下班以前把重要的资料备份到自己的电脑, 12345; ".repeat(1000);
    let piece = encoded(&text, "gbk");
    let scratch = Scratch::new();
    let mut source = BufWriter::new(File::create(scratch.path("a.txt")).unwrap());
    let mut expected = Hasher::new(Algorithm::Xxh128);
    for _ in 0..(2_usize << 30).div_ceil(piece.len()) {
        source.write_all(&piece).unwrap();
        expected.update(text.as_bytes());
    }
    source.flush().unwrap();

    let mut command = Command::new("time");
    command.args([
        "-f",
        "%M",
        BINARY,
        "convert",
        "--json",
        "--workers",
        "8",
        "-o",
        "b.txt",
        "a.txt",
    ]);
    let ran = Ran::from(command.current_dir(scratch.root()).output().unwrap()).exits(0);
    assert_eq!(ran.report()["output"]["checksum"], expected.digest().checksum);
    assert_eq!(scratch.path("b.txt").metadata().unwrap().len(), expected.digest().bytes);
    let kilobytes: u64 = ran.stderr.trim().parse().unwrap();
    assert!(kilobytes < 32_000, "{kilobytes} KB");
}
