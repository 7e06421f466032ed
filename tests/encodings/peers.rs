//! The encodings that WHATWG lacks, against glibc's iconv and Python's codecs.

use std::io::{Seek, Write};
use std::process::Command;

use charsetd::encoding::Encoding;

use crate::codes;

/// Prints each line of hexadecimal as a codec reads it, in JSON: null where it is not valid.
const PYTHON_READER: &str = r#"
import json, sys
def read(line: str) -> str | None:
    try:
        return bytes.fromhex(line).decode(sys.argv[1])
    except UnicodeError:
        return None
json.dump([read(line) for line in sys.stdin], sys.stdout)
"#;

fn filter(program: &str, args: &[&str], input: &[u8]) -> Vec<u8> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let output = Command::new(program).args(args).stdin(file).output().unwrap();
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn python_reads(codec: &str, codes: &[Vec<u8>]) -> Vec<Option<String>> {
    let hex =
        |code: &Vec<u8>| code.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n";
    let lines: String = codes.iter().map(hex).collect();
    serde_json::from_slice(&filter("python3", &["-c", PYTHON_READER, codec], lines.as_bytes()))
        .unwrap()
}

/// Checks that iconv writes our bytes for the text, and reads them back.
fn check_with_iconv(encoding: Encoding, name: &str, text: &str) {
    let ours = encoding.encode_all(text).unwrap();
    assert!(filter("iconv", &["-f", "UTF-8", "-t", name], text.as_bytes()) == ours, "{name}");
    assert!(filter("iconv", &["-f", name, "-t", "UTF-8"], &ours) == text.as_bytes(), "{name}");
}

fn writable(encoding: Encoding, except: impl Fn(char) -> bool) -> String {
    codes::characters().filter(|&c| encoding.can_write(c) && !except(c)).collect()
}

/// Checks that Python reads every code as we do, but for those of which `differs` holds.
fn check_with_python(
    encoding: Encoding,
    codec: &str,
    codes: &[Vec<u8>],
    differs: impl Fn(&[u8], Option<&str>) -> bool,
) {
    for (code, theirs) in codes.iter().zip(python_reads(codec, codes)) {
        if !differs(code, theirs.as_deref()) {
            assert_eq!(encoding.decode_all(code), theirs, "{encoding} {code:02X?}");
        }
    }
}

/// The dot and dash that GB 2312's tables map otherwise than GBK's.
const GB2312_DISPUTED: [char; 4] = ['·', '—', '・', '―'];

/// The symbols that HKSCS's tables map otherwise than Windows and browsers do.
const HKSCS_DISPUTED: &str = "‧﹑¯～⊕⊙∕﹨￥￠￡";

#[test]
#[ignore = "needs python3"]
fn dos_pages_and_narrow_targets_agree_with_python() {
    let dos =
        [437, 720, 737, 775, 850, 852, 855, 857, 858, 860, 861, 862, 863, 864, 865, 866, 869, 1125];
    let narrow = ["ascii", "latin-1", "iso8859-9", "iso8859-11", "tis-620"].map(String::from);
    for codec in dos.map(|number| format!("cp{number}")).iter().chain(&narrow) {
        let encoding = Encoding::for_target(codec).unwrap();
        // Browsers would read a narrow target's C1 controls as other characters.
        let is_c1 =
            |code: &[u8], _: Option<&str>| narrow.contains(codec) && matches!(code[0], 0x80..=0x9F);
        check_with_python(encoding, codec, &codes::candidates(encoding), is_c1);
    }
}

#[test]
#[ignore = "needs iconv"]
fn ebcdic_agrees_with_iconv() {
    for name in ["IBM037", "IBM273", "IBM500", "IBM1047", "IBM1140"] {
        let encoding = Encoding::for_target(name).unwrap();
        let text = writable(encoding, |_| false);
        assert_eq!(text.chars().count(), 256);
        check_with_iconv(encoding, name, &text);
    }
}

