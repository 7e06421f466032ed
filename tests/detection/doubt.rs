//! Knowing when not to be sure, and showing a person why.

use std::collections::HashSet;

use crate::*;

#[test]
fn noise_is_never_sure() {
    let mut random = fastrand::Rng::with_seed(1);
    for len in [40, 100, 1000] {
        for lowest in [0x20, 0x80, 0xA0, 0xC0, 0xE0] {
            for _ in 0..4 {
                doubted(&(0..len).map(|_| random.u8(lowest..)).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn a_slip_is_no_sign_of_another_code_page() {
    reads_back(&format!("{GERMAN}3;Bäckerei¬laden;Köln\n"), "1252");
    reads_back("Tá muintir na hÉireann agus an tÚdarás ag súil le cúnamh ón tÍr.", "1252");
    reads_back("Größen: klein•mittel•groß, für Büro•Küche•Gäste", "1252");
}

#[test]
fn filler_is_not_sure() {
    (0xE0..=0xFF).for_each(|byte| {
        let found = guess(&[byte; 512]).detection;
        let text = found.encoding.map(|it| it.decode_lossy(&[byte])).unwrap_or_default();
        assert!(!found.sure || !text.contains(char::is_alphabetic), "{found:?}");
    });
    doubted(&[0xFF; 512]);
    reads_back(&format!("{}\nTotal 5\n", "─".repeat(70)), "437");
}

#[test]
fn a_control_code_or_a_chart_of_letters_is_not_sure() {
    let with_control = [&encoded(GERMAN, "1252")[..], b"\x81\n"].concat();
    assert_eq!(doubted(&with_control).encoding, Some(Encoding::WINDOWS_1252));
    doubted(&(0xE0..0xF0).flat_map(|byte| [byte, b'\n']).collect::<Vec<_>>());
}

#[test]
fn previews_show_the_same_lines_and_tell_the_readings_apart() {
    let bytes = [&b"id;name\r\n".repeat(50)[..], b"7;\xE8\r\n8;x\r\n9;\xE8 2\r\n"].concat();
    let found = doubted(&bytes);
    assert!(found.candidates.len() >= 3);
    assert!(found.candidates.is_sorted_by(|a, b| a.probability >= b.probability));
    let rivals = found.candidates.iter().map(|rival| (rival.encoding, &rival.preview));
    let all: Vec<_> =
        found.encoding.zip(found.preview.as_ref()).into_iter().chain(rivals).collect();
    for (encoding, preview) in &all {
        assert_eq!(**preview, encoding.decode_lossy(b"7;\xE8"));
    }
    assert_eq!(all.iter().map(|each| each.1).collect::<HashSet<_>>().len(), all.len());
}

#[test]
fn a_preview_of_a_long_line_keeps_to_the_word() {
    let filler = "word ".repeat(10_000);
    let found = doubted(&[filler.as_bytes(), b"\xE8 ", filler.as_bytes()].concat());
    let preview = found.preview.unwrap();
    assert!(preview.len() < 120 && preview.starts_with("word ") && !preview.is_ascii());
}

#[test]
fn any_bytes_get_a_sound_answer() {
    let pieces: [&[u8]; 14] = [
        b"\0",
        b"\n",
        b" ",
        b"a",
        b"7",
        b"\x1B$B",
        b"\x1B$",
        b"~{",
        b"~}",
        b"\xC3\xA9",
        b"\xFA\x40",
        b"\xA4\xFD",
        b"\xFF",
        b"\x81",
    ];
    let froms = [None, None, Some("1252"), Some("utf-16"), Some("big5"), Some("cp037"), Some("hz")];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..1500 {
        let mut bytes = Vec::new();
        for _ in 0..random.usize(..8) {
            let times = if random.u8(..8) == 0 { random.usize(..80) } else { 1 };
            bytes.extend(random.choice(pieces).unwrap().repeat(times));
        }
        let from = random.choice(froms).unwrap().map(named);
        let Finding { detection, bom, padding, .. } =
            examine(&bytes, &Hints { from, ..Hints::default() });
        let total: f64 = detection.candidates.iter().map(|rival| rival.probability).sum();
        assert!((0.0..1.001).contains(&(total + detection.probability)), "{detection:?}");
        assert!(bom + padding as usize <= bytes.len());
    }
}