#[test]
#[ignore = "needs python3 and iconv"]
fn cp950_agrees_outside_the_user_defined_codes() {
    let codes = codes::candidates(Encoding::CP950);
    let user_defined = |code: &[u8], _: Option<&str>| matches!(code, [0x81..=0xA0 | 0xC7 | 0xC8 | 0xFA..=0xFE, _] | [0xC6, 0xA1..=0xFF]);
    check_with_python(Encoding::CP950, "cp950", &codes, user_defined);
    // Of the private-use blocks, iconv has the last.
    let text = writable(Encoding::CP950, |c| ('\u{E000}'..'\u{F6B1}').contains(&c));
    check_with_iconv(Encoding::CP950, "CP950", &text);
}

#[test]
#[ignore = "needs python3 and iconv"]
fn hkscs_agrees_wherever_the_peers_have_a_code() {
    let hkscs = Encoding::BIG5_HKSCS;
    let is_disputed =
        |code: &[u8]| hkscs.decode_all(code).is_some_and(|c| HKSCS_DISPUTED.contains(&c));
    let differs = |code: &[u8], theirs: Option<&str>| theirs.is_none() || is_disputed(code);
    check_with_python(hkscs, "big5hkscs", &codes::candidates(hkscs), differs);

    let not_in_iconv = |c| "╴￣ˍ／＼€".contains(c) || ('␀'..='␡').contains(&c);
    let has_two_codes = |c| "╭╮╰╯".contains(c);
    let text =
        writable(hkscs, |c| HKSCS_DISPUTED.contains(c) || not_in_iconv(c) || has_two_codes(c));
    check_with_iconv(hkscs, "BIG5-HKSCS", &(text + "Ê\u{304}Ê\u{30C}ê\u{304}ê\u{30C}"));
}

#[test]
#[ignore = "needs python3"]
fn gb2312_and_the_seven_bit_encodings_agree_with_python() {
    let shifted = |before: &[u8], after: &[u8]| -> Vec<_> {
        let pairs = (0x21..0x7F).flat_map(|lead| (0x21..0x7F).map(move |trail| [lead, trail]));
        pairs.map(|pair| [before, &pair, after].concat()).collect()
    };
    let differs =
        |_: &[u8], theirs: Option<&str>| theirs.is_some_and(|c| c.contains(GB2312_DISPUTED));
    check_with_python(Encoding::GB2312, "gb2312", &codes::candidates(Encoding::GB2312), differs);
    check_with_python(Encoding::HZ_GB_2312, "hz", &shifted(b"~{", b"~}"), differs);
    check_with_python(
        Encoding::ISO_2022_KR,
        "iso2022_kr",
        &shifted(b"\x1B$)C\x0E", b"\x0F"),
        |_, _| false,
    );

    for (encoding, codec) in [(Encoding::HZ_GB_2312, "hz"), (Encoding::ISO_2022_KR, "iso2022_kr")] {
        let text = writable(encoding, |c| GB2312_DISPUTED.contains(&c));
        assert!(python_reads(codec, &[encoding.encode_all(&text).unwrap()]) == [Some(text)]);
    }
}

#[test]
#[ignore = "needs iconv"]
fn japanese_targets_write_what_iconv_writes() {
    check_with_iconv(
        Encoding::SHIFT_JIS,
        "CP932",
        &writable(Encoding::SHIFT_JIS, |c| c == '\u{80}'),
    );
    // iconv lacks the vendor rows, and reads the JIS twins as their other halves.
    let is_vendor =
        |c: char| matches!(Encoding::EUC_JP.encode_all(&c.to_string()).unwrap()[0], 0xAD | 0xF9..);
    let text = writable(Encoding::EUC_JP, |c| is_vendor(c) || "～∥－￠￡￢".contains(c));
    check_with_iconv(Encoding::EUC_JP, "EUC-JP", &text);
}
